#include "solvers/proximal_gradient_iteration.hpp"

#include "matrices/design_matrix.hpp"

namespace riskcurve {
namespace {

// Tuned: squared column norms are rounded to the median times a power of this.
constexpr double kMetricBase = 16;
// Tuned: the initial L over the mean Hessian, the factor by which L exceeds a curvature that failed, and the
// largest factor by which one curvature can raise it.
constexpr double kInitialLipschitzFactor = 2;
constexpr double kLipschitzMargin = 1.15;
constexpr double kMaxLipschitzGrowth = 100;
// Derived: the relative error of a squared quantized product, which must not trigger backtracking.
constexpr double kQuantizedCurvatureError = 1e-6;

// Columns of one scale share one step size, as in the textbook method, and a column in other units does not
// slow the rest.
Array compute_column_metric(ConstArrayRef norms) {
  const Indices columns = find_nonzeros(norms);
  if (columns.empty()) return Array::Ones(norms.size());
  const double median = -compute_median(-norms(IndexSpan(columns)));
  const double log_base = std::log(kMetricBase);
  const Array exponents = ((norms > 0).select(norms / median, 1.0).log() * (2 / log_base)).round();
  return square(median) * (log_base * exponents).exp();
}

// Without a penalty, the metric p keeps θ in the row space, and so leads to the interpolator of minimum norm.
Array compute_inverse_metric(const LinearOperator& x, const Objective& objective, double lambda) {
  if (lambda > 0) return 1 / compute_column_metric(x.column_norms());
  const Array& weights = objective.penalty_weights;
  return 1 / (weights > 0).select(weights, 1.0) / square(x.column_norms().maxCoeff() + kMinMagnitude);
}

}  // namespace

ProximalGradientIteration::ProximalGradientIteration(const LinearOperator& x, const Objective& objective,
                                                     double lambda, Momentum momentum, Array start,
                                                     const ExecutionContext& context)
    : x_(x),
      objective_(objective),
      momentum_kind_(momentum),
      inverse_metric_(compute_inverse_metric(x, objective, lambda)),
      max_hessians_(objective.loss_properties.max_hessian * objective.sample_weights),
      penalty_steps_(lambda * objective.penalty_weights * inverse_metric_),
      max_lipschitz_(max_hessians_.maxCoeff() * dot(x.column_norms().square(), inverse_metric_) + kTiny),
      lipschitz_(std::min(max_lipschitz_, kInitialLipschitzFactor * max_hessians_.mean())),
      coefficients_(std::move(start)),
      scores_(x.multiply(coefficients_, context)),
      coefficient_step_(Array::Zero(coefficients_.size())),
      score_step_(Array::Zero(scores_.size())) {
  require_loss_properties(objective.loss, {.continuous_gradient = true}, "the proximal gradient method");
}

void ProximalGradientIteration::refresh(const ExecutionContext& context) {
  if (!is_refreshed_) scores_ = x_.multiply(coefficients_, context);
  is_refreshed_ = true;
}

void ProximalGradientIteration::step(const ExecutionContext& context) {
  const Array point = coefficients_ + momentum_ * coefficient_step_;
  score_step_ *= momentum_;
  update_gradient(context);
  Array next = backtrack(point, context);

  const bool is_uphill = ((point - next) * coefficient_step_ / inverse_metric_).sum() > 0;
  if (momentum_kind_ == Momentum::kNone || is_uphill) nesterov_t_ = 1;
  const double next_t = (1 + std::sqrt(1 + 4 * nesterov_t_ * nesterov_t_)) / 2;
  momentum_ = (nesterov_t_ - 1) / next_t;
  nesterov_t_ = next_t;
  coefficients_.swap(next);
  scores_ += score_step_;
  context.throw_if_cancelled();
}

// Moves the residuals and the gradient to v, whose scores are scores_ + score_step_.
void ProximalGradientIteration::update_gradient(const ExecutionContext& context) {
  Array residuals = objective_.compute_residuals(scores_ + score_step_);
  if (is_refreshed_) {
    gradient_ = x_.multiply_transposed(residuals, context);
  } else {
    gradient_ += x_.multiply_transposed(residuals - residuals_, context, Precision::kQuantized);
  }
  residuals_ = std::move(residuals);
  is_refreshed_ = false;
}

// Returns θ_next, and sets both steps. The test uses the curvature along the step, which for a sparse θ is
// far under ‖X‖².
Array ProximalGradientIteration::backtrack(ConstArrayRef point, const ExecutionContext& context) {
  while (true) {
    const double step_size = 1 / lipschitz_;
    Array next =
        objective_.penalty.prox(point + gradient_ * inverse_metric_ * step_size, penalty_steps_ * step_size);
    coefficient_step_ = next - coefficients_;
    Array score_step = x_.multiply(coefficient_step_, context, Precision::kQuantized);
    const double curvature = dot(max_hessians_, (score_step - score_step_).square());
    const double squared_length = ((next - point).square() / inverse_metric_).sum();
    const double curvature_error = kQuantizedCurvatureError * dot(max_hessians_, score_step.square());
    if (curvature <= lipschitz_ * squared_length + curvature_error || lipschitz_ >= max_lipschitz_ ||
        squared_length == 0) {
      score_step_ = std::move(score_step);
      gradient_mapping_norm_ = lipschitz_ * std::sqrt(squared_length);
      return next;
    }
    const double required_lipschitz = std::min(curvature / squared_length, kMaxLipschitzGrowth * lipschitz_);
    lipschitz_ = std::min(max_lipschitz_, kLipschitzMargin * required_lipschitz);
  }
}

}  // namespace riskcurve
