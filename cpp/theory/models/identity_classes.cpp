#include "theory/models/identity_classes.hpp"

#include "losses/squared.hpp"
#include "theory/fixed_point/continuation.hpp"
#include "theory/fixed_point/strategies.hpp"
#include "theory/smoothed_loss.hpp"

namespace riskcurve {
namespace {

using ClassContinuation = ContinuationStrategy<IdentityClassSystem::Point>;

// A starting point for a loss on whose linear parts the empty model leaves every sample.
IdentityClassSystem::Point solve_squared_classes(const ClassProblem& problem, const FeatureGroups& groups,
                                                 double lam, double lam_scale,
                                                 const ExecutionContext& context) {
  const SquaredLoss squared;
  IdentityClassSystem system(
      {squared, problem.penalty, problem.sample_count, problem.proportions, lam, problem.has_intercept},
      groups);
  RootHistory<4> history;
  const auto result = solve_fixed_point(
      system, lam, history, context, ClassContinuation{.regime = Regime::kPenalized, .lam_scale = lam_scale});
  if (result.status != FixedPointStatus::kConverged) throw_not_converged(result, problem.lam);
  return result.root;
}

// On balanced classes, a flat loss leaves the empty model's intercept undetermined. The initial guess chooses
// zero, and a warm start would choose by the previous point.
bool has_unique_root(const ClassProblem& problem) {
  return !(problem.has_intercept && problem.proportions[0] == problem.proportions[1] &&
           is_flat_near_zero(problem.loss.get_properties()));
}

// Every coefficient is zero, and every score is the label of the larger class.
void set_majority_classifier(const ClassProblem& problem, ClassPrediction& prediction) {
  const ClassArray scores =
      ClassArray::Constant(kBinaryLabels.at(problem.proportions[1] > problem.proportions[0] ? 1 : 0));
  const Interval subdifferential = problem.penalty.get_subdifferential_at_zero();
  Metrics& metrics = prediction.metrics;
  metrics.test_error = problem.proportions.minCoeff();
  metrics.train_error = metrics.test_error;
  metrics.l1_norm = 0;
  if (subdifferential.low < subdifferential.high) metrics.density = 0;
  metrics.per_class.score_mean = scores;
  metrics.per_class.score_std.setZero();
  prediction.coef_mean.setZero();
  prediction.coef_std.setZero();
}

bool has_majority_classifier(const ClassProblem& problem) {
  return problem.has_intercept && problem.proportions[0] != problem.proportions[1];
}

SmoothingLimit<ClassPrediction> predict_smoothed(const ClassProblem& problem, const FeatureGroups& groups,
                                                 const ExecutionContext& context) {
  IdentityClassTheory theory;
  const auto predict = [&](const Loss& smoothed, double lam) {
    return theory.predict(
        {smoothed, problem.penalty, problem.sample_count, problem.proportions, lam, problem.has_intercept},
        groups, context);
  };
  const auto measure_distance = [](const ClassPrediction& prediction) {
    return prediction.metrics.per_class.score_std[0];
  };
  auto limit = compute_smoothing_limit(problem.loss, problem.lam, 1, predict, measure_distance);
  if (limit.has_collapsed && has_majority_classifier(problem))
    set_majority_classifier(problem, limit.prediction);
  return limit;
}

}  // namespace

ClassPrediction IdentityClassTheory::predict(const ClassProblem& problem, const FeatureGroups& groups,
                                             const ExecutionContext& context) {
  if (!problem.loss.get_properties().is_kinked()) return predict_directly(problem, groups, context);
  // A search for a root that does not exist costs far more than the smoothed limit, so that goes first.
  if (has_majority_classifier(problem) && history_.empty()) {
    try {
      const auto limit = predict_smoothed(problem, groups, context);
      if (limit.has_collapsed) return limit.prediction;
    } catch (const ConvergenceError&) {
      return predict_directly(problem, groups, context);
    }
  }
  try {
    return predict_directly(problem, groups, context);
  } catch (const ConvergenceError&) {
    return predict_smoothed(problem, groups, context).prediction;
  }
}

ClassPrediction IdentityClassTheory::predict_directly(const ClassProblem& problem,
                                                      const FeatureGroups& groups,
                                                      const ExecutionContext& context) {
  // Tuned: close enough to the threshold for the means, and far enough to converge.
  constexpr double kThresholdSampleMargin = 1e-4;
  // Tuned: a failure within both of these is put down to the divergence at the threshold.
  constexpr double kNearThresholdLamRatio = 1e-6;
  constexpr double kNearThresholdDistance = 1e-7;

  const double feature_count = groups.sizes.sum();
  const Regime regime = classify_class_regime(problem, feature_count);
  if (regime == Regime::kSeparable) throw_separable_classes(problem.loss.get_name());
  if (regime == Regime::kThreshold) {
    return predict_on_threshold(problem, kThresholdSampleMargin, [&](const ClassProblem& larger) {
      return IdentityClassTheory().predict(larger, groups, context);
    });
  }

  FeatureGroups centered = groups;
  if (problem.has_intercept) centered.means.colwise() -= groups.means.rowwise().mean();
  IdentityClassSystem system(problem, centered);
  const double gradient_scale = std::min(1.0, problem.loss.get_properties().max_gradient);
  const double lam_scale = std::sqrt(problem.sample_count) * gradient_scale;
  const bool is_near_threshold = problem.lam < kNearThresholdLamRatio * lam_scale &&
                                 std::abs(feature_count / problem.sample_count - 1) < kNearThresholdDistance;
  const auto make_squared_guess = [&](double lam) {
    return solve_squared_classes(problem, centered, lam / gradient_scale, lam_scale, context);
  };
  const auto result = solve_fixed_point(
      system, problem.lam > 0 ? problem.lam : kVanishingRatio * lam_scale, history_, context,
      WarmStartStrategy{.enabled = regime != Regime::kPossiblySeparable && has_unique_root(problem)},
      ClassContinuation{.regime = regime, .lam_scale = lam_scale},
      ClassContinuation{.regime = regime,
                        .lam_scale = lam_scale,
                        .make_guess = make_squared_guess,
                        .enabled = !is_near_threshold});

  if (result.status == FixedPointStatus::kConverged)
    return system.compute_prediction(result.state, problem.lam);
  if (result.status == FixedPointStatus::kDiverged) throw_separable_classes(problem.loss.get_name());
  if (is_near_threshold) throw_near_threshold(problem.lam);
  throw_not_converged(result, problem.lam);
}

}  // namespace riskcurve
