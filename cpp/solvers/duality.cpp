#include "solvers/duality.hpp"

#include "penalties/elastic_net.hpp"
#include "solvers/ridge_system.hpp"

namespace riskcurve {
namespace {

// Tuned: the relative roundoff of a residual and of its product with a column.
constexpr double kProductRoundoff = 16 * kEps;
// Tuned: under a bounded gradient, scores beyond this many bounds no longer add to the roundoff.
constexpr double kMaxRoundoffScoreRatio = 1e3;
// Tuned: the margin over estimate_roundoff() of the gap floor and of the stationarity.
constexpr double kRoundoffMargin = 4;
// Tuned: scaling the dual point into the subdifferential at zero is tried if the scale is above this.
constexpr double kMinSubdifferentialScale = 0.9;
// Tuned: at λ = 0, the gap floor over the loss that coefficients of the median size explain, and the margin
// of the residuals over roundoff.
constexpr double kInterpolationFloor = 1e-10;
constexpr double kInterpolationRoundoffMargin = 100;
// Derived: a loss under this fraction of the null loss is its own gap for any tol above kEps.
constexpr double kNegligibleLossFraction = 1e-16;
// Tuned: the Hessian given to a sample on a linear part of the loss, so that Newton's step is finite.
constexpr double kMinRelativeHessian = 1e-6;
// Tuned: the shifts of Newton's system. Through BBᵀ, the part of the residuals outside the range of B is
// divided by the shift, and its roundoff with it, so that shift is larger.
constexpr double kTallNewtonShift = 1e-12;
constexpr double kWideNewtonShift = 1e-8;
constexpr int kNewtonRefinementCount = 2;
// Derived: the square of this is still a normal double.
constexpr double kMinSquareRoot = 1e-150;

// Returns the largest s ≤ max_scale with every s·slopes[j] in `interval`.
double find_feasible_scale(ConstArrayRef slopes, Interval interval, double max_scale) {
  double scale = max_scale;
  for (const double slope : slopes) {
    if (scale * slope > interval.high || scale * slope < interval.low) {
      scale = std::max(0.0, (slope > 0 ? interval.high : interval.low) / slope);
    }
  }
  return scale;
}

// Returns the longest proximal gradient step on one coordinate, in the units of the residuals. Under a loss
// with a kink every such step is zero.
double compute_max_violation(const Objective& objective, ConstArrayRef coefficients, ConstArrayRef gradient,
                             ConstArrayRef penalty_weights, ConstArrayRef norms) {
  if (objective.loss_properties.is_kinked()) return 0;
  const Array curvatures = objective.loss_properties.max_hessian * norms.square();
  const Array steps =
      objective.penalty.prox(coefficients + gradient / curvatures, penalty_weights / curvatures) -
      coefficients;
  return (penalty_weights > 0).select(steps.abs() * curvatures / norms, 0.0).maxCoeff();
}

// Without a penalty the objective may tend to zero, so it cannot be the unit of the gap. The median
// contribution of a coefficient to the scores is a unit that no single large one inflates.
double estimate_interpolation_floor(const DesignMatrix& x, const Objective& objective,
                                    ConstArrayRef coefficients) {
  const Indices columns = find_nonzeros(x.column_norms());
  if (columns.empty()) return 0;
  const double median = compute_median((coefficients.abs() * x.column_norms())(IndexSpan(columns)));
  return kInterpolationFloor * columns.size() * square(median) +
         square(kInterpolationRoundoffMargin * estimate_roundoff(x, objective, coefficients));
}

// At λ = 0 every column is unpenalized, and only the samples add to the gap.
Certificate compute_unpenalized_certificate(const DesignMatrix& x, const Objective& objective,
                                            ConstArrayRef coefficients, ConstArrayRef scores, Array dual,
                                            const ExecutionContext& context) {
  const double loss = objective.compute_loss(scores);
  const double gap_floor = estimate_interpolation_floor(x, objective, coefficients);
  if (loss <= std::min(gap_floor, kNegligibleLossFraction * objective.null_loss))
    return {loss, loss, gap_floor};
  const Indices columns = find_nonzeros(x.column_norms());
  if (!columns.empty()) dual = compute_newton_step(x, objective, columns, scores, dual, context).residuals;
  return {loss, std::clamp(compute_loss_gap(objective, scores, dual), 0.0, loss), gap_floor};
}

}  // namespace

Indices find_kkt_candidates(const Objective& objective, double lambda, ConstArrayRef coefficients,
                            ConstArrayRef gradient, ConstArrayRef gradient_error) {
  const Interval subdifferential = objective.penalty.get_subdifferential_at_zero();
  const Array margins = (lambda * subdifferential.high * objective.penalty_weights - gradient)
                            .min(gradient - lambda * subdifferential.low * objective.penalty_weights) -
                        gradient_error;
  return find_indices(coefficients.size(),
                      [&](Index j) { return (coefficients[j] != 0) | (margins[j] < 0); });
}

double estimate_roundoff(const DesignMatrix& x, const Objective& objective, ConstArrayRef coefficients) {
  const double magnitude = norm(objective.labels) + norm(coefficients * x.column_norms());
  const double max_magnitude =
      kMaxRoundoffScoreRatio * objective.loss_properties.max_gradient * norm(objective.sample_weights);
  return kProductRoundoff * std::min(magnitude, max_magnitude);
}

double find_max_dual_scale(const Objective& objective, ConstArrayRef dual) {
  return std::min(
      1.0, objective.loss_properties.max_gradient / (dual / objective.sample_weights).abs().maxCoeff());
}

double sum_loss_gaps(const Objective& objective, ConstArrayRef scores, ConstArrayRef dual) {
  return dot(objective.sample_weights, objective.loss.compute_fenchel_young_gap(
                                           objective.labels, scores, dual / objective.sample_weights));
}

Array safeguard_hessian(const Objective& objective, ConstArrayRef hessian, ConstArrayRef residuals) {
  const double fraction_per_residual = kMinRelativeHessian / objective.loss_properties.max_gradient;
  return (objective.sample_weights * hessian + fraction_per_residual * residuals.abs()).max(kTiny);
}

double compute_loss_gap(const Objective& objective, ConstArrayRef scores, ConstArrayRef dual) {
  return sum_loss_gaps(objective, scores, find_max_dual_scale(objective, dual) * dual);
}

Certificate compute_certificate(const DesignMatrix& x, const Objective& objective, double lambda,
                                ConstArrayRef coefficients, double loss, const DualPoint& dual) {
  const IndexSpan columns = dual.gradient.columns;
  const auto sanitize_gap = [](double gap) { return std::isnan(gap) ? kInf : std::max(gap, 0.0); };
  if (columns.empty()) return {loss, sanitize_gap(dual.compute_loss_gap(dual.max_scale))};

  const Penalty& penalty = objective.penalty;
  const Array weights = lambda * objective.penalty_weights(columns);
  const Array theta = coefficients(columns);
  const Array norms = x.column_norms()(columns).max(kMinSquareRoot);
  const Array denoised_gradient = soft_threshold(dual.gradient.values, dual.roundoff * norms);
  const Array slopes = (weights > 0).select(denoised_gradient / weights, 0.0);
  const Array penalty_values = penalty.value(theta);
  const auto compute_gap = [&](double scale) {
    return dual.compute_loss_gap(scale) +
           dot(weights, penalty_values + penalty.conjugate(scale * slopes, theta) - scale * slopes * theta);
  };

  // The dual point must lie in the domain of r*. Where r* is zero, the gap may be smaller still.
  const double scale = find_feasible_scale(slopes, penalty.get_conjugate_domain(), dual.max_scale);
  const double inner_scale =
      find_feasible_scale(slopes, penalty.get_subdifferential_at_zero(), dual.max_scale);
  double gap = compute_gap(scale);
  if (inner_scale > kMinSubdifferentialScale && inner_scale < scale)
    gap = std::min(gap, compute_gap(inner_scale));

  const Array contributions = theta.abs() * norms;
  const double violation = compute_max_violation(objective, theta, dual.gradient.values, weights, norms);
  const double violation_roundoff =
      kRoundoffMargin * (dual.roundoff + penalty.get_prox_accuracy() * contributions.maxCoeff());
  return {.objective = loss + dot(weights, penalty_values),
          .gap = sanitize_gap(gap),
          .gap_floor = kRoundoffMargin * dual.roundoff * contributions.sum(),
          .stationarity = violation > violation_roundoff ? violation / dual.norm : 0};
}

Certificate compute_certificate(const DesignMatrix& x, const Objective& objective, double lambda,
                                ConstArrayRef coefficients, ConstArrayRef scores,
                                const ExecutionContext& context, const Array* multiplier) {
  Array dual = multiplier ? *multiplier : objective.compute_residuals(scores);
  if (lambda == 0) {
    return compute_unpenalized_certificate(x, objective, coefficients, scores, std::move(dual), context);
  }
  if (!objective.unpenalized_columns.empty()) {
    dual = compute_newton_step(x, objective, objective.unpenalized_columns, scores, dual, context).residuals;
  }
  const auto roundoff =
      multiplier ? std::nullopt : std::optional(estimate_roundoff(x, objective, coefficients));
  return compute_certificate_at_dual(x, objective, lambda, coefficients, scores, dual, context, roundoff);
}

Certificate compute_certificate_at_dual(const DesignMatrix& x, const Objective& objective, double lambda,
                                        ConstArrayRef coefficients, ConstArrayRef scores, const Array& dual,
                                        const ExecutionContext& context, std::optional<double> roundoff) {
  PartialGradient gradient;
  if (objective.elastic_net) {
    const Array quantized_gradient = x.multiply_transposed(dual, context, Precision::kQuantized);
    gradient.columns = find_kkt_candidates(objective, lambda, coefficients, quantized_gradient,
                                           x.bound_quantization_error(dual));
  } else {
    gradient.columns = make_index_range(x.cols());
  }
  gradient.values = x.multiply_columns_transposed(gradient.columns, dual, context);
  const double dual_norm = norm(dual);
  const DualPoint point{
      .gradient = gradient,
      .norm = dual_norm,
      .roundoff = roundoff.value_or(kProductRoundoff * dual_norm),
      .max_scale = find_max_dual_scale(objective, dual),
      .compute_loss_gap = [&](double scale) { return sum_loss_gaps(objective, scores, scale * dual); }};
  return compute_certificate(x, objective, lambda, coefficients, objective.compute_loss(scores), point);
}

Certificate compute_certificate(const DesignMatrix& x, const Objective& objective, double lambda,
                                ConstArrayRef coefficients, const ExecutionContext& context) {
  return compute_certificate(x, objective, lambda, coefficients, x.multiply(coefficients, context), context);
}

NewtonStep compute_newton_step(const DesignMatrix& x, const Objective& objective, const Indices& columns,
                               ConstArrayRef scores, ConstArrayRef residuals,
                               const ExecutionContext& context) {
  const Array hessian = safeguard_hessian(objective, objective.loss.hessian(objective.labels, scores),
                                          objective.compute_residuals(scores));
  const Array row_scales = hessian.sqrt();
  const Array column_scales = 1 / (x.column_norms()(IndexSpan(columns)) * row_scales.maxCoeff());
  RidgeSystem system(x, {columns, column_scales, row_scales}, context);
  system.factor(system.is_wide() ? kWideNewtonShift : kTallNewtonShift, context);

  NewtonStep result{Array::Zero(column_scales.size()), residuals};
  for (int refinement = 0; refinement < kNewtonRefinementCount; ++refinement) {
    const Array step = column_scales * system.compute_coefficients(result.residuals / row_scales, context);
    result.step += step;
    result.residuals -= hessian * x.multiply_columns(columns, step, context);
  }
  return result;
}

}  // namespace riskcurve
