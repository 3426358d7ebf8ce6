#include "simulation/fit_trial.hpp"

#include "model/class_scores.hpp"
#include "simulation/test_error_recorder.hpp"
#include "solvers/convergence.hpp"
#include "solvers/path.hpp"

namespace riskcurve {
namespace {

// Tuned: a coefficient whose contribution to the scores is under this fraction of the total is roundoff.
constexpr double kMinRelativeContribution = 1e-12;

SolverOptions make_solver_options(const SimulationOptions& options) {
  return {options.tol, options.max_iter};
}

Method get_path_method(SimulationMethod method) {
  switch (method) {
    case SimulationMethod::kAuto:
      return Method::kAuto;
    case SimulationMethod::kIsta:
      return Method::kIsta;
    case SimulationMethod::kFista:
      return Method::kFista;
    case SimulationMethod::kAmp:
    case SimulationMethod::kMatrixFree:
    case SimulationMethod::kAuxiliary:
      break;
  }
  throw std::logic_error("this simulation method does not solve a path");
}

// At a positive lam, a penalty without a kink has tiny coefficients that are not roundoff, so they stay.
void zero_roundoff_coefficients(const Penalty& penalty, double lam, ConstArrayRef column_norms, Array& coef) {
  const Interval subdifferential = penalty.get_subdifferential_at_zero();
  if (lam > 0 && subdifferential.low == subdifferential.high) return;
  const Array contributions = coef.abs() * column_norms;
  coef = (contributions <= kMinRelativeContribution * norm(contributions)).select(0.0, coef);
}

}  // namespace

double compute_train_error(const Trial& trial, ConstArrayRef y, ConstArrayRef scores) {
  if (trial.is_classification()) return ((scores >= 0) != (y > 0)).cast<double>().mean();
  return (y - scores).square().mean();
}

std::vector<TrialFit> fit_dense(const Trial& trial, const SimulatedEstimator& estimator,
                                const SimulationOptions& options, const ExecutionContext& context) {
  TrainingData data = trial.sample_training_data(context);
  const Array y = data.y;
  PreprocessedProblem problem(std::move(data), estimator.loss, estimator.penalty, context);
  return fit_preprocessed(trial, problem, y, estimator, options, context);
}

std::vector<TrialFit> fit_preprocessed(const Trial& trial, PreprocessedProblem& problem, ConstArrayRef y,
                                       const SimulatedEstimator& estimator, const SimulationOptions& options,
                                       const ExecutionContext& context) {
  const SolverOptions solver_options = make_solver_options(options);
  std::vector<TrialFit> fits(estimator.lams.size());
  TestErrorRecorder recorder(trial);
  PathCallbacks callbacks;
  callbacks.on_result = [&](Index i, const SolverResult& result) {
    const double lam = estimator.lams[i];
    require_success(result, solver_options);
    LinearModel coefficients = problem.restore_model(result.coefficients);
    Array scores = problem.restore_scores(problem.x().multiply(result.coefficients, context));
    const bool is_empty =
        (coefficients.coef == 0).all() && std::abs(coefficients.intercept) < kInterceptRoundoff;
    if (trial.is_classification() && is_empty) {
      coefficients.intercept = 0;
      scores = 0;
    }
    zero_roundoff_coefficients(estimator.penalty, lam,
                               problem.x().column_norms().head(coefficients.coef.size()), coefficients.coef);
    fits[i] = {.coefficients = std::move(coefficients),
               .train_error = compute_train_error(trial, y, scores),
               .objective = result.certificate.objective,
               .trace = recorder.take_errors(context)};
    fits[i].train_scores = std::move(scores);
  };
  if (options.record_trace) {
    callbacks.on_iteration = [&](Index, ConstArrayRef coef, ConstArrayRef) {
      recorder.add_iterate(problem.restore_model(coef), context);
    };
  }
  solve_path(problem, estimator.lams, get_path_method(options.method), solver_options, callbacks, context);
  return fits;
}

std::vector<TrialFit> fit_auxiliary(const Trial& trial, const SimulatedEstimator& estimator,
                                    const SimulationOptions& options, const ExecutionContext& context) {
  require_loss_properties(estimator.loss, {.quadratic = true}, "the auxiliary problem");
  const AuxiliaryProblem problem = trial.sample_auxiliary_problem();
  std::vector<TrialFit> fits;
  for (const double lam : estimator.lams) {
    AuxiliarySolution solution =
        solve_auxiliary_problem(problem, estimator.penalty, lam, make_solver_options(options), context);
    fits.push_back({.coefficients = {std::move(solution.coef)},
                    .train_error = solution.train_error,
                    .objective = solution.objective});
  }
  return fits;
}

}  // namespace riskcurve
