// The feature equations for a full covariance Σ = BᵀB, which has no scalar channel (Celentano, Montanari and
// Wei, "The Lasso with General Gaussian Designs with Applications to Hypothesis Testing").
//
// Each draw solves θ̂ = argmin ½‖B(θ − cθ*) − τg‖² + step·Σ r(θⱼ) for a standard normal g, and the moments are
// averages over the draws. A BatchFitter solves the draws together. Where it does not apply or is too slow, a
// MonteCarloFitter solves them one by one.
// Invariant: θ* and g are fixed at construction, so the moments are a deterministic function of the channel.
#pragma once

#include "theory/fixed_point/jackknife.hpp"
#include "theory/monte_carlo_fitter.hpp"
#include "theory/spectra/batch_fitter.hpp"

namespace riskcurve {

// A teacher that is the same in every draw.
struct FixedTarget {
  Teacher teacher;           // empty unless it has coefficients on the features
  Array scores;              // Bθ for the θ that is closest to it
  double residual_variance;  // of the part of its score that no θ can express
};

// Averages over the draws, which stand for training sets.
struct MeanFit {
  Array scores;  // E Bθ̂
  double bias;   // the excess risk of E θ̂ given the teacher
  double bias_standard_error;
};

class FullCovarianceModel final : public FeatureModel {
 public:
  // Every draw has the teacher `target`, or without one, its own from `teacher_mixture`.
  FullCovarianceModel(const FactoredCovariance& covariance, const Mixture& teacher_mixture,
                      const std::optional<FixedTarget>& target, const Penalty& penalty,
                      MonteCarloOptions options, const ExecutionContext& context);

  const FeatureProperties& get_properties() const override { return properties_; }
  FeatureMoments compute_moments(const ChannelParameters& channel, Index omitted_draw,
                                 const ExecutionContext& context) override;

  // Fits each draw a second time, with the noise of the next draw. `root` is a fixed point of regression.
  MeanFit compute_mean_fit(const Prediction& root, const ExecutionContext& context);

 private:
  struct Draw {
    Teacher teacher;
    Array teacher_scores;  // Bθ*
    Array noise;           // g
    Array coef;            // the last θ̂, which is the next warm start
  };

  // Each of these updates the coefficients of its draws, and sets their entries of `moments`.
  bool fit_batch(Index batch, const ChannelParameters& channel, std::span<FeatureMoments> moments,
                 const ExecutionContext& context);
  void fit_singly(IndexSpan draw_indices, const ChannelParameters& channel, std::span<FeatureMoments> moments,
                  const ExecutionContext& context);
  // Returns no controls unless the penalty is an elastic net, and there are enough draws to regress on.
  Array2D compute_controls(const ChannelParameters& channel) const;
  void make_batches(const FactoredCovariance& covariance, uint64_t seed, const ExecutionContext& context);
  FeatureMoments summarize_draw(const Draw& draw, ConstArrayRef scores, double dof,
                                const ChannelParameters& channel) const;

  const DenseMatrix& root_;
  const Penalty& penalty_;
  double residual_variance_;
  FeatureProperties properties_;
  std::vector<Draw> draws_;
  Index batch_size_ = 0;
  std::vector<BatchFitter> batches_;                           // of consecutive draws
  Index failed_evaluation_count_ = 0;                          // those in which a batch was too slow
  std::array<double, 3> cached_channel_ = {kNaN, kNaN, kNaN};  // the step, c and τ of cached_moments_
  JackknifeMean<FeatureMoments> cached_moments_;
};

}  // namespace riskcurve
