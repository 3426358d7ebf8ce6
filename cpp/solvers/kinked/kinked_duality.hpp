// The duality gap of duality.hpp under a loss with a kink.
//
// The scores do not determine the subgradient of a sample on the kink, so the solver supplies the dual point.
// It is clamped to the box w∘[low, high], and made orthogonal to the unpenalized columns by a change that is
// proportional to each entry's distance from its bounds. If that fails, the dual point is zero.
#pragma once

#include "losses/kinked_loss.hpp"
#include "solvers/duality.hpp"

namespace riskcurve {

// Returns w∘low and w∘high.
GradientBounds compute_dual_bounds(const Objective& objective);

// Returns the scores Xθ, with each one that is within roundoff of its label replaced by the label. The gap is
// linear in that difference, which would otherwise exceed the whole objective at a tiny λ.
Array round_to_kinks(const DesignMatrix& x, const Objective& objective, ConstArrayRef coefficients,
                     ConstArrayRef scores);

// Requires a positive lambda.
Certificate compute_kinked_certificate(const DesignMatrix& x, const Objective& objective, double lambda,
                                       ConstArrayRef coefficients, ConstArrayRef dual,
                                       const ExecutionContext& context);

// For the minimum of the loss alone over `columns`. That may be zero, so only the null loss is a unit of the
// gap.
Certificate compute_kinked_loss_certificate(const DesignMatrix& x, const Objective& objective,
                                            const Indices& columns, ConstArrayRef coefficients,
                                            ConstArrayRef dual, const ExecutionContext& context);

}  // namespace riskcurve
