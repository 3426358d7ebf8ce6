#include "solvers/kinked/dual_coordinate_solver.hpp"

#include "solvers/convergence.hpp"
#include "solvers/kinked/dual_ascent.hpp"

namespace riskcurve {
namespace {

// Tuned: every row is visited again once the active rows' gap has shrunk by this factor, or after updates
// worth this many full sweeps.
constexpr double kActiveGapReduction = 0.02;
constexpr Index kMaxActiveSweeps = 10;
// Tuned: the largest decrease of the gap that is extrapolated over one sweep.
constexpr double kMinPredictedGapRatio = 0.2;
// Tuned: the cost of a triangular solve and a removal, for each entry of the factor.
constexpr double kFaceSolveFlops = 10;
// Tuned: the failed certificates after which roundoff is taken to limit the gap, and the factor by which each
// tightens the test that precedes the next.
constexpr int kMaxFailedCertificates = 8;
constexpr double kFailedCertificateFactor = 0.3;

Matrix copy_as_rows(const DesignMatrix& x, IndexSpan columns, const ExecutionContext& context) {
  Matrix rows(std::ssize(columns), x.rows());
  for (Index k = 0; k < rows.rows(); ++k)
    rows.row(k) = x.multiply_columns(columns.subspan(k, 1), Array::Ones(1), context).transpose();
  return rows;
}

// Returns the cost of the step, which it also takes out of `budget`.
template <class Rows>
double take_face_step_if_affordable(const DesignMatrix& x, const Rows& rows, DualAscent<Rows>& ascent,
                                    double& budget, const ExecutionContext& context) {
  const Index size = ascent.count_free();
  // Beyond the rank, each row takes a solve to reach its bound.
  const double solve_cost = kFaceSolveFlops * square(size);
  const double factor_cost = rows.estimate_gram_cost(size) + square(size) * size / 3;
  const double expected_cost = factor_cost + std::max<Index>(size - x.cols(), 1) * solve_cost;
  if (size == 0 || size > x.get_costs().max_factor_size || expected_cost > budget) return 0;
  const double cost = factor_cost + ascent.take_face_step(context) * solve_cost;
  budget = std::min(0.0, budget - cost);
  return cost;
}

}  // namespace

SolverResult DualCoordinateSolver::solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                                         const ExecutionContext& context) {
  if (!rows_) {
    column_scales_ = (objective_.penalty_weights > 0).select(1 / objective_.penalty_weights.sqrt(), 0.0);
    const ColumnView view = x_.get_column_view({});
    if (const auto* sparse = std::get_if<SparseColumnView>(&view)) {
      rows_.emplace(SparseRows(sparse->storage, column_scales_, context));
    } else {
      rows_.emplace(DenseRows(x_, column_scales_, context));
    }
  }
  if (dual_.size() == 0) dual_ = Array::Zero(x_.rows());
  return std::visit([&](const auto& rows) { return solve_on_rows(rows, lambda, start, options, context); },
                    *rows_);
}

Array DualCoordinateSolver::compute_basis_offsets(ConstArrayRef coefficients) const {
  const ColumnView view = x_.get_column_view({});
  const auto* sparse = std::get_if<SparseColumnView>(&view);
  if (sparse == nullptr || sparse->loadings == nullptr)
    return Array::Zero(std::ssize(objective_.unpenalized_columns));
  const Array penalized = (column_scales_ > 0).select(coefficients, 0.0);
  return sparse->loadings->transpose().lazyProduct(penalized.matrix());
}

template <class Rows>
SolverResult DualCoordinateSolver::solve_on_rows(const Rows& rows, double lambda, ConstArrayRef start,
                                                 const SolverOptions& options,
                                                 const ExecutionContext& context) {
  const Index row_count = x_.rows();
  const IndexSpan unpenalized = objective_.unpenalized_columns;
  const double l2 = lambda * objective_.elastic_net.value_or(ElasticNetWeights{}).l2;
  DualAscent<Rows> ascent(rows, objective_, copy_as_rows(x_, unpenalized, context), l2, dual_,
                          start(unpenalized) - compute_basis_offsets(start));
  const ConvergenceCriterion criterion(objective_, lambda, options.tol);

  Index update_count = 0;
  const auto make_result = [&](TerminationReason reason) {
    Array coefficients = column_scales_ * ascent.weights();
    coefficients(unpenalized) = ascent.compute_basis_coefficients() + compute_basis_offsets(coefficients);
    const Certificate certificate =
        compute_kinked_certificate(x_, objective_, lambda, coefficients, dual_, context);
    return criterion.make_result(SolverKind::kDualCoordinate, std::move(coefficients), certificate, reason,
                                 update_count / row_count);
  };
  double cost = 0;
  double face_budget = 0;  // the cost of the sweeps, less that of the face steps
  const auto sweep = [&] {
    const Index active_count = std::max<Index>(ascent.count_active(), 1);
    update_count += active_count;
    cost += active_count * rows.estimate_row_cost();
    face_budget += active_count * rows.estimate_row_cost();
    context.throw_if_cancelled();
    return ascent.sweep();
  };

  double margin = 1;
  for (int failure_count = 0; failure_count < kMaxFailedCertificates;) {
    ascent.activate_all();
    const double full_gap = sweep();
    const double target = margin * criterion.compute_gap_tolerance({ascent.compute_dual_objective()});
    const double active_target = std::max(target, kActiveGapReduction * full_gap);
    const Index sweep_limit = std::min(kMaxActiveSweeps, options.max_iter - update_count / row_count);
    // A sweep measures the gap before its updates, so the gap after them is extrapolated.
    double gap = full_gap;
    double predicted_gap = full_gap;
    for (const Index last = update_count + sweep_limit * row_count;
         update_count < last && predicted_gap > active_target;) {
      cost += take_face_step_if_affordable(x_, rows, ascent, face_budget, context);
      const double previous_gap = std::exchange(gap, sweep());
      predicted_gap = gap * std::clamp(gap / previous_gap, kMinPredictedGapRatio, 1.0);
    }
    if (update_count / row_count >= options.max_iter) return make_result(TerminationReason::kIterationLimit);
    if (cost > cost_limit_ || !std::isfinite(full_gap)) break;
    // The inactive rows are trusted only if the last full sweep was already close.
    if (predicted_gap <= target && kActiveGapReduction * full_gap <= target) {
      SolverResult result = make_result(TerminationReason::kCostLimit);
      if (result.is_success()) return result;
      ++failure_count;
      margin *= kFailedCertificateFactor;
    }
  }
  return make_result(TerminationReason::kCostLimit);
}

}  // namespace riskcurve
