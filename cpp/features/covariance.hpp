// The exact covariance of the random features σ(Wz/√d), for standard normal z ∈ ℝᵈ.
//
// If two pre-activations have correlation ρ and their features have Hermite coefficients aₖ and bₖ, then by
// Mehler's formula the covariance is Σ aₖ·bₖ·ρᵏ over k ≥ 1. The series converges slowly if |ρ| is near 1 and
// σ is not smooth, so pairs with a large bound on the truncation error are integrated directly.
#pragma once

#include "base/execution_context.hpp"
#include "features/activation.hpp"

namespace riskcurve {

// On entry `covariance` is WWᵀ/d, the covariance of the pre-activations. On return it is that of the
// features.
void compute_feature_covariance(const Activation& activation, MatrixRef covariance,
                                const ExecutionContext& context);

}  // namespace riskcurve
