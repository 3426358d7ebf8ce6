#include "theory/channel_interpolation.hpp"

#include <bit>
#include <tuple>

namespace riskcurve {
namespace {

// Tuned: this many nodes on a panel of this many standard deviations give about twelve digits.
constexpr Index kChebyshevNodeCount = 14;
constexpr double kChannelPanelWidth = 1.5;

constexpr Index kChannelFieldCount = sizeof(ChannelMoments) / sizeof(double);
using ChannelFields = std::array<double, kChannelFieldCount>;
using ChannelVector = Eigen::Vector<double, kChannelFieldCount>;
using ChebyshevVector = Eigen::Vector<double, kChebyshevNodeCount>;

struct ChannelPanel {
  IndexSpan members;  // in the order of their means
  Index first_node;
  double center;
  double radius;  // zero if the members are the nodes
};

double get_chebyshev_node(Index k) { return std::cos(kPi * (k + 0.5) / kChebyshevNodeCount); }

ChebyshevVector evaluate_chebyshev_basis(double x) {
  ChebyshevVector basis;
  basis[0] = 1;
  basis[1] = x;
  for (Index k = 2; k < kChebyshevNodeCount; ++k) basis[k] = 2 * x * basis[k - 1] - basis[k - 2];
  return basis;
}

// Returns the panel that starts at the first of `order`, and appends its nodes.
ChannelPanel make_channel_panel(std::span<const ChannelInput> inputs, IndexSpan order,
                                std::vector<ChannelInput>& nodes) {
  const ChannelInput& first = inputs[order.front()];
  const auto end = std::find_if(order.begin() + 1, order.end(), [&](Index i) {
    return inputs[i].standard_deviation != first.standard_deviation || inputs[i].step != first.step ||
           inputs[i].mean - first.mean > kChannelPanelWidth * first.standard_deviation;
  });
  const IndexSpan members(order.begin(), end);
  const double radius =
      std::ssize(members) > kChebyshevNodeCount ? (inputs[members.back()].mean - first.mean) / 2 : 0;
  const ChannelPanel panel{members, std::ssize(nodes), first.mean + radius, radius};
  if (radius == 0) {
    for (const Index i : members) nodes.push_back(inputs[i]);
    return panel;
  }
  for (Index k = 0; k < kChebyshevNodeCount; ++k) {
    nodes.push_back({panel.center + radius * get_chebyshev_node(k), first.standard_deviation, first.step});
  }
  return panel;
}

void interpolate_channel_panel(const ChannelPanel& panel, std::span<const ChannelInput> inputs,
                               std::span<const ChannelMoments> node_moments,
                               std::span<ChannelMoments> moments) {
  Eigen::Matrix<double, kChannelFieldCount, kChebyshevNodeCount> coefficients;
  coefficients.setZero();
  for (Index k = 0; k < kChebyshevNodeCount; ++k) {
    const ChannelVector values(std::bit_cast<ChannelFields>(node_moments[k]).data());
    coefficients += values.lazyProduct(evaluate_chebyshev_basis(get_chebyshev_node(k)).transpose());
  }
  coefficients *= 2.0 / kChebyshevNodeCount;
  coefficients.col(0) /= 2;

  for (const Index i : panel.members) {
    const ChebyshevVector basis = evaluate_chebyshev_basis((inputs[i].mean - panel.center) / panel.radius);
    ChannelFields fields{};
    ChannelVector::Map(fields.data()) = coefficients.lazyProduct(basis);
    ChannelMoments& result = moments[i];
    result = std::bit_cast<ChannelMoments>(fields);
    result.slope = std::clamp(result.slope, 0.0, 1.0);
    result.nonzero_probability = std::clamp(result.nonzero_probability, 0.0, 1.0);
    result.second_moment = std::max(result.second_moment, 0.0);
  }
}

}  // namespace

std::vector<ChannelMoments> interpolate_channels(std::span<const ChannelInput> inputs,
                                                 const ChannelIntegrator& integrate_exactly) {
  const auto is_finite = [](const ChannelInput& input) {
    return std::isfinite(input.mean + input.standard_deviation + input.step);
  };
  if (std::ssize(inputs) <= kChebyshevNodeCount || !std::ranges::all_of(inputs, is_finite)) {
    return integrate_exactly(inputs);
  }
  Indices order = make_index_range(std::ssize(inputs));
  std::ranges::sort(order, {}, [&](Index i) {
    return std::tie(inputs[i].standard_deviation, inputs[i].step, inputs[i].mean);
  });
  std::vector<ChannelInput> nodes;
  std::vector<ChannelPanel> panels;
  for (IndexSpan rest = order; !rest.empty(); rest = rest.subspan(panels.back().members.size())) {
    panels.push_back(make_channel_panel(inputs, rest, nodes));
  }

  const std::vector<ChannelMoments> node_moments = integrate_exactly(nodes);
  std::vector<ChannelMoments> moments(inputs.size());
  for (const ChannelPanel& panel : panels) {
    const auto panel_moments = std::span(node_moments).subspan(panel.first_node);
    if (panel.radius > 0) {
      interpolate_channel_panel(panel, inputs, panel_moments, moments);
      continue;
    }
    for (size_t k = 0; k < panel.members.size(); ++k) moments[panel.members[k]] = panel_moments[k];
  }
  return moments;
}

}  // namespace riskcurve
