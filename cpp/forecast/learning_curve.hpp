// The excess risk of the tuned Lasso against the sample size, in the high-dimensional limit, for Gaussian
// features with a factor covariance Σ.
//
// In that limit the Lasso behaves like the minimizer of
//
//     (θ − θ*)ᵀΣ(θ − θ*)/2 − τ·gᵀ(θ − θ*) + λ·Σ wⱼ|θⱼ|,   where g ~ N(0, Σ) and τ² = (σ² + R)/n,
//
// and R is its excess risk (Celentano, Montanari and Wei, "The Lasso with General Gaussian Designs with
// Applications to Hypothesis Testing"). Without factors this is the scalar channel of the theory. The best
// penalty at a size n minimizes R at its τ, so the curve needs no fixed point:
//
// 1. At each τ of a decreasing sequence, minimize R over a lattice of λ/τ, by coordinate descent on draws of
//    g.
// 2. Take n = (σ² + R)/τ².
//
// The sequence ends where R is small enough to fall as 1/n. The cost does not depend on n.
#pragma once

#include "forecast/factor_covariance.hpp"
#include "forecast/posterior_sampler.hpp"

namespace riskcurve {

struct LearningCurve {
  double signal_variance;  // θ*ᵀΣθ*
  // In decreasing order of τ. Both are monotone only up to Monte Carlo error.
  std::vector<double> sizes;
  std::vector<double> excess_risks;
};

struct LearningCurveOptions {
  Array penalty_weights;  // w, which is positive
  double first_size;      // the curve starts at or under this size
  Index replicate_count;  // of g
  uint64_t seed;
};

// Returns a curve for each draw, and increments `finished_count` after each.
std::vector<LearningCurve> compute_learning_curves(const FactorCovariance& covariance,
                                                   const PosteriorDraws& draws,
                                                   const LearningCurveOptions& options,
                                                   std::atomic<Index>& finished_count,
                                                   const ExecutionContext& context);

}  // namespace riskcurve
