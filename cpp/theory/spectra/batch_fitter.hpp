// Fits a batch of draws together: θ̂ = argmin ½‖B(θ − cθ*) − τg‖² + step·Σ r(θⱼ), for each column of θ* and g.
//
// The method is relaxed Douglas–Rachford splitting on standardized features (Eckstein and Bertsekas, "On the
// Douglas–Rachford Splitting Method and the Proximal Point Algorithm for Maximal Monotone Operators"). An
// iteration is one prox and one product with the resolvent, for all the draws. The iterates are the errors
// (θ − cθ*)/τ, so float32 resolves them at any τ, and they change little from one channel to the next.
// Stopping rule: the two halves of an iteration agree, relative to both the iterate and the gradient of the
// penalty.
//
// The degrees of freedom are tr (Σ + H)⁻¹Σ, for the Hessian H of the penalty. The same iteration estimates
// them from a vector of random signs in each draw (Hutchinson, "A Stochastic Estimator of the Trace of the
// Influence Matrix for Laplacian Smoothing Splines").
#pragma once

#include "penalties/penalty.hpp"
#include "theory/spectra/factored_covariance.hpp"
#include "theory/spectra/feature_model.hpp"

namespace riskcurve {

class BatchFitter {
 public:
  static constexpr Index kControlCount = 2;

  // The arguments have a column for each draw: θ*, g, and a random sign for each feature.
  BatchFitter(const FactoredCovariance& covariance, const Penalty& penalty, Array2D teachers,
              ConstMatrixRef noise, Eigen::ArrayXXf signs, const ExecutionContext& context);

  // Returns θ̂, or nullopt if the iteration is too slow, or the penalty too weak for float32 to resolve. The
  // step and τ must be positive.
  std::optional<Array2D> fit_coefficients(const ChannelParameters& channel, const ExecutionContext& context);
  // Returns the degrees of freedom of each draw at θ̂ = `coefs`, or nullopt likewise.
  std::optional<Array> estimate_dofs(const Array2D& coefs, double step, const ExecutionContext& context);
  // Returns kControlCount control variates for each draw: the squared error and the support size that it
  // would have on independent features, minus their expectations given its teacher.
  Array2D compute_controls(const ChannelParameters& channel, ElasticNetWeights weights) const;

 private:
  const FactoredCovariance& covariance_;
  const Penalty& penalty_;
  Array2D teachers_;
  Eigen::ArrayXXf gradients_;  // Bᵀg, standardized
  Eigen::ArrayXXf signs_;
  // The inputs of the last prox of each problem, which are the next warm start.
  Eigen::ArrayXXf fit_inputs_;
  Eigen::ArrayXXf trace_inputs_;
};

}  // namespace riskcurve
