#include <gtest/gtest.h>

#include "theory/fixed_point/continuation.hpp"
#include "theory/fixed_point/strategies.hpp"

namespace riskcurve {
namespace {

// The root is (log lam, 1). Each field disables a route to it.
struct LogarithmSystem {
  using Point = Eigen::Vector2d;
  struct State {
    Point x = Point::Zero();
    double kappa = 1;
  };

  static RootTolerances get_tolerances() { return kClosedFormTolerances; }

  Point make_initial_guess(double /*lam*/, const ExecutionContext& /*context*/) {
    ++guess_count;
    return {0.5, 0.5};
  }

  SystemEvaluation<Point, State> evaluate(const Point& x, double lam, const ExecutionContext& /*context*/) {
    ++evaluation_count;
    const Point error = Point(std::log(lam), 1) - x;
    if (error.norm() > domain_radius) throw ConvergenceError("outside the domain", error.norm());
    const Point residual = has_root ? Point(error.array().sinh()) : Point::Ones();
    return {residual, {x, kappa_vanishes ? lam : 1}};
  }

  static Prediction compute_prediction(const State& /*state*/, double /*lam*/) { return {}; }

  BracketedRoot<Point, State> bracket_root(double lam, const ExecutionContext& /*context*/) const {
    const Point root(std::log(lam), 1);
    return {bracket_status, root, {root, 1}};
  }

  bool is_well_conditioned(const State& /*state*/) const { return accepts_newton; }
  bool has_diverged(const State& state) const { return state.x.norm() > divergence_radius; }

  double domain_radius = kInf;
  double divergence_radius = kInf;
  bool has_root = true;
  bool kappa_vanishes = false;
  bool accepts_newton = true;
  FixedPointStatus bracket_status = FixedPointStatus::kConverged;
  int guess_count = 0;
  int evaluation_count = 0;
};

class FixedPointDriverTest : public testing::Test {
 protected:
  template <class... Strategies>
  auto solve(double lam, const Strategies&... strategies) {
    return solve_fixed_point(system_, lam, history_, context_, strategies...);
  }

  template <class Result>
  static void expect_root(const Result& result, double lam, StrategyKind strategy) {
    EXPECT_EQ(result.status, FixedPointStatus::kConverged);
    EXPECT_EQ(result.strategy, strategy);
    EXPECT_LT((result.root - Eigen::Vector2d(std::log(lam), 1)).norm(), 1e-9);
    EXPECT_EQ(result.state.x, result.root);
  }

  using Continuation = ContinuationStrategy<LogarithmSystem::Point>;
  static constexpr NewtonStrategy kNewton{.max_iterations = 30};
  LogarithmSystem system_;
  RootHistory<2> history_;
  ExecutionContext context_{1};
};

TEST_F(FixedPointDriverTest, WarmStartsAfterTheFirstPoint) {
  expect_root(solve(2, WarmStartStrategy{}, kNewton), 2, StrategyKind::kNewton);
  for (const double lam : {4.0, 8.0})
    expect_root(solve(lam, WarmStartStrategy{}, kNewton), lam, StrategyKind::kWarmStart);
  // The roots are linear in log lam, so the extrapolation is exact up to their tolerance.
  system_.evaluation_count = 0;
  expect_root(solve(16, WarmStartStrategy{}, kNewton), 16, StrategyKind::kWarmStart);
  EXPECT_LE(system_.evaluation_count, 2);
  EXPECT_EQ(system_.guess_count, 1);
}

TEST_F(FixedPointDriverTest, SkipsDisabledStrategies) {
  const NewtonStrategy disabled{.max_iterations = 30, .enabled = false};
  expect_root(solve(2, disabled, BracketingStrategy{}), 2, StrategyKind::kBracketing);
  EXPECT_EQ(system_.evaluation_count, 0);
}

TEST_F(FixedPointDriverTest, RejectsAnIllConditionedNewtonRoot) {
  system_.accepts_newton = false;
  expect_root(solve(2, kNewton, BracketingStrategy{}), 2, StrategyKind::kBracketing);
}

TEST_F(FixedPointDriverTest, ContinuationReachesARootFarFromTheGuess) {
  system_.domain_radius = 3;
  const Continuation continuation{.regime = Regime::kPenalized, .lam_scale = 100};
  expect_root(solve(1e-20, kNewton, continuation), 1e-20, StrategyKind::kContinuation);
}

TEST_F(FixedPointDriverTest, ContinuationDetectsSeparabilityFromKappa) {
  const Continuation continuation{.regime = Regime::kPossiblySeparable, .lam_scale = 100};
  expect_root(solve(1e-20, continuation), 1e-20, StrategyKind::kContinuation);
  system_.kappa_vanishes = true;
  EXPECT_EQ(solve(1e-20, continuation).status, FixedPointStatus::kDiverged);
}

TEST_F(FixedPointDriverTest, PseudoTransientReusesTheInitialGuess) {
  expect_root(solve(5, NewtonStrategy{.max_iterations = 1}, PseudoTransientStrategy{}), 5,
              StrategyKind::kPseudoTransient);
  EXPECT_EQ(system_.guess_count, 1);
}

TEST_F(FixedPointDriverTest, PseudoTransientStopsAtDivergence) {
  system_.has_root = false;
  system_.divergence_radius = 5;
  EXPECT_EQ(solve(1, PseudoTransientStrategy{}, BracketingStrategy{}).status, FixedPointStatus::kDiverged);
}

TEST_F(FixedPointDriverTest, ADegenerateRootEndsTheSearchAndClearsTheHistory) {
  solve(2, kNewton);
  ASSERT_FALSE(history_.empty());
  system_.bracket_status = FixedPointStatus::kVanished;
  EXPECT_EQ(solve(2, BracketingStrategy{}, kNewton).status, FixedPointStatus::kVanished);
  EXPECT_TRUE(history_.empty());
}

TEST_F(FixedPointDriverTest, AFailureReportsTheLeastResidual) {
  system_.has_root = false;
  const auto result = solve(2, kNewton);
  EXPECT_EQ(result.status, FixedPointStatus::kNotConverged);
  try {
    throw_not_converged(result, 2);
  } catch (const ConvergenceError& error) {
    EXPECT_DOUBLE_EQ(error.reached, std::sqrt(2.0));
  }
}

TEST_F(FixedPointDriverTest, AnErrorEndsOneStrategyAndIsKeptAsTheCause) {
  system_.domain_radius = 0.1;
  expect_root(solve(5, PseudoTransientStrategy{}, BracketingStrategy{}), 5, StrategyKind::kBracketing);
  try {
    throw_not_converged(solve(5, PseudoTransientStrategy{}), 5);
  } catch (const ConvergenceError& error) {
    EXPECT_STREQ(error.what(), "outside the domain");
  }
}

}  // namespace
}  // namespace riskcurve
