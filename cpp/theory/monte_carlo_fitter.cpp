#include "theory/monte_carlo_fitter.hpp"

#include "losses/squared.hpp"
#include "model_selection/leverage.hpp"
#include "solvers/auto_solver.hpp"
#include "solvers/convergence.hpp"

namespace riskcurve {

MonteCarloFitter::MonteCarloFitter(const DenseMatrix& x, const Penalty& penalty, double lam,
                                   std::optional<Index> fit_count, const ExecutionContext& context)
    : x_(x), penalty_(penalty), lam_(lam), fit_count_(fit_count) {
  // Tuned: the ridge term, relative to the size of the Gram matrix, that makes a singular one factorable.
  constexpr double kMinGramRidge = 1e-11;

  const auto weights = penalty.get_elastic_net_weights();
  const bool is_ridge = weights && weights->l1 == 0;
  const bool is_least_squares = lam == 0 && x.rows() >= x.cols();
  if (!is_ridge && !is_least_squares) return;

  const double ridge = is_ridge ? lam * weights->l2 : 0;
  linear_system_.emplace(
      x, ScaledSubmatrix{make_index_range(x.cols()), Array::Ones(x.cols()), Array::Ones(x.rows())}, context);
  if (!linear_system_->factor(ridge, context)) {
    // A singular matrix has many least-squares solutions, and the penalty chooses among them.
    if (!is_ridge) {
      linear_system_.reset();
      return;
    }
    linear_system_->factor(std::max(ridge, kMinGramRidge * linear_system_->get_max_diagonal()) + kTiny,
                           context);
  }
  linear_leverages_ = linear_system_->compute_leverages(context);
}

void MonteCarloFitter::fit_response(ConstArrayRef y, Array& coef, const ExecutionContext& context) const {
  // Derived: the coefficients are accurate to about the square root of the gap, which is then the target step
  // of kMonteCarloTolerances.
  constexpr double kGapTolerance = 1e-7;

  if (linear_system_) {
    coef = linear_system_->compute_coefficients(y, context);
    return;
  }
  const SquaredLoss loss;
  const Objective objective(loss, penalty_, y, x_.cols());
  const SolverOptions options{.tol = kGapTolerance};
  SolverResult result = AutoSolver(x_, objective, fit_count_.value_or(kUnlimitedSolveCount))
                            .solve(lam_, coef, options, context);
  require_success(result, options);
  coef = std::move(result.coefficients);
}

Array MonteCarloFitter::compute_leverages(ConstArrayRef coef, const ExecutionContext& context) const {
  if (linear_system_) return linear_leverages_;
  const Array hessians = penalty_.hessian(coef);
  return riskcurve::compute_leverages(x_, Array::Ones(x_.rows()),
                                      (hessians < kInf).select(lam_ * hessians, kInf), context);
}

// For the Lasso it is the size of the support (Zou, Hastie and Tibshirani, "On the Degrees of Freedom of the
// Lasso").
double MonteCarloFitter::compute_dof(ConstArrayRef coef, const ExecutionContext& context) const {
  if (is_lasso_penalty(penalty_)) return static_cast<double>(std::min((coef != 0).count(), x_.rows()));
  return compute_leverages(coef, context).sum();
}

double compute_numerical_rank(const DenseMatrix& x, const ExecutionContext& context) {
  return std::round(compute_leverages(x, Array::Ones(x.rows()), Array::Zero(x.cols()), context).sum());
}

}  // namespace riskcurve
