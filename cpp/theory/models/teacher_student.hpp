// Regression and classification on a teacher's labels, with any loss.
//
// Steps:
//   1. Classify the regime, and refuse separable classes.
//   2. Use the squared loss's theory wherever the loss cannot change the fit.
//   3. Otherwise solve the GeneralLossSystem with four unknowns, by a warm start or by continuation.
//   4. If that fails on correlated features, repeat with five unknowns.
//   5. If that fails under a loss with a kink, take the limit of smoothed_loss.hpp.
#pragma once

#include "theory/models/general_loss_system.hpp"
#include "theory/models/squared_regression.hpp"

namespace riskcurve {

// Successive calls warm-start each other.
class TeacherStudentTheory {
 public:
  // `lam` is at most kInfiniteLam.
  Prediction predict(FeatureModel& features, const Loss& loss, const LabelModel& labels, double gamma,
                     double lam, const ExecutionContext& context);

 private:
  Prediction predict_directly(FeatureModel& features, const Loss& loss, const LabelModel& labels,
                              double gamma, double lam, const ExecutionContext& context);
  Prediction predict_general_loss(FeatureModel& features, const Loss& loss, const LabelModel& labels,
                                  double gamma, double lam, const ExecutionContext& context);

  SquaredRegressionTheory squared_theory_;
  RootHistory<4> history_;
  RootHistory<5> auxiliary_history_;
};

}  // namespace riskcurve
