// One iteration of ISTA or FISTA, on any linear operator.
//
// With momentum β, a diagonal metric D and a curvature estimate L:
//
// 1. v = θ + β·(θ − θ_previous)
// 2. θ_next = prox(v + D⁻¹Xᵀu(v)/L), with step λp/(LD)
// 3. If the loss curves more than L along θ_next − v, raise L and repeat step 2.
// 4. Update β, and reset it if the momentum points uphill.
//
// Steps 1 to 3 are from Beck and Teboulle, "A Fast Iterative Shrinkage-Thresholding Algorithm for Linear
// Inverse Problems", and the reset from O'Donoghue and Candès, "Adaptive Restart for Accelerated Gradient
// Schemes". Unlike there, Xθ and Xᵀu are updated by quantized products of differences. The error of those
// shrinks with the steps, and refresh() removes what has accumulated.
#pragma once

#include "linalg/linear_operator.hpp"
#include "solvers/objective.hpp"

namespace riskcurve {

enum class Momentum { kNone, kNesterov };

class ProximalGradientIteration {
 public:
  ProximalGradientIteration(const LinearOperator& x, const Objective& objective, double lambda,
                            Momentum momentum, Array start, const ExecutionContext& context);

  const Array& coefficients() const { return coefficients_; }
  const Array& scores() const { return scores_; }
  // Of the last step: ‖u(v)‖, and the norm of the gradient mapping L·D·(θ_next − v) in the metric D⁻¹.
  double compute_residual_norm() const { return norm(residuals_); }
  double get_gradient_mapping_norm() const { return gradient_mapping_norm_; }

  // Recomputes the scores in full precision, and has the next step do the same for the gradient.
  void refresh(const ExecutionContext& context);
  void step(const ExecutionContext& context);

 private:
  void update_gradient(const ExecutionContext& context);
  Array backtrack(ConstArrayRef point, const ExecutionContext& context);

  const LinearOperator& x_;
  const Objective& objective_;
  Momentum momentum_kind_;
  Array inverse_metric_;   // D⁻¹
  Array max_hessians_;     // w·sup ℓ″
  Array penalty_steps_;    // λp/D
  double max_lipschitz_;   // a bound at which backtracking always succeeds
  double lipschitz_;       // L
  double momentum_ = 0;    // β
  double nesterov_t_ = 1;  // the sequence t of Beck and Teboulle

  Array coefficients_;
  Array scores_;
  Array coefficient_step_;  // θ − θ_previous
  Array score_step_;        // X times that
  Array residuals_;
  Array gradient_;
  bool is_refreshed_ = true;
  double gradient_mapping_norm_ = kInf;
};

}  // namespace riskcurve
