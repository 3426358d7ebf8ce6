#include "model_selection/leverage.hpp"

#include "solvers/ridge_system.hpp"

namespace riskcurve {
namespace {

// Tuned: the smallest ridge term, relative to a column's diagonal entry, that a Cholesky factorization
// resolves.
constexpr double kMinRelativeRidge = 1e-10;
// Tuned: floors that keep the step finite. A row that reaches the second needs a refit anyway.
constexpr double kMinSampleHessian = 1e-12;
constexpr double kMinLeverageComplement = 1e-12;

}  // namespace

Array compute_leverages(const DesignMatrix& x, ConstArrayRef sample_hessians, ConstArrayRef penalty_hessians,
                        const ExecutionContext& context) {
  const Array& norms = x.column_norms();
  const Indices columns =
      find_indices(x.cols(), [&](Index j) { return penalty_hessians[j] < kInf && norms[j] > 0; });
  const Array ridges =
      penalty_hessians.max(kMinRelativeRidge * sample_hessians.mean() * norms.square())(IndexSpan(columns));
  RidgeSystem system(x, {columns, ridges.rsqrt(), sample_hessians.sqrt()}, context, RidgeMethod::kCholesky);
  system.factor(1, context);
  return system.compute_leverages(context);
}

Array compute_sample_hessians(const Objective& objective, ConstArrayRef scores) {
  return objective.sample_weights * objective.loss.hessian(objective.labels, scores).max(kMinSampleHessian);
}

Array compute_held_out_scores(const Objective& objective, ConstArrayRef scores, ConstArrayRef leverages) {
  const Array newton_residuals =
      objective.compute_residuals(scores) / compute_sample_hessians(objective, scores);
  return scores - newton_residuals * leverages / (1 - leverages).max(kMinLeverageComplement);
}

}  // namespace riskcurve
