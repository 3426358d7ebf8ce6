#include "theory/bayes/prior_channel.hpp"

#include "numerics/normal.hpp"
#include "numerics/quadrature.hpp"
#include "theory/normal_expectation.hpp"

namespace riskcurve {
namespace {

enum PriorIntegrand : Index { kPairVariance, kLogPosterior, kPriorIntegrandCount };

// Derived: the normal density here is 1e-37, so a component of weight 1e-20 is still resolved.
constexpr double kPriorLimit = 13;

// Splits the integral under component a around each component that is much narrower.
Breakpoints make_prior_breakpoints(const Mixture& components, Index a, double tau_squared) {
  // Tuned: the rule's nodes find a component that is wider than this fraction.
  constexpr double kNarrowFraction = 0.25;

  Breakpoints points = {-kPriorLimit, kPriorLimit, -kNormalBulk, kNormalBulk};
  const double deviation = std::sqrt(components[a].variance + tau_squared);
  for (Index b = 0; b < a; ++b) {
    const double width = std::sqrt(components[b].variance + tau_squared) / deviation;
    if (width > kNarrowFraction) break;
    const double center = (components[b].mean - components[a].mean) / deviation;
    points.insert(points.end(), {center - kPriorLimit * width, center, center + kPriorLimit * width});
  }
  return points;
}

}  // namespace

PriorChannel::PriorChannel(Mixture prior) : components_(std::move(prior)) {
  std::erase_if(components_, [](const MixtureComponent& component) { return component.weight <= 0; });
  std::ranges::sort(components_, {}, &MixtureComponent::variance);
}

Array2D PriorChannel::evaluate_integrands(Index a, ConstArrayRef xi, double tau_squared) const {
  // Derived: an exponential below this is under the roundoff of any sum here, and may be subnormal.
  constexpr double kMinLogRatio = -300;

  const Index component_count = std::ssize(components_);
  const MixtureComponent& own = components_[a];
  const double own_variance = own.variance + tau_squared;
  const Array offsets = std::sqrt(own_variance) * xi;
  Array2D log_densities(xi.size(), component_count);
  for (Index b = 0; b < component_count; ++b) {
    const MixtureComponent& other = components_[b];
    const double variance = other.variance + tau_squared;
    log_densities.col(b) = std::log(other.weight) - std::log(variance / own_variance) / 2 -
                           (offsets + (own.mean - other.mean)).square() / (2 * variance);
  }
  const Array peaks = log_densities.rowwise().maxCoeff();
  Array total = Array::Zero(xi.size());
  Array pair_sum = Array::Zero(xi.size());
  for (Index b = 0; b < component_count; ++b) {
    const Array log_ratios = log_densities.col(b) - peaks;
    const Array ratios = (log_ratios > kMinLogRatio).select(log_ratios.max(kMinLogRatio).exp(), 0.0);
    total += ratios;
    if (b <= a) continue;
    const MixtureComponent& other = components_[b];
    const double shrinkage = tau_squared / (other.variance + tau_squared);
    const double gain_difference = (other.variance - own.variance) / own_variance;
    pair_sum += ratios * (shrinkage * (other.mean - own.mean + gain_difference * offsets)).square();
  }
  Array2D values(xi.size(), Index{kPriorIntegrandCount});
  values.col(kPairVariance) = pair_sum / total;
  values.col(kLogPosterior) = log_densities.col(a) - peaks - total.log();
  values.colwise() *= Array(own.weight * normal_pdf(xi));
  return values;
}

PriorChannelMoments PriorChannel::compute_moments(double tau_squared) const {
  // Tuned: an mmse below this multiple of τ² needs no relative accuracy, since no fixed point depends on it.
  constexpr double kNegligibleMmseRatio = 1e-20;

  PriorChannelMoments moments{0, 0};
  for (const MixtureComponent& component : components_) {
    const double variance = component.variance;
    moments.mmse += component.weight * tau_squared * (variance / (variance + tau_squared));
    moments.information +=
        component.weight * (std::log1p(variance / tau_squared) / 2 - std::log(component.weight));
  }
  if (components_.size() == 1) return moments;

  QuadratureOptions options{.target_error = kExpectationTolerance,
                            .min_scales = Array2D::Ones(1, Index{kPriorIntegrandCount})};
  options.min_scales(0, kPairVariance) =
      std::max(moments.mmse, kNegligibleMmseRatio * std::min(tau_squared, find_min_squared_scale()));
  for (Index a = 0; a < std::ssize(components_); ++a) {
    const auto integrand = [&](ConstArrayRef xi, IndexSpan /*integral_indices*/) {
      return evaluate_integrands(a, xi, tau_squared);
    };
    const Array2D integrals =
        integrate({make_prior_breakpoints(components_, a, tau_squared)}, integrand, options);
    moments.mmse += integrals(0, kPairVariance);
    moments.information += integrals(0, kLogPosterior);
  }
  return moments;
}

double PriorChannel::compute_continuous_weight() const {
  double weight = 0;
  for (const MixtureComponent& component : components_) {
    if (component.variance > 0) weight += component.weight;
  }
  return weight;
}

double PriorChannel::find_min_squared_scale() const {
  double scale = kInf;
  for (const MixtureComponent& component : components_) {
    if (component.variance > 0) scale = std::min(scale, component.variance);
    for (const MixtureComponent& other : components_) {
      const double squared_distance = square(component.mean - other.mean);
      if (squared_distance > 0) scale = std::min(scale, squared_distance);
    }
  }
  return scale;
}

}  // namespace riskcurve
