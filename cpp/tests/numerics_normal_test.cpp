#include <gtest/gtest.h>

#include "numerics/normal.hpp"

namespace riskcurve {
namespace {

TEST(NormalCdf, MatchesTabulatedValues) {
  EXPECT_DOUBLE_EQ(normal_cdf(0.0), 0.5);
  EXPECT_NEAR(normal_cdf(1.959963984540054), 0.975, 1e-15);
}

TEST(NormalCdf, KeepsRelativeAccuracyInTheLowerTail) {
  EXPECT_NEAR(normal_cdf(-10.0) / 7.619853024160527e-24, 1, 1e-13);
}

TEST(NormalCdf, ArrayOverloadMatchesScalarOverload) {
  const Array points = Array::LinSpaced(37, -9, 9);
  const Array values = normal_cdf(points);
  for (Index i = 0; i < points.size(); ++i) {
    EXPECT_NEAR(values[i] / normal_cdf(points[i]), 1, 1e-13) << "x = " << points[i];
  }
}

}  // namespace
}  // namespace riskcurve
