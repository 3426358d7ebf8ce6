// Regression with the squared loss. Its loss equations are closed, with c = 1:
//   κ = 1 − γD      q² = σ² + excess risk      lam = step·κ·s
// (Bosch, "Asymptotic Analysis of Machine Learning Models: Comparison Theorems and Universality").
//
// The unknowns are log step and log τ. The strategies are a warm start, Newton's method, and bracketing. The
// equations are those of a saddle point, concave in 1/step and convex in τ, so a bracket in the step inside a
// bracket in τ always succeeds. It alone handles the roots at τ = 0 (exact recovery) and τ = ∞ (the
// threshold).
#pragma once

#include "theory/fixed_point/root_history.hpp"
#include "theory/spectra/feature_model.hpp"

namespace riskcurve {

// Successive calls warm-start each other.
class SquaredRegressionTheory {
 public:
  Prediction predict(FeatureModel& features, double gamma, double lam, double noise_variance,
                     const ExecutionContext& context);

 private:
  RootHistory<2> history_;
};

}  // namespace riskcurve
