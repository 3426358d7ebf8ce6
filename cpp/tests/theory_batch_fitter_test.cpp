#include <gtest/gtest.h>

#include "penalties/bridge.hpp"
#include "penalties/elastic_net.hpp"
#include "random/random_stream.hpp"
#include "theory/monte_carlo_fitter.hpp"
#include "theory/spectra/batch_fitter.hpp"

namespace riskcurve {
namespace {

// The covariance is singular, has unequal scales and a zero column, and spans two blocks of the inverse.
TEST(BatchFitter, MatchesExactFitsAndTraces) {
  constexpr Index kRank = 110;
  constexpr Index kFeatureCount = 130;
  constexpr Index kDrawCount = 12;
  const ExecutionContext context(1);
  const auto draw_normals = [](Index rows, Index cols, uint64_t seed) -> Array2D {
    return RandomStream(seed, 0).draw_normal(rows * cols).reshaped(rows, cols);
  };
  const Matrix entries = draw_normals(kRank, kFeatureCount, 0).matrix() *
                         Array::LinSpaced(kFeatureCount, 0, 0.3).matrix().asDiagonal();
  ColumnMatrix<double> storage(kRank, kFeatureCount, context);
  storage.initialize_all(context) = entries;
  const auto root = std::make_shared<const DenseMatrix>(std::move(storage), context);
  const FactoredCovariance covariance(root, Matrix(entries.transpose().lazyProduct(entries)), context);
  const Array2D teachers = draw_normals(kFeatureCount, kDrawCount, 1);
  const Matrix noise = draw_normals(kRank, kDrawCount, 2);
  const Eigen::ArrayXXf signs = draw_normals(kFeatureCount, kDrawCount, 3).sign().cast<float>();
  const ChannelParameters channel{0.8, 1.3, 0.4};

  const ElasticNetPenalty elastic_net(1, 0.5);
  const BridgePenalty bridge(1.5);
  for (const Penalty* penalty : std::array<const Penalty*, 2>{&elastic_net, &bridge}) {
    BatchFitter batch(covariance, *penalty, teachers, noise, signs, context);
    const Array2D coefs = batch.fit_coefficients(channel, context).value_or(Array2D());
    ASSERT_EQ(coefs.cols(), kDrawCount);
    const Array dofs = batch.estimate_dofs(coefs, channel.step, context).value_or(Array());
    ASSERT_EQ(dofs.size(), kDrawCount);

    const MonteCarloFitter exact(*root, *penalty, channel.step, std::nullopt, context);
    double expected_dof = 0;
    for (Index k = 0; k < kDrawCount; ++k) {
      Array expected = Array::Zero(kFeatureCount);
      exact.fit_response(
          channel.c * root->multiply(teachers.col(k), context) + channel.tau * noise.col(k).array(), expected,
          context);
      EXPECT_LT(norm(coefs.col(k) - expected), 3e-3 * norm(expected));
      expected_dof += exact.compute_dof(expected, context) / kDrawCount;
    }
    EXPECT_NEAR(dofs.mean(), expected_dof, 0.05 * expected_dof);
  }
}

}  // namespace
}  // namespace riskcurve
