// The contract of Penalty. To cover a new penalty, add it to make_penalty_cases().
#include <gtest/gtest.h>

#include "penalties/bridge.hpp"
#include "penalties/custom_penalty.hpp"
#include "penalties/elastic_net.hpp"

namespace riskcurve::penalties_test {
namespace {

struct PenaltyCase {
  std::string name;
  std::shared_ptr<const Penalty> penalty;
};

void PrintTo(const PenaltyCase& penalty_case, std::ostream* stream) { *stream << penalty_case.name; }

Array compute_asymmetric_value(ConstArrayRef x) { return (2 * x).max(-0.5 * x); }
Array compute_asymmetric_prox(ConstArrayRef x, ConstArrayRef step) {
  return x - x.max(-0.5 * step).min(2 * step);
}
Array compute_elastic_net_value(ConstArrayRef x) { return x.abs() + 0.25 * x.square(); }
Array compute_shifted_value(ConstArrayRef x) { return (1 + (x - 0.8).square()).sqrt(); }

std::vector<PenaltyCase> make_penalty_cases() {
  return {
      {"L1", std::make_shared<ElasticNetPenalty>(1, 0)},
      {"L2", std::make_shared<ElasticNetPenalty>(0, 1)},
      {"ElasticNet", std::make_shared<ElasticNetPenalty>(0.7, 0.3)},
      {"BridgeBelowTwo", std::make_shared<BridgePenalty>(1.5)},
      {"BridgeAboveTwo", std::make_shared<BridgePenalty>(3)},
      {"CustomWithProx", std::make_shared<CustomPenalty>(compute_asymmetric_value, compute_asymmetric_prox)},
      {"CustomAsymmetric", std::make_shared<CustomPenalty>(compute_asymmetric_value, nullptr)},
      {"CustomElasticNet", std::make_shared<CustomPenalty>(compute_elastic_net_value, nullptr)},
      {"CustomShifted", std::make_shared<CustomPenalty>(compute_shifted_value, nullptr)},
  };
}

double max_abs(const Array& x) { return x.abs().maxCoeff<Eigen::PropagateNaN>(); }

class PenaltyContract : public testing::TestWithParam<PenaltyCase> {
 protected:
  Array fill(double value) const { return Array::Constant(x_.size(), value); }

  // Returns the slope of r between a and b.
  double compute_slope(double a, double b) const {
    const Array values = penalty_.value(Array{{a, b}});
    return (values[1] - values[0]) / (b - a);
  }

  // By central differences, for an x away from zero. The error is about 1e-10.
  Array compute_gradient(const Array& x) const {
    const Array h = 1e-5 * x.abs();
    return (penalty_.value(x + h) - penalty_.value(x - h)) / (2 * h);
  }

  const Penalty& penalty_ = *GetParam().penalty;
  // An even count, so that no point is at zero.
  const Array x_ = Array::LinSpaced(50, -4.9, 4.9);
};

TEST_P(PenaltyContract, HessianMatchesSecondDifferencesAndIsNonnegative) {
  constexpr double kStep = 3e-4;
  const Array expected =
      (penalty_.value(x_ + kStep) - 2 * penalty_.value(x_) + penalty_.value(x_ - kStep)) / square(kStep);
  EXPECT_LT(max_abs(penalty_.hessian(x_) - expected), 1e-5);
  EXPECT_TRUE((penalty_.hessian(x_) >= 0).all());
}

TEST_P(PenaltyContract, HessianAtZeroIsInfiniteIfAndOnlyIfThereIsAKink) {
  const auto [low, high] = penalty_.get_subdifferential_at_zero();
  EXPECT_EQ(penalty_.hessian(Array::Zero(1))[0] == kInf, high - low > 1e-6);
}

TEST_P(PenaltyContract, ProxSatisfiesItsOptimalityCondition) {
  const auto [low, high] = penalty_.get_subdifferential_at_zero();
  for (const double step : {0.01, 0.77, 30.0}) {
    const Array theta = penalty_.prox(x_, fill(step));
    const Array subgradient = (x_ - theta) / step;
    const Array gradient = compute_gradient(theta);
    for (Index j = 0; j < x_.size(); ++j) {
      SCOPED_TRACE(testing::Message() << "x = " << x_[j] << ", step = " << step);
      EXPECT_EQ(theta[j] == 0, step * low <= x_[j] && x_[j] <= step * high);
      if (theta[j] != 0) {
        EXPECT_NEAR(subgradient[j], gradient[j], 1e-7);
      }
    }
  }
}

TEST_P(PenaltyContract, ProxAtStepZeroIsTheIdentity) {
  EXPECT_EQ(max_abs(penalty_.prox(x_, fill(0)) - x_), 0);
}

TEST_P(PenaltyContract, FenchelYoungGapIsZeroAtTheGradientAndNonnegativeElsewhere) {
  const auto [low, high] = penalty_.get_conjugate_domain();
  const Array v = compute_gradient(x_).max(low).min(high);
  for (const double guess : {0.0, 100.0}) {
    const Array conjugate = penalty_.conjugate(v, fill(guess));
    EXPECT_LT(max_abs(penalty_.value(x_) + conjugate - v * x_), 1e-8) << "guess = " << guess;
    for (const double theta : x_) {
      EXPECT_TRUE((penalty_.value(fill(theta)) + conjugate - v * theta >= -1e-12).all())
          << "theta = " << theta;
    }
  }
}

TEST_P(PenaltyContract, SubdifferentialAtZeroHoldsTheOneSidedDerivatives) {
  // The error of this step is largest for |θ|^1.5, at 7e-5.
  constexpr double kStep = 1e-8;
  const auto [low, high] = penalty_.get_subdifferential_at_zero();
  EXPECT_NEAR(low, compute_slope(-kStep, 0), 1e-4);
  EXPECT_NEAR(high, compute_slope(0, kStep), 1e-4);
}

TEST_P(PenaltyContract, ConjugateDomainHoldsTheAsymptoticSlopes) {
  const auto [low, high] = penalty_.get_conjugate_domain();
  for (const auto& [sign, bound] : {std::pair{-1.0, low}, std::pair{1.0, high}}) {
    const double near_slope = compute_slope(sign * 1e5, sign * 2e5);
    const double far_slope = compute_slope(sign * 1e10, sign * 2e10);
    if (std::abs(far_slope) > 2 * std::abs(near_slope)) {
      EXPECT_GT(sign * bound, sign * far_slope);
    } else {
      EXPECT_NEAR(bound, far_slope, 1e-12);
    }
  }
}

TEST_P(PenaltyContract, ElasticNetWeightsAreGivenExactlyByTheElasticNet) {
  const std::optional<ElasticNetWeights> weights = penalty_.get_elastic_net_weights();
  ASSERT_EQ(weights.has_value(), dynamic_cast<const ElasticNetPenalty*>(&penalty_) != nullptr);
  if (weights.has_value()) {
    EXPECT_LT(max_abs(penalty_.value(x_) - weights->l1 * x_.abs() - weights->l2 * x_.square() / 2), 1e-14);
  }
}

INSTANTIATE_TEST_SUITE_P(EveryPenalty, PenaltyContract, testing::ValuesIn(make_penalty_cases()),
                         testing::PrintToStringParamName());

TEST(CustomPenalty, NumericalProxIsWithinItsStatedAccuracy) {
  const CustomPenalty custom(compute_elastic_net_value, nullptr);
  const Array x = Array::LinSpaced(50, -4.9, 4.9);
  const Array step = Array::Constant(50, 0.77);
  // Callers allow a small multiple of the accuracy, relative to the largest coefficient.
  EXPECT_LT(max_abs(custom.prox(x, step) - ElasticNetPenalty(1, 0.5).prox(x, step)),
            4 * custom.get_prox_accuracy() * max_abs(x));
}

TEST(CustomPenalty, ProxStaysInTheDomainOfAConstraint) {
  const CustomPenalty nonnegative([](ConstArrayRef x) -> Array { return (x < 0).select(kInf, x); }, nullptr);
  EXPECT_LT(max_abs(nonnegative.prox(Array{{-3, 0.5, 3}}, Array::Ones(3)) - Array{{0, 0, 2}}), 1e-10);
}

TEST(CustomPenalty, RejectsAValueWithoutAMinimum) {
  EXPECT_THROW(CustomPenalty([](ConstArrayRef x) -> Array { return x; }, nullptr), std::invalid_argument);
}

}  // namespace
}  // namespace riskcurve::penalties_test
