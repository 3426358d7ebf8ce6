// The feature equations: the half of a fixed point that depends on the design, the teacher and the penalty,
// and not on the loss. They map a channel (step, c, τ) to the moments of the fitted coefficients θ̂ and of the
// scores. docs/theory.md defines the symbols.
#pragma once

#include "model/coefficient_statistics.hpp"
#include "theory/fixed_point/system.hpp"

namespace riskcurve {

// Given values of s and γq². Where the features are nearly dependent, the model's own values are small
// differences of large terms, so a system does better to carry them as unknowns.
struct AuxiliaryUnknowns {
  double effective_variance;
  double noise_variance;
};

// A step and a τ of zero describe the teacher itself.
struct ChannelParameters {
  double step;  // of the prox
  double c;
  double tau;
  std::optional<AuxiliaryUnknowns> auxiliary = std::nullopt;
};

// The channel at a fixed point. At the interpolation threshold τ is infinite, and the step is zero.
inline ChannelParameters get_fitted_channel(const OrderParameters& root) {
  return {root.tau < kInf ? root.step : 0, root.c, root.tau};
}

// Tuned: above this c, expansions about θ̂ = cθ* cancel more than expansions about θ̂ = 0 do.
inline constexpr double kLargeGain = 2;

// All fields are doubles, so that they can be averaged over draws.
struct FeatureMoments {
  double dof = 0;                 // D, the degrees of freedom per feature
  double effective_variance = 1;  // s(D), so that lam = step·κ·s
  double noise_variance = 0;      // the γq² that would cause this τ
  double rho = 0;                 // E z², for the teacher's score z
  double overlap = 0;             // M = E zh, for the test score h
  double second_moment = 0;       // Q = E h²
  double excess_risk = 0;         // ρ − 2M + Q, without the cancellation
  double mse = 0;                 // E (θ̂ − cθ*)²
  double penalty_mean = 0;        // E r(θ̂)
  CoefficientStatistics coefficients = {};
};

struct FeatureProperties {
  double rho = 0;                    // E z²
  double effective_variance = 1;     // s(0)
  double interference_variance = 0;  // the τ² that correlations alone cause, when θ̂ = 0 and c = 1
  double rank_ratio = 1;             // the rank of the design per feature
  bool is_realizable = true;         // whether some θ gives the teacher's score
  bool variance_vanishes = false;    // whether s(D) falls to zero at D = rank_ratio < 1
  double tau_resolution = 0;         // the least τ, relative to its natural scale, that differs from zero
  Index draw_count = 0;              // 0 unless the moments are Monte Carlo averages
  RootTolerances tolerances = kClosedFormTolerances;
};

class FeatureModel {
 public:
  virtual ~FeatureModel() = default;

  virtual const FeatureProperties& get_properties() const = 0;

  // Not const, since a Monte Carlo model keeps its fits as warm starts. Others ignore `omitted_draw`.
  virtual FeatureMoments compute_moments(const ChannelParameters& channel, Index omitted_draw,
                                         const ExecutionContext& context) = 0;
};

}  // namespace riskcurve
