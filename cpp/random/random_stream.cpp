#include "random/random_stream.hpp"

#include <bit>

#include "base/simd.hpp"

namespace riskcurve {
namespace {

using namespace simd;

// The constants of Philox 4×32-10.
constexpr int kPhiloxRounds = 10;
constexpr int64_t kPhiloxMultiplier0 = 0xD2511F53;
constexpr int64_t kPhiloxMultiplier1 = 0xCD9E8D57;
constexpr int64_t kPhiloxKeyIncrement0 = 0x9E3779B9;
constexpr int64_t kPhiloxKeyIncrement1 = 0xBB67AE85;

// Derived: a prime near 2³² divided by the golden ratio, which spreads the substreams of different parents
// apart.
constexpr uint32_t kSubstreamMultiplier = 0x9E3779B1;
constexpr Index kMaxStreamIds = 16;

constexpr int kMantissaBits = 52;
constexpr int kExponentBias = 1023;
constexpr uint64_t kBitsOfOne = std::bit_cast<uint64_t>(1.0);

// Each lane holds a 32-bit word in its low half. The high half is never read.
using Words = Packet<int64_t>;

// Maps the 32 bits of `high` and the top 20 bits of `low` to the midpoint of one of 2⁵² cells of (0, 1).
double convert_to_uniform(uint64_t high, uint64_t low) {
  return std::bit_cast<double>(kBitsOfOne | high << 32 >> 12 | low << 32 >> 44) - (1 - kEps / 2);
}

// Returns Σ cₖ·xᵏ over k < N, where c₀ = 1 and cₖ/cₖ₋₁ = kRatio(k).
template <int N, auto kRatio>
double evaluate_series(double x) {
  static constexpr auto kCoefficients = [] {
    std::array<double, N> c{1};
    for (int k = 1; k < N; ++k) c[k] = c[k - 1] * kRatio(k);
    return c;
  }();
  double sum = kCoefficients.back();
  unroll<N - 1>([&](int k) { sum = sum * x + kCoefficients[N - 2 - k]; });
  return sum;
}

// Returns log u for a positive normal u. With u = 2ᵉ·f and f within a factor √2 of 1, log u = e·log 2 +
// 2·atanh s, where s = (f − 1)/(f + 1). It takes half the time of a logarithm that also handles special
// values.
double compute_fast_log(double u) {
  // Derived: |s| ≤ 0.172, so the first omitted term is under ε.
  constexpr int kTermCount = 10;
  const uint64_t bits = std::bit_cast<uint64_t>(u);
  const uint64_t biased_exponent =
      (bits + (kBitsOfOne - std::bit_cast<uint64_t>(1 / std::numbers::sqrt2))) >> kMantissaBits;
  const double f = std::bit_cast<double>(bits + kBitsOfOne - (biased_exponent << kMantissaBits));
  const double s = (f - 1) / (f + 1);
  // This converts the exponent to double without an integer conversion, which AVX2 cannot vectorize.
  const double e =
      std::bit_cast<double>(biased_exponent | std::bit_cast<uint64_t>(0x1p52)) - (0x1p52 + kExponentBias);
  return e * std::numbers::ln2 +
         2 * s * evaluate_series<kTermCount, [](double k) { return (2 * k - 1) / (2 * k + 1); }>(s * s);
}

// Replaces pairs of uniform numbers by pairs of normal ones. See Box and Muller, "A Note on the Generation of
// Random Normal Deviates". The angle is twice one in (−π/2, π/2), where the Taylor series converge quickly.
RISKCURVE_KERNEL void apply_box_muller(double* __restrict first, double* __restrict second, int count) {
  // Derived: (π/2)²²/22! is under ε.
  constexpr int kTermCount = 11;
  for (int i = 0; i < count; ++i) {
    const double radius = std::sqrt(-2 * compute_fast_log(first[i]));
    const double angle = kPi * (second[i] - 0.5);
    const double sine =
        angle *
        evaluate_series<kTermCount, [](double k) { return -1 / (2 * k * (2 * k + 1)); }>(angle * angle);
    const double cosine =
        evaluate_series<kTermCount, [](double k) { return -1 / (2 * k * (2 * k - 1)); }>(angle * angle);
    first[i] = radius * (cosine * cosine - sine * sine);
    second[i] = 2 * radius * sine * cosine;
  }
}

}  // namespace

RandomStream RandomStream::make_substream(StreamId id, Index index) const {
  RandomStream substream = *this;
  substream.substream_ = (substream_ + 1) * kSubstreamMultiplier +
                         static_cast<uint32_t>(index * kMaxStreamIds + static_cast<int>(id));
  return substream;
}

RISKCURVE_KERNEL RandomStream::Block RandomStream::draw_uniform_block(Index column_index,
                                                                      Index block_index) const {
  // Tuned: the packets that go through the rounds together, to hide the latency of the multiplications.
  constexpr int kInterleave = 4;
  constexpr Index kWordsPerPacket = kLaneCount<int64_t>;
  int64_t high[kBlockSize];
  int64_t low[kBlockSize];
  for (Index first = 0; first < kCountersPerBlock; first += kInterleave * kWordsPerPacket) {
    // The four words of the counters.
    Words a[kInterleave];
    Words b[kInterleave];
    Words c[kInterleave];
    Words d[kInterleave];
    unroll<kInterleave>([&](int i) {
      a[i] = plset<Words>(block_index * kCountersPerBlock + first + i * kWordsPerPacket);
      b[i] = broadcast<int64_t>(column_index);
      c[i] = broadcast<int64_t>(trial_index_);
      d[i] = broadcast<int64_t>(substream_);
    });
    unroll<kPhiloxRounds>([&](int64_t round) {
      const Words key0 = broadcast<int64_t>(seed_ + round * kPhiloxKeyIncrement0);
      const Words key1 = broadcast<int64_t>((seed_ >> 32) + round * kPhiloxKeyIncrement1);
      unroll<kInterleave>([&](int i) {
        const Words product0 = multiply_low_words(a[i], broadcast(kPhiloxMultiplier0));
        const Words product1 = multiply_low_words(c[i], broadcast(kPhiloxMultiplier1));
        a[i] = pxor(plogical_shift_right<32>(product1), pxor(b[i], key0));
        b[i] = product1;
        c[i] = pxor(plogical_shift_right<32>(product0), pxor(d[i], key1));
        d[i] = product0;
      });
    });
    unroll<kInterleave>([&](int i) {
      const Index offset = first + i * kWordsPerPacket;
      pstoreu(high + offset, a[i]);
      pstoreu(high + kCountersPerBlock + offset, c[i]);
      pstoreu(low + offset, b[i]);
      pstoreu(low + kCountersPerBlock + offset, d[i]);
    });
  }
  Block block;
  for (int i = 0; i < kBlockSize; ++i) block[i] = convert_to_uniform(high[i], low[i]);
  return block;
}

void RandomStream::fill_column(EntryDistribution distribution, Index column_index, ArrayRef out,
                               Index first_row) const {
  for (Index first = 0; first < out.size(); first += kBlockSize) {
    Block u = draw_uniform_block(column_index, (first_row + first) / kBlockSize);
    switch (distribution) {
      case EntryDistribution::kGaussian:
        apply_box_muller(&u[0], &u[kCountersPerBlock], kCountersPerBlock);
        break;
      case EntryDistribution::kRademacher:
        u = (u - 0.5).sign();
        break;
      case EntryDistribution::kUniform:
        u = (u - 0.5) * (2 * std::numbers::sqrt3);
        break;
      case EntryDistribution::kLaplace:
        u = (u - 0.5).sign() * (2 * u.min(1 - u)).log() * (-1 / std::numbers::sqrt2);
        break;
    }
    if (first + kBlockSize <= out.size()) {
      out.segment<kBlockSize>(first) = u;
    } else {
      out.tail(out.size() - first) = u.head(out.size() - first);
    }
  }
}

void RandomStream::fill_matrix(EntryDistribution distribution, MatrixRef out, const ExecutionContext& context,
                               const Array& column_scales) const {
  // Tuned: the entries in one task, and the cost of drawing one.
  constexpr Index kEntriesPerTask = 100'000;
  constexpr double kFlopsPerEntry = 150;
  const Index columns_per_task = 1 + kEntriesPerTask / (out.rows() + 1);
  const auto fill_block = [&](Index first, Index count) {
    for (Index j = first; j < first + count; ++j) {
      fill_column(distribution, j, out.col(j).array());
      if (column_scales.size() > 0) out.col(j) *= column_scales[j];
    }
  };
  context.parallel_for_blocks(out.cols(), columns_per_task, kFlopsPerEntry * out.size(), fill_block);
}

Array RandomStream::draw_normal(Index size, Index column_index) const {
  Array out(size);
  fill_column(EntryDistribution::kGaussian, column_index, out);
  return out;
}

Array RandomStream::draw_uniform(Index size, Index column_index) const {
  Array out(ceil_div(size, kBlockSize) * kBlockSize);
  for (Index block_index = 0; block_index * kBlockSize < size; ++block_index) {
    out.segment<kBlockSize>(block_index * kBlockSize) = draw_uniform_block(column_index, block_index);
  }
  return out.head(size);
}

// The Fisher–Yates shuffle.
Indices RandomStream::draw_permutation(Index size, Index column_index) const {
  const Array u = draw_uniform(size, column_index);
  Indices permutation = make_index_range(size);
  for (Index i = 0; i < size; ++i) {
    const Index offset = std::min(size - i - 1, static_cast<Index>(u[i] * (size - i)));
    std::swap(permutation[i], permutation[i + offset]);
  }
  return permutation;
}

}  // namespace riskcurve
