// The mean residuals of Gaussian classes with identity covariance under the squared loss, given the noise and
// the step of the channels. A label may cover several classes.
//
// Let B have a column √cₖ·μₖ for each label, centered if there is an intercept, and then the columns of the
// spread within the labels. Let t be the labels in the same coordinates. The mean residuals are
// u = t − BᵀE ω, and the channels' mean inputs are Bu. That equation sets the gradient of a strongly convex
// function of u to zero, so Newton's method with a line search solves it for any means.
#pragma once

#include "theory/models/class_problem.hpp"
#include "theory/scalar_channel.hpp"

namespace riskcurve {

// Features with the same class means share one channel.
struct FeatureGroups {
  Matrix means;  // a row for each group, and a column for each label
  Array sizes;
  // For an output of a one-vs-rest model, whose loss must be squared: S, such that the means of the classes
  // within a label add SSᵀ to the covariance of the features. It has a row for each group.
  std::optional<Matrix> spread = std::nullopt;
};

class MeanResidualSolver {
 public:
  struct Solution {
    Array input_means;
    double spread_variance;  // ‖SᵀE ω‖², which adds to q²
  };

  // `groups` must have a spread.
  MeanResidualSolver(const ClassProblem& problem, const FeatureGroups& groups);

  // Each call starts from the last solution.
  Solution solve(double tau, double step, const ExecutionContext& context);

 private:
  struct Iterate {
    Array residuals;  // u
    Array gradient;
    Array slopes;        // E prox′ of each group, times its size
    double input_scale;  // Σ slope·E input², against which a change of the inputs is measured
  };

  Iterate evaluate(Array residuals, double tau, double step, const ExecutionContext& context) const;
  Array compute_newton_direction(const Iterate& iterate) const;

  const Penalty& penalty_;
  const Array& sizes_;
  Index spread_rank_;
  Matrix basis_;   // B
  Array targets_;  // t
  Array residuals_;
};

}  // namespace riskcurve
