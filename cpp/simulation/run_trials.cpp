#include "simulation/run_trials.hpp"

#include "model/coefficient_statistics.hpp"
#include "model/divergence.hpp"
#include "simulation/fit_iterates.hpp"
#include "simulation/fit_matrix_free.hpp"
#include "simulation/one_vs_rest_trial.hpp"

namespace riskcurve {
namespace {

// Tuned: a fit within this multiple of its method's accuracy from the teacher has recovered it exactly.
constexpr double kRecoveryMargin = 10;

// In exact recovery, the coefficients outside the teacher's support are the error of the method, and become
// zeros.
void zero_recovery_error(const Teacher& teacher, const SimulationOptions& options, Array& coef) {
  if (teacher.coef.size() == 0) return;
  // A gradient is linear in the error of the coefficients, and a duality gap can be quadratic.
  const double accuracy =
      options.method == SimulationMethod::kMatrixFree ? options.tol : std::sqrt(options.tol);
  if (norm(coef - teacher.coef) <= kRecoveryMargin * accuracy * norm(teacher.coef)) {
    coef = (teacher.coef == 0).select(0.0, coef);
  }
}

// Measures `fits`, which are at `lams` or are iterates at a single lam, and appends them to `result`.
void append_fits(const Trial& trial, std::vector<TrialFit> fits, ConstArrayRef lams,
                 const SimulationOptions& options, TrialResult& result, const ExecutionContext& context) {
  std::vector<LinearModel> coefficients;
  for (TrialFit& fit : fits) coefficients.push_back(std::move(fit.coefficients));
  std::vector<Metrics> metrics(fits.size());
  trial.evaluate_test_metrics(coefficients, metrics, context);

  for (Index i = 0; i < std::ssize(fits); ++i) {
    Array& coef = coefficients[i].coef;
    if (options.iteration_counts.empty() && lams[i] == 0 && trial.is_noiseless()) {
      zero_recovery_error(trial.get_teacher(), options, coef);
    }
    set_coefficient_metrics(compute_coefficient_statistics(coef, trial.get_teacher()), metrics[i]);
    metrics[i].train_error = fits[i].train_error;
    metrics[i].objective = fits[i].objective;
    if (fits[i].has_diverged) set_diverged_metrics(trial.is_classification(), metrics[i]);
    fits[i].coefficients = std::move(coefficients[i]);
    result.fits.push_back(std::move(fits[i]));
    result.metrics.push_back(std::move(metrics[i]));
  }
  result.teacher_coef = trial.get_reported_teacher_coef();
}

// Sets the bias of the last fits of `result` to the product of their errors with those of `replica_fits`,
// whose expectation is the excess risk of the mean fit. The product follows from the risk of their midpoint.
void measure_bias(const Trial& trial, const std::vector<TrialFit>& replica_fits, TrialResult& result,
                  const ExecutionContext& context) {
  const size_t first = result.fits.size() - replica_fits.size();
  std::vector<LinearModel> models;
  for (size_t i = 0; i < replica_fits.size(); ++i) {
    const LinearModel& replica = replica_fits[i].coefficients;
    models.push_back(replica);
    models.push_back({(replica.coef + result.fits[first + i].coefficients.coef) / 2});
  }
  std::vector<Metrics> risks(models.size());
  trial.evaluate_test_metrics(models, risks, context);
  for (size_t i = 0; i < replica_fits.size(); ++i) {
    Metrics& metrics = result.metrics[first + i];
    metrics.bias = 2 * risks[2 * i + 1].excess_risk - (metrics.excess_risk + risks[2 * i].excess_risk) / 2;
    if (replica_fits[i].has_diverged || result.fits[first + i].has_diverged) metrics.bias = kInf;
  }
}

TrialResult run_trial(const TrialFactory& factory, const SimulatedEstimator& estimator,
                      const SimulationOptions& options, RandomStream stream,
                      const ExecutionContext& context) {
  if (const Index output_count = factory.get_output_count(); output_count > 1) {
    const auto trial = factory.make_trial(stream, {}, context);
    return run_one_vs_rest_trial(*trial, output_count, estimator, options, context);
  }
  TrialResult result;
  using FitFunction = std::function<std::vector<TrialFit>(const Trial&)>;
  const auto run_fits = [&](const SamplingOptions& sampling, ConstArrayRef lams, const FitFunction& fit) {
    const auto trial = factory.make_trial(stream, sampling, context);
    append_fits(*trial, fit(*trial), lams, options, result, context);
    if (options.measure_bias) measure_bias(*trial, fit(*trial->make_replica()), result, context);
  };
  switch (options.method) {
    case SimulationMethod::kAuto:
    case SimulationMethod::kIsta:
    case SimulationMethod::kFista:
    case SimulationMethod::kAmp:
      run_fits({}, estimator.lams, [&](const Trial& trial) {
        return options.iteration_counts.empty() ? fit_dense(trial, estimator, options, context)
                                                : fit_iterates(trial, estimator, options, context);
      });
      break;
    case SimulationMethod::kAuxiliary:
      run_fits({.use_gaussian_equivalent = true}, estimator.lams,
               [&](const Trial& trial) { return fit_auxiliary(trial, estimator, options, context); });
      break;
    case SimulationMethod::kMatrixFree:
      // A lazy matrix grows with every product, so each lam starts from a new one.
      for (Index i = 0; i < estimator.lams.size(); ++i) {
        MemoryBudget budget{options.lazy_budget_bytes};
        run_fits({.use_gaussian_equivalent = true, .lazy_budget = &budget}, estimator.lams.segment(i, 1),
                 [&](const Trial& trial) {
                   return std::vector{
                       fit_matrix_free(trial, estimator, estimator.lams[i], options, budget, context)};
                 });
      }
      break;
  }
  return result;
}

}  // namespace

void run_trials(const TrialFactory& factory, const SimulatedEstimator& estimator,
                const SimulationOptions& options, Index first_trial, Index trial_count,
                const TrialCallback& on_trial, const ExecutionContext& context) {
  const auto run_one = [&](Index offset, const ExecutionContext& worker_context) {
    const Index trial_index = first_trial + offset;
    on_trial(trial_index,
             run_trial(factory, estimator, options, RandomStream(options.seed, trial_index), worker_context));
  };
  context.parallel_for(trial_count, run_one, options.max_concurrent_trials);
}

}  // namespace riskcurve
