#include <gtest/gtest.h>

#include "numerics/broyden.hpp"
#include "numerics/pseudo_transient.hpp"
#include "numerics/root_bracketing.hpp"

namespace riskcurve::roots_test {
namespace {

using Point = Eigen::Vector2d;

// The only root is (log 2, 1). Undamped Newton steps on the arctangent diverge from a distant start.
Point evaluate_test_system(const Point& x) { return {std::exp(x[0]) - 2 * x[1], std::atan(x[1] - 1)}; }

TEST(FindIncreasingRoot, ConvergesFasterThanBisectionFromEitherSide) {
  for (const double start : {-30.0, 1.0, 30.0}) {
    int call_count = 0;
    const auto function = [&](double x) {
      ++call_count;
      return x * x * x - 2;
    };
    EXPECT_NEAR(find_increasing_root(function, start, -100, 100, 1e-14), std::cbrt(2.0), 2e-14);
    EXPECT_LT(call_count, 30) << "start = " << start;
  }
}

TEST(FindIncreasingRoot, LocatesAJumpBetweenInfiniteValues) {
  const auto function = [](double x) { return x < 0.3 ? -kInf : kInf; };
  EXPECT_NEAR(find_increasing_root(function, 5, -10, 10, 1e-12), 0.3, 2e-12);
}

TEST(FindIncreasingRoot, ReturnsInfinityOnTheSideOfARootOutsideTheLimits) {
  const auto function = [](double x) { return x - 5; };
  EXPECT_EQ(find_increasing_root(function, 0, -1, 4, 1e-12), kInf);
  EXPECT_EQ(find_increasing_root(function, 0, 6, 9, 1e-12), -kInf);
  EXPECT_EQ(find_increasing_root(function, 0, -1, 5, 1e-12), 5);
}

TEST(BroydenSolver, ConvergesFromADistantStartAndEvaluatesTheRootLast) {
  Point last_point;
  const auto equations = [&](const Point& x) {
    last_point = x;
    return evaluate_test_system(x);
  };
  Point x(4, 9);
  ASSERT_TRUE(BroydenSolver<2>(kClosedFormTolerances).solve(equations, x));
  EXPECT_LT((x - Point(std::log(2.0), 1)).norm(), 1e-9);
  EXPECT_TRUE(last_point == x);
}

TEST(BroydenSolver, ReusesItsJacobianOnANearbyProblem) {
  int call_count = 0;
  double shift = 0;
  const auto equations = [&](const Point& x) {
    ++call_count;
    return Point(2 * x[0] + x[1] - shift, x[0] - x[1]);
  };
  BroydenSolver<2> solver(kClosedFormTolerances);
  Point x(0.5, 0.25);
  ASSERT_TRUE(solver.solve(equations, x));
  shift = 0.3;
  call_count = 0;
  ASSERT_TRUE(solver.solve(equations, x));
  EXPECT_LT((x - Point(0.1, 0.1)).norm(), 1e-10);
  EXPECT_EQ(call_count, 2);
}

TEST(BroydenSolver, FailsWithoutARootAndOnNaN) {
  BroydenSolver<2> solver(kClosedFormTolerances);
  Point x(1, 1);
  EXPECT_FALSE(solver.solve([](const Point& p) { return Point(p[0] * p[0] + 1, p[1]); }, x));
  EXPECT_FALSE(solver.solve([](const Point&) { return Point(kNaN, 0); }, x));
}

TEST(SolvePseudoTransient, ConvergesOnAPiecewiseConstantFunction) {
  static constexpr double kResolution = 1e-3;
  const auto function = [](const Point& x) {
    const Point rounded = (x / kResolution).array().round() * kResolution;
    return Point(-evaluate_test_system(rounded));
  };
  Point x(3, 6);
  const double residual_norm = solve_pseudo_transient<2>(function, x, kResolution);
  EXPECT_LE(residual_norm, kResolution);
  EXPECT_EQ(residual_norm, function(x).norm());
  EXPECT_LT((x - Point(std::log(2.0), 1)).norm(), 2 * kResolution);
}

}  // namespace
}  // namespace riskcurve::roots_test
