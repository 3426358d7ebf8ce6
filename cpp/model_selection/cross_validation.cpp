#include "model_selection/cross_validation.hpp"

namespace riskcurve {

CrossValidationFold::Prediction CrossValidationFold::predict(ConstArrayRef alphas,
                                                             const SolverOptions& options,
                                                             const ExecutionContext& context) {
  const Index output_count = dataset_.labels.cols();
  Prediction prediction{Matrix(std::ssize(test_rows_), alphas.size() * output_count), Array(alphas.size())};
  for (Index i = 0; i < alphas.size(); ++i) {
    const PathPoint point = path_.solve(alphas[i], options, context);
    auto scores = prediction.scores.middleCols(i * output_count, output_count);
    scores = dataset_.x.multiply_rows(test_rows_, point.coefficients);
    scores.rowwise() += point.intercepts.matrix().transpose();
    prediction.max_relative_gaps[i] = point.max_relative_gap;
  }
  return prediction;
}

std::vector<CrossValidationFold::Prediction> predict_cross_validation(
    std::span<CrossValidationFold* const> folds, ConstArrayRef alphas, const SolverOptions& options,
    Index resident_count, Index max_concurrency, const ExecutionContext& context) {
  std::vector<CrossValidationFold::Prediction> predictions(folds.size());
  const auto predict_fold = [&](Index i, const ExecutionContext& worker_context) {
    predictions[i] = folds[i]->predict(alphas, options, worker_context);
    if (i >= resident_count) folds[i]->path().release();
  };
  context.parallel_for(std::ssize(folds), predict_fold, max_concurrency);
  return predictions;
}

}  // namespace riskcurve
