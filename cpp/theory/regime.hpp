// Classifies a problem by what its solution does as lam falls to zero. Every theory takes its special cases
// from `classify_regime`, and compares no sizes itself.
#pragma once

#include <string_view>

#include "base/arrays.hpp"

namespace riskcurve {

// Tuned: this lam, with an ℓ1 penalty, stands for lam = ∞.
inline constexpr double kInfiniteLam = 1e100;
// Tuned: a lam or a prox step this far below its natural scale stands for the limit lam → 0.
inline constexpr double kVanishingRatio = 1e-30;
// Tuned: a Monte Carlo fit takes a relative step below this as exactly zero. The margin over
// kVanishingRatio covers the trial points of a root finder.
inline constexpr double kZeroStepRatio = 1e5 * kVanishingRatio;

enum class Regime {
  kPenalized,           // lam > 0
  kUnderparameterized,  // lam = 0 and rank < n: the unpenalized fit
  kThreshold,           // lam = 0 and rank = n: the risk diverges, unless there is no noise
  kInterpolating,       // lam = 0 and rank > n: the interpolator of least penalty
  kMaximumMargin,       // lam = 0 and rank ≥ n, under a loss that is zero beyond a margin
  kSeparable,           // lam = 0, and the loss has no minimum
  kPossiblySeparable,   // lam = 0 and rank < n; only following lam down shows whether there is a minimum
};

struct RegimeInputs {
  double lam;
  double rank_per_sample;
  bool loss_attains_minimum;
  bool labels_are_linear;  // whether some coefficients classify the whole population correctly
  bool is_margin_loss = false;
};

// Returns exactly 1 for a ratio of sizes that differs from 1 by roundoff only, as (100/36)·(1/(100/36)) does.
inline double snap_to_one(double ratio) {
  // Derived: a layer adds two roundings of kEps/2, so this covers 30 layers.
  constexpr double kRatioTolerance = 32 * kEps;
  return std::abs(ratio - 1) <= kRatioTolerance ? 1 : ratio;
}

inline Regime classify_regime(const RegimeInputs& inputs) {
  if (inputs.lam > 0) return Regime::kPenalized;
  const double rank_per_sample = snap_to_one(inputs.rank_per_sample);
  if (!inputs.loss_attains_minimum) {
    return rank_per_sample >= 1 || inputs.labels_are_linear ? Regime::kSeparable : Regime::kPossiblySeparable;
  }
  if (inputs.is_margin_loss && rank_per_sample >= 1) return Regime::kMaximumMargin;
  if (rank_per_sample == 1) return Regime::kThreshold;
  return rank_per_sample < 1 ? Regime::kUnderparameterized : Regime::kInterpolating;
}

// Whether every training score equals its label.
inline bool is_interpolating(Regime regime) {
  return regime == Regime::kThreshold || regime == Regime::kInterpolating;
}

// Decides Regime::kPossiblySeparable from the roots along a continuation in lam. The loss's curvature κ tends
// to a positive limit if there is a minimum, and falls faster than √lam if there is none.
class SeparabilityDetector {
 public:
  // `lam_scale` is the lam at which the penalty begins to matter.
  SeparabilityDetector(Regime regime, double lam_scale)
      : is_active_(regime == Regime::kPossiblySeparable), lam_scale_(lam_scale) {}

  // Records a root, and returns whether it shows that the classes are separable.
  bool observe_root(double lam, double kappa) {
    // Tuned: below this multiple of lam_scale, κ has converged wherever it has a limit.
    constexpr double kAsymptoticLamRatio = 1e-7;
    const bool is_falling =
        lam < previous_lam_ && square(kappa) * previous_lam_ < square(previous_kappa_) * lam;
    previous_lam_ = lam;
    previous_kappa_ = kappa;
    return is_active_ && is_falling && lam < kAsymptoticLamRatio * lam_scale_;
  }

 private:
  bool is_active_;
  double lam_scale_;
  double previous_lam_ = 0;
  double previous_kappa_ = 0;
};

[[noreturn]] void throw_separable_classes(std::string_view loss_name);
[[noreturn]] void throw_near_threshold(double lam);

}  // namespace riskcurve
