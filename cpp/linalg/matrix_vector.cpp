#include "linalg/matrix_vector.hpp"

#include "base/errors.hpp"
#include "base/simd.hpp"

namespace riskcurve {
namespace {

using namespace simd;

// Tuned: reading one byte from memory takes about as long as this many flops.
constexpr double kFlopsPerByte = 2;
// Tuned: the columns that one kernel call streams together, in floating point and in integers.
constexpr int kColumnsPerKernel = 8;
constexpr int kColumnsPerIntegerKernel = 4;
// Tuned: the columns in one parallel task of Aᵀv.
constexpr Index kColumnsPerTask = 32;
// Tuned: the rows in one kernel call. Long blocks stream best from memory; short ones keep float sums
// accurate.
constexpr Index kShortRowBlock = 4096;
constexpr Index kLongRowBlock = 32768;
// Derived: the row blocks of Av start on a cache line of every entry type, so no packet spans two tasks.
constexpr Index kRowBlockMultiple = 32;
// Derived: 512 products of a 16-bit and an 8-bit integer are under 2⁹·2¹⁵·2⁷ = 2³¹, so their sum fits
// int32_t.
constexpr Index kMaxIntegerTerms = 512;
// Derived: 2 to this power has a finite reciprocal. It bounds the exponent of a zero or subnormal vector.
constexpr int kMinScaleExponent = -1000;

// Returns a power of two near max |vᵢ|. Dividing by it is exact, and keeps float from overflow and underflow.
template <class Real>
double compute_vector_scale(ConstArrayRef v) {
  if (std::is_same_v<Real, double> || v.size() == 0) return 1;
  return std::ldexp(1.0, std::max(std::ilogb(v.abs().maxCoeff()), kMinScaleExponent));
}

// out[j] += Σ a[j][i]·v[i] over the rows [begin, end), for each j < N.
template <int N, class Real, class T>
RISKCURVE_KERNEL void add_dot_products(const T* const* a, const Real* v, Index begin, Index end,
                                       double* out) {
  Packet<Real> sums[N];
  unroll<N>([&](int j) { sums[j] = broadcast(Real{0}); });
  for_each_packet<Real>(begin, end, [&](Index i, auto load_packet) {
    const auto x = load<Real>(v + i);
    unroll<N>([&](int j) { sums[j] = pmadd(load_packet(a[j] + i), x, sums[j]); });
  });
  unroll<N>([&](int j) { out[j] += predux(sums[j]); });
}

// The same for v = 256·high + low. Compilers vectorize the inner loop with paired 16-bit multiply-adds.
template <int N>
RISKCURVE_KERNEL void add_integer_dot_products(const int16_t* const* a, const int16_t* high,
                                               const int16_t* low, Index begin, Index end, double* out) {
  for (; begin < end; begin += kMaxIntegerTerms) {
    int32_t high_sums[N] = {};
    int32_t low_sums[N] = {};
    for (Index i = begin; i < std::min(end, begin + kMaxIntegerTerms); ++i) {
      unroll<N>([&](int j) {
        high_sums[j] += a[j][i] * high[i];
        low_sums[j] += a[j][i] * low[i];
      });
    }
    unroll<N>([&](int j) { out[j] += 256.0 * high_sums[j] + low_sums[j]; });
  }
}

// out[i] += Σ a[j][i]·v[j] over j < N, for each row in [begin, end). `out` must be padded.
template <int N, class Real, class T>
RISKCURVE_KERNEL void add_scaled_columns(const T* const* a, const Real* v, Index begin, Index end,
                                         Real* out) {
  Packet<Real> factors[N];
  const T* columns[N];
  unroll<N>([&](int j) {
    factors[j] = broadcast(v[j]);
    columns[j] = a[j];
  });
  for_each_packet<Real>(begin, end, [&](Index i, auto load_packet) {
    auto sum = load<Real>(out + i);
    unroll<N>([&](int j) { sum = pmadd(load_packet(columns[j] + i), factors[j], sum); });
    pstoreu(out + i, sum);
  });
}

// Calls kernel(column_count, columns, begin, end, out) on each block of rows and each group of N columns, and
// on the remaining columns one by one. column_count is a compile-time constant.
template <int N, class T, class Kernel>
Array accumulate_dot_products(const ColumnSubset<T>& a, Index row_block_size, const ExecutionContext& context,
                              Kernel kernel) {
  Array out = Array::Zero(a.size());
  const double flops = kFlopsPerByte * sizeof(T) * a.rows * a.size();
  context.parallel_for_blocks(a.size(), kColumnsPerTask, flops, [&](Index first, Index count) {
    for (Index begin = 0; begin < a.rows; begin += row_block_size) {
      const Index end = std::min(a.rows, begin + row_block_size);
      Index j = first;
      for (; j + N <= first + count; j += N) {
        kernel(std::integral_constant<int, N>{}, &a.columns[j], begin, end, &out[j]);
      }
      for (; j < first + count; ++j) {
        kernel(std::integral_constant<int, 1>{}, &a.columns[j], begin, end, &out[j]);
      }
    }
  });
  return out;
}

}  // namespace

template <class Real, class T>
Array multiply(const ColumnSubset<T>& a, ConstArrayRef v, const ExecutionContext& context) {
  RISKCURVE_ASSERT(v.size() == a.size());
  const double scale = compute_vector_scale<Real>(v);
  const Eigen::ArrayX<Real> scaled = (v * (1 / scale)).template cast<Real>();
  ColumnMatrix<Real> out(a.rows, 1, context);
  out.initialize_column(0).setZero();

  // Each row is summed in column order, so the result does not depend on the block size.
  const Index half_rows_per_thread = a.rows / context.thread_count() / 2;
  const Index block_size = std::clamp<Index>(half_rows_per_thread / kRowBlockMultiple * kRowBlockMultiple,
                                             kShortRowBlock / 2, kLongRowBlock / 2);
  const double flops = kFlopsPerByte * sizeof(T) * a.rows * a.size();
  context.parallel_for_blocks(a.rows, block_size, flops, [&](Index begin, Index count) {
    Index j = 0;
    for (; j + kColumnsPerKernel <= a.size(); j += kColumnsPerKernel) {
      add_scaled_columns<kColumnsPerKernel>(&a.columns[j], &scaled[j], begin, begin + count, out.data());
    }
    for (; j < a.size(); ++j) {
      add_scaled_columns<1>(&a.columns[j], &scaled[j], begin, begin + count, out.data());
    }
  });
  return out.col(0).template cast<double>() * scale;
}

template <class Real, class T>
Array multiply_transposed(const ColumnSubset<T>& a, ConstArrayRef v, const ExecutionContext& context) {
  RISKCURVE_ASSERT(v.size() == a.rows);
  const double scale = compute_vector_scale<Real>(v);
  ColumnMatrix<Real> scaled(a.rows, 1, context);
  scaled.initialize_column(0) = (v * (1 / scale)).template cast<Real>();
  const auto kernel = [&](auto column_count, auto columns, Index begin, Index end, double* out) {
    add_dot_products<column_count()>(columns, scaled.data(), begin, end, out);
  };
  return scale * accumulate_dot_products<kColumnsPerKernel>(a, kShortRowBlock, context, kernel);
}

Array multiply_transposed_integer(const ColumnSubset<int16_t>& a, ConstArrayRef v,
                                  const ExecutionContext& context) {
  RISKCURVE_ASSERT(v.size() == a.rows);
  // v = 256·high + low, with both digits in [−128, 128].
  ColumnMatrix<int16_t> digits(a.rows, 2, context);
  int16_t* high = digits.data(0);
  int16_t* low = digits.data(1);
  for (Index i = 0; i < v.size(); ++i) {
    const auto value = static_cast<int32_t>(v[i]);
    const int32_t high_digit = (value + 128) >> 8;
    high[i] = static_cast<int16_t>(high_digit);
    low[i] = static_cast<int16_t>(value - 256 * high_digit);
  }
  const auto kernel = [&](auto column_count, auto columns, Index begin, Index end, double* out) {
    add_integer_dot_products<column_count()>(columns, high, low, begin, end, out);
  };
  return accumulate_dot_products<kColumnsPerIntegerKernel>(a, kLongRowBlock, context, kernel);
}

template Array multiply<double>(const ColumnSubset<double>&, ConstArrayRef, const ExecutionContext&);
template Array multiply<double>(const ColumnSubset<int16_t>&, ConstArrayRef, const ExecutionContext&);
template Array multiply<float>(const ColumnSubset<int16_t>&, ConstArrayRef, const ExecutionContext&);
template Array multiply_transposed<double>(const ColumnSubset<double>&, ConstArrayRef,
                                           const ExecutionContext&);
template Array multiply_transposed<float>(const ColumnSubset<int16_t>&, ConstArrayRef,
                                          const ExecutionContext&);

}  // namespace riskcurve
