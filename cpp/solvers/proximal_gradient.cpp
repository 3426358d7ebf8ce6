#include "solvers/proximal_gradient.hpp"

#include "solvers/convergence.hpp"
#include "solvers/duality.hpp"
#include "solvers/unpenalized_newton.hpp"

namespace riskcurve {
namespace {

// Tuned: a test costs several iterations. The interval is at least this, or this fraction of the count so
// far.
constexpr Index kMinTestInterval = 12;
constexpr Index kTestIntervalDivisor = 8;

}  // namespace

SolverResult ProximalGradientSolver::solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                                           const ExecutionContext& context) {
  const ConvergenceCriterion criterion(objective_, lambda, options.tol);
  // Only a start in the row space leads to the minimizer of minimum norm.
  Array last_tested = lambda > 0 ? Array(start) : objective_.origin;
  ProximalGradientIteration iteration(x_, objective_, lambda, settings_.momentum, last_tested, context);
  const Index max_iterations = std::min(options.max_iter, settings_.cost_limit);

  Certificate certificate;
  Index iteration_count = 0;
  while (true) {
    iteration.refresh(context);
    if (lambda == 0) throw_if_separable(objective_, iteration.scores());
    const bool is_last = iteration_count == max_iterations;
    const bool is_testable =
        !settings_.requires_small_step ||
        (iteration_count > 0 && criterion.is_step_small(last_tested, iteration.coefficients()));
    last_tested = iteration.coefficients();
    if (is_testable) {
      certificate = compute_certificate(x_, objective_, lambda, last_tested, iteration.scores(), context);
    }
    if (is_last || criterion.is_satisfied(certificate)) break;

    const Index interval = std::max(kMinTestInterval, iteration_count / kTestIntervalDivisor);
    for (const Index end = std::min(iteration_count + interval, max_iterations); iteration_count < end;
         ++iteration_count) {
      iteration.step(context);
      if (settings_.iteration_callback)
        settings_.iteration_callback(iteration.coefficients(), iteration.scores());
    }
  }
  const auto stop_reason = iteration_count == options.max_iter ? TerminationReason::kIterationLimit
                                                               : TerminationReason::kCostLimit;
  return criterion.make_result(SolverKind::kProximalGradient, std::move(last_tested), certificate,
                               stop_reason, iteration_count);
}

}  // namespace riskcurve
