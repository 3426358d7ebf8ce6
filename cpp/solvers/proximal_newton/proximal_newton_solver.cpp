#include "solvers/proximal_newton/proximal_newton_solver.hpp"

#include "base/errors.hpp"
#include "solvers/convergence.hpp"
#include "solvers/proximal_newton/proximal_newton_iteration.hpp"

namespace riskcurve {
namespace {

// Tuned: under this gap, relative to the objective, the error of quantized products begins to show.
constexpr double kMinQuantizedGap = 2e-3;

// Returns the factor by which coordinate descent must reduce its squared step. The gap falls like the step,
// and there is no use in going further than the model holds: while many columns enter, or far from the
// minimum of a loss that is not quadratic. The numbers are tuned.
double choose_step_reduction(const WorkingSet& working_set, bool is_quadratic, const Certificate& certificate,
                             double gap_tolerance) {
  constexpr double kMaxReduction = 0.1;
  constexpr double kGapSafetyFactor = 0.3;
  double min_reduction =
      is_quadratic ? 1e-6 : std::clamp(certificate.gap / certificate.objective, 1e-5, 1e-2);
  if (working_set.violator_count > working_set.support_size / 100) min_reduction = 1e-3;
  if (working_set.violator_count > working_set.support_size / 8) min_reduction = 3e-2;
  return std::min(kMaxReduction,
                  std::max(min_reduction, square(kGapSafetyFactor * gap_tolerance / certificate.gap)));
}

}  // namespace

SolverResult ProximalNewtonSolver::solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                                         const ExecutionContext& context) {
  require_loss_properties(objective_.loss, {.continuous_gradient = true}, "the proximal Newton method");
  if (!objective_.elastic_net) throw UnsupportedError("the proximal Newton method needs an elastic net");
  const ConvergenceCriterion criterion(objective_, lambda, options.tol);
  ProximalNewtonIteration iteration(x_, objective_, lambda, start, context);
  std::optional<TerminationReason> stop_reason;
  while (true) {
    const Certificate certificate = iteration.update_gradient(context);
    const double gap_tolerance = criterion.compute_gap_tolerance(certificate);
    const bool is_near_minimum =
        certificate.gap <= std::max(gap_tolerance, kMinQuantizedGap * certificate.objective);
    if (iteration.is_quantized() && (is_near_minimum || stop_reason)) {
      iteration.switch_to_full_precision(context);
      continue;
    }
    if (stop_reason || criterion.is_satisfied(certificate)) {
      dual_ = iteration.dual();
      return criterion.make_result(SolverKind::kProximalNewton, iteration.coefficients(), certificate,
                                   stop_reason.value_or(TerminationReason::kStalled),
                                   iteration.get_sweep_count());
    }

    const WorkingSet working_set = iteration.select_working_set();
    const Index size = std::max({working_set.support_size, std::ssize(working_set.columns) / 2, Index{1}});
    const DescentLimits limits{
        .step_reduction = choose_step_reduction(working_set, objective_.loss_properties.is_quadratic(),
                                                certificate, gap_tolerance),
        .max_update_count = sweep_limit_ ? sweep_limit_(size) * size : kInf,
        .max_sweep_count = options.max_iter};
    stop_reason = iteration.take_step(working_set, limits, certificate.objective, context);
  }
}

}  // namespace riskcurve
