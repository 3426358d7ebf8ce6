#include "theory/spectra/scalar_channel_model.hpp"

#include "numerics/root_bracketing.hpp"
#include "penalties/elastic_net.hpp"
#include "theory/replica_channel.hpp"
#include "theory/scalar_channel.hpp"

namespace riskcurve {
namespace {

// Adds one component's terms to the moments of independent features, and to the mean of rθ*·(θ̂ − cθ*).
inline void accumulate_component(const MixtureComponent& component, const ChannelMoments& output,
                                 const ChannelParameters& channel, FeatureMoments& moments, double& bias) {
  const double c = channel.c;
  const double weight = component.weight;
  const double score_weight = weight * component.feature_variance;
  const double teacher_square = component.second_moment();
  // E θ*θ̂ and E θ*(θ̂ − cθ*), by Stein's lemma.
  const double product = component.mean * output.mean + c * component.variance * output.slope;
  const double error_product =
      -component.mean * output.shrinkage_mean - c * component.variance * output.slope_complement;
  // Two forms of E (θ̂ − cθ*)², each free of cancellation on its own side.
  const double noise_variance = channel.tau * channel.tau / component.feature_variance;
  const double mse = std::max(
      0.0, output.slope < 0.5
               ? output.second_moment - 2 * c * product + c * c * teacher_square
               : noise_variance * (1 - 2 * output.slope_complement) + output.shrinkage_second_moment);
  const double estimation_error = c > kLargeGain
                                      ? output.second_moment - 2 * product + teacher_square
                                      : mse + (c - 1) * (2 * error_product + (c - 1) * teacher_square);

  bias += score_weight * error_product;
  moments.dof += weight * output.slope;
  moments.mse += score_weight * mse;
  moments.overlap += score_weight * product;
  moments.second_moment += score_weight * output.second_moment;
  moments.penalty_mean += weight * output.penalty_mean;
  CoefficientStatistics& statistics = moments.coefficients;
  statistics.density += weight * output.nonzero_probability;
  statistics.l1_norm += weight * output.absolute_mean;
  statistics.estimation_error += weight * estimation_error;
  if (component.is_signal) {
    statistics.signal_fraction += weight;
    statistics.true_positive_fraction += weight * output.nonzero_probability;
  }
}

double select_noise_variance(const ChannelParameters& channel, const FeatureMoments& moments) {
  return channel.auxiliary ? channel.auxiliary->noise_variance : std::max(moments.noise_variance, 0.0);
}

}  // namespace

ScalarChannelModel::ScalarChannelModel(const Mixture& teacher, std::span<const SpectralLayer> layers,
                                       double latent_variance, const Penalty& penalty)
    : teacher_(teacher),
      layers_(layers),
      latent_variance_(latent_variance),
      teacher_second_moment_(compute_second_moment(teacher)),
      penalty_(penalty) {
  // Tuned: the least relative τ at which the closed forms and the quadrature still resolve the shrinkage.
  constexpr double kClosedFormResolution = 1e-13;
  constexpr double kQuadratureResolution = 1e-6;

  const auto [variance, decay] = compute_effective_variance(layers, 0);
  properties_.rho = latent_variance + variance * teacher_second_moment_;
  properties_.effective_variance = variance;
  if (latent_variance > 0) {
    const SpectralLayer& layer = layers.front();
    properties_.interference_variance =
        layer.width_ratio * layer.linear_variance * latent_variance / square(variance);
    properties_.is_realizable = layer.nonlinear_variance == 0 && layer.width_ratio >= 1;
  } else {
    properties_.interference_variance = decay * teacher_second_moment_ / variance;
  }
  properties_.rank_ratio = compute_rank_ratio(layers);
  properties_.variance_vanishes = properties_.rank_ratio < 1;
  const bool has_closed_form = penalty.get_elastic_net_weights().has_value();
  properties_.tau_resolution = has_closed_form ? kClosedFormResolution : kQuadratureResolution;
  properties_.tolerances = has_closed_form ? kClosedFormTolerances : kQuadratureTolerances;
}

FeatureMoments ScalarChannelModel::compute_moments(const ChannelParameters& channel, Index /*omitted_draw*/,
                                                   const ExecutionContext& context) {
  // Tuned: keeps the ratio of two values of D finite at D = 0.
  constexpr double kDofOffset = 1e-3;
  static const ElasticNetPenalty no_penalty(0, 0);

  const double c = channel.c;
  FeatureMoments moments{.rho = properties_.rho};
  double bias = 0;
  const auto make_input = [&](Index i) {
    const MixtureComponent& component = teacher_[i];
    const double inverse_variance = 1 / component.feature_variance;
    const double input_variance = c * c * component.variance + channel.tau * channel.tau * inverse_variance;
    return ChannelInput{c * component.mean, std::sqrt(input_variance), channel.step * inverse_variance};
  };
  const auto accumulate = [&](Index i, const ChannelMoments& output) {
    accumulate_component(teacher_[i], output, channel, moments, bias);
  };
  visit_channels(channel.step > 0 ? penalty_ : no_penalty, std::ssize(teacher_), make_input, accumulate,
                 context);

  if (layers_.empty()) {
    moments.noise_variance = channel.tau * channel.tau;
    moments.excess_risk = moments.mse + (c - 1) * (2 * bias + (c - 1) * properties_.rho);
    return moments;
  }
  // A nearly linear activation bends s(D) sharply, but D(s) gently. So a given s is compared in terms of D.
  const double implied_dof = channel.auxiliary && !properties_.variance_vanishes
                                 ? invert_effective_variance(layers_, channel.auxiliary->effective_variance)
                                 : moments.dof;
  EffectiveVariance variance = compute_effective_variance(layers_, implied_dof);
  moments.effective_variance = variance.value * (implied_dof + kDofOffset) / (moments.dof + kDofOffset);
  variance.value = channel.auxiliary ? channel.auxiliary->effective_variance : std::max(variance.value, 0.0);
  if (latent_variance_ > 0) {
    apply_latent_layer(channel, variance.value, moments);
  } else {
    apply_layers(channel, variance, bias, moments);
  }
  return moments;
}

// The equations are linear in the second moments, so they also hold for the products of two fits to
// independent training sets. Those share no sampling noise γq², which determines the shared part of τ².
double ScalarChannelModel::compute_bias(const Prediction& root, const ExecutionContext& context) const {
  // Tuned: the bracket of the logarithm of that part's fraction, and its tolerance.
  constexpr double kMinLogFraction = -80;
  constexpr double kLogFractionTolerance = 1e-8;

  const OrderParameters& order = root.order_parameters;
  if (order.tau == 0 || order.dof == 0) return root.metrics.excess_risk;
  // At the threshold the mean fit is the best linear one, which only a latent teacher can lack.
  if (order.tau == kInf && properties_.is_realizable) return 0;

  EffectiveVariance variance = compute_effective_variance(layers_, order.dof);
  variance.value = std::max(variance.value, 0.0);
  const auto compute_products = [&](double shared_variance) {
    FeatureMoments products{.dof = order.dof, .mse = shared_variance};
    if (order.tau < kInf) {
      products.mse = compute_error_overlap(teacher_, penalty_,
                                           {order.step, square(order.tau), shared_variance}, context);
    }
    products.excess_risk = products.mse;
    const ChannelParameters channel{order.step, 1, std::sqrt(shared_variance),
                                    AuxiliaryUnknowns{variance.value, 0}};
    if (latent_variance_ > 0) {
      apply_latent_layer(channel, variance.value, products);
    } else if (!layers_.empty()) {
      apply_layers(channel, variance, 0, products);
    }
    return products;
  };
  if (layers_.empty()) return compute_products(0).excess_risk;

  const double max_shared_variance =
      order.tau < kInf ? square(order.tau) : properties_.interference_variance / kEps;
  const auto compute_residual = [&](double log_fraction) {
    const double shared_variance = max_shared_variance * std::exp(log_fraction);
    return std::asinh(compute_products(shared_variance).noise_variance / shared_variance);
  };
  const double log_fraction =
      find_increasing_root(compute_residual, -1, kMinLogFraction, 0, kLogFractionTolerance);
  return compute_products(max_shared_variance * std::exp(std::min(log_fraction, 0.0))).excess_risk;
}

void ScalarChannelModel::apply_latent_layer(const ChannelParameters& channel, double variance,
                                            FeatureMoments& moments) const {
  const auto [width_ratio, linear, nonlinear] = layers_.front();
  const double c = channel.c;
  const double fitted_variance = width_ratio * std::min(moments.dof, properties_.rank_ratio) * linear;
  const double omega = variance / (variance + fitted_variance);
  const double omega_complement = fitted_variance / (variance + fitted_variance);
  // (ω/s)² stays finite where a linear design reaches its rank.
  const double squared_ratio = square(1 / (variance + fitted_variance));
  const double input_variance = linear * moments.mse + c * c * latent_variance_;
  moments.noise_variance =
      (channel.tau * channel.tau - width_ratio * squared_ratio * linear * input_variance) /
      (squared_ratio * linear + (nonlinear > 0 ? nonlinear / square(variance) : 0));

  // The variance of the part of the test score that is independent of the teacher's.
  const double independent_variance =
      (nonlinear + square(omega) * linear) * moments.mse +
      square(omega_complement) * select_noise_variance(channel, moments) / width_ratio;
  moments.overlap = c * latent_variance_ * omega_complement;
  moments.second_moment = square(c * omega_complement) * latent_variance_ + independent_variance;
  moments.excess_risk = square(1 - c + c * omega) * latent_variance_ + independent_variance;
}

void ScalarChannelModel::apply_layers(const ChannelParameters& channel, EffectiveVariance variance,
                                      double bias, FeatureMoments& moments) const {
  // Tuned: below this relative D, a difference of s′ is more accurate than a difference of s.
  constexpr double kSmallDofRatio = 1e-5;

  const auto [s, decay] = variance;
  const double c = channel.c;
  const double dof = std::min(moments.dof, properties_.rank_ratio);
  const double tangent_drop = decay * dof;
  const double tangent_intercept = s + tangent_drop;
  moments.noise_variance = channel.tau * channel.tau * tangent_intercept - decay * moments.mse;
  const double noise_term = tangent_drop * dof * select_noise_variance(channel, moments);

  // The part of s(0) − s(D) beyond the tangent at D. The gain c can be of order 1/D, so it must be accurate.
  double remainder = properties_.effective_variance - s - tangent_drop;
  const double small_dof = kSmallDofRatio * s / (s + decay);
  if (dof < small_dof) {
    remainder =
        dof * dof / 2 * (decay - compute_effective_variance(layers_, dof + small_dof).decay) / small_dof;
  }
  const double product = moments.overlap;
  const double estimate_square = moments.second_moment;
  moments.overlap = c * teacher_second_moment_ * (tangent_drop + remainder) + s * product;
  moments.second_moment =
      c * c * teacher_second_moment_ * std::max(0.0, remainder + square(tangent_drop) / tangent_intercept) +
      (2 * c * product * s * tangent_drop + s * s * estimate_square + noise_term) / tangent_intercept;
  moments.excess_risk = (s * s * moments.mse + noise_term) / tangent_intercept +
                        (c - 1) * (2 * s * bias + (c - 1) * properties_.rho);
}

}  // namespace riskcurve
