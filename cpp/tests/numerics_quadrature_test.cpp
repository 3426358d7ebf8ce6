#include <gtest/gtest.h>

#include "base/errors.hpp"
#include "numerics/normal.hpp"
#include "numerics/quadrature.hpp"

namespace riskcurve {
namespace {

Array2D compute_normal_moment_integrands(ConstArrayRef x, IndexSpan /*integral_indices*/) {
  Array2D values(x.size(), 2);
  values.col(0) = normal_pdf(x);
  values.col(1) = x.square().square() * normal_pdf(x);
  return values;
}

TEST(Integrate, GivesTheMomentsOfTheNormalDistribution) {
  const Array2D sums = integrate({{-12, 12}, {0, 12, 3, 40, kNaN}}, compute_normal_moment_integrands);
  EXPECT_NEAR(sums(0, 0), 1, 1e-13);
  EXPECT_NEAR(sums(0, 1), 3, 1e-13);
  EXPECT_NEAR(sums(1, 0), 0.5, 1e-13);
  EXPECT_NEAR(sums(1, 1), 1.5, 1e-13);
}

TEST(Integrate, FindsAKinkAJumpAndASingularDerivativeWithoutBreakpoints) {
  const auto integrand = [](ConstArrayRef x, IndexSpan integral_indices) {
    Array2D values(x.size(), 1);
    for (Index i = 0; i < x.size(); ++i) {
      const std::array functions{std::abs(x[i] - 0.3), x[i] > 0.3 ? 1.0 : 0.0, std::sqrt(x[i])};
      values(i, 0) = functions[integral_indices[i]];
    }
    return values;
  };
  const Array2D sums = integrate({{0, 1}, {0, 1}, {0, 1}}, integrand);
  EXPECT_NEAR(sums(0, 0), 0.29, 1e-11);
  EXPECT_NEAR(sums(1, 0), 0.7, 1e-11);
  EXPECT_NEAR(sums(2, 0), 2.0 / 3, 1e-11);
}

TEST(Integrate, AJumpAtABreakpointNeedsNoBisection) {
  int call_count = 0;
  const auto integrand = [&](ConstArrayRef x, IndexSpan) {
    ++call_count;
    return Array2D((x >= 0.25).cast<double>());
  };
  EXPECT_NEAR(integrate({{0, 1, 0.25}}, integrand)(0, 0), 0.75, 1e-15);
  EXPECT_EQ(call_count, 1);
}

TEST(Integrate, ThrowsOnAnUnresolvableIntegrandUnlessItIsBelowTheMinimumScale) {
  const auto integrand = [](ConstArrayRef x, IndexSpan) { return Array2D(1e-20 * (1e9 * x).sin()); };
  EXPECT_THROW(integrate({{0, 1}}, integrand), ConvergenceError);
  EXPECT_NEAR(integrate({{0, 1}}, integrand, {.min_scales = Array2D::Ones(1, 1)})(0, 0), 0, 1e-20);
}

TEST(IntegrateAnalytic, GivesTheMomentsOfTheNormalDistribution) {
  const Array2D sums = integrate_analytic(10, compute_normal_moment_integrands).value_or(Array2D::Zero(1, 2));
  EXPECT_NEAR(sums(0, 0), 1, 1e-13);
  EXPECT_NEAR(sums(0, 1), 3, 1e-13);
}

TEST(IntegrateAnalytic, ReturnsNothingOnAKink) {
  const auto integrand = [](ConstArrayRef x, IndexSpan) { return Array2D(x.abs() * normal_pdf(x)); };
  EXPECT_FALSE(integrate_analytic(10, integrand).has_value());
}

}  // namespace
}  // namespace riskcurve
