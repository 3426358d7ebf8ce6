#include "theory/bayes/label_channel.hpp"

#include "numerics/normal.hpp"
#include "numerics/quadrature.hpp"
#include "theory/normal_expectation.hpp"

namespace riskcurve {

LabelChannelMoments LabelChannel::compute_moments(double mmse) const {
  // Derived: this many standard deviations of y's noise from the boundary, a label is certain to 1e-23.
  constexpr double kCertainDistance = 30;
  enum LabelIntegrand : Index { kFisherInformation, kEntropy, kLabelIntegrandCount };

  if (link_ == nullptr) return {noise_variance_ + mmse, std::log(noise_variance_ + mmse) / 2};
  const double width = std::sqrt(mmse + link_->get_noise_variance());
  if (width == 0) return {0, 0};
  // The sign link does not depend on the scale of z, so z is measured in units of `unit`.
  const double unit = link_->is_deterministic() ? width : 1;
  const double deviation = std::sqrt(std::max(rho_ - mmse, 0.0));
  const double limit = std::min(kNormalLimit, kCertainDistance * width / deviation);
  // The two labels contribute equally, since the link is symmetric.
  const auto integrand = [&](ConstArrayRef xi, IndexSpan /*integral_indices*/) {
    const auto [probability, derivative] =
        link_->compute_positive_probability(deviation / unit * xi, mmse / unit / unit);
    Array2D values(xi.size(), Index{kLabelIntegrandCount});
    values.col(kFisherInformation) = derivative * (derivative / probability.max(kTiny));
    values.col(kEntropy) = -probability * probability.max(kTiny).log();
    values.colwise() *= Array(2 * normal_pdf(xi));
    return values;
  };
  const Array2D integrals = integrate({{-limit, limit, -limit / kNormalBulk, 0, limit / kNormalBulk}},
                                      integrand, {.target_error = kExpectationTolerance});
  return {square(unit) / integrals(0, kFisherInformation), integrals(0, kEntropy)};
}

double LabelChannel::compute_test_error(double mmse) const {
  if (link_ == nullptr) return noise_variance_ + mmse;
  // The arccosine in compute_error_rate would lose the digits of a small angle.
  if (link_->is_deterministic()) return std::asin(std::sqrt(std::min(mmse / rho_, 1.0))) / kPi;
  const double overlap = std::max(rho_ - mmse, 0.0);
  return link_->compute_error_rate(rho_, overlap, overlap);
}

}  // namespace riskcurve
