#include "theory/models/squared_regression.hpp"

#include "numerics/root_bracketing.hpp"
#include "theory/fixed_point/jackknife.hpp"
#include "theory/fixed_point/strategies.hpp"
#include "theory/regime.hpp"

namespace riskcurve {
namespace {

// Its regime is that of the constructor's lam, so it does not support continuation to or from lam = 0.
class SquaredRegressionSystem {
 public:
  using Point = Eigen::Vector2d;
  struct State {
    double step = 0;
    double tau = 0;
    FeatureMoments moments;
  };

  SquaredRegressionSystem(FeatureModel& features, double gamma, double lam, double noise_variance)
      : features_(features),
        properties_(features.get_properties()),
        gamma_(gamma),
        noise_variance_(noise_variance),
        regime_(classify_regime({.lam = lam,
                                 .rank_per_sample = gamma * properties_.rank_ratio,
                                 .loss_attains_minimum = true,
                                 .labels_are_linear = false})),
        label_variance_(noise_variance + properties_.rho),
        tau_scale_(
            std::sqrt(gamma * (label_variance_ > 0 ? label_variance_ : 1) / properties_.effective_variance)) {
  }

  Regime get_regime() const { return regime_; }
  RootTolerances get_tolerances() const { return properties_.tolerances; }

  // Otherwise the root may be at τ = 0 or s = 0, where the equations are not differentiable.
  bool has_regular_root() const {
    return regime_ == Regime::kPenalized || (noise_variance_ > 0 && !properties_.variance_vanishes);
  }

  bool is_well_conditioned(const State& state) const {
    // Tuned: beyond this relative τ, near the interpolation threshold, the equations are flat.
    constexpr double kMaxNewtonTauRatio = 300;
    return state.tau < kMaxNewtonTauRatio * tau_scale_;
  }

  Point make_initial_guess(double lam, const ExecutionContext& /*context*/) const {
    // Tuned: typical values of τ relative to its scale, and of γD when γ is large.
    constexpr double kTauRatio = 0.8;
    constexpr double kDofPerSample = 0.8;
    const double step = has_zero_step() ? kVanishingRatio * tau_scale_
                                        : lam / properties_.effective_variance +
                                              tau_scale_ * std::max(0.0, 1 - kDofPerSample / gamma_);
    return {std::log(step), std::log(kTauRatio * tau_scale_)};
  }

  SystemEvaluation<Point, State> evaluate(const Point& x, double lam, const ExecutionContext& context,
                                          Index omitted_draw = kNoOmittedDraw) {
    SystemEvaluation<Point, State> evaluation{
        Point::Zero(), compute_state(std::exp(x[0]), std::exp(x[1]), context, omitted_draw)};
    const FeatureMoments& moments = evaluation.state.moments;
    const double step_residual =
        has_zero_step() ? x[0] - x[1] - std::log(kVanishingRatio)
                        : compute_kappa_from_lam(evaluation.state, lam) + gamma_ * moments.dof - 1;
    const double tau_residual =
        moments.noise_variance > 0
            ? gamma_ * (noise_variance_ + moments.excess_risk) / moments.noise_variance - 1
            : kNaN;
    evaluation.residual = {step_residual, tau_residual};
    return evaluation;
  }

  BracketedRoot<Point, State> bracket_root(double lam, const ExecutionContext& context);
  Prediction compute_prediction(const State& state, double lam) const;

 private:
  // Whether the step vanishes with lam. It does not where κ or s vanishes instead.
  bool has_zero_step() const {
    return (regime_ == Regime::kUnderparameterized || regime_ == Regime::kThreshold) &&
           !properties_.variance_vanishes;
  }

  static double compute_kappa_from_lam(const State& state, double lam) {
    return lam > 0 ? lam / (state.step * std::max(state.moments.effective_variance, 0.0)) : 0;
  }

  State compute_state(double step, double tau, const ExecutionContext& context,
                      Index omitted_draw = kNoOmittedDraw) {
    return {step, tau, features_.compute_moments({step, 1, tau}, omitted_draw, context)};
  }

  double get_bracket_tolerance() const {
    // Tuned: the outer equation needs the inner root to more digits, where the moments have them.
    constexpr double kDeterministicFactor = 1e-3;
    return properties_.tolerances.target_step * (properties_.draw_count > 0 ? 1 : kDeterministicFactor);
  }

  double bracket_log_step(double log_tau, double log_step_guess, double lam, const ExecutionContext& context);
  double compute_min_tau(double lam) const;
  State make_recovery_state(State state, const ExecutionContext& context);

  FeatureModel& features_;
  const FeatureProperties& properties_;
  double gamma_;
  double noise_variance_;
  Regime regime_;
  double label_variance_;
  double tau_scale_;  // τ for the empty model
};

// The inner bracket: solves lam = step·κ·s at a fixed τ.
double SquaredRegressionSystem::bracket_log_step(double log_tau, double log_step_guess, double lam,
                                                 const ExecutionContext& context) {
  // Derived: exp(kMaxLogStep) is finite, with a margin for products.
  constexpr double kMaxLogStep = 600;
  // Derived: κ ≤ 1 and s ≤ s(0) bound the step from below, and this margin covers roundoff.
  constexpr double kLogStepMargin = 1e-9;

  const double min_log_step = lam > 0 ? std::log(lam / properties_.effective_variance) - kLogStepMargin
                                      : log_tau + std::log(kVanishingRatio);
  if (has_zero_step()) return min_log_step;
  const double tau = std::exp(log_tau);
  const auto compute_residual = [&](double log_step) {
    const State state = compute_state(std::exp(log_step), tau, context);
    const double kappa = 1 - gamma_ * state.moments.dof;
    const double rank_slack =
        properties_.variance_vanishes ? 1 - state.moments.dof / properties_.rank_ratio : 1;
    const double slack = std::min(kappa, rank_slack);
    if (lam == 0) return slack;
    if (slack <= 0) return slack - 1;
    return std::asinh(state.step * state.moments.effective_variance * kappa / lam - 1);
  };
  const double log_step = find_increasing_root(compute_residual, log_step_guess, min_log_step, kMaxLogStep,
                                               get_bracket_tolerance());
  return std::clamp(log_step, min_log_step, kMaxLogStep);
}

// A root below this counts as τ = 0. Noise and a positive lam each keep τ positive, so they lower it.
double SquaredRegressionSystem::compute_min_tau(double lam) const {
  // Tuned: margins below the τ that the noise and lam each cause alone.
  constexpr double kNoiseMargin = 1e-3;
  constexpr double kLamMargin = 1e-9;
  // Derived: its square is a normal double.
  constexpr double kMinTau = 1e-140;

  double min_tau = tau_scale_ * properties_.tau_resolution;
  if (noise_variance_ > 0) {
    min_tau = std::min(min_tau,
                       kNoiseMargin * std::sqrt(gamma_ * noise_variance_ / properties_.effective_variance));
  }
  if (lam > 0 && properties_.rho > 0)
    min_tau = std::max(kMinTau, std::min(min_tau, kLamMargin * lam * tau_scale_));
  return min_tau;
}

// The limit τ → 0 of a state at the least τ. Unless the design is singular, the estimate is the teacher.
auto SquaredRegressionSystem::make_recovery_state(State state, const ExecutionContext& context) -> State {
  // Tuned: the largest relative estimation error that counts as recovery of the teacher.
  constexpr double kRecoveryTolerance = 1e-4;
  const FeatureMoments teacher = compute_state(0, 0, context).moments;
  const double max_error = kRecoveryTolerance * square(teacher.coefficients.l1_norm);
  if (state.moments.coefficients.estimation_error <= max_error || label_variance_ == 0) {
    state.moments.coefficients = teacher.coefficients;
    state.moments.penalty_mean = teacher.penalty_mean;
  }
  state.tau = 0;
  state.moments.excess_risk = 0;
  state.moments.mse = 0;
  return state;
}

auto SquaredRegressionSystem::bracket_root(double lam, const ExecutionContext& context)
    -> BracketedRoot<Point, State> {
  // Tuned, relative to tau_scale_: the largest τ that doubles resolve; the τ at which the threshold's finite
  // metrics are evaluated; and the τ beyond which a root on the threshold is roundoff.
  constexpr double kMaxTauRatio = 1e7;
  constexpr double kThresholdTauRatio = 1e5;
  constexpr double kMaxThresholdTauRatio = 1e4;
  // Tuned: without noise the residual at γ = 1 is zero up to roundoff, and this decides for exact recovery.
  constexpr double kTieBreak = 1e-13;

  State state;
  double log_step_ratio = 0;  // the last log(step/τ), from which the next inner bracket starts
  const auto compute_residual = [&](double log_tau) {
    const double tau = std::exp(log_tau);
    log_step_ratio = bracket_log_step(log_tau, log_tau + log_step_ratio, lam, context) - log_tau;
    state = compute_state(tau * std::exp(log_step_ratio), tau, context);
    const double difference =
        state.moments.noise_variance - gamma_ * (noise_variance_ + state.moments.excess_risk);
    return difference / (tau * tau * properties_.effective_variance) + (noise_variance_ == 0 ? kTieBreak : 0);
  };

  const bool is_on_threshold = regime_ == Regime::kThreshold;
  double log_tau = kInf;
  if (is_on_threshold && noise_variance_ > 0) {
    compute_residual(std::log(kThresholdTauRatio * tau_scale_));
  } else {
    log_tau = find_increasing_root(compute_residual, std::log(tau_scale_), std::log(compute_min_tau(lam)),
                                   std::log(tau_scale_ * kMaxTauRatio), get_bracket_tolerance());
    if (std::isfinite(log_tau)) compute_residual(log_tau);
  }

  if (log_tau == -kInf) {
    return {FixedPointStatus::kVanished, Point::Constant(kNaN), make_recovery_state(state, context)};
  }
  if (log_tau == kInf || (is_on_threshold && log_tau > std::log(kMaxThresholdTauRatio * tau_scale_))) {
    state.tau = kInf;
    state.moments.excess_risk = kInf;
    state.moments.mse = kInf;
    state.moments.coefficients.estimation_error = kInf;
    state.moments.coefficients.l1_norm = kInf;
    return {FixedPointStatus::kDiverged, Point::Constant(kNaN), state};
  }
  return {FixedPointStatus::kConverged, Point(std::log(state.step), log_tau), state};
}

Prediction SquaredRegressionSystem::compute_prediction(const State& state, double lam) const {
  // Tuned: below these, 1 − γD and s(D)/s(0) have lost too many digits to cancellation.
  constexpr double kMinDirectKappa = 1e-3;
  constexpr double kMinVarianceRatio = 1e-6;

  const FeatureMoments& moments = state.moments;
  const double direct_kappa = 1 - gamma_ * moments.dof;
  const bool lam_determines_kappa =
      regime_ == Regime::kPenalized
          ? moments.effective_variance > kMinVarianceRatio * properties_.effective_variance
          : is_interpolating(regime_);
  const bool use_lam = direct_kappa < kMinDirectKappa && lam_determines_kappa;
  const double kappa = std::max(0.0, use_lam ? compute_kappa_from_lam(state, lam) : direct_kappa);
  const double q_squared = noise_variance_ + moments.excess_risk;

  Prediction prediction;
  Metrics& metrics = prediction.metrics;
  set_coefficient_metrics(moments.coefficients, metrics);
  metrics.test_error = q_squared;
  metrics.excess_risk = moments.excess_risk;
  metrics.train_error = kappa > 0 ? kappa * kappa * q_squared : 0;
  metrics.objective = metrics.train_error / 2 + (lam > 0 ? lam * moments.penalty_mean : 0);
  prediction.order_parameters = {
      .c = 1,
      .tau = state.tau,
      .kappa = kappa,
      .q = std::sqrt(q_squared),
      .mse = moments.mse,
      .dof = moments.dof,
      .effective_variance = moments.effective_variance,
      .step = state.step,
  };
  return prediction;
}

}  // namespace

Prediction SquaredRegressionTheory::predict(FeatureModel& features, double gamma, double lam,
                                            double noise_variance, const ExecutionContext& context) {
  // Tuned: beyond this many iterations, bracketing is faster.
  constexpr int kMaxNewtonIterations = 25;

  SquaredRegressionSystem system(features, gamma, lam, noise_variance);
  const bool is_regular = system.has_regular_root();
  const auto result = solve_fixed_point(
      system, lam, history_, context, WarmStartStrategy{.enabled = is_regular},
      NewtonStrategy{.max_iterations = kMaxNewtonIterations, .enabled = is_regular}, BracketingStrategy{});
  if (result.status == FixedPointStatus::kNotConverged) throw_not_converged(result, lam);
  if (result.status == FixedPointStatus::kDiverged && system.get_regime() != Regime::kThreshold) {
    throw_near_threshold(lam);
  }

  Prediction prediction = system.compute_prediction(result.state, lam);
  const Index draw_count = features.get_properties().draw_count;
  if (draw_count > 0 && result.status == FixedPointStatus::kConverged) {
    prediction.standard_errors = compute_standard_errors(system, result.root, lam, lam, draw_count, context);
  }
  return prediction;
}

}  // namespace riskcurve
