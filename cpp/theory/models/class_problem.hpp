// What the theories of two classes share. They predict the minimizer of Σ ℓ(yᵢ, xᵢᵀω + b) + lam·Σ r(ωⱼ).
#pragma once

#include "losses/loss.hpp"
#include "model/class_scores.hpp"
#include "penalties/penalty.hpp"
#include "theory/prediction.hpp"
#include "theory/regime.hpp"

namespace riskcurve {

// One value for each class, in the order of kBinaryLabels.
using ClassArray = Eigen::Array<double, kBinaryClassCount, 1>;

struct ClassProblem {
  const Loss& loss;
  const Penalty& penalty;
  double sample_count;
  ClassArray proportions;
  double lam;  // at most kInfiniteLam
  bool has_intercept;
};

inline Regime classify_class_regime(const ClassProblem& problem, double rank) {
  return classify_regime({
      .lam = problem.lam,
      .rank_per_sample = rank / problem.sample_count,
      .loss_attains_minimum = problem.loss.get_properties().attains_minimum,
      .labels_are_linear = false,
      .is_margin_loss = problem.loss.get_properties().argument == LossArgument::kMargin,
  });
}

// On the interpolation threshold the variance of the coefficients diverges. Their means are those of least
// squares, which `predict` gives for a problem with the fraction `sample_margin` more samples.
template <class Predict>
ClassPrediction predict_on_threshold(ClassProblem problem, double sample_margin, Predict predict) {
  problem.sample_count *= 1 + sample_margin;
  ClassPrediction prediction = predict(problem);
  prediction.metrics.test_error = 0.5;
  prediction.metrics.train_error = 0;
  prediction.metrics.objective = 0;
  prediction.metrics.l1_norm = kInf;
  prediction.metrics.per_class.score_std = kInf;
  prediction.order_parameters = {.tau = kInf, .kappa = 0, .q = kInf};
  prediction.class_kappa = 0;
  prediction.class_q = kInf;
  prediction.coef_std = kInf;
  return prediction;
}

}  // namespace riskcurve
