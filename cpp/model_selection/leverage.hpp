// Approximate leave-one-out scores from one fit, for any smooth loss and any penalty.
//
// Near a solution, the problem is a weighted ridge regression on the coefficients that are off a kink. With
// aᵢ row i of those columns, hᵢ = wᵢ·ℓ″ᵢ and G = Σ hᵢ·aᵢaᵢᵀ + diag(λ·p·r″), the leverage of row i is
// Hᵢ = hᵢ·aᵢᵀG⁻¹aᵢ. One Newton step without that row moves its score to
//
//   zᵢ + (ℓ′ᵢ/ℓ″ᵢ)·Hᵢ/(1 − Hᵢ).
//
// That is exact for ridge regression, and for the Lasso if the support does not change. It fails as Hᵢ
// nears 1. See Rahnama Rad and Maleki, "A Scalable Estimate of the Out-of-Sample Prediction Error via
// Approximate Leave-One-Out Cross-Validation".
#pragma once

#include "matrices/design_matrix.hpp"
#include "solvers/objective.hpp"

namespace riskcurve {

// Returns H. `penalty_hessians` is λ·p·r″ for every column, and is infinite on a kink.
Array compute_leverages(const DesignMatrix& x, ConstArrayRef sample_hessians, ConstArrayRef penalty_hessians,
                        const ExecutionContext& context);

// Returns h at these scores. It is positive, so that the step is defined.
Array compute_sample_hessians(const Objective& objective, ConstArrayRef scores);

Array compute_held_out_scores(const Objective& objective, ConstArrayRef scores, ConstArrayRef leverages);

}  // namespace riskcurve
