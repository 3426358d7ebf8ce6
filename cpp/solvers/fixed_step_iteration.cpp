#include "solvers/fixed_step_iteration.hpp"

#include "matrices/design_matrix.hpp"

namespace riskcurve {

FixedStepIteration::FixedStepIteration(const LinearOperator& x, const Objective& objective, double lambda,
                                       double step_size, Momentum momentum)
    : x_(x),
      objective_(objective),
      lambda_(lambda),
      step_size_(step_size),
      momentum_kind_(momentum),
      coefficients_(Array::Zero(x.cols())),
      scores_(Array::Zero(x.rows())),
      point_(coefficients_),
      point_scores_(scores_) {
  require_loss_properties(objective.loss, {.continuous_gradient = true}, "the proximal gradient method");
}

Array FixedStepIteration::apply_prox(ConstArrayRef input) const {
  const Array& weights = objective_.penalty_weights;
  if (lambda_ == kInf) return (weights > 0).select(0.0, input);
  const double prox_step = std::min(step_size_ * lambda_, kMaxMagnitude);
  return (weights > 0).select(objective_.penalty.prox(input, prox_step * weights), input);
}

void FixedStepIteration::step(const ExecutionContext& context) {
  context.throw_if_cancelled();
  if (has_diverged_) return;
  const Array input =
      point_ + step_size_ * x_.multiply_transposed(objective_.compute_residuals(point_scores_), context);
  has_diverged_ = !is_bounded(input);
  if (has_diverged_) return;
  Array next = apply_prox(input);
  Array next_scores = x_.multiply(next, context);
  has_diverged_ = !is_bounded(next_scores);
  if (has_diverged_) return;

  double beta = 0;
  if (momentum_kind_ == Momentum::kNesterov) {
    const double next_t = (1 + std::sqrt(1 + 4 * square(nesterov_t_))) / 2;
    beta = (nesterov_t_ - 1) / next_t;
    nesterov_t_ = next_t;
  }
  point_ = next + beta * (next - coefficients_);
  point_scores_ = next_scores + beta * (next_scores - scores_);
  coefficients_.swap(next);
  scores_.swap(next_scores);
}

}  // namespace riskcurve
