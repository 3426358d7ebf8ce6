#include "features/hermite.hpp"

#include "base/errors.hpp"
#include "numerics/normal.hpp"
#include "numerics/quadrature.hpp"

namespace riskcurve {
namespace {

// Derived: |hₖ(x)| ≤ 1.09·exp(x²/4) for every k, so beyond this limit hₖ times the density is under 1e-28.
constexpr double kHermiteIntegrationLimit = 16;
// Tuned: the range and the spacing of the initial breakpoints. A user's function may have a narrow feature
// anywhere.
constexpr double kBreakpointLimit = 8;
constexpr double kBuiltInBreakpointSpacing = 4;
constexpr double kCustomBreakpointSpacing = 0.25;
// Tuned: the quadrature's tolerances, with enough subintervals for a function with many jumps.
constexpr double kHermiteTargetError = 1e-13;
constexpr double kHermiteAcceptableError = 1e-9;
constexpr Index kHermiteMaxSubintervals = 4000;
// Tuned: a variance and a squared coefficient under these fractions of E f² are roundoff.
constexpr double kMinRelativeVariance = 1e-24;
constexpr double kMinRelativeSquaredCoefficient = 1e-29;

Breakpoints make_activation_breakpoints(const Activation& activation) {
  const double spacing = activation.is_built_in() ? kBuiltInBreakpointSpacing : kCustomBreakpointSpacing;
  Breakpoints breakpoints{-kHermiteIntegrationLimit, kHermiteIntegrationLimit};
  for (int i = 0; i * spacing <= 2 * kBreakpointLimit; ++i)
    breakpoints.push_back(i * spacing - kBreakpointLimit);
  return breakpoints;
}

}  // namespace

HermiteExpansion compute_hermite_expansion(const Activation& activation, double scale, Index order) {
  RISKCURVE_ASSERT(order >= 1);
  const QuadratureOptions options{.target_error = kHermiteTargetError,
                                  .acceptable_error = kHermiteAcceptableError,
                                  .max_subintervals = kHermiteMaxSubintervals,
                                  .use_common_scale = true};
  const std::vector<Breakpoints> breakpoints{make_activation_breakpoints(activation)};

  // The three-term recurrence runs on hₖ times f and the density, so that high orders do not overflow.
  const auto coefficient_integrand = [&](ConstArrayRef x, IndexSpan) {
    Array2D values(x.size(), order + 1);
    values.col(0) = activation(scale * x) * normal_pdf(x);
    values.col(1) = x * values.col(0);
    for (Index k = 2; k <= order; ++k) {
      values.col(k) = (x * values.col(k - 1) - std::sqrt(k - 1) * values.col(k - 2)) * (1 / std::sqrt(k));
    }
    return values;
  };
  const Array b = integrate(breakpoints, coefficient_integrand, options).row(0).transpose();

  // E f² and the two variances. Each is integrated directly, since E f² − b₀² − b₁² would cancel.
  const auto moment_integrand = [&](ConstArrayRef x, IndexSpan) {
    const Array f = activation(scale * x);
    Array2D values(x.size(), 3);
    values.col(0) = f;
    values.col(1) = f - b[0] - b[1] * x;
    values.col(2) = (f + activation(-scale * x)) / 2 - b[0];
    return Array2D(values.square().colwise() * Array(normal_pdf(x)));
  };
  const Array moments = integrate(breakpoints, moment_integrand, options).row(0).transpose();

  const Array variances = (moments > kMinRelativeVariance * moments[0]).select(moments, 0.0);
  return {.coefficients = (b.square() > kMinRelativeSquaredCoefficient * moments[0]).select(b, 0.0),
          .nonlinear_variance = variances[1],
          .even_variance = variances[2]};
}

}  // namespace riskcurve
