#include "solvers/kinked/exact_penalty_solver.hpp"

#include "solvers/kinked/interior_point_solver.hpp"
#include "solvers/ridge_system.hpp"

namespace riskcurve {
namespace {

// Tuned: the first λ relative to its scale, the factor between two, and their number.
constexpr double kFirstLambdaRatio = 1e-3;
constexpr double kLambdaFactor = 0.03;
constexpr int kMaxLambdaCount = 16;
// Tuned: a positive minimum of the loss dominates the objective, so each problem is solved this much tighter.
constexpr double kPositiveLossTolFactor = 1e-4;
// Tuned: a dual this fraction of the width of its box away from both bounds is inside it.
constexpr double kInteriorDualFraction = 1e-3;
// Tuned: a residual under this fraction of the mean label is on the kink.
constexpr double kKinkResidualFraction = 1e-7;

}  // namespace

SolverResult ExactPenaltySolver::solve(double /*lambda*/, ConstArrayRef start, const SolverOptions& options,
                                       const ExecutionContext& context) {
  const ConvergenceCriterion criterion(objective_, 0, options.tol);
  const Indices columns = find_nonzeros(x_.column_norms());
  const double tight_tol = kPositiveLossTolFactor * options.tol;
  const int loss_stage = std::ssize(columns) < x_.rows() ? 0 : 2;
  double min_loss = 0;  // a lower bound
  double lambda = kFirstLambdaRatio * estimate_lambda_scale();
  SolverResult result{.coefficients = start};
  for (int stage = 0; stage < kMaxLambdaCount; ++stage, lambda *= kLambdaFactor) {
    if (stage == loss_stage && !columns.empty()) {
      InteriorPointSolver solver(x_, objective_);
      SolverResult minimum =
          solver.minimize_loss(columns, {tight_tol, options.max_iter - result.count_iterations()}, context);
      minimum.add_iterations(result);
      criterion.recertify(minimum, minimum.certificate);
      if (!minimum.is_success() ||
          has_unique_minimizer(columns, minimum.coefficients, solver.dual(), context))
        return minimum;
      min_loss = minimum.certificate.objective - minimum.certificate.gap;
      result.iteration_counts = minimum.iteration_counts;
    }

    const SolverOptions stage_options{min_loss > 0 ? tight_tol : options.tol,
                                      options.max_iter - result.count_iterations()};
    SolverResult next = penalized_solver_.solve(lambda, result.coefficients, stage_options, context);
    next.add_iterations(result);
    result = std::move(next);
    const double loss = objective_.compute_loss(
        round_to_kinks(x_, objective_, result.coefficients, x_.multiply(result.coefficients, context)));
    // The penalized problem's own gap shows that the penalty is minimal.
    const double penalized_gap = result.relative_gap * objective_.compute_null_objective(0);
    criterion.recertify(result, {loss, std::max(loss - min_loss, penalized_gap), /*gap_floor=*/kInf});
    if (result.is_success() || result.termination == TerminationReason::kIterationLimit) break;
  }
  return result;
}

bool ExactPenaltySolver::has_unique_minimizer(const Indices& columns, ConstArrayRef coefficients,
                                              ConstArrayRef dual, const ExecutionContext& context) const {
  // The coefficient of a zero column minimizes the penalty, which it may not do at zero.
  if (objective_.penalty_excess > 0 && std::ssize(columns) < x_.cols()) return false;
  const auto [low, high] = compute_dual_bounds(objective_);
  // A loss of zero is certified without the dual point, which is then not optimal.
  const Array residuals = objective_.labels - x_.multiply(coefficients, context);
  const Array is_on_kink =
      (residuals.abs() <= kKinkResidualFraction * objective_.labels.abs().mean()).cast<double>();
  const Array is_inside =
      is_on_kink * ((dual - low).min(high - dual) > kInteriorDualFraction * (high - low)).cast<double>();
  if (is_inside.sum() < static_cast<double>(columns.size())) return false;
  return RidgeSystem(x_, {columns, 1 / x_.column_norms()(IndexSpan(columns)), is_inside}, context)
      .factor(0, context);
}

// Returns the λ at which coefficients that give scores of the size of the labels cost the null loss.
double ExactPenaltySolver::estimate_lambda_scale() const {
  const double matrix_norm = norm((objective_.penalty_weights > 0).select(x_.column_norms(), 0.0));
  const Array steps = Array::Constant(x_.cols(), divide_or_zero(norm(objective_.labels), matrix_norm));
  const Array center = objective_.find_penalty_minimizer();
  const double penalty =
      std::max(objective_.compute_penalty(1, center + steps), objective_.compute_penalty(1, center - steps)) -
      objective_.compute_min_penalty(1);
  const double scale = objective_.compute_null_objective(0) / penalty;
  return scale > 0 && scale < kInf ? scale : 1;
}

}  // namespace riskcurve
