#include "model/link.hpp"

#include "numerics/normal.hpp"

namespace riskcurve {
namespace {

// E sigmoid(z) and E sigmoid′(z) for z ~ N(mean, variance), by the trapezoid rule in z.
PositiveProbability integrate_sigmoid(ConstArrayRef mean, double variance) {
  // Tuned: the sigmoid's poles at ±iπ limit the spacing, and these give about 12 digits.
  constexpr double kSpacingScale = 0.65;
  constexpr double kSpacingOffset = 0.8;
  // Derived: the normal mass beyond this many standard deviations is below 1e-12.
  constexpr double kIntegrationLimit = 7.2;
  // Derived: a product of two such exponentials stays finite.
  constexpr double kMaxLogOdds = 300;

  const double spacing = kSpacingScale / std::sqrt(kSpacingOffset + variance);
  const double last_node = std::ceil(kIntegrationLimit / spacing);
  const Array nodes = spacing * Array::LinSpaced(static_cast<Index>(last_node) + 1, 0, last_node);
  const Array odds = (-mean).min(kMaxLogOdds).exp();
  const Array node_weights = spacing * normal_pdf(nodes);
  const Array odds_ratios = (std::sqrt(variance) * nodes).exp();

  Array value = Array::Zero(mean.size());
  Array derivative = Array::Zero(mean.size());
  for (Index k = 0; k < nodes.size(); ++k) {
    // The nodes ±nodes[k] are summed together, and share one division.
    const double weight = node_weights[k] / (k == 0 ? 2 : 1);
    const double ratio = odds_ratios[k];
    const double inverse_ratio = 1 / ratio;
    for (Index i = 0; i < odds.size(); ++i) {
      const double left_denominator = 1 + odds[i] * ratio;
      const double right_denominator = 1 + odds[i] * inverse_ratio;
      const double inverse_product = 1 / (left_denominator * right_denominator);
      const double left = right_denominator * inverse_product;
      const double right = left_denominator * inverse_product;
      value[i] += weight * (left + right);
      derivative[i] += weight * (left * (1 - left) + right * (1 - right));
    }
  }
  return {std::move(value), std::move(derivative)};
}

}  // namespace

// Logistic noise is normal with standard deviation 2K, where K has the Kolmogorov distribution (Andrews and
// Mallows, "Scale Mixtures of Normal Distributions"). The trapezoid rule in log K discretizes that mixture.
Link::Link(LinkKind kind) : kind_(kind), weights_(Array::Ones(1)), variances_(Array::Zero(1)) {
  if (kind == LinkKind::kSign) return;
  // Tuned: these nodes and terms of the density's series give the logistic distribution to about 1e-12.
  constexpr Index kNodeCount = 24;
  constexpr double kMinLogScale = -1.7;
  constexpr double kMaxLogScale = 1.45;
  constexpr int kTermCount = 40;

  const Array scales = Array::LinSpaced(kNodeCount, kMinLogScale, kMaxLogScale).exp();
  Array density = Array::Zero(kNodeCount);
  for (int j = 1; j <= kTermCount; ++j) {
    const int sign = j % 2 == 1 ? 1 : -1;
    density += sign * j * j * scales.square() * (-2 * j * j * scales.square()).exp();
  }
  weights_ = density / density.sum();
  variances_ = 4 * scales.square();
}

PositiveProbability Link::compute_positive_probability(ConstArrayRef mean, double variance) const {
  // Tuned: below this variance, integrating over z takes fewer operations than summing over the mixture.
  constexpr double kMaxTrapezoidVariance = 25;
  // Derived: these keep the standardized mean finite, and its density a normal double.
  constexpr double kMinVariance = 1e-200;
  constexpr double kMaxStandardized = 37;

  if (kind_ == LinkKind::kLogistic && variance < kMaxTrapezoidVariance) {
    return integrate_sigmoid(mean, variance);
  }
  PositiveProbability probability{Array::Zero(mean.size()), Array::Zero(mean.size())};
  Array standardized;
  for (Index k = 0; k < weights_.size(); ++k) {
    const double inverse_deviation = 1 / std::sqrt(std::max(variance + variances_[k], kMinVariance));
    standardized = (mean * inverse_deviation).max(-kMaxStandardized).min(kMaxStandardized);
    probability.value += weights_[k] * normal_cdf(standardized);
    probability.derivative += weights_[k] * inverse_deviation * normal_pdf(standardized);
  }
  return probability;
}

// Two centered normals with correlation r differ in sign with probability arccos(r)/π.
double Link::compute_error_rate(double rho, double overlap, double second_moment) const {
  if (is_deterministic() && rho == 0) return second_moment > 0 ? 0.5 : 0;
  if (second_moment == 0) return 0.5;
  const Array correlations = overlap / std::sqrt(second_moment) / (rho + variances_).sqrt();
  return dot(weights_, correlations.min(1.0).max(-1.0).acos()) / std::numbers::pi;
}

const Link& get_link(LinkKind kind) {
  static const std::array<Link, 2> links = {Link(LinkKind::kSign), Link(LinkKind::kLogistic)};
  return links.at(static_cast<size_t>(kind));
}

}  // namespace riskcurve
