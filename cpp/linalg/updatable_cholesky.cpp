#include "linalg/updatable_cholesky.hpp"

#include "base/errors.hpp"
#include "base/simd.hpp"

namespace riskcurve {
namespace {

using namespace simd;

constexpr Index kRowsPerPacket = kLaneCount<double>;
// Derived: three packets of rows by this many columns take three quarters of the registers.
constexpr int kPanelWidth = kRegisterCount / 4;
// Derived: the rows in one task of a substitution, a multiple of three packets in every build.
constexpr Index kSubstitutionBlockRows = 48;
// Tuned: how many columns of L are prefetched ahead.
constexpr Index kFactorPrefetchColumns = 24;
// Tuned: a downdate that shrinks a squared pivot below this fraction would lose over six digits.
constexpr double kMinDowndateRatio = 1e-6;

// A matrix with signed strides. Reversing and transposing L turns a backward substitution into a forward one.
template <class T>
struct StridedMatrix {
  T* data;
  Index row_stride;
  Index column_stride;

  T& operator()(Index i, Index j) const { return data[i * row_stride + j * column_stride]; }
};

// For M packets of rows and the N columns c from j: B(:, c) −= Σ B(:, p)·L(c, p) over p < depth. With
// `solve_diagonal_block`, which requires depth = j, it then solves with the diagonal block of L on those
// columns.
template <int M, int N>
RISKCURVE_KERNEL void eliminate_tile(StridedMatrix<double> b, StridedMatrix<const double> l, Index j,
                                     Index depth, bool solve_diagonal_block) {
  Packet<double> sums[M * N];
  Packet<double> left[M];
  unroll<M * N>([&](int t) { sums[t] = load<double>(&b(t % M * kRowsPerPacket, j + t / M)); });
  for (Index p = 0; p < depth; ++p) {
    prefetch(&l(j + N - 1, std::min(p + kFactorPrefetchColumns, depth)));
    unroll<M>([&](int i) { left[i] = load<double>(&b(i * kRowsPerPacket, p)); });
    unroll<N>([&](int c) {
      const auto factor = broadcast(l(j + c, p));
      unroll<M>([&](int i) { sums[c * M + i] = pnmadd(left[i], factor, sums[c * M + i]); });
    });
  }
  if (solve_diagonal_block) {
    unroll<N>([&](int c) {
      const auto inverse_pivot = broadcast(1 / l(j + c, j + c));
      unroll<M>([&](int i) { sums[c * M + i] = pmul(sums[c * M + i], inverse_pivot); });
      unroll<N>([&](int later) {
        if (later <= c) return;
        const auto factor = broadcast(l(j + later, j + c));
        unroll<M>([&](int i) { sums[later * M + i] = pnmadd(sums[c * M + i], factor, sums[later * M + i]); });
      });
    });
  }
  unroll<M * N>([&](int t) { pstoreu(&b(t % M * kRowsPerPacket, j + t / M), sums[t]); });
}

// Applies eliminate_tile to `row_count` rows, rounded up to whole packets.
template <int N>
void eliminate_panel(StridedMatrix<double> b, Index row_count, StridedMatrix<const double> l, Index j,
                     Index depth, bool solve_diagonal_block) {
  for (; row_count > 2 * kRowsPerPacket; row_count -= 3 * kRowsPerPacket) {
    eliminate_tile<3, N>(b, l, j, depth, solve_diagonal_block);
    b.data += 3 * kRowsPerPacket;
  }
  if (row_count > kRowsPerPacket) {
    eliminate_tile<2, N>(b, l, j, depth, solve_diagonal_block);
  } else if (row_count > 0) {
    eliminate_tile<1, N>(b, l, j, depth, solve_diagonal_block);
  }
}

// B ← B·L⁻ᵀ, where L is size × size.
void substitute_rows(StridedMatrix<double> b, Index row_count, StridedMatrix<const double> l, Index size,
                     const ExecutionContext& context) {
  const double flops = static_cast<double>(row_count) * size * size;
  context.parallel_for_blocks(row_count, kSubstitutionBlockRows, flops, [&](Index first, Index count) {
    const StridedMatrix<double> block{b.data + first, 1, b.column_stride};
    Index j = 0;
    for (; j + kPanelWidth <= size; j += kPanelWidth)
      eliminate_panel<kPanelWidth>(block, count, l, j, j, true);
    for (; j < size; ++j) eliminate_panel<1>(block, count, l, j, j, true);
  });
}

// For the padded block [R C] with R count × size and C count × count: C ← C − RRᵀ, on and below the diagonal.
void form_schur_complement(double* block, Index stride, Index size, Index count) {
  // Row size + i of this matrix is row i of R.
  const StridedMatrix<const double> shifted{block - size, 1, stride};
  Index j = 0;
  for (; j + kPanelWidth <= count; j += kPanelWidth) {
    const Index top = j / kRowsPerPacket * kRowsPerPacket;
    eliminate_panel<kPanelWidth>({block + top, 1, stride}, count - top, shifted, size + j, size, false);
  }
  for (; j < count; ++j) {
    const Index top = j / kRowsPerPacket * kRowsPerPacket;
    eliminate_panel<1>({block + top, 1, stride}, count - top, shifted, size + j, size, false);
  }
}

// (x, y) ← (c·x + s·y, c·y − s·x)
void apply_givens_rotation(double* __restrict x, double* __restrict y, Index size, double c, double s) {
  for (Index i = 0; i < size; ++i) {
    const double old_x = x[i];
    x[i] = c * old_x + s * y[i];
    y[i] = c * y[i] - s * old_x;
  }
}

void copy_lower_triangle(const ColumnMatrix<double>& source, Index size, ColumnMatrix<double>& destination) {
  for (Index j = 0; j < size; ++j) std::copy_n(source.data(j) + j, size - j, destination.data(j) + j);
}

// Tuned: memory is quadratic in the capacity, so the growth factor falls as the size rises.
Index choose_capacity(Index size) {
  constexpr Index kMinCapacity = 256;
  constexpr Index kSmallSize = 512;
  constexpr Index kLargeSize = 2048;
  if (size < kSmallSize) return std::max(4 * size, kMinCapacity);
  return size < kLargeSize ? 2 * size : size * 3 / 2;
}

}  // namespace

UpdatableCholesky::UpdatableCholesky(const UpdatableCholesky& other, const ExecutionContext& context)
    : expected_max_size_(other.expected_max_size_), removed_(other.removed_) {
  reserve(other.size_, context);
  size_ = other.size_;
  forward_solution_.head(size_) = other.forward_solution_.head(size_);
  copy_lower_triangle(other.lower_, size_, lower_);
}

void UpdatableCholesky::clear() {
  size_ = 0;
  removed_.clear();
}

void UpdatableCholesky::reserve(Index size, const ExecutionContext& context) {
  if (size <= lower_.cols()) return;
  const Index capacity = std::max(size, std::min(expected_max_size_, choose_capacity(size)));
  ColumnMatrix<double> larger(capacity, capacity, context);
  copy_lower_triangle(lower_, size_, larger);
  lower_ = std::move(larger);
  forward_solution_.conservativeResize(capacity);
  removed_column_.resize(capacity);
}

// The batch with its padding rows. The stride fits the batch size, so that a small batch stays in the L1
// cache.
Eigen::Map<Matrix> UpdatableCholesky::map_batch() {
  return {batch_.data(), ColumnMatrix<double>::compute_stride(batch_size_), size_ + batch_size_};
}

MatrixRef UpdatableCholesky::prepare_rows(Index count, const ExecutionContext& context) {
  RISKCURVE_ASSERT(count <= kMaxBatchSize);
  reserve(size_ + count, context);
  if (batch_.cols() < size_ + count) batch_ = ColumnMatrix<double>(kMaxBatchSize, lower_.cols(), context);
  batch_size_ = count;
  Eigen::Map<Matrix> batch = map_batch();
  batch.bottomRows(batch.rows() - count).setZero();
  return batch.topRows(count);
}

Indices UpdatableCholesky::append(ConstArrayRef rhs, double tolerance, const ExecutionContext& context,
                                  double fallback_squared_pivot) {
  RISKCURVE_ASSERT(rhs.size() == batch_size_);
  Eigen::Map<Matrix> batch = map_batch();
  const Array min_squared_pivots = tolerance * batch.topRightCorner(batch_size_, batch_size_).diagonal();
  substitute_rows({batch.data(), 1, batch.rows()}, batch_size_, {lower_.data(), 1, lower_.stride()}, size_,
                  context);
  form_schur_complement(batch.data(), batch.rows(), size_, batch_size_);
  Indices appended = factor_batch(rhs, min_squared_pivots, fallback_squared_pivot);
  store_batch(appended);
  return appended;
}

// Factors the Schur complement in place, with a zero column for each skipped variable, and extends L⁻¹b.
Indices UpdatableCholesky::factor_batch(ConstArrayRef rhs, ConstArrayRef min_squared_pivots,
                                        double fallback_squared_pivot) {
  const Index count = batch_size_;
  Eigen::Map<Matrix> batch = map_batch();
  auto schur = batch.block(0, size_, count, count);
  Eigen::VectorXd residual =
      rhs.matrix() - batch.topLeftCorner(count, size_) * forward_solution_.head(size_).matrix();
  Indices appended;
  for (Index j = 0; j < count; ++j) {
    auto column = schur.col(j).tail(count - j);
    column.noalias() -= schur.bottomLeftCorner(count - j, j) * schur.row(j).head(j).transpose();
    if (!(column[0] > min_squared_pivots[j])) column[0] = fallback_squared_pivot;
    if (column[0] == 0) {
      column.setZero();
      continue;
    }
    column /= std::sqrt(column[0]);
    const double solution_entry = residual[j] / column[0];
    forward_solution_[size_ + std::ssize(appended)] = solution_entry;
    residual.tail(count - j) -= solution_entry * column;
    appended.push_back(j);
  }
  return appended;
}

// Copies the rows of the appended variables from the batch into L.
void UpdatableCholesky::store_batch(IndexSpan appended) {
  const Eigen::Map<Matrix> batch = map_batch();
  const Index old_size = size_;
  const Index count = std::ssize(appended);
  size_ += count;
  for (Index j = 0; j < size_; ++j) {
    const double* source = batch.col(j < old_size ? j : old_size + appended[j - old_size]).data();
    double* destination = lower_.data(j) + old_size;
    if (count == batch_size_) {
      for (Index i = 0; i < count; ++i) destination[i] = source[i];
    } else {
      for (Index i = 0; i < count; ++i) destination[i] = source[appended[i]];
    }
  }
}

// Rotates the variable's column into each later column in turn, which zeroes it one entry at a time.
void UpdatableCholesky::remove(Index index) {
  RISKCURVE_ASSERT(index < size_ && lower_.data(index)[index] != kInf);
  double* own_column = lower_.data(index);
  double* removed_column = removed_column_.data();
  std::copy(own_column + index, own_column + size_, removed_column + index);
  std::fill(own_column + index, own_column + size_, 0.0);
  own_column[index] = kInf;
  double removed_solution = std::exchange(forward_solution_[index], 0);
  for (Index j = index + 1; j < size_; ++j) {
    double* column = lower_.data(j);
    if (column[j] == kInf) continue;
    const double radius = std::sqrt(square(column[j]) + square(removed_column[j]));
    const double c = column[j] / radius;
    const double s = removed_column[j] / radius;
    apply_givens_rotation(column + j, removed_column + j, size_ - j, c, s);
    apply_givens_rotation(&forward_solution_[j], &removed_solution, 1, c, s);
  }
  removed_.push_back(index);
}

Indices UpdatableCholesky::compact() {
  Indices kept = find_indices(size_, [&](Index j) { return lower_.data(j)[j] != kInf; });
  if (removed_.empty()) return kept;
  std::ranges::sort(removed_);
  removed_.push_back(size_);  // a sentinel that ends the last run of kept rows
  for (Index new_index = 0; new_index < std::ssize(kept); ++new_index) {
    const Index old_index = kept[new_index];
    const Index shift = old_index - new_index;
    const double* source = lower_.data(old_index);
    double* destination = lower_.data(new_index);
    // Each run of rows between two removed ones moves up by the number of removed rows above it.
    if (shift > 0) std::copy(source + old_index, source + removed_[shift], destination + new_index);
    for (Index k = shift; k + 1 < std::ssize(removed_); ++k) {
      std::copy(source + removed_[k] + 1, source + removed_[k + 1], destination + removed_[k] - k);
    }
    forward_solution_[new_index] = forward_solution_[old_index];
  }
  size_ = std::ssize(kept);
  removed_.clear();
  return kept;
}

bool UpdatableCholesky::downdate(Array v) {
  RISKCURVE_ASSERT(v.size() == size_);
  for (Index j = 0; j < size_; ++j) {
    auto column = lower_.col(j).segment(j, size_ - j);
    const double s = v[j] / column[0];
    if (1 - s * s < kMinDowndateRatio) return false;
    const double c = std::sqrt(1 - s * s);
    column = (column - s * v.tail(size_ - j)) * (1 / c);
    v.tail(size_ - j) = c * v.tail(size_ - j) - s * column;
  }
  return true;
}

void UpdatableCholesky::solve_forward(ArrayRef x) const {
  lower_.view().topLeftCorner(size_, size_).triangularView<Eigen::Lower>().solveInPlace(x.matrix());
}

void UpdatableCholesky::solve_backward(ArrayRef x) const {
  lower_.view()
      .topLeftCorner(size_, size_)
      .transpose()
      .triangularView<Eigen::Upper>()
      .solveInPlace(x.matrix());
}

void UpdatableCholesky::set_rhs(ConstArrayRef rhs) {
  forward_solution_.head(size_) = rhs;
  solve_forward(forward_solution_.head(size_));
}

Array UpdatableCholesky::compute_solution() const {
  Array x = forward_solution_.head(size_);
  solve_backward(x);
  return x;
}

Array UpdatableCholesky::solve(ConstArrayRef rhs) const {
  Array x = rhs;
  solve_forward(x);
  solve_backward(x);
  return x;
}

void UpdatableCholesky::solve_rows_forward(ColumnMatrix<double>& rows,
                                           const ExecutionContext& context) const {
  RISKCURVE_ASSERT(rows.cols() <= size_);
  const Index first = size_ - rows.cols();
  substitute_rows({rows.data(), 1, rows.stride()}, rows.rows(),
                  {lower_.data(first) + first, 1, lower_.stride()}, rows.cols(), context);
}

void UpdatableCholesky::solve_rows_backward(ColumnMatrix<double>& rows,
                                            const ExecutionContext& context) const {
  RISKCURVE_ASSERT(rows.cols() == size_);
  if (size_ == 0) return;
  const Index last = size_ - 1;
  substitute_rows({rows.data(last), 1, -rows.stride()}, rows.rows(),
                  {lower_.data(last) + last, -lower_.stride(), -1}, size_, context);
}

}  // namespace riskcurve
