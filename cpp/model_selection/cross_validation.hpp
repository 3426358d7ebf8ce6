// Held-out scores from real fits: a path on the training rows of each fold, scored on its test rows.
//
// An exact leave-one-out refit is a fold with one test row.
#pragma once

#include "model_selection/regularization_path.hpp"

namespace riskcurve {

class CrossValidationFold {
 public:
  CrossValidationFold(const Dataset& dataset, Indices training_rows, Indices test_rows)
      : dataset_(dataset), path_(dataset, std::move(training_rows)), test_rows_(std::move(test_rows)) {}

  struct Prediction {
    Matrix scores;  // a row for each test row, and a column for each alpha and, within it, each output
    Array max_relative_gaps;  // for each alpha
  };
  Prediction predict(ConstArrayRef alphas, const SolverOptions& options, const ExecutionContext& context);

  RegularizationPath& path() { return path_; }

 private:
  const Dataset& dataset_;
  RegularizationPath path_;
  Indices test_rows_;
};

// Runs the folds in parallel. The first `resident_count` of them keep their matrices for the next call.
std::vector<CrossValidationFold::Prediction> predict_cross_validation(
    std::span<CrossValidationFold* const> folds, ConstArrayRef alphas, const SolverOptions& options,
    Index resident_count, Index max_concurrency, const ExecutionContext& context);

}  // namespace riskcurve
