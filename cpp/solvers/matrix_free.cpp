#include "solvers/matrix_free.hpp"

#include "solvers/unpenalized_newton.hpp"

namespace riskcurve {
namespace {

// Tuned: a refresh costs as much memory as two iterations, so it comes at this count and at multiples by
// this.
constexpr Index kFirstRefreshIteration = 24;
constexpr Index kRefreshGrowth = 4;

}  // namespace

SolverResult MatrixFreeSolver::solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                                     const ExecutionContext& context) {
  ProximalGradientIteration iteration(x_, objective_, std::min(lambda, kMaxMagnitude), Momentum::kNesterov,
                                      start, context);
  const double null_residual_norm = norm(objective_.compute_residuals(Array::Zero(x_.rows())));
  const bool is_lasso = lambda > 0 && objective_.elastic_net && objective_.elastic_net->l2 == 0;
  const auto compute_stationarity = [&] {
    const double residual_norm = iteration.compute_residual_norm();
    const double mapping_norm = iteration.get_gradient_mapping_norm();
    const double stationarity = mapping_norm == 0 ? 0 : mapping_norm / residual_norm;
    if (lambda == 0) {
      return std::min(stationarity, kInterpolationMargin * divide_or_zero(residual_norm, null_residual_norm));
    }
    const bool has_excess_support =
        is_lasso && stationarity <= options.tol && (iteration.coefficients() != 0).count() > x_.rows();
    return has_excess_support ? kInf : stationarity;
  };

  SolverResult result{.coefficients = {}, .solver = SolverKind::kProximalGradient};
  result.termination = TerminationReason::kIterationLimit;
  Index& iteration_count = result.iteration_counts[static_cast<int>(result.solver)];
  for (Index next_refresh = kFirstRefreshIteration;
       iteration_count < options.max_iter && !result.is_success(); ++iteration_count) {
    if (iteration_count == next_refresh) {
      iteration.refresh(context);
      if (lambda == 0) throw_if_separable(objective_, iteration.scores());
      next_refresh *= kRefreshGrowth;
    }
    iteration.step(context);
    if (iteration_callback_) iteration_callback_(iteration.coefficients(), iteration.scores());
    result.certificate.stationarity = compute_stationarity();
    if (result.certificate.stationarity <= options.tol) result.termination = TerminationReason::kConverged;
  }
  if (lambda == 0) throw_if_separable(objective_, iteration.scores());
  result.coefficients = iteration.coefficients();
  return result;
}

}  // namespace riskcurve
