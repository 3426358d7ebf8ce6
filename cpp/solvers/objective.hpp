// The function that every solver minimizes: Σ wᵢ·ℓ(yᵢ, zᵢ) + λ·Σ pⱼ·r(θⱼ), with scores z = Xθ.
//
// The residuals are u = −w∘ℓ′(y, z), so the negative gradient of the loss in θ is Xᵀu. The solvers call that
// the gradient.
#pragma once

#include "losses/loss.hpp"
#include "penalties/penalty.hpp"

namespace riskcurve {

struct Objective {
  // With unit weights and no unpenalized columns.
  Objective(const Loss& loss, const Penalty& penalty, Array y, Index column_count);

  double compute_loss(ConstArrayRef scores) const { return dot(sample_weights, loss.value(labels, scores)); }
  Array compute_residuals(ConstArrayRef scores) const {
    return sample_weights * loss.negative_gradient(labels, scores);
  }
  // Zero at λ = ∞, where every penalized coefficient is zero.
  double compute_penalty(double lambda, ConstArrayRef coefficients) const {
    return lambda < kInf ? lambda * dot(penalty_weights, penalty.value(coefficients)) : 0;
  }
  // Returns λ·Σ pⱼ·min r, from which the objective is measured.
  double compute_min_penalty(double lambda) const;
  // Returns the objective at `origin`, less compute_min_penalty(). It is the unit of the relative gap.
  double compute_null_objective(double lambda) const;
  // Returns the θ that minimizes the penalty, which is zero unless penalty_excess is positive.
  Array find_penalty_minimizer() const;

  const Loss& loss;
  const Penalty& penalty;
  LossProperties loss_properties;
  std::optional<ElasticNetWeights> elastic_net;

  Array labels;                 // y
  Array sample_weights;         // w. Under a quadratic loss they are in the rows of X, and these are 1.
  Array penalty_weights;        // p. It is zero only for an unpenalized column or a column of zeros.
  Indices unpenalized_columns;  // empty under a quadratic loss, where they are projected out of X
  Index max_rank;               // an upper bound on the rank of X

  Array origin;                          // the best θ whose penalized entries are zero
  double null_loss;                      // the loss at `origin`
  double min_penalty = 0;                // min r
  double penalty_excess = 0;             // r(0) − min r
  double loss_at_penalty_minimizer = 0;  // set only if penalty_excess is positive
};

// Returns the lower median.
double compute_median(Array values);

}  // namespace riskcurve
