#include "numerics/symmetric_inverse.hpp"

#include "linalg/matrix_product.hpp"

namespace riskcurve {
namespace {

// Tuned: the pivots in one sweep, and the columns in one task of its update.
constexpr Index kSweepBlockSize = 96;

// Arithmetic on subnormal numbers is slow, and a product of three entries that remain is normal.
void flush_small_entries(BlockRef<float> block) {
  constexpr float kMinMagnitude = 1e-12F;
  for (Index j = 0; j < block.cols(); ++j) {
    for (float& entry : std::span(block.col(j).data(), block.rows())) {
      entry = std::abs(entry) < kMinMagnitude ? 0 : entry;
    }
  }
}

// Returns the negated inverse, by sweeping each pivot.
Eigen::MatrixXf sweep_all_pivots(Eigen::MatrixXf block) {
  for (Index k = 0; k < block.rows(); ++k) {
    flush_small_entries(block.col(k));
    const Eigen::VectorXf column = block.col(k);
    const Eigen::VectorXf scaled = column / column[k];
    for (Index j = 0; j < block.cols(); ++j) block.col(j) -= scaled[j] * column;
    block.col(k) = scaled;
    block.row(k) = scaled.transpose();
    block(k, k) = -1 / column[k];
  }
  flush_small_entries(block);
  return block;
}

void sweep_block(Eigen::MatrixXf& matrix, Index first, Index count, const ExecutionContext& context) {
  const Index size = matrix.rows();
  const Index trailing_size = size - first - count;
  Eigen::MatrixXf rows(count, size);
  rows.leftCols(first) = matrix.block(first, 0, count, first);
  rows.middleCols(first, count) = matrix.block(first, first, count, count).selfadjointView<Eigen::Lower>();
  rows.rightCols(trailing_size) = matrix.block(first + count, first, trailing_size, count).transpose();
  flush_small_entries(rows);

  const Eigen::MatrixXf swept_pivots = sweep_all_pivots(rows.middleCols(first, count));
  Eigen::MatrixXf solved(count, size);
  compute_product_atb<float>(swept_pivots, rows, -1, solved, context);
  flush_small_entries(solved);

  const auto update_columns = [&](Index j, Index width) {
    matrix.block(j, j, size - j, width).noalias() -=
        rows.rightCols(size - j).transpose() * solved.middleCols(j, width);
  };
  context.parallel_for_blocks(size, kSweepBlockSize, square(size) * count, update_columns);
  matrix.block(first, 0, count, first) = solved.leftCols(first);
  matrix.block(first, first, count, count) = swept_pivots;
  matrix.block(first + count, first, trailing_size, count) = solved.rightCols(trailing_size).transpose();
}

}  // namespace

void invert_symmetric(Eigen::MatrixXf& matrix, const ExecutionContext& context) {
  const Index size = matrix.rows();
  for (Index first = 0; first < size; first += kSweepBlockSize) {
    sweep_block(matrix, first, std::min(kSweepBlockSize, size - first), context);
  }
  for (Index j = 0; j < size; ++j) {
    auto lower = matrix.col(j).tail(size - j);
    lower = -lower;
    flush_small_entries(lower);
    matrix.row(j).tail(size - j - 1) = lower.tail(size - j - 1).transpose();
  }
}

}  // namespace riskcurve
