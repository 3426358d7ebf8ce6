#include "theory/scalar_channel.hpp"

#include "numerics/quadrature.hpp"
#include "theory/channel_interpolation.hpp"
#include "theory/normal_expectation.hpp"

namespace riskcurve {
namespace {

// The integrands, as functions of the standardized input ξ.
enum ChannelIntegrand : Index {
  kXiTimesEstimate,
  kXiTimesShrinkage,
  kEstimate,
  kEstimateSquared,
  kShrinkage,
  kShrinkageSquared,
  kAbsoluteEstimate,
  kPenaltyValue,
  kChannelIntegrandCount,
};

// The range of ξ over which θ̂ = 0.
Interval compute_zero_interval(const ChannelInput& input, Interval subdifferential) {
  return {(input.step * subdifferential.low - input.mean) / input.standard_deviation,
          (input.step * subdifferential.high - input.mean) / input.standard_deviation};
}

Array2D evaluate_channel_integrands(const Penalty& penalty, std::span<const ChannelInput> inputs,
                                    ConstArrayRef xi, IndexSpan input_indices) {
  Array u(xi.size());
  Array step(xi.size());
  for (Index i = 0; i < xi.size(); ++i) {
    const ChannelInput& input = inputs[input_indices[i]];
    u[i] = input.mean + input.standard_deviation * xi[i];
    step[i] = input.step;
  }
  const Array estimate = penalty.prox(u, step);
  const Array shrinkage = u - estimate;
  const Array density = normal_pdf(xi);
  Array2D values(xi.size(), Index{kChannelIntegrandCount});
  values.col(kXiTimesEstimate) = xi * estimate;
  values.col(kXiTimesShrinkage) = xi * shrinkage;
  values.col(kEstimate) = estimate;
  values.col(kEstimateSquared) = estimate.square();
  values.col(kShrinkage) = shrinkage;
  values.col(kShrinkageSquared) = shrinkage.square();
  values.col(kAbsoluteEstimate) = estimate.abs();
  values.col(kPenaltyValue) = penalty.value(estimate);
  values.colwise() *= density;
  return values;
}

// The least magnitude against which each integral's error is measured.
Array2D compute_magnitude_floors(std::span<const ChannelInput> inputs) {
  // Tuned, relative to the size of the input. A shrinkage far below the input is mostly roundoff.
  constexpr double kEstimateFloor = 1e-9;
  constexpr double kShrinkageFloor = 1e-3;
  constexpr double kShrinkageRmsFloor = 1e-6;

  Array2D floors(std::ssize(inputs), Index{kChannelIntegrandCount});
  for (Index i = 0; i < floors.rows(); ++i) {
    const double size = std::abs(inputs[i].mean) + inputs[i].standard_deviation;
    floors(i, kXiTimesEstimate) = kEstimateFloor * size;
    floors(i, kXiTimesShrinkage) = kShrinkageFloor * size;
    floors(i, kEstimate) = kEstimateFloor * size;
    floors(i, kEstimateSquared) = square(kEstimateFloor * size);
    floors(i, kShrinkage) = kShrinkageFloor * size;
    floors(i, kShrinkageSquared) = square(kShrinkageRmsFloor * size);
    floors(i, kAbsoluteEstimate) = kEstimateFloor * size;
    floors(i, kPenaltyValue) = kEstimateFloor;
  }
  return floors;
}

void integrate_channel_batch(const Penalty& penalty, std::span<const ChannelInput> inputs,
                             std::span<ChannelMoments> moments) {
  // Tuned: a prox that is computed from values is noisy, so refinement stops early and accepts less.
  constexpr double kAcceptableError = 1e-4;
  constexpr Index kMaxIntervalCount = 12;

  const Interval subdifferential = penalty.get_subdifferential_at_zero();
  std::vector<Breakpoints> breakpoints;
  breakpoints.reserve(inputs.size());
  for (const ChannelInput& input : inputs) {
    const auto [low, high] = compute_zero_interval(input, subdifferential);
    breakpoints.push_back({-kNormalLimit, kNormalLimit, -kNormalBulk, kNormalBulk, low, high});
  }
  const auto integrand = [&](ConstArrayRef xi, IndexSpan input_indices) {
    return evaluate_channel_integrands(penalty, inputs, xi, input_indices);
  };
  const Array2D integrals = integrate(breakpoints, integrand,
                                      {.target_error = kExpectationTolerance,
                                       .acceptable_error = kAcceptableError,
                                       .max_subintervals = kMaxIntervalCount,
                                       .min_scales = compute_magnitude_floors(inputs)});

  for (Index i = 0; i < integrals.rows(); ++i) {
    // Stein's lemma: E prox′ = E[ξ·θ̂]/σ. The smaller of θ̂ and the shrinkage gives it more accurately.
    const auto integral = integrals.row(i);
    const double direct_slope = integral[kXiTimesEstimate] / inputs[i].standard_deviation;
    const double complement = integral[kXiTimesShrinkage] / inputs[i].standard_deviation;
    const bool estimate_is_smaller = integral[kEstimateSquared] < integral[kShrinkageSquared];
    const double slope = std::clamp(estimate_is_smaller ? direct_slope : 1 - complement, 0.0, 1.0);
    const auto [low, high] = compute_zero_interval(inputs[i], subdifferential);
    moments[i] = {
        .slope = slope,
        .slope_complement = slope > 0.5 ? complement : 1 - slope,
        .mean = integral[kEstimate],
        .second_moment = integral[kEstimateSquared],
        .shrinkage_mean = integral[kShrinkage],
        .shrinkage_second_moment = integral[kShrinkageSquared],
        .nonzero_probability = normal_cdf(low) + normal_cdf(-high),
        .absolute_mean = integral[kAbsoluteEstimate],
        .penalty_mean = integral[kPenaltyValue],
    };
  }
}

}  // namespace

std::vector<ChannelMoments> integrate_channels(const Penalty& penalty, std::span<const ChannelInput> inputs,
                                               const ExecutionContext& context) {
  // Tuned: a batch amortizes the calls of a Python prox.
  constexpr Index kBatchSize = 64;
  return interpolate_channels(inputs, [&](std::span<const ChannelInput> nodes) {
    std::vector<ChannelMoments> moments(nodes.size());
    context.parallel_for_blocks(std::ssize(nodes), kBatchSize, kInf, [&](Index first, Index count) {
      integrate_channel_batch(penalty, nodes.subspan(first, count), std::span(moments).subspan(first, count));
    });
    return moments;
  });
}

}  // namespace riskcurve
