// Layers of random features enter the theory through one function: the effective variance s(D) of a feature,
// given the degrees of freedom D (Bosch, Panahi and Hassibi, "Precise Asymptotic Analysis of Deep Random
// Feature Models"). From s₀ = 1, with D₀ as the parameter of the curve,
//   sₗ = ρ*² + ρ₁²(1 − Dₗ₋₁)·sₗ₋₁      Dₗ = Dₗ₋₁·sₗ/(ψₗ·(sₗ − ρ*²))
// One layer and linear layers have closed forms. Otherwise D₀ is found by bracketing.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve {

struct SpectralLayer {
  double width_ratio;         // ψ, its width over the width of its input
  double linear_variance;     // ρ₁²
  double nonlinear_variance;  // ρ*²
};

struct EffectiveVariance {
  double value;  // s
  double decay;  // −s′
};

// No layers give s = 1. Beyond the rank of a linear design, s continues below zero.
EffectiveVariance compute_effective_variance(std::span<const SpectralLayer> layers, double dof);

// The inverse of s(D), clamped to [0, 2].
double invert_effective_variance(std::span<const SpectralLayer> layers, double effective_variance);

// The rank of the design per feature.
double compute_rank_ratio(std::span<const SpectralLayer> layers);

}  // namespace riskcurve
