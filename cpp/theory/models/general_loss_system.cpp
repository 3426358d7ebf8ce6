#include "theory/models/general_loss_system.hpp"

namespace riskcurve {
namespace {

enum GeneralUnknown : Index { kStepIndex, kTauIndex, kKappaIndex, kGainIndex, kNoiseIndex };
using AllUnknowns = Eigen::Vector<double, kNoiseIndex + 1>;

}  // namespace

template <int N>
GeneralLossSystem<N>::GeneralLossSystem(FeatureModel& features, const Loss& loss, const LabelModel& labels,
                                        double gamma)
    : features_(features),
      properties_(features.get_properties()),
      loss_(loss),
      labels_(labels),
      gamma_(gamma),
      is_flat_(labels.link != nullptr && is_flat_near_zero(loss.get_properties())) {
  FeatureMoments empty{.rho = properties_.rho, .excess_risk = properties_.rho};
  empty_moments_ = compute_loss_moments(empty, 0, MomentSet::kEquations);
  start_moments_ = empty_moments_;
  if (!is_flat_) return;
  tau_powers_ = AllUnknowns(1, 0, -1, 1, 2).head<N>();
  empty.second_moment = square(kFlatLossScoreDeviation);
  start_moments_ = compute_loss_moments(empty, 0, MomentSet::kEquations);
}

template <int N>
LossMoments GeneralLossSystem<N>::compute_loss_moments(const FeatureMoments& moments, double v,
                                                       MomentSet moment_set) const {
  if (labels_.link == nullptr) {
    return compute_regression_moments(loss_, labels_.noise, std::max(moments.excess_risk, 0.0), v,
                                      moment_set);
  }
  const ScoreCovariance scores{moments.rho, moments.overlap, moments.second_moment};
  return compute_classification_moments(loss_, *labels_.link, scores, v, moment_set);
}

template <int N>
auto GeneralLossSystem<N>::make_empty_model_guess(double lam, const LossMoments& loss_moments) const
    -> Point {
  // Tuned: a typical γD when γ is large.
  constexpr double kDofPerSample = 0.5;

  const double s = properties_.effective_variance;
  const double interference = properties_.interference_variance;
  const double noise_variance = gamma_ * loss_moments.q_squared();
  const double c = loss_moments.signal / loss_moments.kappa;
  // With nothing fitted, the whole teacher interferes with each coefficient through the correlations.
  const double tau = std::sqrt(square(std::sqrt(noise_variance / s)) + c * c * interference);
  const double effective_gamma = interference > 0 ? std::max(gamma_, 1.0) : gamma_;
  const double step =
      lam / (loss_moments.kappa * s) + tau * std::max(0.0, 1 - kDofPerSample / effective_gamma);
  const Point unknowns = AllUnknowns(step, tau, lam / (step * s), c, noise_variance).head<N>();
  return unknowns.array().log().matrix() - std::log(tau) * tau_powers_;
}

template <int N>
double GeneralLossSystem<N>::compute_lam_scale() const {
  const double tau = std::exp(make_empty_model_guess(1, start_moments_)[kTauIndex]);
  return tau * start_moments_.kappa * properties_.effective_variance;
}

template <int N>
auto GeneralLossSystem<N>::make_initial_guess(double lam, const ExecutionContext& context) -> Point {
  // Tuned: scores of zero are the better guess only if E h² stays below this.
  constexpr double kMaxEmptySecondMoment = 1e-3;
  if (is_flat_) {
    Point guess = make_empty_model_guess(lam, empty_moments_);
    if (evaluate(guess, lam, context).state.moments.second_moment < kMaxEmptySecondMoment) return guess;
  }
  return make_empty_model_guess(lam, start_moments_);
}

template <int N>
auto GeneralLossSystem<N>::evaluate(const Point& x, double lam, const ExecutionContext& context,
                                    Index omitted_draw) -> SystemEvaluation<Point, State> {
  const Point unknowns = (x + x[kTauIndex] * tau_powers_).array().exp();
  const double tau = unknowns[kTauIndex];
  const double kappa = unknowns[kKappaIndex];
  const double c = unknowns[kGainIndex];
  const double variance = lam / (unknowns[kStepIndex] * kappa);
  ChannelParameters channel{unknowns[kStepIndex], c, tau};
  if constexpr (N > kNoiseIndex) channel.auxiliary = {variance, unknowns[kNoiseIndex]};

  const FeatureMoments moments = features_.compute_moments(channel, omitted_draw, context);
  LossMoments loss_moments =
      compute_loss_moments(moments, gamma_ * moments.dof / kappa, MomentSet::kEquations);
  const double kappa_residual = std::log(loss_moments.kappa / kappa);
  // Dividing by the unknown κ leaves one steep equation in place of three.
  if (is_flat_) loss_moments.kappa = kappa;

  // Where s can reach zero, its equation must be a difference and not a ratio.
  const double offset =
      properties_.variance_vanishes ? properties_.effective_variance / properties_.rank_ratio : 0;
  const double implied_noise = gamma_ * loss_moments.q_squared();
  const double noise = channel.auxiliary ? channel.auxiliary->noise_variance : implied_noise;
  Point residual;
  residual[0] = std::log((moments.effective_variance + offset) / (variance + offset));
  residual[1] = kappa_residual;
  residual[2] = std::log(loss_moments.signal / loss_moments.kappa / c);
  residual[3] = std::asinh((moments.noise_variance - noise) / (tau * tau * properties_.effective_variance));
  if constexpr (N > kNoiseIndex) residual[kNoiseIndex] = std::log(implied_noise / noise);
  return {residual, {channel.step, c, tau, kappa, moments}};
}

template <int N>
Prediction GeneralLossSystem<N>::compute_prediction(const State& state, double lam) const {
  const FeatureMoments& moments = state.moments;
  const LossMoments loss_moments =
      compute_loss_moments(moments, gamma_ * moments.dof / state.kappa, MomentSet::kWithTrainingMetrics);
  const double excess_risk =
      state.c > kLargeGain ? moments.rho - 2 * moments.overlap + moments.second_moment : moments.excess_risk;

  Prediction prediction;
  Metrics& metrics = prediction.metrics;
  set_coefficient_metrics(moments.coefficients, metrics);
  metrics.excess_risk = std::max(excess_risk, 0.0);
  metrics.test_error = labels_.link != nullptr ? labels_.link->compute_error_rate(
                                                     moments.rho, moments.overlap, moments.second_moment)
                                               : compute_second_moment(labels_.noise) + moments.excess_risk;
  metrics.train_error = loss_moments.train_error;
  metrics.objective = loss_moments.train_loss + lam * moments.penalty_mean;
  prediction.order_parameters = {
      .c = state.c,
      .tau = state.tau,
      .kappa = state.kappa,
      .q = std::sqrt(loss_moments.q_squared()),
      .mse = moments.mse,
      .dof = moments.dof,
      .effective_variance = moments.effective_variance,
      .step = state.step,
  };
  return prediction;
}

template class GeneralLossSystem<4>;
template class GeneralLossSystem<5>;

}  // namespace riskcurve
