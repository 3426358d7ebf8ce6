#include "solvers/kinked/kinked_duality.hpp"

#include "solvers/ridge_system.hpp"

namespace riskcurve {
namespace {

// Tuned: the roundoff of a score, relative to the root mean square of the labels and of its terms.
constexpr double kScoreRoundoff = 32 * kEps;
// Tuned: a dual point counts as orthogonal to a column at this cosine.
constexpr double kOrthogonalCosine = 1e-13;
// Tuned: the shifts of the projection's system, relative to its diagonal, and its solves.
constexpr double kTallProjectionShift = 1e-14;
constexpr double kWideProjectionShift = 1e-11;
constexpr int kMaxProjectionCount = 4;
// Tuned: the dual point of λ = 0 is also tried if the penalty is under this fraction of the loss.
constexpr double kNegligiblePenaltyFraction = 1e-6;

// Returns a point of the box near `dual` that is orthogonal to `columns`.
Array make_feasible(const DesignMatrix& x, const Objective& objective, const Indices& columns, Array dual,
                    const ExecutionContext& context) {
  const auto [low, high] = compute_dual_bounds(objective);
  dual = dual.max(low).min(high);
  if (columns.empty()) return dual;
  const Array inverse_norms = 1 / x.column_norms()(IndexSpan(columns));
  const Array row_scales = (dual - low).min(high - dual).sqrt();
  std::optional<RidgeSystem> system;
  for (int count = 0;; ++count) {
    const Array products = inverse_norms * x.multiply_columns_transposed(columns, dual, context);
    if ((products.abs() <= kOrthogonalCosine * norm(dual)).all()) return dual;
    if (count == kMaxProjectionCount) return Array::Zero(dual.size());
    if (!system) {
      system.emplace(x, ScaledSubmatrix{columns, inverse_norms, row_scales}, context);
      const double shift = system->is_wide() ? kWideProjectionShift : kTallProjectionShift;
      system->factor(shift * system->get_max_diagonal(), context);
    }
    const Array change = system->is_wide() ? system->solve_gram(system->multiply(products, context), context)
                                           : system->multiply(system->solve_gram(products, context), context);
    dual = (dual - row_scales * change).max(low).min(high);
  }
}

}  // namespace

GradientBounds compute_dual_bounds(const Objective& objective) {
  const auto [low, high] = compute_gradient_bounds(objective.loss, objective.labels);
  return {objective.sample_weights * low, objective.sample_weights * high};
}

Array round_to_kinks(const DesignMatrix& x, const Objective& objective, ConstArrayRef coefficients,
                     ConstArrayRef scores) {
  const Array& labels = objective.labels;
  const double magnitude = (norm(labels) + norm(coefficients * x.column_norms())) / std::sqrt(x.rows());
  return ((labels - scores).abs() <= kScoreRoundoff * (magnitude + labels.abs())).select(labels, scores);
}

Certificate compute_kinked_certificate(const DesignMatrix& x, const Objective& objective, double lambda,
                                       ConstArrayRef coefficients, ConstArrayRef dual,
                                       const ExecutionContext& context) {
  const Array scores = round_to_kinks(x, objective, coefficients, x.multiply(coefficients, context));
  const Array feasible = make_feasible(x, objective, objective.unpenalized_columns, dual, context);
  Certificate certificate =
      compute_certificate_at_dual(x, objective, lambda, coefficients, scores, feasible, context);

  const double penalty_excess =
      objective.compute_penalty(lambda, coefficients) - objective.compute_min_penalty(lambda);
  if (penalty_excess < std::min(certificate.gap, kNegligiblePenaltyFraction * certificate.objective)) {
    const Certificate loss_certificate = compute_kinked_loss_certificate(
        x, objective, find_nonzeros(x.column_norms()), coefficients, dual, context);
    certificate.gap = std::min(certificate.gap, penalty_excess + loss_certificate.gap);
  }
  return certificate;
}

Certificate compute_kinked_loss_certificate(const DesignMatrix& x, const Objective& objective,
                                            const Indices& columns, ConstArrayRef coefficients,
                                            ConstArrayRef dual, const ExecutionContext& context) {
  const Array scores = round_to_kinks(x, objective, coefficients, x.multiply(coefficients, context));
  const double loss = objective.compute_loss(scores);
  if (loss == 0) return {0, 0};
  const double gap = sum_loss_gaps(objective, scores, make_feasible(x, objective, columns, dual, context));
  return {loss, std::clamp(gap, 0.0, loss), /*gap_floor=*/kInf};
}

}  // namespace riskcurve
