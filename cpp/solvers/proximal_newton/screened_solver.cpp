#include "solvers/proximal_newton/screened_solver.hpp"

#include "matrices/column_subset_matrix.hpp"
#include "solvers/convergence.hpp"
#include "solvers/duality.hpp"

namespace riskcurve {
namespace {

// Tuned: a column is kept if its previous gradient is above this fraction of its new bound.
constexpr double kScreeningGradientFraction = 0.8;
// Tuned: the columns kept number at most this multiple of the support, plus this many.
constexpr Index kScreenedColumnsPerSupport = 2;
constexpr Index kExtraScreenedColumns = 64;
// Tuned: with more than this fraction of the columns, screening saves less than it costs.
constexpr double kMaxScreenedFraction = 0.4;

}  // namespace

SolverResult ScreenedSolver::solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                                   const ExecutionContext& context) {
  const double l1 = objective_.elastic_net ? objective_.elastic_net->l1 : 0;
  const Array bounds = lambda * l1 * objective_.penalty_weights;
  SolverResult result{.coefficients = start};
  const auto get_remaining_options = [&] {
    return SolverOptions{options.tol, options.max_iter - result.count_iterations()};
  };
  for (Indices columns; l1 > 0 && dual_.size() > 0;) {
    if (gradient_.size() == 0) gradient_ = x_.multiply_transposed(dual_, context, Precision::kQuantized);
    columns = select_columns(bounds, result.coefficients, columns);
    if (columns.empty() || columns.size() > kMaxScreenedFraction * x_.cols()) break;
    SolverResult next =
        solve_on_columns(columns, lambda, result.coefficients, get_remaining_options(), context);
    next.add_iterations(result);
    result = std::move(next);
    const bool has_violator = has_outside_violator(bounds, columns, context);
    if (!has_violator) return result;
    if (result.termination != TerminationReason::kConverged) {
      ConvergenceCriterion(objective_, lambda, options.tol)
          .recertify(result, compute_certificate(x_, objective_, lambda, result.coefficients, context));
      return result;
    }
  }
  ProximalNewtonSolver solver(x_, objective_, sweep_limit_);
  SolverResult next = solver.solve(lambda, result.coefficients, get_remaining_options(), context);
  next.add_iterations(result);
  dual_ = solver.get_dual_point();
  gradient_.resize(0);
  return next;
}

// The result includes `previous_columns`, so the rounds at one λ cannot cycle.
Indices ScreenedSolver::select_columns(ConstArrayRef bounds, ConstArrayRef coefficients,
                                       const Indices& previous_columns) const {
  Array priorities = (coefficients != 0).select(kInf, gradient_.abs() / bounds);
  priorities(IndexSpan(previous_columns)) = kInf;
  priorities(IndexSpan(objective_.unpenalized_columns)) = kInf;
  Indices columns =
      find_indices(x_.cols(), [&](Index j) { return priorities[j] > kScreeningGradientFraction; });
  const Index required_count = std::ranges::count_if(columns, [&](Index j) { return priorities[j] == kInf; });
  if (std::ssize(columns) > kScreenedColumnsPerSupport * required_count + kExtraScreenedColumns) {
    keep_largest(columns, kScreenedColumnsPerSupport * required_count + kExtraScreenedColumns, priorities);
    std::ranges::sort(columns);
  }
  return columns;
}

SolverResult ScreenedSolver::solve_on_columns(const Indices& columns, double lambda, ConstArrayRef start,
                                              const SolverOptions& options, const ExecutionContext& context) {
  const IndexSpan view = columns;
  const ColumnSubsetMatrix subset(x_, columns);
  Objective objective = objective_;
  objective.penalty_weights = objective_.penalty_weights(view);
  objective.origin = objective_.origin(view);
  for (Index& j : objective.unpenalized_columns) j = std::ranges::lower_bound(columns, j) - columns.begin();

  ProximalNewtonSolver solver(subset, objective, sweep_limit_);
  SolverResult result = solver.solve(lambda, start(view), options, context);
  dual_ = solver.get_dual_point();
  Array coefficients = Array::Zero(x_.cols());
  coefficients(view) = result.coefficients;
  result.coefficients = std::move(coefficients);
  return result;
}

// Updates gradient_.
bool ScreenedSolver::has_outside_violator(ConstArrayRef bounds, const Indices& columns,
                                          const ExecutionContext& context) {
  gradient_ = x_.multiply_transposed(dual_, context, Precision::kQuantized);
  Array excess = gradient_.abs() + x_.bound_quantization_error(dual_) - bounds;
  excess(IndexSpan(columns)) = 0;
  if (!(excess.maxCoeff() > 0)) return false;
  const Indices candidates = find_indices(x_.cols(), [&](Index j) { return excess[j] > 0; });
  const IndexSpan view = candidates;
  gradient_(view) = x_.multiply_columns_transposed(view, dual_, context);
  return (gradient_(view).abs() > bounds(view)).any();
}

}  // namespace riskcurve
