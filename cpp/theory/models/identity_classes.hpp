// Two Gaussian classes with identity covariance, with any loss.
//
// Steps: classify the regime; then solve the IdentityClassSystem by a warm start, by continuation from the
// empty model, or by continuation from the squared loss's root. Under a loss with a kink, if there is no
// root, take the limit of smoothed_loss.hpp.
#pragma once

#include "theory/fixed_point/root_history.hpp"
#include "theory/models/identity_class_system.hpp"

namespace riskcurve {

// Successive calls warm-start each other.
class IdentityClassTheory {
 public:
  // coef_mean and coef_std have an entry for each group.
  ClassPrediction predict(const ClassProblem& problem, const FeatureGroups& groups,
                          const ExecutionContext& context);

 private:
  ClassPrediction predict_directly(const ClassProblem& problem, const FeatureGroups& groups,
                                   const ExecutionContext& context);

  RootHistory<4> history_;
};

}  // namespace riskcurve
