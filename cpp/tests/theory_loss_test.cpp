#include <gtest/gtest.h>

#include "base/errors.hpp"
#include "losses/huber.hpp"
#include "losses/logistic.hpp"
#include "losses/squared.hpp"
#include "penalties/elastic_net.hpp"
#include "theory/models/sampled_classes.hpp"
#include "theory/models/teacher_student.hpp"
#include "theory/spectra/scalar_channel_model.hpp"

namespace riskcurve {
namespace {

// ℓ = curvature·(y − z)²/2: analytic, translation invariant, and with no region where it is the squared loss.
// Its fit at lam is that of the squared loss at lam/curvature.
class ScaledSquaredLoss final : public Loss {
 public:
  static constexpr double kCurvature = 3;

  std::string_view get_name() const override { return "ScaledSquared"; }
  LossProperties get_properties() const override {
    return {LossArgument::kResidual, LossSmoothness::kAnalytic, kInf, kCurvature, 0, true};
  }
  Array value(ConstArrayRef y, ConstArrayRef z) const override { return kCurvature / 2 * (y - z).square(); }
  Array negative_gradient(ConstArrayRef y, ConstArrayRef z) const override { return kCurvature * (y - z); }
  Array hessian(ConstArrayRef y, ConstArrayRef /*z*/) const override {
    return Array::Constant(y.size(), kCurvature);
  }
  LossProx prox(ConstArrayRef y, ConstArrayRef h, ConstArrayRef step) const override {
    const Array residual = (y - h) / (1 + kCurvature * step);
    return {y - residual, kCurvature * residual, hessian(y, h)};
  }
  Array compute_fenchel_young_gap(ConstArrayRef y, ConstArrayRef z, ConstArrayRef u) const override {
    return (kCurvature * (y - z) - u).square() / (2 * kCurvature);
  }
  std::vector<double> get_breakpoints(double /*y*/) const override { return {}; }
};

Prediction predict_sparse_regression(const Loss& loss, double gamma, double lam, double noise_variance) {
  const Mixture teacher = {{0.1, 0, 1, true, 1}, {0.9, 0, 0, false, 1}};
  const ElasticNetPenalty lasso(1, 0);
  ScalarChannelModel features(teacher, {}, 0, lasso);
  const LabelModel labels{.noise = {{1, 0, noise_variance, false, 1}}};
  return TeacherStudentTheory().predict(features, loss, labels, gamma, lam, ExecutionContext(1));
}

TEST(TheoryLossTest, ANewLossGetsItsOwnTheory) {
  for (const double gamma : {0.5, 2.0}) {
    for (const double lam : {0.0, 0.3}) {
      for (const double noise_variance : {0.0, 0.04}) {
        SCOPED_TRACE(testing::Message()
                     << "gamma " << gamma << ", lam " << lam << ", noise " << noise_variance);
        const Metrics actual =
            predict_sparse_regression(ScaledSquaredLoss(), gamma, lam, noise_variance).metrics;
        const Metrics expected =
            predict_sparse_regression(SquaredLoss(), gamma, lam / ScaledSquaredLoss::kCurvature,
                                      noise_variance)
                .metrics;
        EXPECT_NEAR(actual.test_error, expected.test_error, 1e-9);
        EXPECT_NEAR(actual.train_error, expected.train_error, 1e-9);
        EXPECT_NEAR(actual.density, expected.density, 1e-9);
        EXPECT_NEAR(actual.objective, ScaledSquaredLoss::kCurvature * expected.objective, 1e-9);
      }
    }
  }
}

TEST(TheoryLossTest, RegressionRejectsAMarginLoss) {
  EXPECT_THROW(predict_sparse_regression(LogisticLoss(), 2, 0.1, 0.04), UnsupportedError);
}

TEST(TheoryLossTest, SampledClassesRejectALossThatIsNotQuadratic) {
  const ClassMoments moments{Array::Zero(2), Matrix::Identity(2, 2)};
  const BinaryMoments classes = {moments, moments};
  const HuberLoss loss(1);
  const ElasticNetPenalty lasso(1, 0);
  const ClassProblem problem{loss, lasso, 10, {0.5, 0.5}, 1, false};
  EXPECT_THROW(SampledClassTheory().predict(problem, classes, {4, 0}, ExecutionContext(1)), UnsupportedError);
}

}  // namespace
}  // namespace riskcurve
