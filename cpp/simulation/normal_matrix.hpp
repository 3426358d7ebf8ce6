// A stored matrix of independent standard normal entries.
#pragma once

#include "linalg/column_matrix.hpp"
#include "random/random_stream.hpp"

namespace riskcurve {

inline ColumnMatrix<double> draw_normal_matrix(Index rows, Index cols, RandomStream stream,
                                               const ExecutionContext& context) {
  ColumnMatrix<double> matrix(rows, cols, context);
  stream.fill_matrix(EntryDistribution::kGaussian, matrix.initialize_all(context), context);
  return matrix;
}

}  // namespace riskcurve
