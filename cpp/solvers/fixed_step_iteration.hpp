// ISTA or FISTA with a constant step s, from θ = 0, on any linear operator.
//
// 1. v = θ + β·(θ − θ_previous), where β is 0 for ISTA, and for FISTA in its first two steps.
// 2. θ_next = prox(v + s·Xᵀu(v)), with step sλp
//
// See Beck and Teboulle, "A Fast Iterative Shrinkage-Thresholding Algorithm for Linear Inverse Problems".
// Unlike proximal_gradient_iteration.hpp, it adapts nothing to the data, so theory can predict each iterate.
#pragma once

#include "solvers/proximal_gradient_iteration.hpp"

namespace riskcurve {

// Derived: an iteration has diverged if an entry exceeds this. The variance of squared entries is finite
// below.
inline constexpr double kDivergenceBound = 1e70;

// False if an entry is NaN.
inline bool is_bounded(ConstArrayRef values) { return (values.abs() <= kDivergenceBound).all(); }

class FixedStepIteration {
 public:
  FixedStepIteration(const LinearOperator& x, const Objective& objective, double lambda, double step_size,
                     Momentum momentum);

  // After a divergence, these are the last bounded iterate.
  const Array& coefficients() const { return coefficients_; }
  const Array& scores() const { return scores_; }
  bool has_diverged() const { return has_diverged_; }

  // It takes one product with X and one with Xᵀ, and does nothing after a divergence.
  void step(const ExecutionContext& context);

 private:
  Array apply_prox(ConstArrayRef input) const;

  const LinearOperator& x_;
  const Objective& objective_;
  double lambda_;
  double step_size_;
  Momentum momentum_kind_;
  double nesterov_t_ = 1;  // the sequence t of Beck and Teboulle
  bool has_diverged_ = false;

  Array coefficients_;
  Array scores_;
  Array point_;         // v
  Array point_scores_;  // Xv
};

}  // namespace riskcurve
