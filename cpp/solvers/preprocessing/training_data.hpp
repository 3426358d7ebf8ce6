// A problem as the user states it, and its solution in the user's coordinates.
#pragma once

#include "matrices/dense_matrix.hpp"

namespace riskcurve {

struct TrainingData {
  // Allocates the features, which the caller or `load` fills, and the intercept's column.
  TrainingData(Index row_count, Index feature_count, bool has_intercept, const ExecutionContext& context)
      : x(row_count, feature_count + has_intercept, context),
        feature_count(feature_count),
        has_intercept(has_intercept) {}

  // Reads the caller's matrix in place. There must be no sample weights and no unpenalized columns.
  explicit TrainingData(ColumnMatrix<double> view) : x(std::move(view)), feature_count(x.cols()) {}

  TrainingData(CompressedColumns sparse, bool has_intercept)
      : sparse_x(std::move(sparse)), feature_count(sparse_x->cols()), has_intercept(has_intercept) {}

  Index count_rows() const { return sparse_x ? sparse_x->rows() : x.rows(); }

  std::optional<CompressedColumns> sparse_x;  // if it is set, x and load are empty
  ColumnMatrix<double> x;
  ColumnLoader load;  // fills columns of features on demand, if x does not hold them yet
  Index feature_count;
  bool has_intercept = false;
  Array y;
  Array sample_weights;   // positive and of mean 1, or empty
  Array penalty_weights;  // finite, or empty
};

struct LinearModel {
  Array coef;
  double intercept = 0;
};

}  // namespace riskcurve
