#include <gtest/gtest.h>

#include "features/covariance.hpp"
#include "features/hermite.hpp"

namespace riskcurve::features_test {
namespace {

TEST(Activation, EachKindGivesItsFunction) {
  constexpr double kX = -0.7;
  const std::vector<std::pair<ActivationKind, double>> cases = {
      {ActivationKind::kTanh, std::tanh(kX)},
      {ActivationKind::kErf, std::erf(kX)},
      {ActivationKind::kRelu, 0},
      {ActivationKind::kSign, -1},
      {ActivationKind::kAbs, -kX},
      {ActivationKind::kSigmoid, 1 / (1 + std::exp(-kX))},
      {ActivationKind::kSoftplus, std::log1p(std::exp(kX))},
      {ActivationKind::kGelu, kX * std::erfc(-kX / std::numbers::sqrt2) / 2},
      {ActivationKind::kSin, std::sin(kX)},
      {ActivationKind::kIdentity, kX},
  };
  for (const auto& [kind, expected] : cases) {
    EXPECT_NEAR(Activation(kind)(Array::Constant(1, kX))[0], expected, 1e-15) << static_cast<int>(kind);
  }
}

TEST(HermiteExpansion, MatchesTheClosedFormOfRelu) {
  const HermiteExpansion expansion = compute_hermite_expansion(Activation(ActivationKind::kRelu), 2, 3);
  EXPECT_NEAR(expansion.coefficients[0], std::sqrt(2 / kPi), 1e-13);
  EXPECT_NEAR(expansion.coefficients[1], 1, 1e-13);
  EXPECT_NEAR(expansion.coefficients[2], std::sqrt(1 / kPi), 1e-13);
  EXPECT_EQ(expansion.coefficients[3], 0);
  EXPECT_NEAR(expansion.nonlinear_variance, 1 - 2 / kPi, 1e-13);
  EXPECT_NEAR(expansion.even_variance, 1 - 2 / kPi, 1e-13);
}

TEST(HermiteExpansion, VariancesOfAnAffineFunctionAreExactlyZero) {
  const Activation affine([](ConstArrayRef x) -> Array { return 3 + 2 * x; });
  const HermiteExpansion expansion = compute_hermite_expansion(affine, 1, 1);
  EXPECT_EQ(expansion.nonlinear_variance, 0);
  EXPECT_EQ(expansion.even_variance, 0);
}

TEST(FeatureCovariance, MatchesTheArcsineLawOfTheSignActivation) {
  // The first correlation takes the series, and the second the direct integral.
  for (const double rho : {-0.4, 0.999}) {
    Matrix covariance{{4, 6 * rho}, {6 * rho, 9}};
    compute_feature_covariance(Activation(ActivationKind::kSign), covariance, ExecutionContext(1));
    EXPECT_NEAR(covariance(0, 0), 1, 1e-12);
    EXPECT_NEAR(covariance(0, 1), 2 / kPi * std::asin(rho), 1e-10);
    EXPECT_EQ(covariance(1, 0), covariance(0, 1));
  }
}

}  // namespace
}  // namespace riskcurve::features_test
