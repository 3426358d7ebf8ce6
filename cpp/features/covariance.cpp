#include "features/covariance.hpp"

#include "features/hermite.hpp"
#include "numerics/normal.hpp"
#include "numerics/quadrature.hpp"

namespace riskcurve {
namespace {

// Tuned: the series is truncated where ρᵏ reaches kSeriesTolerance, for the largest |ρ| clamped to this
// range. That gives 4 to 284 terms.
constexpr double kSeriesTolerance = 1e-13;
constexpr double kMinSeriesCorrelation = 1e-3;
constexpr double kMaxSeriesCorrelation = 0.9;
// Tuned: a pair is integrated directly if the truncation error in its correlation can exceed this.
constexpr double kMaxTruncationError = 1e-12;

// Returns E σ(a·x)·σ(b·(ρx + √(1 − ρ²)·ξ)) for independent standard normal x and ξ, by nested quadrature.
double integrate_product_moment(const Activation& activation, double a, double b, double rho) {
  // Derived: the normal distribution has a mass of 2e-19 beyond this limit.
  constexpr double kLimit = 9;
  // Tuned: the initial splits of the outer and the inner interval.
  constexpr double kOuterSplit = 4;
  constexpr double kInnerSplit = 3;
  // Tuned: a second component of this size bounds the common scale from below, so that an inner integral near
  // zero is not refined indefinitely.
  constexpr double kMinInnerScale = 1e-3;
  // Tuned: the outer integrand carries the error of the inner integrals, so these are looser than the
  // defaults.
  const QuadratureOptions options{
      .target_error = 1e-11, .acceptable_error = 1e-7, .max_subintervals = 256, .use_common_scale = true};

  const double conditional_std = std::sqrt(1 - rho * rho);
  const auto outer_integrand = [&](ConstArrayRef x, IndexSpan) {
    std::vector<Breakpoints> breakpoints;
    for (const double node : x) {
      breakpoints.push_back({-kLimit, kLimit, -kInnerSplit, kInnerSplit, -rho * node / conditional_std});
    }
    const auto inner_integrand = [&](ConstArrayRef xi, IndexSpan integral_indices) {
      const Array outer_nodes = x(integral_indices);
      Array2D values(xi.size(), 2);
      values.col(0) = activation(b * (rho * outer_nodes + conditional_std * xi)) * normal_pdf(xi);
      values.col(1) = kMinInnerScale * normal_pdf(xi);
      return values;
    };
    return Array2D(integrate(breakpoints, inner_integrand, options).col(0) * activation(a * x) *
                   normal_pdf(x));
  };
  return integrate({{-kLimit, kLimit, -kOuterSplit, 0, kOuterSplit}}, outer_integrand, options)(0, 0);
}

struct FeatureExpansions {
  Array2D coefficients;  // a row for each feature
  Array variances;
  Array relative_tails;  // the square root of the fraction of each variance that the truncation omits
};

FeatureExpansions expand_features(const Activation& activation, const Array& scales, Index order,
                                  const ExecutionContext& context) {
  const Index m = scales.size();
  FeatureExpansions expansions{Array2D(m, order + 1), Array(m), Array(m)};
  context.parallel_for(m, [&](Index i, const ExecutionContext&) {
    const HermiteExpansion expansion = compute_hermite_expansion(activation, scales[i], order);
    const double variance = square(expansion.coefficients[1]) + expansion.nonlinear_variance;
    const double kept_fraction = divide_or_zero(expansion.coefficients.tail(order).square().sum(), variance);
    expansions.coefficients.row(i) = expansion.coefficients.transpose();
    expansions.variances[i] = variance;
    expansions.relative_tails[i] = std::sqrt(std::max(0.0, 1 - kept_fraction));
  });
  return expansions;
}

}  // namespace

void compute_feature_covariance(const Activation& activation, MatrixRef covariance,
                                const ExecutionContext& context) {
  // Convert to correlations in place, with a zero diagonal.
  const Array scales = covariance.diagonal().array().sqrt();
  const Eigen::VectorXd inverse_scales = (scales > 0).select(1 / scales, 0.0);
  covariance =
      (inverse_scales.asDiagonal() * covariance * inverse_scales.asDiagonal()).cwiseMin(1).cwiseMax(-1);
  covariance.diagonal().setZero();

  const double series_correlation =
      std::clamp(covariance.cwiseAbs().maxCoeff(), kMinSeriesCorrelation, kMaxSeriesCorrelation);
  const auto order = static_cast<Index>(std::log(kSeriesTolerance) / std::log(series_correlation));
  const FeatureExpansions expansions = expand_features(activation, scales, order, context);
  const Array2D& coefficients = expansions.coefficients;

  context.parallel_for(covariance.cols(), [&](Index j, const ExecutionContext& worker_context) {
    const Array rho = covariance.col(j).head(j);
    Array column = Array::Zero(j);
    for (Index k = order; k > 0; --k)
      column = (column + coefficients(j, k) * coefficients.col(k).head(j)) * rho;
    for (Index i = 0; i < j; ++i) {
      if (std::abs(rho[i]) <= series_correlation) continue;
      // By the Cauchy–Schwarz inequality on the omitted terms.
      const double error_bound =
          std::pow(std::abs(rho[i]), order) * expansions.relative_tails[i] * expansions.relative_tails[j];
      if (error_bound < kMaxTruncationError) continue;
      column[i] = integrate_product_moment(activation, scales[i], scales[j], rho[i]) -
                  coefficients(i, 0) * coefficients(j, 0);
      worker_context.throw_if_cancelled();
    }
    covariance.col(j).head(j) = column;
    covariance(j, j) = expansions.variances[j];
  });
  covariance.triangularView<Eigen::StrictlyLower>() = covariance.transpose();
}

}  // namespace riskcurve
