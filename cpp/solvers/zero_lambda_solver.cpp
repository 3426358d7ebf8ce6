#include "solvers/zero_lambda_solver.hpp"

#include "losses/squared.hpp"
#include "matrices/dense_matrix.hpp"
#include "solvers/augmented_lagrangian.hpp"
#include "solvers/convergence.hpp"
#include "solvers/unpenalized_newton.hpp"

namespace riskcurve {
namespace {

// Tuned: the tiny λ moves the scores by this fraction, or by this multiple of the error of the prox.
constexpr double kInterpolationError = 1e-12;
constexpr double kInterpolationProxMargin = 20;
// Tuned: the gap of that problem is relative to its own objective, for which it is solved this much tighter.
constexpr double kInterpolationTolDivisor = 100;
// Derived: a squared loss under this fraction of ‖y‖² means that the labels are interpolated.
constexpr double kInterpolatedLossFraction = 1e-16;

}  // namespace

SolverResult ZeroLambdaSolver::solve(double /*lambda*/, ConstArrayRef start, const SolverOptions& options,
                                     const ExecutionContext& context) {
  if (!objective_.loss_properties.is_quadratic()) return solve_general_loss(options, context);
  SolverResult result = solve_least_squares(start, options, context);
  if (result.termination != TerminationReason::kStalled || !ridge_.can_copy_dense()) return result;
  SolverResult retried = solve_on_row_basis(options, context);
  retried.add_iterations(result);
  return retried;
}

SolverResult ZeroLambdaSolver::solve_least_squares(ConstArrayRef start, const SolverOptions& options,
                                                   const ExecutionContext& context) {
  const std::optional<ElasticNetWeights>& net = objective_.elastic_net;
  // The coefficient of a zero column minimizes the penalty, which for an elastic net it does at zero.
  const bool has_trivial_zero_columns =
      net || (x_.column_norms() > 0 || objective_.penalty_weights == 0).all();
  const bool is_unique = has_trivial_zero_columns && ridge_.has_independent_columns(context);
  if (!is_unique && net && net->l2 == 0) return active_set_.solve(0, start, options, context);
  SolverResult result = ridge_.solve(0, start, options, context);
  if (is_unique || (net && net->l1 == 0)) return result;
  return interpolate(result.coefficients, options, context);
}

// Orthonormal rows state the same constraint on θ as nearly dependent ones, without their roundoff.
SolverResult ZeroLambdaSolver::solve_on_row_basis(const SolverOptions& options,
                                                  const ExecutionContext& context) {
  const DenseMatrix basis(ridge_.compute_row_basis(context), context);
  const Array scores = basis.multiply(ridge_.compute_coefficients(0, context), context);
  SolverResult result = match_scores(basis, scores, options, context);
  certify_both_stages(result, compute_certificate(x_, objective_, 0, result.coefficients, context),
                      result.relative_gap, options);
  return result;
}

SolverResult ZeroLambdaSolver::solve_general_loss(const SolverOptions& options,
                                                  const ExecutionContext& context) {
  // The unpenalized columns are orthogonal to the others, so they keep their coefficients.
  const Array is_penalized = (objective_.penalty_weights > 0).cast<double>();
  const std::unique_ptr<DesignMatrix> penalized =
      x_.copy_scaled(make_index_range(x_.cols()), is_penalized, context);

  // If the labels can be interpolated, they are the best scores of any loss of y − z.
  if (objective_.loss_properties.is_translation_invariant() && x_.cols() >= x_.rows()) {
    SolverResult result = match_scores(*penalized, objective_.labels, options, context);
    if (result.certificate.objective <= kInterpolatedLossFraction * objective_.labels.square().sum()) {
      certify_both_stages(result, {objective_.compute_loss(x_.multiply(result.coefficients, context)), 0},
                          result.relative_gap, options);
      return result;
    }
  }

  SolverResult newton = UnpenalizedNewtonSolver(x_, objective_, find_nonzeros(x_.column_norms()))
                            .solve(0, Array::Zero(x_.cols()), options, context);
  if (!newton.is_success()) return newton;
  SolverResult result =
      match_scores(*penalized, penalized->multiply(newton.coefficients, context), options, context);
  result.coefficients = (is_penalized > 0).select(result.coefficients, newton.coefficients);
  result.add_iterations(newton);
  certify_both_stages(result, newton.certificate, result.relative_gap, options);
  return result;
}

// Minimizes the penalty subject to Xθ = X·least_squares.
SolverResult ZeroLambdaSolver::interpolate(ConstArrayRef least_squares, const SolverOptions& options,
                                           const ExecutionContext& context) const {
  Objective matching = objective_;
  matching.labels = x_.multiply(least_squares, context);
  const double penalty_scale =
      objective_.compute_penalty(1, least_squares) - objective_.compute_min_penalty(1);
  const double loss_scale =
      (matching.labels - x_.multiply(objective_.find_penalty_minimizer(), context)).square().sum();
  const double relative_error =
      std::max(kInterpolationError, kInterpolationProxMargin * objective_.penalty.get_prox_accuracy());
  const double lambda =
      relative_error * (penalty_scale > 0 && loss_scale > 0 ? loss_scale / penalty_scale : 1);

  SolverResult result =
      AugmentedLagrangianSolver(x_, matching)
          .solve(lambda, least_squares, {options.tol / kInterpolationTolDivisor, options.max_iter}, context);
  const double excess = std::abs(result.certificate.objective - objective_.compute_min_penalty(lambda));
  certify_both_stages(result, compute_certificate(x_, objective_, 0, result.coefficients, context),
                      divide_or_zero(result.certificate.gap, excess), options);
  return result;
}

// Minimizes this objective's penalty among the least-squares fits of another matrix to other scores.
SolverResult ZeroLambdaSolver::match_scores(const DesignMatrix& x, ConstArrayRef scores,
                                            const SolverOptions& options,
                                            const ExecutionContext& context) const {
  const SquaredLoss squared;
  Objective matching(squared, objective_.penalty, scores, x.cols());
  matching.penalty_weights = objective_.penalty_weights;
  matching.max_rank = std::min(objective_.max_rank, x.rows());
  matching.loss_at_penalty_minimizer =
      matching.compute_loss(x.multiply(matching.find_penalty_minimizer(), context));
  RidgeSolver ridge(x, matching);
  ActiveSetSolver active_set(x, matching, 1);
  ZeroLambdaSolver solver(x, matching, ridge, active_set);
  // Under a quadratic loss this is already the retry on a row basis.
  if (objective_.loss_properties.is_quadratic())
    return solver.solve_least_squares(matching.origin, options, context);
  return solver.solve(0, matching.origin, options, context);
}

// The result must minimize the loss, and then the penalty. It takes the larger of the two relative gaps.
void ZeroLambdaSolver::certify_both_stages(SolverResult& result, Certificate loss_certificate,
                                           double penalty_gap, const SolverOptions& options) const {
  loss_certificate.gap = std::max(loss_certificate.gap, penalty_gap * objective_.compute_null_objective(0));
  if (result.termination == TerminationReason::kIterationLimit) loss_certificate.stationarity = kInf;
  ConvergenceCriterion(objective_, 0, options.tol).recertify(result, loss_certificate);
}

}  // namespace riskcurve
