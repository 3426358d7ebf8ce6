#include "theory/replica_channel.hpp"

#include "numerics/quadrature.hpp"
#include "theory/normal_expectation.hpp"

namespace riskcurve {
namespace {

// E (E[u − θ̂ | shared input])², where `input` has the private noise only.
double integrate_squared_shrinkage(const Penalty& penalty, ChannelInput input, double shared_deviation,
                                   const ExecutionContext& context) {
  // Tuned: an inner integral has only about this accuracy if its prox is computed from values.
  constexpr double kTargetError = 1e-8;
  constexpr double kAcceptableError = 1e-2;
  constexpr Index kMaxIntervalCount = 8;
  // Tuned: a shrinkage below this fraction of the input is mostly roundoff.
  constexpr double kShrinkageFloor = 1e-6;

  const auto integrand = [&](ConstArrayRef xi, IndexSpan /*integral_indices*/) {
    Array2D values(xi.size(), 1);
    const auto make_input = [&](Index i) {
      return ChannelInput{input.mean + shared_deviation * xi[i], input.standard_deviation, input.step};
    };
    const auto store = [&](Index i, const ChannelMoments& output) {
      values(i, 0) = square(output.shrinkage_mean) * normal_pdf(xi[i]);
    };
    visit_channels(penalty, xi.size(), make_input, store, context);
    return values;
  };
  const auto [low, high] = penalty.get_subdifferential_at_zero();
  const Breakpoints breakpoints = {-kNormalLimit,
                                   kNormalLimit,
                                   -kNormalBulk,
                                   kNormalBulk,
                                   (input.step * low - input.mean) / shared_deviation,
                                   (input.step * high - input.mean) / shared_deviation};
  const double input_size = std::abs(input.mean) + shared_deviation + input.standard_deviation;
  return integrate({breakpoints}, integrand,
                   {.target_error = kTargetError,
                    .acceptable_error = kAcceptableError,
                    .max_subintervals = kMaxIntervalCount,
                    .min_scales = Array2D::Constant(1, 1, square(kShrinkageFloor * input_size))})(0, 0);
}

}  // namespace

// The error θ̂ − θ* is the noise minus the shrinkage u − θ̂, and Stein's lemma gives their cross term.
double compute_error_overlap(const Mixture& teacher, const Penalty& penalty, ReplicaChannel channel,
                             const ExecutionContext& context) {
  // Derived: quadrature needs a positive variance, and this fraction of τ² changes the result as little.
  constexpr double kMinPrivateFraction = 1e-10;

  const double private_variance = std::max(channel.noise_variance - channel.shared_variance,
                                           kMinPrivateFraction * channel.noise_variance);
  const auto weights = penalty.get_elastic_net_weights();
  const auto make_input = [&](Index i) {
    const MixtureComponent& component = teacher[i];
    return ChannelInput{component.mean,
                        std::sqrt(component.variance + channel.noise_variance / component.feature_variance),
                        channel.step / component.feature_variance};
  };
  double overlap = 0;
  const auto accumulate = [&](Index i, const ChannelMoments& output) {
    const MixtureComponent& component = teacher[i];
    if (component.weight == 0) return;
    const double shared_noise = channel.shared_variance / component.feature_variance;
    const double shared_variance = component.variance + shared_noise;
    double squared_shrinkage = square(output.shrinkage_mean);
    if (weights && weights->l1 == 0) {
      squared_shrinkage += square(output.slope_complement) * shared_variance;
    } else if (shared_variance > 0) {
      ChannelInput input = make_input(i);
      input.standard_deviation = std::sqrt(private_variance / component.feature_variance);
      squared_shrinkage = integrate_squared_shrinkage(penalty, input, std::sqrt(shared_variance), context);
    }
    overlap += component.weight * component.feature_variance *
               (shared_noise * (1 - 2 * output.slope_complement) + squared_shrinkage);
  };
  visit_channels(penalty, std::ssize(teacher), make_input, accumulate, context);
  return std::max(overlap, 0.0);
}

}  // namespace riskcurve
