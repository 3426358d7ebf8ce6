#include "simulation/one_vs_rest_trial.hpp"

#include "model/coefficient_statistics.hpp"
#include "model/one_vs_rest.hpp"

namespace riskcurve {
namespace {

// Returns the path of each output.
std::vector<std::vector<TrialFit>> fit_outputs(const Trial& trial, TrainingData& data, Index class_count,
                                               const SimulatedEstimator& estimator,
                                               const SimulationOptions& options,
                                               const ExecutionContext& context) {
  const auto design =
      std::make_shared<PreprocessedDesign>(data, estimator.loss.get_properties().is_quadratic(), context);
  std::vector<std::vector<TrialFit>> paths(class_count);
  for (Index l = get_first_fitted_output(class_count); l < class_count; ++l) {
    const Array labels = make_output_labels(data.y, l);
    PreprocessedProblem problem(design, labels, estimator.loss, estimator.penalty, context);
    paths[l] = fit_preprocessed(trial, problem, labels, estimator, options, context);
  }
  if (paths.front().empty()) {
    paths.front() = paths.back();
    for (TrialFit& fit : paths.front()) {
      fit.coefficients = {-fit.coefficients.coef, -fit.coefficients.intercept};
      fit.train_scores = -fit.train_scores;
    }
  }
  return paths;
}

}  // namespace

TrialResult run_one_vs_rest_trial(const Trial& trial, Index class_count, const SimulatedEstimator& estimator,
                                  const SimulationOptions& options, const ExecutionContext& context) {
  TrainingData data = trial.sample_training_data(context);
  auto paths = fit_outputs(trial, data, class_count, estimator, options, context);
  TrialResult result;
  for (Index i = 0; i < estimator.lams.size(); ++i) {
    Matrix coefs(data.feature_count, class_count);
    Array intercepts(class_count);
    Matrix train_scores(data.y.size(), class_count);
    double objective = 0;
    for (Index l = 0; l < class_count; ++l) {
      const TrialFit fit = std::move(paths[l][i]);
      coefs.col(l) = fit.coefficients.coef;
      intercepts[l] = fit.coefficients.intercept;
      train_scores.col(l) = fit.train_scores;
      objective += fit.objective / class_count;
    }
    Metrics& metrics = result.metrics.emplace_back(trial.evaluate_outputs(coefs, intercepts, context));
    metrics.train_error = (predict_classes(train_scores) != data.y).cast<double>().mean();
    metrics.objective = objective;
    const TrialFit& fit = result.fits.emplace_back(TrialFit{.coefficients = {coefs.reshaped()}});
    set_coefficient_metrics(compute_coefficient_statistics(fit.coefficients.coef, trial.get_teacher()),
                            metrics);
  }
  return result;
}

}  // namespace riskcurve
