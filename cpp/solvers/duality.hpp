// The duality gap, as a sum of Fenchel–Young gaps: one for each sample and one for each coefficient.
//
// For a dual point u with vⱼ = xⱼᵀu/(λpⱼ),
//
//   gap = Σ wᵢ·[ℓ(yᵢ, zᵢ) + ℓ*(yᵢ, −uᵢ/wᵢ) + zᵢuᵢ/wᵢ] + λ·Σ pⱼ·[r(θⱼ) + r*(vⱼ) − vⱼθⱼ].
//
// Every term is nonnegative, so the sum does not cancel. The dual point is the residual vector, made
// orthogonal to the unpenalized columns and then scaled into the domains of ℓ* and r*. See Ndiaye, Fercoq,
// Gramfort and Salmon, "Gap Safe Screening Rules for Sparsity Enforcing Penalties". Unlike there, an entry of
// Xᵀu within roundoff of the domain counts as inside it.
#pragma once

#include "matrices/design_matrix.hpp"
#include "solvers/objective.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

// Some entries of Xᵀu.
struct PartialGradient {
  Indices columns;
  Array values;
};

// A dual point u, described by what the gap needs.
struct DualPoint {
  const PartialGradient& gradient;                 // on every column that can add to the gap
  double norm;                                     // ‖u‖
  double roundoff;                                 // in xⱼᵀu/‖xⱼ‖
  double max_scale;                                // the largest s ≤ 1 for which s·u is in the domain of ℓ*
  std::function<double(double)> compute_loss_gap;  // the samples' terms at s·u
};

// Returns the columns with a nonzero coefficient, or whose gradient may lie outside the subdifferential at
// zero. `gradient_error` bounds the error of each entry of `gradient`.
Indices find_kkt_candidates(const Objective& objective, double lambda, ConstArrayRef coefficients,
                            ConstArrayRef gradient, ConstArrayRef gradient_error);

// Returns a bound on the roundoff in xⱼᵀu/‖xⱼ‖, for the residuals u of these coefficients.
double estimate_roundoff(const DesignMatrix& x, const Objective& objective, ConstArrayRef coefficients);

// Returns w·ℓ″, made positive on the linear parts of the loss so that Newton's step is finite.
Array safeguard_hessian(const Objective& objective, ConstArrayRef hessian, ConstArrayRef residuals);

// Returns the largest s ≤ 1 for which s·dual is within the bound on the gradient of the loss.
double find_max_dual_scale(const Objective& objective, ConstArrayRef dual);
// Returns the samples' terms of the gap, for a dual point within that bound.
double sum_loss_gaps(const Objective& objective, ConstArrayRef scores, ConstArrayRef dual);
// Returns the samples' terms of the gap, after scaling `dual` into the domain of ℓ*.
double compute_loss_gap(const Objective& objective, ConstArrayRef scores, ConstArrayRef dual);

// For a solver that has the gradient already. `loss` is the loss at these coefficients.
Certificate compute_certificate(const DesignMatrix& x, const Objective& objective, double lambda,
                                ConstArrayRef coefficients, double loss, const DualPoint& dual);

// From the scores Xθ. The dual point comes from their residuals, or from `multiplier` if it is given.
Certificate compute_certificate(const DesignMatrix& x, const Objective& objective, double lambda,
                                ConstArrayRef coefficients, ConstArrayRef scores,
                                const ExecutionContext& context, const Array* multiplier = nullptr);

// At a positive lambda, for a dual point that is orthogonal to the unpenalized columns. `roundoff` is that of
// DualPoint, and by default that of the product alone.
Certificate compute_certificate_at_dual(const DesignMatrix& x, const Objective& objective, double lambda,
                                        ConstArrayRef coefficients, ConstArrayRef scores, const Array& dual,
                                        const ExecutionContext& context,
                                        std::optional<double> roundoff = std::nullopt);

// From the coefficients alone.
Certificate compute_certificate(const DesignMatrix& x, const Objective& objective, double lambda,
                                ConstArrayRef coefficients, const ExecutionContext& context);

// Newton's step for the loss alone on some columns.
struct NewtonStep {
  Array step;
  Array residuals;  // those that the step predicts, which are orthogonal to the columns
};
NewtonStep compute_newton_step(const DesignMatrix& x, const Objective& objective, const Indices& columns,
                               ConstArrayRef scores, ConstArrayRef residuals,
                               const ExecutionContext& context);

}  // namespace riskcurve
