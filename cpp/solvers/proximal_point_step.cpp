#include "solvers/proximal_point_step.hpp"

#include "numerics/root_bracketing.hpp"
#include "solvers/ridge_system.hpp"

namespace riskcurve {
namespace {

// Tuned: a step is accurate when its own duality gap is under this fraction of its squared length.
constexpr double kInexactnessFraction = 0.05;
// Derived: the roundoff of that gap, relative to the loss.
constexpr double kStepGapRoundoff = 1e-14;
// Tuned: the margin over the error that an inexact prox puts into Xθ.
constexpr double kProxErrorMargin = 8;
// Tuned: a column whose prox has a smaller slope is left out of Newton's system.
constexpr double kMinProxSlope = 1e-20;
// Tuned: the line search stops where the slope is under this fraction of its initial size. The others are the
// range and the tolerance of the logarithm of the length.
constexpr double kWolfeFraction = 0.1;
constexpr double kMinLogLength = -40;
constexpr double kMaxLogLength = 10;
constexpr double kLogLengthTolerance = 1e-4;

// Tuned: damping falls after a nearly full step, and rises after a very short one.
double update_multiplier_damping(double damping, double length) {
  constexpr double kLongStep = 0.5;
  constexpr double kShortStep = 0.05;
  constexpr double kDecrease = 0.1;
  constexpr double kIncrease = 3;
  constexpr double kMinDamping = 1e-14;
  constexpr double kMaxDamping = 1e-3;
  if (length > kLongStep) damping *= kDecrease;
  if (length < kShortStep) damping *= kIncrease;
  return std::clamp(damping, kMinDamping, kMaxDamping);
}

}  // namespace

ProximalPointStep::ProximalPointStep(const DesignMatrix& x, const Objective& objective, double lambda,
                                     const PrimalPoint& center, double sigma, Array score_sigmas)
    : x_(x), objective_(objective), center_(center), sigma_(sigma), score_sigmas_(std::move(score_sigmas)) {
  const Array& norms = x.column_norms();
  coefficient_sigmas_ = sigma / (norms > 0).select(norms, norms.maxCoeff() + kMinMagnitude).square();
  penalty_steps_ = lambda * objective.penalty_weights * coefficient_sigmas_;
  loss_steps_ = score_sigmas_ * objective.sample_weights;
}

Index ProximalPointStep::solve(Multiplier& multiplier, double residual_roundoff, Index max_steps,
                               const ExecutionContext& context) {
  for (Index step_count = 0;; ++step_count) {
    evaluate(multiplier.values, multiplier.gradient);
    exact_scores_ = x_.multiply(point_.coefficients, context);
    const Array constraint_residual = point_.scores - exact_scores_;
    const double prox_error = kProxErrorMargin * objective_.penalty.get_prox_accuracy() *
                              norm(point_.coefficients * x_.column_norms());
    if (norm(constraint_residual) <= residual_roundoff + prox_error || is_accurate(constraint_residual) ||
        step_count >= max_steps) {
      return step_count;
    }
    const Array direction = compute_direction(constraint_residual, multiplier.damping, context);
    search_line(multiplier, direction, dot(direction, constraint_residual), context);
    context.throw_if_cancelled();
  }
}

void ProximalPointStep::evaluate(ConstArrayRef multiplier, ConstArrayRef gradient) {
  point_.coefficients =
      objective_.penalty.prox(center_.coefficients + coefficient_sigmas_ * gradient, penalty_steps_);
  loss_prox_ =
      objective_.loss.prox(objective_.labels, center_.scores - score_sigmas_ * multiplier, loss_steps_);
  point_.scores = std::move(loss_prox_.score);
}

// Whether the step's own duality gap is small beside its length, which ensures that the objective decreases.
// The gap is bounded both directly and, since that is lost in roundoff near the solution, to second order.
bool ProximalPointStep::is_accurate(ConstArrayRef constraint_residual) const {
  const Array& weights = objective_.sample_weights;
  const Array sample_gaps = objective_.loss.compute_fenchel_young_gap(objective_.labels, exact_scores_,
                                                                      loss_prox_.negative_gradient);
  const double direct_gap =
      dot(weights, sample_gaps) - kStepGapRoundoff * objective_.compute_loss(exact_scores_);
  const Array finite_hessian = (loss_prox_.hessian < kInf).select(loss_prox_.hessian, 0.0);
  const double second_order_gap =
      dot(constraint_residual.square(), weights * finite_hessian + 1 / score_sigmas_) / 2;
  const double squared_length =
      ((point_.coefficients - center_.coefficients).square() / coefficient_sigmas_).sum() +
      ((point_.scores - center_.scores).square() / score_sigmas_).sum();
  return std::max(direct_gap, second_order_gap) <= kInexactnessFraction * squared_length;
}

// Returns (X·diag(θ′)·Xᵀ + diag(−z′))⁻¹·constraint_residual, where the primes are derivatives of the proxes
// in u.
Array ProximalPointStep::compute_direction(ConstArrayRef constraint_residual, double damping,
                                           const ExecutionContext& context) const {
  const Array hessians = objective_.penalty.hessian(point_.coefficients);
  const Array slopes = (penalty_steps_ > 0).select(1 / (1 + penalty_steps_ * hessians), 1.0);
  const Indices columns = find_indices(
      slopes.size(), [&](Index j) { return slopes[j] > kMinProxSlope && x_.column_norms()[j] > 0; });
  const Array score_slopes = score_sigmas_ / (1 + loss_steps_ * loss_prox_.hessian);
  // A sample on a kink has no slope of its own, so it is damped even if every coefficient is on one too.
  const double max_slope = columns.empty() && objective_.loss_properties.is_kinked() ? 1 : slopes.maxCoeff();
  const Array row_scales = (score_slopes + sigma_ * damping * max_slope).rsqrt();
  const Array column_variances = (coefficient_sigmas_ * slopes)(IndexSpan(columns));
  RidgeSystem system(x_, {columns, column_variances.sqrt(), row_scales}, context);
  system.factor(1, context);
  return row_scales * system.compute_residuals(row_scales * constraint_residual, context);
}

// The slope along the direction d is dᵀ(Xθ − z). It is computed as (Xᵀd)ᵀθ − dᵀz, which needs no product.
void ProximalPointStep::search_line(Multiplier& multiplier, ConstArrayRef direction, double initial_slope,
                                    const ExecutionContext& context) {
  const Array gradient_direction = x_.multiply_transposed(direction, context);
  const double roundoff_offset = dot(direction, exact_scores_) - dot(gradient_direction, point_.coefficients);
  const auto compute_slope = [&](double log_length) {
    const double length = std::exp(log_length);
    evaluate(multiplier.values + length * direction, multiplier.gradient + length * gradient_direction);
    const double slope =
        roundoff_offset + dot(gradient_direction, point_.coefficients) - dot(direction, point_.scores);
    return std::abs(slope) <= kWolfeFraction * initial_slope ? 0 : slope;
  };
  const double log_length =
      find_increasing_root(compute_slope, 0, kMinLogLength, kMaxLogLength, kLogLengthTolerance, /*step=*/1);
  const double length = std::exp(std::clamp(log_length, kMinLogLength, kMaxLogLength));
  multiplier.values += length * direction;
  multiplier.gradient += length * gradient_direction;
  multiplier.damping = update_multiplier_damping(multiplier.damping, length);
}

}  // namespace riskcurve
