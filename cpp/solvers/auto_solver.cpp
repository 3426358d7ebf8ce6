#include "solvers/auto_solver.hpp"

#include "solvers/augmented_lagrangian.hpp"
#include "solvers/convergence.hpp"
#include "solvers/kinked/exact_penalty_solver.hpp"
#include "solvers/proximal_gradient.hpp"
#include "solvers/zero_lambda_solver.hpp"

namespace riskcurve {
namespace {

// Tuned: a margin this large from the unpenalized columns alone means that they separate its sample.
constexpr double kSeparatedMargin = 20;
// Tuned: the ratio of the coefficients' contributions to the scores that counts as ill conditioning.
constexpr double kIllConditionedCancellation = 1e3;

}  // namespace

AutoSolver::AutoSolver(const DesignMatrix& x, const Objective& objective, Index expected_solve_count)
    : x_(x),
      objective_(objective),
      traits_{.elastic_net = objective.elastic_net,
              .is_loss_quadratic = objective.loss_properties.is_quadratic(),
              .row_count = x.rows(),
              .column_count = x.cols(),
              .costs = x.get_costs(),
              .expected_solve_count = expected_solve_count,
              .is_loss_kinked = objective.loss_properties.is_kinked()},
      active_set_(x, objective, expected_solve_count),
      ridge_(x, objective),
      proximal_newton_(x, objective,
                       [this](Index support_size) { return estimate_sweep_limit(traits_, support_size); }),
      dual_coordinate_(x, objective, estimate_dual_cost_limit(traits_)),
      interior_point_(x, objective) {}

SolverResult AutoSolver::solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                               const ExecutionContext& context) {
  if (is_origin_optimal(lambda)) {
    const Certificate certificate{objective_.null_loss + objective_.compute_min_penalty(lambda), 0};
    return ConvergenceCriterion(objective_, lambda, options.tol)
        .make_result(SolverKind::kClosedForm, objective_.origin, certificate, TerminationReason::kConverged,
                     0);
  }
  SolverResult result = lambda == 0 ? solve_unpenalized(start, options, context)
                                    : solve_penalized(lambda, start, options, context);
  if (result.termination == TerminationReason::kStalled) {
    result.termination = classify_stall(result.coefficients, context);
  }
  return result;
}

bool AutoSolver::is_origin_optimal(double lambda) const {
  const Interval subdifferential = objective_.penalty.get_subdifferential_at_zero();
  const bool is_zero_penalty_minimizer = subdifferential.low <= 0 && subdifferential.high >= 0;
  const bool is_loss_minimal = objective_.null_loss == 0 || (x_.column_norms() == 0).all();
  return lambda == kInf || (is_zero_penalty_minimizer && is_loss_minimal);
}

SolverResult AutoSolver::solve_unpenalized(ConstArrayRef start, const SolverOptions& options,
                                           const ExecutionContext& context) {
  if (traits_.is_loss_kinked)
    return ExactPenaltySolver(x_, objective_, *this).solve(0, start, options, context);
  return ZeroLambdaSolver(x_, objective_, ridge_, active_set_).solve(0, start, options, context);
}

SolverResult AutoSolver::solve_penalized(double lambda, ConstArrayRef start, const SolverOptions& options,
                                         const ExecutionContext& context) {
  traits_.support_size = (start != 0).count();
  SolverResult result{.coefficients = start};
  for (const SolverKind kind : select_solvers(traits_)) {
    const SolverOptions remaining{options.tol, options.max_iter - result.count_iterations()};
    SolverResult next = run_solver(kind, lambda, result.coefficients, remaining, context);
    next.add_iterations(result);
    // Under a kink the next certificate starts without a dual point, so it can be the worse one.
    if (traits_.is_loss_kinked && !next.is_success() && result.relative_gap < next.relative_gap) {
      next.coefficients = result.coefficients;
      ConvergenceCriterion(objective_, lambda, options.tol).recertify(next, result.certificate);
    }
    result = std::move(next);

    // Coordinate descent works in reduced precision, so a stall of its own does not show a roundoff limit.
    const bool is_finished = kind == SolverKind::kProximalNewton
                                 ? result.termination == TerminationReason::kConverged
                                 : result.is_success();
    if (is_finished) return result;
    if (result.termination == TerminationReason::kIterationLimit) break;
    if (kind == SolverKind::kProximalNewton) traits_.has_proximal_newton_failed = true;
    if (kind == SolverKind::kActiveSet) traits_.has_active_set_failed = true;
    if (kind == SolverKind::kDualCoordinate) traits_.has_dual_coordinate_failed = true;
  }
  if (!traits_.is_loss_kinked) tighten_certificate(lambda, result, options, context);
  return result;
}

SolverResult AutoSolver::run_solver(SolverKind kind, double lambda, ConstArrayRef start,
                                    const SolverOptions& options, const ExecutionContext& context) {
  switch (kind) {
    case SolverKind::kActiveSet:
      return active_set_.solve(lambda, start, options, context);
    case SolverKind::kRidge:
      return ridge_.solve(lambda, start, options, context);
    case SolverKind::kProximalNewton:
      return proximal_newton_.solve(lambda, start, options, context);
    case SolverKind::kProximalGradient: {
      const auto cost_limit =
          static_cast<Index>(std::min<double>(estimate_sweep_limit(traits_, x_.cols()), options.max_iter));
      return ProximalGradientSolver(x_, objective_, {.cost_limit = cost_limit, .requires_small_step = true})
          .solve(lambda, start, options, context);
    }
    case SolverKind::kDualCoordinate:
      return dual_coordinate_.solve(lambda, start, options, context);
    case SolverKind::kInteriorPoint:
      return interior_point_.solve(lambda, start, options, context);
    case SolverKind::kAugmentedLagrangian:
      return AugmentedLagrangianSolver(x_, objective_).solve(lambda, start, options, context);
    default:
      throw std::logic_error("select_solvers returned a solver that takes no penalty");
  }
}

// At a λ lost in roundoff, the dual point of λ = 0 may give the smaller gap. The penalty then adds its whole
// excess over its minimum.
void AutoSolver::tighten_certificate(double lambda, SolverResult& result, const SolverOptions& options,
                                     const ExecutionContext& context) const {
  const Array& coefficients = result.coefficients;
  Certificate certificate = result.certificate;
  if (certificate.gap == kInf)
    certificate = compute_certificate(x_, objective_, lambda, coefficients, context);
  const double penalty_excess =
      objective_.compute_penalty(lambda, coefficients) - objective_.compute_min_penalty(lambda);
  if (penalty_excess < std::min(certificate.gap, options.tol * objective_.compute_null_objective(lambda))) {
    const double loss_gap = compute_certificate(x_, objective_, 0, coefficients, context).gap;
    certificate.gap = std::min(certificate.gap, penalty_excess + loss_gap);
  }
  ConvergenceCriterion(objective_, lambda, options.tol).recertify(result, certificate);
}

TerminationReason AutoSolver::classify_stall(ConstArrayRef coefficients,
                                             const ExecutionContext& context) const {
  if (objective_.penalty.get_prox_accuracy() > kEps) return TerminationReason::kInexactProx;
  if (!objective_.loss_properties.attains_minimum &&
      (objective_.labels * x_.multiply(objective_.origin, context)).maxCoeff() > kSeparatedMargin) {
    return TerminationReason::kUnboundedCoefficients;
  }
  if (norm(coefficients * x_.column_norms()) >
      kIllConditionedCancellation * norm(x_.multiply(coefficients, context))) {
    return TerminationReason::kIllConditioned;
  }
  return TerminationReason::kStalled;
}

}  // namespace riskcurve
