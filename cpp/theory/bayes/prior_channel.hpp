// The Bayes-optimal estimate of θ* from u = θ* + τφ, where θ* is drawn from a mixture of normals and point
// masses, and φ is standard normal.
//
// Component a has weight wₐ and variance vₐ. Given u, it has probability πₐ and posterior mean mₐ. Then
//   mmse = Σ wₐ·vₐτ²/(vₐ + τ²) + Σ over pairs of wₐ·E[π_b·(mₐ − m_b)² | a],
//   information = Σ wₐ·(½·log(1 + vₐ/τ²) − log wₐ + E[log πₐ | a]).
// Each pair is integrated under its narrower component. No term of the mmse is negative, so it keeps its
// relative accuracy at any τ.
#pragma once

#include "model/mixture.hpp"

namespace riskcurve {

struct PriorChannelMoments {
  double mmse;         // E (θ* − E[θ* | u])²
  double information;  // the mutual information of θ* and u, in nats
};

class PriorChannel {
 public:
  explicit PriorChannel(Mixture prior);

  PriorChannelMoments compute_moments(double tau_squared) const;
  // The probability that θ* is not drawn from a point mass.
  double compute_continuous_weight() const;
  // The least positive variance or squared distance between two means. Infinite for one point mass.
  double find_min_squared_scale() const;

 private:
  // Returns the integrands of component a at u = its mean + ξ·its standard deviation.
  Array2D evaluate_integrands(Index a, ConstArrayRef xi, double tau_squared) const;

  Mixture components_;  // those of positive weight, by increasing variance
};

}  // namespace riskcurve
