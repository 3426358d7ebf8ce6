// The feature equations of designs that have a scalar channel: independent features and random features
// (Bosch, "Asymptotic Analysis of Machine Learning Models: Comparison Theorems and Universality").
//
// Steps: sum the channel θ̂ = prox(cθ* + τφ/√r) over the teacher's components, where r is the variance of the
// feature. For independent features those sums are the moments. For random features, s(D) turns them into the
// moments, by the formulas of docs/theory.md.
#pragma once

#include "penalties/penalty.hpp"
#include "theory/spectra/feature_model.hpp"
#include "theory/spectra/layer_spectrum.hpp"

namespace riskcurve {

// It refers to its arguments, and allocates nothing, so a sweep builds one at each point.
class ScalarChannelModel final : public FeatureModel {
 public:
  // A positive `latent_variance` is that of a teacher on the inputs of a single layer. The mixture must then
  // be a point mass at zero.
  ScalarChannelModel(const Mixture& teacher, std::span<const SpectralLayer> layers, double latent_variance,
                     const Penalty& penalty);

  const FeatureProperties& get_properties() const override { return properties_; }
  FeatureMoments compute_moments(const ChannelParameters& channel, Index omitted_draw,
                                 const ExecutionContext& context) override;

  // The excess risk of the mean fit over training sets, with the teacher and the layers' weights held fixed.
  // `root` is a fixed point of regression.
  double compute_bias(const Prediction& root, const ExecutionContext& context) const;

 private:
  // Both change the moments of independent features into those of the layers. `bias` is the mean of
  // θ*·(θ̂ − cθ*).
  void apply_latent_layer(const ChannelParameters& channel, double variance, FeatureMoments& moments) const;
  void apply_layers(const ChannelParameters& channel, EffectiveVariance variance, double bias,
                    FeatureMoments& moments) const;

  const Mixture& teacher_;
  std::span<const SpectralLayer> layers_;
  double latent_variance_;
  double teacher_second_moment_;  // the mean of rθ*²
  const Penalty& penalty_;
  FeatureProperties properties_;
};

}  // namespace riskcurve
