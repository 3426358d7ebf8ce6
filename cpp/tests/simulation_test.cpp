#include <gtest/gtest.h>

#include <map>
#include <mutex>

#include "features/hermite.hpp"
#include "losses/huber.hpp"
#include "losses/squared.hpp"
#include "penalties/elastic_net.hpp"
#include "simulation/class_trial.hpp"
#include "simulation/designs/correlated.hpp"
#include "simulation/designs/independent.hpp"
#include "simulation/designs/random_features.hpp"
#include "simulation/row_trial.hpp"
#include "simulation/run_trials.hpp"
#include "simulation/supervised.hpp"
#include "tests/matrix_helpers.hpp"

namespace riskcurve::simulation_test {
namespace {

using namespace matrix_helpers;

constexpr Index kFeatureCount = 6;

struct DesignCase {
  std::string name;
  std::shared_ptr<const DesignFactory> factory;
};

void PrintTo(const DesignCase& design_case, std::ostream* stream) { *stream << design_case.name; }

std::shared_ptr<const DesignFactory> make_independent(EntryDistribution distribution) {
  return std::make_shared<IndependentDesignFactory>(distribution, Array::LinSpaced(kFeatureCount, 0.5, 3));
}

std::shared_ptr<const DesignFactory> make_correlated() {
  return std::make_shared<CorrelatedDesignFactory>(std::make_shared<const DenseMatrix>(
      make_column_matrix(draw_matrix(4, kFeatureCount, 1)), ExecutionContext(1)));
}

std::shared_ptr<const DesignFactory> make_random_features(const Indices& widths) {
  const Activation activation(ActivationKind::kRelu);
  std::vector<FeatureLayer> layers;
  double input_std = 1;
  for (const Index width : widths) {
    const HermiteExpansion expansion = compute_hermite_expansion(activation, input_std, 1);
    const Array& b = expansion.coefficients;
    layers.push_back({width, b[0], b[1] / input_std, std::sqrt(expansion.nonlinear_variance)});
    input_std = std::sqrt(square(b[1]) + expansion.nonlinear_variance);
  }
  return std::make_shared<RandomFeatureDesignFactory>(activation, 3, layers);
}

// To cover a new design, add it here.
std::vector<DesignCase> make_design_cases() {
  return {
      {"Gaussian", make_independent(EntryDistribution::kGaussian)},
      {"Rademacher", make_independent(EntryDistribution::kRademacher)},
      {"Correlated", make_correlated()},
      {"OneLayer", make_random_features({kFeatureCount})},
      {"TwoLayers", make_random_features({5, kFeatureCount})},
  };
}

class DesignContract : public testing::TestWithParam<DesignCase> {
 protected:
  static constexpr Index kRowCount = 100'000;
  // Six times the relative sampling error of a covariance of Gaussian rows.
  static constexpr double kCovarianceTolerance = 0.03;

  Matrix sample_rows(RowKind kind) const {
    Matrix x(kRowCount, kFeatureCount);
    design_->sample_rows(RandomStream(2, 0), kind, {}, x, context_);
    return x;
  }

  Matrix form_whitening_matrix() const {
    Matrix matrix(design_->rows(), kFeatureCount);
    for (Index j = 0; j < kFeatureCount; ++j) {
      matrix.col(j) = design_->multiply(Eigen::VectorXd::Unit(kFeatureCount, j).array(), context_);
    }
    return matrix;
  }

  testing::AssertionResult has_whitened_covariance(const Matrix& x) const {
    const Matrix t = form_whitening_matrix();
    return is_close(multiply_reference(x.transpose(), x) / kRowCount, multiply_reference(t.transpose(), t),
                    kCovarianceTolerance);
  }

  const ExecutionContext context_{1};
  const std::unique_ptr<Design> design_ =
      GetParam().factory->make_design(RandomStream(1, 0), nullptr, context_);
};

TEST_P(DesignContract, TransposedProductMatchesTheWhiteningMatrix) {
  const Array u = draw_array(design_->rows(), 3);
  EXPECT_TRUE(is_close(design_->multiply_transposed(u, context_),
                       multiply_reference(form_whitening_matrix().transpose(), u), 1e-14));
}

TEST_P(DesignContract, GaussianEquivalentHasTheCovarianceOfTheWhiteningMatrix) {
  EXPECT_TRUE(has_whitened_covariance(sample_rows(RowKind::kGaussianEquivalent)));
}

TEST_P(DesignContract, StatedPropertiesHold) {
  const DesignProperties properties = design_->get_properties();
  const Matrix x = sample_rows(RowKind::kOriginal);
  EXPECT_EQ(static_cast<bool>(has_whitened_covariance(x)), properties.has_exact_covariance);

  const Array column = x.col(0);
  const double kurtosis = column.square().square().mean() / square(column.square().mean());
  EXPECT_EQ(std::abs(kurtosis - 3) < 0.1, properties.is_gaussian) << kurtosis;

  const Matrix diagonal = design_->column_norms().matrix().asDiagonal();
  EXPECT_EQ(static_cast<bool>(is_close(form_whitening_matrix(), diagonal, 1e-15)), properties.is_diagonal);
}

INSTANTIATE_TEST_SUITE_P(EveryDesign, DesignContract, testing::ValuesIn(make_design_cases()),
                         testing::PrintToStringParamName());

SupervisedTrialFactory make_regression() {
  return SupervisedTrialFactory(
      {.sample_count = 20,
       .design = make_independent(EntryDistribution::kGaussian),
       .gaussian_fraction = 0,
       .teacher = std::make_shared<FixedTeacherFactory>(draw_array(kFeatureCount, 1)),
       .link = std::nullopt,
       .noise = {{1, 0, 0.1, false, 1}}});
}

// Returns the test error at the last lam, by trial index.
std::map<Index, double> simulate_test_errors(const TrialFactory& factory, const Loss& loss,
                                             SimulationMethod method, Index first_trial, Index trial_count,
                                             int thread_count) {
  const SimulationOptions options{.method = method,
                                  .tol = 1e-4,
                                  .max_iter = 1000,
                                  .record_trace = false,
                                  .seed = 7,
                                  .max_concurrent_trials = trial_count,
                                  .lazy_budget_bytes = kInf};
  std::map<Index, double> test_errors;
  std::mutex mutex;
  const auto store_result = [&](Index trial_index, const TrialResult& result) {
    const std::scoped_lock lock(mutex);
    test_errors[trial_index] = result.metrics.back().test_error;
  };
  run_trials(factory, {loss, ElasticNetPenalty(), Array{{1, 0.1}}}, options, first_trial, trial_count,
             store_result, ExecutionContext(thread_count));
  return test_errors;
}

TEST(RunTrials, ResultsDoNotDependOnHowTheTrialsAreDivided) {
  const SupervisedTrialFactory factory = make_regression();
  for (const SimulationMethod method : {SimulationMethod::kAuto, SimulationMethod::kFista,
                                        SimulationMethod::kMatrixFree, SimulationMethod::kAuxiliary}) {
    const auto expected = simulate_test_errors(factory, SquaredLoss(), method, 0, 5, 1);
    auto actual = simulate_test_errors(factory, SquaredLoss(), method, 0, 2, 1);
    actual.merge(simulate_test_errors(factory, SquaredLoss(), method, 2, 3, 3));
    EXPECT_EQ(actual, expected);
    EXPECT_NE(expected.at(0), expected.at(1));
  }
}

TEST(RunTrials, RejectsAMethodThatDoesNotCoverTheModel) {
  EXPECT_THROW(simulate_test_errors(make_regression(), HuberLoss(), SimulationMethod::kAuxiliary, 0, 1, 1),
               UnsupportedError);
  const auto correlated_class = std::make_shared<GaussianClass>(Array::Zero(2), Matrix::Ones(1, 2));
  const ClassTrialFactory classes({{{correlated_class, -1, 5, 0.5}, {correlated_class, 1, 5, 0.5}}, false});
  for (const SimulationMethod method : {SimulationMethod::kMatrixFree, SimulationMethod::kAuxiliary}) {
    EXPECT_THROW(simulate_test_errors(classes, SquaredLoss(), method, 0, 1, 1), UnsupportedError);
  }
}

TEST(ClassTrial, ScoresAnyNumberOfClasses) {
  const auto make_class = [](double mean) {
    return std::make_shared<GaussianClass>(Array::Constant(1, mean), std::nullopt);
  };
  const ClassTrialFactory factory(
      {{{make_class(-1), -1, 2, 0.2}, {make_class(0), 1, 1, 0.3}, {make_class(3), -1, 3, 0.5}}, true});
  const ExecutionContext context(1);
  const auto trial = factory.make_trial(RandomStream(1, 0), {}, context);
  EXPECT_TRUE(is_close(trial->sample_training_data(context).y, Array{{-1, -1, 1, -1, -1, -1}}, 0));

  const std::array fits{LinearModel{Array::Constant(1, 2), 1}};
  std::array<Metrics, 1> metrics;
  trial->evaluate_test_metrics(fits, metrics, context);
  EXPECT_TRUE(is_close(metrics[0].per_class.score_mean, Array{{-1, 1, 7}}, 0));
  EXPECT_TRUE(is_close(metrics[0].per_class.score_std, Array{{2, 2, 2}}, 0));
  EXPECT_DOUBLE_EQ(metrics[0].test_error,
                   0.2 * normal_cdf(-0.5) + 0.3 * normal_cdf(-0.5) + 0.5 * normal_cdf(3.5));
}

TEST(RowTrial, TestsOnExactlyTheRowsThatItDidNotTrainOn) {
  // The squares are distinct powers of four, so that a sum identifies its subset.
  const Array labels{{1, 2, 4, 8, 16, 32, 64}};
  const DenseInput x(ColumnMatrix<double>::make_view(labels.data(), 7, 1, 7));
  const RowTrialFactory factory(x, {labels, {{make_index_range(7), 3, 1}}, false});
  const ExecutionContext context(1);
  const auto trial = factory.make_trial(RandomStream(1, 0), {}, context);
  const std::array<LinearModel, 1> fits = {LinearModel{Array::Zero(1)}};
  std::array<Metrics, 1> metrics;
  trial->evaluate_test_metrics(fits, metrics, context);
  EXPECT_EQ(trial->sample_training_data(context).y.square().sum() + 4 * metrics[0].test_error,
            labels.square().sum());
}

}  // namespace
}  // namespace riskcurve::simulation_test
