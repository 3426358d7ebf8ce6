// The scalar channel: expectations of θ̂ = prox(u), for a normal input u. In the high-dimensional limit each
// coefficient of a separable problem has this distribution (Bayati and Montanari, "The LASSO Risk for
// Gaussian Matrices").
//
// The elastic net has closed forms. Any other penalty is integrated, with Stein's lemma for the mean slope.
// The shrinkage u − θ̂ has moments of its own, since it is the small quantity when the noise is small.
#pragma once

#include "base/execution_context.hpp"
#include "numerics/normal.hpp"
#include "penalties/penalty.hpp"

namespace riskcurve {

struct ChannelInput {
  double mean;
  double standard_deviation;
  double step;  // of the prox
};

struct ChannelMoments {
  double slope;             // E prox′
  double slope_complement;  // 1 − E prox′, without the cancellation
  double mean;              // E θ̂
  double second_moment;     // E θ̂²
  double shrinkage_mean;    // E (u − θ̂)
  double shrinkage_second_moment;
  double nonzero_probability;
  double absolute_mean;  // E |θ̂|
  double penalty_mean;   // E r(θ̂)
};

// Partial moments of u ~ N(mu, sigma²) with mu ≥ 0, inside and outside [−threshold, threshold].
struct ThresholdMoments {
  double upper_probability;     // P(u > threshold)
  double lower_probability;     // P(u < −threshold)
  double upper_excess;          // E (u − threshold)₊
  double lower_excess;          // E (−u − threshold)₊
  double excess_second_moment;  // E (|u| − threshold)₊²
  double inside_probability;
  double inside_mean;           // E [u; |u| ≤ threshold]
  double inside_second_moment;  // E [u²; |u| ≤ threshold]
};

inline ThresholdMoments compute_threshold_moments(double mu, double sigma, double threshold) {
  // Derived: below this threshold/sigma the differences lose over six digits, while the three-point
  // Gauss–Legendre rule, whose error is of order (threshold/sigma)⁶, gives twelve.
  constexpr double kNarrowRatio = 1e-2;

  const double inverse_sigma = 1 / sigma;
  const double upper_z = (threshold - mu) * inverse_sigma;
  const double lower_z = (threshold + mu) * inverse_sigma;
  const double tail = normal_cdf(-std::abs(upper_z));
  const double upper = upper_z > 0 ? tail : 1 - tail;
  const double lower = mu == 0 ? upper : normal_cdf(-lower_z);
  const double upper_pdf = normal_pdf(upper_z);
  const double lower_pdf = mu == 0 ? upper_pdf : normal_pdf(lower_z);
  const double upper_excess = std::max(0.0, sigma * upper_pdf - (threshold - mu) * upper);
  const double lower_excess = std::max(0.0, sigma * lower_pdf - (threshold + mu) * lower);
  const double excess_second =
      std::max(0.0, sigma * sigma * (upper + lower) - (threshold - mu) * upper_excess -
                        (threshold + mu) * lower_excess);

  double inside = 0;
  double first = 0;
  double second = 0;
  if (threshold < kNarrowRatio * sigma) {
    const double node = threshold * std::sqrt(0.6);
    for (const auto& [u, weight] : {std::pair{-node, 5.0}, {0.0, 8.0}, {node, 5.0}}) {
      const double mass = weight / 9 * threshold * inverse_sigma * normal_pdf((u - mu) * inverse_sigma);
      inside += mass;
      first += mass * u;
      second += mass * u * u;
    }
  } else {
    inside = (upper_z > 0 ? 1 - tail : tail) - lower;
    first = mu * inside + sigma * (lower_pdf - upper_pdf);
    second = mu * first + sigma * (sigma * inside - threshold * (upper_pdf + lower_pdf));
  }
  return {upper, lower, upper_excess, lower_excess, excess_second, inside, first, second};
}

// The elastic net's prox is θ̂ = gain·(u − clip(u)), where clip limits u to ±threshold.
inline ChannelMoments compute_elastic_net_channel(ElasticNetWeights weights, ChannelInput input) {
  // Derived: its square is a normal double.
  constexpr double kMinStandardDeviation = 1e-150;

  const double threshold = input.step * weights.l1;
  const double gain = 1 / (1 + input.step * weights.l2);
  const double gain_complement = input.step * weights.l2 * gain;
  const double mu = std::abs(input.mean);
  const double sign = input.mean < 0 ? -1 : 1;
  const double sigma = std::max(input.standard_deviation, kMinStandardDeviation);
  const ThresholdMoments partial = compute_threshold_moments(mu, sigma, threshold);

  const double outside = partial.upper_probability + partial.lower_probability;
  const double excess = partial.upper_excess + partial.lower_excess;
  const double clip_mean =
      partial.inside_mean + threshold * (partial.upper_probability - partial.lower_probability);
  const double clip_second_moment = partial.inside_second_moment + threshold * (threshold * outside);
  const double clip_input_product = clip_second_moment + threshold * excess;
  return {
      .slope = gain * outside,
      .slope_complement = gain_complement + gain * partial.inside_probability,
      .mean = sign * gain * (partial.upper_excess - partial.lower_excess),
      .second_moment = gain * gain * partial.excess_second_moment,
      .shrinkage_mean = sign * (gain_complement * mu + gain * clip_mean),
      .shrinkage_second_moment = gain_complement * gain_complement * (mu * mu + sigma * sigma) +
                                 2 * gain * gain_complement * clip_input_product +
                                 gain * gain * clip_second_moment,
      .nonzero_probability = input.standard_deviation == 0 ? static_cast<double>(mu > threshold) : outside,
      .absolute_mean = gain * excess,
      .penalty_mean = gain * (weights.l1 * excess + 0.5 * weights.l2 * gain * partial.excess_second_moment),
  };
}

// By quadrature, for any penalty. Each input must have a positive standard deviation.
std::vector<ChannelMoments> integrate_channels(const Penalty& penalty, std::span<const ChannelInput> inputs,
                                               const ExecutionContext& context);

// Calls visit(i, moments) for the channel with input make_input(i), for each i < count in order. It does not
// allocate for an elastic net.
template <class MakeInput, class Visit>
void visit_channels(const Penalty& penalty, Index count, MakeInput make_input, Visit visit,
                    const ExecutionContext& context) {
  // Tuned: from this many channels on, reading the clock for cancellation costs under 1%.
  constexpr Index kMinCountToPoll = 1000;

  if (const auto weights = penalty.get_elastic_net_weights()) {
    for (Index i = 0; i < count; ++i) visit(i, compute_elastic_net_channel(*weights, make_input(i)));
    if (count > kMinCountToPoll) context.throw_if_cancelled();
    return;
  }
  std::vector<ChannelInput> inputs(count);
  for (Index i = 0; i < count; ++i) inputs[i] = make_input(i);
  const std::vector<ChannelMoments> moments = integrate_channels(penalty, inputs, context);
  for (Index i = 0; i < count; ++i) visit(i, moments[i]);
}

}  // namespace riskcurve
