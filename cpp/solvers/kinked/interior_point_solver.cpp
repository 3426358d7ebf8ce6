#include "solvers/kinked/interior_point_solver.hpp"

namespace riskcurve {
namespace {

// Tuned: a safeguard, several times the iterations that the method takes.
constexpr Index kMaxInteriorIterations = 200;
// Tuned: the gap is computed once the complementarity is within this multiple of its tolerance.
constexpr double kCertificateMultiple = 3;
// Tuned: the method has stalled after this many certificates that fail to scale the gap by this ratio.
constexpr int kMaxInteriorStalls = 6;
constexpr double kInteriorProgressRatio = 0.9;
// Tuned: a decrease of the objective, over the null objective, that is also progress.
constexpr double kMinRelativeDecrease = 1e-12;
// Tuned: the columns outside the working set are checked below this complementarity over the objective.
constexpr double kWorkingSetCheckFraction = 0.05;
// Tuned: the fewest columns that a working set gains, and the most as a multiple of its size.
constexpr Index kMinWorkingSetGrowth = 64;
constexpr Index kMaxWorkingSetGrowthFactor = 2;

// The columns that the iteration includes.
class WorkingColumns {
 public:
  WorkingColumns(const DesignMatrix& x, const Array& l1, ConstArrayRef start)
      : x_(x), l1_(l1), excluded_(find_indices(x.cols(), [&](Index j) {
          return x.column_norms()[j] > 0 && l1[j] > 0 && start[j] == 0;
        })) {}

  Indices get_columns() const {
    Array norms = x_.column_norms();
    norms(IndexSpan(excluded_)) = 0;
    return find_nonzeros(norms);
  }

  // Adds the columns nearest to their bounds. With `only_if_violated` it does so only if one exceeds its
  // bound. Returns whether it added any.
  bool grow(ConstArrayRef dual, bool only_if_violated, const ExecutionContext& context) {
    if (excluded_.empty()) return false;
    const Array ratios =
        x_.multiply_columns_transposed(excluded_, dual, context).abs() / l1_(IndexSpan(excluded_));
    const Index violation_count = (ratios > 1).count();
    if (only_if_violated && violation_count == 0) return false;
    const Index size = std::ssize(get_columns());
    const Index growth =
        kMinWorkingSetGrowth + std::min(size / 2 + 2 * violation_count, kMaxWorkingSetGrowthFactor * size);
    // A working set of more than half of the columns saves less than a restart costs.
    const Index remaining_count = std::ssize(excluded_) - growth;
    Indices remaining = make_index_range(remaining_count > size + growth ? ratios.size() : 0);
    if (!remaining.empty()) keep_largest(remaining, remaining_count, -ratios);
    for (Index& index : remaining) index = excluded_[index];
    excluded_ = std::move(remaining);
    return true;
  }

 private:
  const DesignMatrix& x_;
  const Array& l1_;
  Indices excluded_;
};

}  // namespace

SolverResult InteriorPointSolver::solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                                        const ExecutionContext& context) {
  const ElasticNetWeights net = objective_.elastic_net.value_or(ElasticNetWeights{});
  const Array l1 = lambda * net.l1 * objective_.penalty_weights;
  const Array l2 = lambda * net.l2 * objective_.penalty_weights;
  const ConvergenceCriterion criterion(objective_, lambda, options.tol);
  if (dual_.size() == 0) dual_ = objective_.compute_residuals(x_.multiply(start, context));
  WorkingColumns working_set(x_, l1, start);
  working_set.grow(dual_, /*only_if_violated=*/false, context);
  const auto certify = [&](ConstArrayRef coefficients, ConstArrayRef dual) {
    return compute_kinked_certificate(x_, objective_, lambda, coefficients, dual, context);
  };
  const auto should_restart = [&](ConstArrayRef dual) {
    return working_set.grow(dual, /*only_if_violated=*/true, context);
  };

  SolverResult result{.coefficients = start, .termination = TerminationReason::kCostLimit};
  while (result.termination == TerminationReason::kCostLimit) {
    const Indices columns = working_set.get_columns();
    InteriorPointIteration iteration(x_, objective_, columns, l1(IndexSpan(columns)), l2(IndexSpan(columns)));
    SolverResult next = iterate(iteration, criterion, options.max_iter - result.count_iterations(), certify,
                                should_restart, context);
    next.add_iterations(result);
    result = std::move(next);
  }
  // The origin is the exact minimizer with an empty support, and it breaks ties in the same way at every λ.
  if (result.is_success() && (result.coefficients * objective_.penalty_weights == 0).all()) {
    const Certificate certificate = certify(objective_.origin, dual_);
    if (criterion.is_satisfied(certificate)) {
      result.coefficients = objective_.origin;
      criterion.recertify(result, certificate);
    }
  }
  return result;
}

SolverResult InteriorPointSolver::minimize_loss(const Indices& columns, const SolverOptions& options,
                                                const ExecutionContext& context) {
  const Array zeros = Array::Zero(std::ssize(columns));
  const auto certify = [&](ConstArrayRef coefficients, ConstArrayRef dual) {
    return compute_kinked_loss_certificate(x_, objective_, columns, coefficients, dual, context);
  };
  const auto run = [&](ProximalTerm proximal_term, Index max_iterations) {
    InteriorPointIteration iteration(x_, objective_, columns, zeros, zeros, proximal_term);
    return iterate(
        iteration, ConvergenceCriterion(objective_, 0, options.tol), max_iterations, certify,
        [](ConstArrayRef) { return false; }, context);
  };
  SolverResult first = run(ProximalTerm::kWeak, options.max_iter);
  if (first.termination != TerminationReason::kStalled) return first;
  Array first_dual = dual_;
  SolverResult second = run(ProximalTerm::kStrong, options.max_iter - first.count_iterations());
  if (first.relative_gap <= second.relative_gap) {
    std::swap(first, second);
    dual_ = std::move(first_dual);
  }
  second.add_iterations(first);
  return second;
}

SolverResult InteriorPointSolver::iterate(InteriorPointIteration& iteration,
                                          const ConvergenceCriterion& criterion, Index max_iterations,
                                          const Certify& certify, const ShouldRestart& should_restart,
                                          const ExecutionContext& context) {
  Array best_coefficients = iteration.get_coefficients();
  Certificate best;
  Index count = 0;
  const auto finish = [&](TerminationReason reason) {
    return criterion.make_result(SolverKind::kInteriorPoint, best_coefficients, best, reason, count);
  };
  // Returns whether these coefficients have converged.
  const auto try_candidate = [&](const Array& coefficients) {
    const Certificate certificate = certify(coefficients, iteration.dual());
    const bool has_converged = criterion.is_satisfied(certificate);
    if (has_converged || (certificate.gap < best.gap && !criterion.is_satisfied(best))) {
      best = certificate;
      best_coefficients = coefficients;
      dual_ = iteration.dual();
    }
    return has_converged;
  };

  int stall_count = 0;
  double min_objective = kInf;
  while (count < std::min(max_iterations, kMaxInteriorIterations) && stall_count < kMaxInteriorStalls &&
         iteration.take_step(context)) {
    ++count;
    context.throw_if_cancelled();
    const double objective = iteration.compute_objective();
    const double complementarity = iteration.compute_complementarity();
    const Certificate estimate{objective, complementarity / kCertificateMultiple};
    if (complementarity < kWorkingSetCheckFraction * objective && should_restart(iteration.dual())) {
      best = {};
      return finish(TerminationReason::kCostLimit);
    }
    if (objective > 0 && !criterion.is_within_gap_bound(estimate)) continue;

    const double previous_gap = best.gap;
    const Array sparse = iteration.get_sparse_coefficients();
    if (try_candidate(sparse)) return finish(TerminationReason::kConverged);
    // The iterate itself is kept in case its zeros are never identified.
    if (const Array dense = iteration.get_coefficients(); (dense != sparse).any()) try_candidate(dense);
    // While the dual point is infeasible, only the objective shows progress.
    const bool has_decreased =
        criterion.compute_relative_gap({0, min_objective - objective}) > kMinRelativeDecrease;
    min_objective = std::min(min_objective, objective);
    if (has_decreased || best.gap < kInteriorProgressRatio * previous_gap) {
      stall_count = 0;
    } else if (estimate.gap < kInteriorProgressRatio * best.gap) {
      ++stall_count;
    }
  }
  try_candidate(iteration.get_coefficients());
  return finish(count >= max_iterations ? TerminationReason::kIterationLimit : TerminationReason::kStalled);
}

}  // namespace riskcurve
