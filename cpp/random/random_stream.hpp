// Counter-based random numbers, by Philox 4×32-10. See Salmon, Moraes, Dror and Shaw, "Parallel Random
// Numbers: As Easy as 1, 2, 3".
//
// The key is the seed, and the counter is (position, column index, trial index, substream). A stream has no
// state, so a draw does not depend on the thread count or on the order of the calls, and repeating a call
// repeats its values.
#pragma once

#include "base/execution_context.hpp"

namespace riskcurve {

// The values are part of the counter: reordering them changes every seeded result. There can be at most 16.
enum class StreamId { kTeacher, kDesign, kNoise, kLabels, kWeights, kTest, kSurrogate, kLeft, kRight };

// Each has mean 0 and variance 1.
enum class EntryDistribution { kGaussian, kRademacher, kUniform, kLaplace };

class RandomStream {
 public:
  RandomStream(uint64_t seed, Index trial_index)
      : seed_(seed), trial_index_(static_cast<uint32_t>(trial_index)) {}

  // Returns a stream that is independent of this one, and of those with another `id` or `index`.
  RandomStream make_substream(StreamId id, Index index = 0) const;

  // Fills `out` with the entries of a column from `first_row`, which is a multiple of 64.
  void fill_column(EntryDistribution distribution, Index column_index, ArrayRef out,
                   Index first_row = 0) const;
  // Fills column j as fill_column(distribution, j), times column_scales[j] unless that array is empty.
  void fill_matrix(EntryDistribution distribution, MatrixRef out, const ExecutionContext& context,
                   const Array& column_scales = {}) const;

  // Draws of different kinds with one column index are functions of the same bits, and so are not
  // independent.
  Array draw_normal(Index size, Index column_index = 0) const;
  // Uniform on the open interval (0, 1).
  Array draw_uniform(Index size, Index column_index = 0) const;
  Indices draw_permutation(Index size, Index column_index = 0) const;

 private:
  // Each counter gives 128 bits, which make two doubles.
  static constexpr int kCountersPerBlock = 32;
  static constexpr int kBlockSize = 2 * kCountersPerBlock;
  using Block = Eigen::Array<double, kBlockSize, 1>;

  Block draw_uniform_block(Index column_index, Index block_index) const;

  uint64_t seed_;
  uint32_t trial_index_;
  uint32_t substream_ = 0;
};

}  // namespace riskcurve
