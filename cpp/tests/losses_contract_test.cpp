// The contract of Loss. To cover a new loss, add it to make_losses().
#include <gtest/gtest.h>

#include "base/errors.hpp"
#include "losses/absolute.hpp"
#include "losses/hinge.hpp"
#include "losses/huber.hpp"
#include "losses/logistic.hpp"
#include "losses/squared.hpp"

namespace riskcurve::losses_test {
namespace {

using LossPointer = std::shared_ptr<const Loss>;

std::vector<LossPointer> make_losses() {
  return {
      std::make_shared<SquaredLoss>(),  std::make_shared<HuberLoss>(0.3), std::make_shared<HuberLoss>(2.5),
      std::make_shared<LogisticLoss>(), std::make_shared<HingeLoss>(),    std::make_shared<AbsoluteLoss>(),
  };
}

// The step of the central differences, whose error is then about 1e-10.
constexpr double kStep = 1e-5;
// A score at which every loss has reached its asymptotic slope.
constexpr double kLargeScore = 1e9;

double max_abs(const Array& x) { return x.abs().maxCoeff<Eigen::PropagateNaN>(); }

class LossContract : public testing::TestWithParam<LossPointer> {
 protected:
  static constexpr Index kScoreCount = 401;

  // Every pair of a label and a score. The irrational spacing keeps the scores away from the breakpoints.
  LossContract() {
    const Array labels = properties_.argument == LossArgument::kMargin ? Array{{-1, 1}} : Array{{-1.7, 0, 1}};
    const Array scores = Array::LinSpaced(kScoreCount, -2 * kPi, 5 * std::numbers::sqrt2);
    y_ = labels.transpose().replicate(kScoreCount, 1).reshaped();
    z_ = scores.replicate(labels.size(), 1);
  }

  Array fill(double value) const { return Array::Constant(y_.size(), value); }

  // Returns the change of `method` across `score`, for the label y.
  template <class Method>
  double compute_jump(Method method, double y, double score) const {
    const Array values = (loss_.*method)(Array::Constant(2, y), Array{{score - 1e-9, score + 1e-9}});
    return std::abs(values[1] - values[0]);
  }

  const Loss& loss_ = *GetParam();
  const LossProperties properties_ = loss_.get_properties();
  Array y_;
  Array z_;
};

TEST_P(LossContract, GradientMatchesDifferencesOfValues) {
  const Array expected = (loss_.value(y_, z_ - kStep) - loss_.value(y_, z_ + kStep)) / (2 * kStep);
  EXPECT_LT(max_abs(loss_.negative_gradient(y_, z_) - expected), 1e-8);
}

TEST_P(LossContract, HessianMatchesDifferencesOfGradientsAndIsNonnegative) {
  const Array expected =
      (loss_.negative_gradient(y_, z_ - kStep) - loss_.negative_gradient(y_, z_ + kStep)) / (2 * kStep);
  EXPECT_LT(max_abs(loss_.hessian(y_, z_) - expected), 1e-8);
  EXPECT_TRUE((loss_.hessian(y_, z_) >= 0).all());
}

TEST_P(LossContract, IsFiniteAtLargeScores) {
  for (const double score : {-kLargeScore, kLargeScore}) {
    const LossProx prox = loss_.prox(y_, fill(score), fill(1));
    for (const Array& values :
         {loss_.value(y_, fill(score)), loss_.negative_gradient(y_, fill(score)),
          loss_.hessian(y_, fill(score)), prox.score, prox.negative_gradient, prox.hessian}) {
      EXPECT_TRUE(values.allFinite()) << "score = " << score;
    }
  }
}

TEST_P(LossContract, ProxSatisfiesItsOptimalityCondition) {
  for (const double step : {0.0, 1e-6, 0.3, 1.0, 40.0, 1e6}) {
    SCOPED_TRACE(testing::Message() << "step = " << step);
    const LossProx prox = loss_.prox(y_, z_, fill(step));
    EXPECT_LT(max_abs(prox.score - z_ - step * prox.negative_gradient), 1e-12);
    // Between the one-sided derivatives, which also holds on a kink.
    EXPECT_TRUE((prox.negative_gradient <= loss_.negative_gradient(y_, prox.score - 1e-12) + 1e-15).all());
    EXPECT_TRUE((prox.negative_gradient >= loss_.negative_gradient(y_, prox.score + 1e-12) - 1e-15).all());
  }
}

TEST_P(LossContract, ProxHessianGivesTheDerivativeOfTheProx) {
  for (const double step : {0.3, 40.0}) {
    const Array expected =
        (loss_.prox(y_, z_ + kStep, fill(step)).score - loss_.prox(y_, z_ - kStep, fill(step)).score) /
        (2 * kStep);
    EXPECT_LT(max_abs(1 / (1 + step * loss_.prox(y_, z_, fill(step)).hessian) - expected), 1e-8) << step;
  }
}

TEST_P(LossContract, ProxDoesNotCancelAtExtremeSteps) {
  const Array g = loss_.negative_gradient(y_, z_);
  EXPECT_LT(max_abs(loss_.prox(y_, z_, fill(1e-30)).negative_gradient - g), 1e-14);

  const LossProx prox = loss_.prox(y_, z_, fill(1e30));
  const Array move = prox.score - z_;
  EXPECT_TRUE(((1e30 * prox.negative_gradient - move).abs() <= 1e-10 * move.abs()).all());
}

TEST_P(LossContract, FenchelYoungGapIsTheBregmanDivergence) {
  // With u = −ℓ′(w), the gap at z is ℓ(z) − ℓ(w) − ℓ′(w)·(z − w). A shift of zero gives a gap of zero.
  for (const double shift : {0.0, -4.0, -0.1, 0.7, 9.0}) {
    const Array w = z_ + shift;
    const Array u = loss_.negative_gradient(y_, w);
    const Array gap = loss_.compute_fenchel_young_gap(y_, z_, u);
    EXPECT_LT(max_abs(gap - (loss_.value(y_, z_) - loss_.value(y_, w) - u * shift)), 1e-12) << shift;
    EXPECT_TRUE((gap >= -1e-14).all()) << shift;
  }
}

TEST_P(LossContract, DependsOnlyOnTheStatedArgument) {
  const Array expected =
      properties_.is_translation_invariant() ? loss_.value(fill(0), z_ - y_) : loss_.value(fill(1), y_ * z_);
  EXPECT_LT(max_abs(loss_.value(y_, z_) - expected), 1e-13);
}

TEST_P(LossContract, MaxGradientIsTheSupremum) {
  const auto get_max_gradient = [&](double score) {
    return std::max(max_abs(loss_.negative_gradient(y_, fill(score))),
                    max_abs(loss_.negative_gradient(y_, fill(-score))));
  };
  if (properties_.max_gradient == kInf) {
    EXPECT_GT(get_max_gradient(kLargeScore), 2 * get_max_gradient(std::sqrt(kLargeScore)));
  } else {
    EXPECT_DOUBLE_EQ(get_max_gradient(kLargeScore), properties_.max_gradient);
  }
}

TEST_P(LossContract, MaxHessianIsTheSupremum) {
  if (properties_.smoothness == LossSmoothness::kKinked) {
    EXPECT_EQ(properties_.max_hessian, kInf);
    return;
  }
  const double max_on_grid = max_abs(loss_.hessian(y_, z_));
  EXPECT_LE(max_on_grid, properties_.max_hessian);
  EXPECT_GT(max_on_grid, 0.99 * properties_.max_hessian);
}

TEST_P(LossContract, QuadraticRadiusIsTheLargestOnWhichTheLossIsSquared) {
  const auto get_deviation = [&](double residual) {
    const Array values = loss_.value(y_, y_ - residual).min(loss_.value(y_, y_ + residual));
    return max_abs(values / (square(residual) / 2) - 1);
  };
  const double radius = properties_.quadratic_radius;
  if (radius > 0) {
    for (const double fraction : {0.1, 0.5, 1.0}) {
      EXPECT_LT(get_deviation(fraction * std::min(radius, kLargeScore)), 1e-12) << fraction;
    }
  }
  if (radius < kInf) {
    EXPECT_GT(get_deviation(radius + 0.01), 1e-7);
  }
}

TEST_P(LossContract, AttainsItsMinimumIfAndOnlyIfStated) {
  // A convex function attains its minimum if its gradient has no strict sign in common at two points.
  const Array left = loss_.negative_gradient(y_, fill(-100));
  const Array right = loss_.negative_gradient(y_, fill(100));
  EXPECT_EQ((left >= 0 && right <= 0).all(), properties_.attains_minimum);
}

TEST_P(LossContract, SmoothnessDescribesTheJumpsAtTheBreakpoints) {
  LossSmoothness observed = LossSmoothness::kAnalytic;
  for (const double score : loss_.get_breakpoints(1)) {
    if (compute_jump(&Loss::hessian, 1, score) > 1e-6)
      observed = std::max(observed, LossSmoothness::kPiecewiseSmooth);
    if (compute_jump(&Loss::negative_gradient, 1, score) > 1e-6) observed = LossSmoothness::kKinked;
  }
  EXPECT_EQ(observed, properties_.smoothness);
}

TEST_P(LossContract, IsLinearOnEachSideOfTheLabelIfAndOnlyIfKinked) {
  const auto [low, high] = compute_gradient_bounds(loss_, y_);
  const Array expected = (low * (y_ - z_)).max(high * (y_ - z_));
  EXPECT_EQ(max_abs(loss_.value(y_, z_) - expected) < 1e-13, properties_.is_kinked());
}

TEST_P(LossContract, IsSmoothBetweenTheBreakpoints) {
  // On a smooth piece, the trapezoidal rule on the Hessian gives the change in the gradient to third order.
  const Array g = loss_.negative_gradient(y_, z_);
  const Array hessian = loss_.hessian(y_, z_);
  for (Index i = 0; i + 1 < z_.size(); ++i) {
    const auto is_inside = [&](double score) { return z_[i] <= score && score <= z_[i + 1]; };
    if (y_[i] != y_[i + 1] || std::ranges::any_of(loss_.get_breakpoints(y_[i]), is_inside)) continue;
    EXPECT_NEAR(g[i] - g[i + 1], (z_[i + 1] - z_[i]) * (hessian[i] + hessian[i + 1]) / 2, 1e-4)
        << "z = " << z_[i];
  }
}

INSTANTIATE_TEST_SUITE_P(EveryLoss, LossContract, testing::ValuesIn(make_losses()),
                         [](const testing::TestParamInfo<LossPointer>& parameter) {
                           return std::string(parameter.param->get_name()) + std::to_string(parameter.index);
                         });

TEST(LogisticLoss, HessianKeepsItsRelativeAccuracyInBothTails) {
  const Array y = Array::Ones(2);
  const Array z{{-50, 50}};
  EXPECT_LT(max_abs(LogisticLoss().hessian(y, z) * std::exp(50.0) - 1), 1e-14);
  EXPECT_LT(max_abs(LogisticLoss().prox(y, z, 0 * z).hessian * std::exp(50.0) - 1), 1e-14);
}

TEST(LogisticLoss, FenchelYoungGapIsInfiniteForADualPointOfTheWrongSign) {
  EXPECT_EQ(LogisticLoss().compute_fenchel_young_gap(Array{{1}}, Array{{0.5}}, Array{{-0.1}})[0], kInf);
}

TEST(HingeLoss, FenchelYoungGapIsInfiniteForADualPointOfTheWrongSign) {
  EXPECT_EQ(HingeLoss().compute_fenchel_young_gap(Array{{1}}, Array{{0.5}}, Array{{-0.1}})[0], kInf);
}

std::string get_requirement_error(const Loss& loss, const LossRequirements& requirements) {
  try {
    require_loss_properties(loss, requirements, "the solver");
  } catch (const UnsupportedError& error) {
    return error.what();
  }
  return "";
}

TEST(RequireLossProperties, NamesTheLossTheConsumerAndTheMissingProperty) {
  const LossRequirements everything{
      .quadratic = true, .translation_invariant = true, .continuous_gradient = true, .attains_minimum = true};
  EXPECT_EQ(get_requirement_error(SquaredLoss(), everything), "");
  EXPECT_EQ(get_requirement_error(LogisticLoss(), {.continuous_gradient = true}), "");
  EXPECT_EQ(get_requirement_error(HuberLoss(), everything),
            "the solver does not support the Huber loss: it requires a loss that is quadratic");
  EXPECT_EQ(
      get_requirement_error(LogisticLoss(), {.translation_invariant = true}),
      "the solver does not support the Logistic loss: it requires a loss that is a function of y - score");
  EXPECT_EQ(get_requirement_error(LogisticLoss(), {.attains_minimum = true}),
            "the solver does not support the Logistic loss: it requires a loss that attains its minimum");
}

}  // namespace
}  // namespace riskcurve::losses_test
