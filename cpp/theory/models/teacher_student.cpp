#include "theory/models/teacher_student.hpp"

#include "theory/fixed_point/continuation.hpp"
#include "theory/fixed_point/jackknife.hpp"
#include "theory/fixed_point/strategies.hpp"
#include "theory/smoothed_loss.hpp"

namespace riskcurve {
namespace {

Regime classify_teacher_regime(const FeatureProperties& features, const LossProperties& loss,
                               const LabelModel& labels, double gamma, double lam) {
  return classify_regime({
      .lam = lam,
      .rank_per_sample = gamma * features.rank_ratio,
      .loss_attains_minimum = loss.attains_minimum,
      .labels_are_linear =
          labels.link != nullptr && labels.link->is_deterministic() && features.is_realizable,
      .is_margin_loss = loss.argument == LossArgument::kMargin,
  });
}

// Whether all training residuals of the squared loss's fit lie within `radius` of zero.
bool are_residuals_within(double radius, const Prediction& squared, const Mixture& noise) {
  // Derived: the normal mass beyond this many standard deviations is 3e-12.
  constexpr double kDeviationCount = 7;
  return std::ranges::all_of(noise, [&](const MixtureComponent& component) {
    const double deviation = std::sqrt(component.variance + squared.metrics.excess_risk);
    return squared.order_parameters.kappa * (std::abs(component.mean) + kDeviationCount * deviation) <=
           radius;
  });
}

// Throws ConvergenceError if no strategy converges.
template <int N>
Prediction solve_general_loss(GeneralLossSystem<N> system, double lam, Regime regime, RootHistory<N>& history,
                              const ExecutionContext& context) {
  const double lam_scale = system.compute_lam_scale();
  const double solved_lam = lam > 0 ? lam : kVanishingRatio * lam_scale;
  const auto result = solve_fixed_point(
      system, solved_lam, history, context,
      WarmStartStrategy{.enabled = regime != Regime::kPossiblySeparable},
      ContinuationStrategy<Eigen::Vector<double, N>>{.regime = regime, .lam_scale = lam_scale});
  if (result.status == FixedPointStatus::kDiverged) throw_separable_classes(system.get_loss().get_name());
  if (result.status != FixedPointStatus::kConverged) throw_not_converged(result, lam);

  Prediction prediction = system.compute_prediction(result.state, lam);
  if (const Index draw_count = system.get_draw_count(); draw_count > 0) {
    prediction.standard_errors =
        compute_standard_errors(system, result.root, solved_lam, lam, draw_count, context);
  }
  return prediction;
}

}  // namespace

Prediction TeacherStudentTheory::predict(FeatureModel& features, const Loss& loss, const LabelModel& labels,
                                         double gamma, double lam, const ExecutionContext& context) {
  try {
    return predict_directly(features, loss, labels, gamma, lam, context);
  } catch (const ConvergenceError&) {
    if (!loss.get_properties().is_kinked()) throw;
  }
  const double rho = features.get_properties().rho;
  const double noise_variance = compute_second_moment(labels.noise);
  const double scale = labels.link != nullptr ? 1 : std::sqrt(rho > 0 ? rho : noise_variance);
  TeacherStudentTheory smoothed_theory;
  const auto predict_smoothed = [&](const Loss& smoothed, double scaled_lam) {
    return smoothed_theory.predict_directly(features, smoothed, labels, gamma, scaled_lam, context);
  };
  const auto measure_distance = [](const Prediction& prediction) {
    return std::sqrt(prediction.metrics.excess_risk);
  };
  const auto limit = compute_smoothing_limit(loss, lam, scale, predict_smoothed, measure_distance);
  if (!limit.has_collapsed || labels.link != nullptr) return limit.prediction;

  // The teacher's scores are recovered exactly, as they are by the interpolator of noiseless labels.
  Prediction recovered = smoothed_theory.squared_theory_.predict(features, gamma, 0, 0, context);
  recovered.metrics.test_error += noise_variance;
  recovered.metrics.train_error += noise_variance;
  recovered.metrics.objective = limit.prediction.metrics.objective;
  return recovered;
}

Prediction TeacherStudentTheory::predict_directly(FeatureModel& features, const Loss& loss,
                                                  const LabelModel& labels, double gamma, double lam,
                                                  const ExecutionContext& context) {
  if (labels.link != nullptr) return predict_general_loss(features, loss, labels, gamma, lam, context);

  const LossProperties loss_properties = loss.get_properties();
  const double noise_variance = compute_second_moment(labels.noise);
  if (loss_properties.is_quadratic())
    return squared_theory_.predict(features, gamma, lam, noise_variance, context);

  require_loss_properties(loss, {.translation_invariant = true}, "the theory of regression");
  // Zero residuals minimize every loss, so an interpolator does not depend on which one it is.
  const FeatureProperties& properties = features.get_properties();
  const Regime regime = classify_teacher_regime(properties, loss_properties, labels, gamma, lam);
  if (is_interpolating(regime) || (noise_variance == 0 && properties.rho == 0)) {
    return squared_theory_.predict(features, gamma, lam, noise_variance, context);
  }
  // Nor does a fit whose residuals are all zero, or all in the quadratic part. Without noise that covers
  // τ = 0, which the general system cannot represent. With noise it is a shortcut, tried where it is cheap.
  if (noise_variance == 0 || (properties.draw_count == 0 && loss_properties.quadratic_radius > 0)) {
    Prediction squared = squared_theory_.predict(features, gamma, lam, noise_variance, context);
    // Under a kink the penalty does not shrink the fit as it does under the squared loss.
    const bool is_comparable = !loss_properties.is_kinked() || lam == 0;
    if (is_comparable && are_residuals_within(loss_properties.quadratic_radius, squared, labels.noise))
      return squared;
  }
  return predict_general_loss(features, loss, labels, gamma, lam, context);
}

Prediction TeacherStudentTheory::predict_general_loss(FeatureModel& features, const Loss& loss,
                                                      const LabelModel& labels, double gamma, double lam,
                                                      const ExecutionContext& context) {
  const FeatureProperties& properties = features.get_properties();
  const Regime regime = classify_teacher_regime(properties, loss.get_properties(), labels, gamma, lam);
  if (regime == Regime::kSeparable) throw_separable_classes(loss.get_name());
  if (regime == Regime::kThreshold) {
    // Labels ±1 are not linear in the features, so they diverge as noisy regression does, at chance level.
    Prediction prediction = squared_theory_.predict(features, gamma, 0, 1, context);
    prediction.metrics.test_error = 0.5;
    return prediction;
  }

  try {
    return solve_general_loss<4>({features, loss, labels, gamma}, lam, regime, history_, context);
  } catch (const ConvergenceError&) {
    // The auxiliary unknowns help only where the features are correlated.
    if (properties.interference_variance == 0) throw;
    return solve_general_loss<5>({features, loss, labels, gamma}, lam, regime, auxiliary_history_, context);
  }
}

}  // namespace riskcurve
