// The feature equations of ridge on any covariance, in its eigenbasis (Hastie, Montanari, Rosset and
// Tibshirani, "Surprises in High-Dimensional Ridgeless Least Squares Interpolation").
//
// The prox is linear: along an eigenvector of eigenvalue r it multiplies cθ* + τφ/√r by r/(r + step·l2). So
// every moment is a sum over the spectrum, and the teacher enters only through its energy rθ*² there.
#pragma once

#include "theory/spectra/feature_model.hpp"

namespace riskcurve {

// All three arrays have an entry for each positive eigenvalue.
struct RidgeSpectrum {
  Array eigenvalues;
  Array fractions;            // its multiplicity over the feature count
  Array energies;             // the variance of the teacher's score that lies in its eigenspace
  double null_second_moment;  // the part of E θ*² that lies in the null space
  double residual_variance;   // the variance of the teacher's score that no θ can express
};

// It refers to `spectrum`. Of the coefficient statistics it sets only the estimation error, since the others
// depend on the eigenvectors.
class SpectralRidgeModel final : public FeatureModel {
 public:
  // The penalty is l2·θ²/2. An infinite l2 zeroes every coefficient.
  SpectralRidgeModel(const RidgeSpectrum& spectrum, double l2);

  const FeatureProperties& get_properties() const override { return properties_; }
  FeatureMoments compute_moments(const ChannelParameters& channel, Index omitted_draw,
                                 const ExecutionContext& context) override;

  // The excess risk of the mean coefficients over training sets.
  double compute_bias(const ChannelParameters& channel, const ExecutionContext& context);
  // The k in the gain r/(r + k).
  double compute_shrinkage(double step) const;

 private:
  const RidgeSpectrum& spectrum_;
  double l2_;
  Array inverse_eigenvalues_;
  FeatureProperties properties_;
};

}  // namespace riskcurve
