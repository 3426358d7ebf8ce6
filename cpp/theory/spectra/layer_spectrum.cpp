#include "theory/spectra/layer_spectrum.hpp"

#include "numerics/root_bracketing.hpp"
#include "theory/regime.hpp"

namespace riskcurve {
namespace {

// The last layer's D and s, and their derivatives in D₀.
struct RecursionOutput {
  double dof;
  double dof_derivative = 1;
  double variance = 1;
  double variance_derivative = 0;
};

// `logit` is that of D₀, so that D₀ and 1 − D₀ both keep their digits. D is infinite once a layer has D ≥ 1.
RecursionOutput run_layer_recursion(std::span<const SpectralLayer> layers, double logit) {
  RecursionOutput output{.dof = 1 / (1 + std::exp(-logit))};
  double dof_complement = 1 / (1 + std::exp(logit));
  for (const auto& [width_ratio, linear, nonlinear] : layers) {
    if (dof_complement <= 0) {
      output.dof = kInf;
      break;
    }
    const double transmitted = linear * dof_complement * output.variance;
    output.variance_derivative =
        linear * (dof_complement * output.variance_derivative - output.dof_derivative * output.variance);
    output.variance = nonlinear + transmitted;
    const double next_dof = output.dof * output.variance / (width_ratio * transmitted);
    output.dof_derivative =
        next_dof * (output.dof_derivative / output.dof -
                    output.variance_derivative * nonlinear / (output.variance * transmitted));
    output.dof = next_dof;
    dof_complement = 1 - next_dof;
  }
  return output;
}

// Without a nonlinear part, s = Π ρ₁²(1 − D·m/input width).
EffectiveVariance compute_linear_variance(std::span<const SpectralLayer> layers, double dof) {
  // Derived: a few roundings short of the rank, where the logarithmic derivative has a pole.
  constexpr double kMaxRankFraction = 1 - 1e-15;
  const double rank_ratio = compute_rank_ratio(layers);
  const double clamped_dof = std::min(dof, rank_ratio * kMaxRankFraction);
  double product = 1;
  double log_decay = 0;
  double features_per_input = 1;
  double gain = 1;
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    features_per_input *= layer->width_ratio;
    gain *= layer->linear_variance;
    product *= 1 - features_per_input * clamped_dof;
    log_decay += features_per_input / (1 - features_per_input * clamped_dof);
  }
  return {gain * (product - (dof - clamped_dof) / rank_ratio), gain * product * log_decay};
}

// The positive root of s² − bs − ψDρ₁²ρ*² = 0, in the form that does not cancel.
EffectiveVariance compute_single_layer_variance(const SpectralLayer& layer, double dof) {
  const auto [width_ratio, linear, nonlinear] = layer;
  const double b = linear * (1 - width_ratio * dof) + nonlinear;
  const double product = width_ratio * dof * linear * nonlinear;
  const double discriminant_root = std::sqrt(b * b + 4 * product);
  const double variance = b > 0 ? (b + discriminant_root) / 2 : 2 * product / (discriminant_root - b);
  return {variance, width_ratio * linear * (variance - nonlinear) / discriminant_root};
}

EffectiveVariance compute_deep_variance(std::span<const SpectralLayer> layers, double dof) {
  // Derived: these keep the logarithm and the logit's exponentials finite, with a margin for products.
  constexpr double kMinDof = 1e-100;
  constexpr double kMaxLogit = 300;
  // Derived: roundoff, since s feeds a finite-difference Jacobian.
  constexpr double kLogitTolerance = 1e-15;

  const double log_dof = std::log(std::max(dof, kMinDof));
  const auto compute_residual = [&](double logit) {
    return std::log(run_layer_recursion(layers, logit).dof) - log_dof;
  };
  const double logit =
      find_increasing_root(compute_residual, log_dof, -kMaxLogit, kMaxLogit, kLogitTolerance, 1);
  const RecursionOutput output = run_layer_recursion(layers, std::clamp(logit, -kMaxLogit, kMaxLogit));
  return {output.variance, -output.variance_derivative / output.dof_derivative};
}

}  // namespace

EffectiveVariance compute_effective_variance(std::span<const SpectralLayer> layers, double dof) {
  if (layers.empty()) return {1, 0};
  const SpectralLayer& last = layers.back();
  if (last.linear_variance == 0) return {last.nonlinear_variance, 0};
  if (last.nonlinear_variance == 0) return compute_linear_variance(layers, dof);
  return layers.size() == 1 ? compute_single_layer_variance(last, dof) : compute_deep_variance(layers, dof);
}

double invert_effective_variance(std::span<const SpectralLayer> layers, double effective_variance) {
  // Tuned: D ≤ 1 at a root, and trial points get a margin.
  constexpr double kMaxDof = 2;
  // Derived: below the roundoff of any D that matters.
  constexpr double kDofTolerance = 1e-17;
  const auto compute_residual = [&](double dof) {
    return std::log(effective_variance / compute_effective_variance(layers, dof).value);
  };
  return std::clamp(find_increasing_root(compute_residual, 0.5, 0, kMaxDof, kDofTolerance), 0.0, kMaxDof);
}

// The narrowest width that reaches the features through linear layers alone.
double compute_rank_ratio(std::span<const SpectralLayer> layers) {
  double rank_ratio = 1;
  double relative_width = 1;
  for (auto layer = layers.rbegin(); layer != layers.rend() && layer->nonlinear_variance == 0; ++layer) {
    relative_width /= layer->width_ratio;
    rank_ratio = std::min(rank_ratio, relative_width);
  }
  return snap_to_one(rank_ratio);
}

}  // namespace riskcurve
