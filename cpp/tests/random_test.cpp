#include <gtest/gtest.h>

#include <map>

#include "base/errors.hpp"
#include "random/lazy_gaussian.hpp"
#include "tests/matrix_helpers.hpp"

namespace riskcurve::random_test {
namespace {

using namespace matrix_helpers;

TEST(RandomStream, MatchesTheKnownAnswerOfPhilox) {
  // Philox 4×32-10 maps the zero counter and key to 6627e8d5 e169c58d bc57ac4c 9b00dbd8.
  const Array u = RandomStream(0, 0).draw_uniform(64);
  EXPECT_EQ(u[0], 0x0.6627e8d5e169c8p0);
  EXPECT_EQ(u[32], 0x0.bc57ac4c9b00d8p0);
}

TEST(RandomStream, NormalDrawsAreTheBoxMullerTransformOfTheUniformOnes) {
  const RandomStream stream(5, 2);
  const Array u = stream.draw_uniform(6400);
  const Array normal = stream.draw_normal(6400);
  for (Index i = 0; i < u.size(); ++i) {
    if (i % 64 >= 32) continue;
    const double radius = std::sqrt(-2 * std::log(u[i]));
    const double angle = 2 * kPi * (u[i + 32] - 0.5);
    ASSERT_NEAR(normal[i], radius * std::cos(angle), 1e-14);
    ASSERT_NEAR(normal[i + 32], radius * std::sin(angle), 1e-14);
  }
}

TEST(RandomStream, EachDistributionHasItsMoments) {
  const std::array fourth_moments{
      std::pair{EntryDistribution::kGaussian, 3.0}, std::pair{EntryDistribution::kRademacher, 1.0},
      std::pair{EntryDistribution::kUniform, 1.8}, std::pair{EntryDistribution::kLaplace, 6.0}};
  for (const auto& [distribution, fourth_moment] : fourth_moments) {
    Array x(1'000'000);
    RandomStream(1, 0).fill_column(distribution, 0, x);
    // Four standard errors under the Laplace distribution, which has the largest.
    EXPECT_NEAR(x.mean(), 0, 0.004);
    EXPECT_NEAR(x.square().mean(), 1, 0.009);
    EXPECT_NEAR(x.square().square().mean(), fourth_moment, 0.2);
  }
}

TEST(RandomStream, EachPartOfTheAddressGivesUncorrelatedDraws) {
  constexpr Index kSize = 10'000;
  const RandomStream stream(1, 0);
  const std::array draws{stream.draw_normal(kSize),
                         stream.draw_normal(kSize, 1),
                         RandomStream(2, 0).draw_normal(kSize),
                         RandomStream(1 + (uint64_t{1} << 32), 0).draw_normal(kSize),
                         RandomStream(1, 1).draw_normal(kSize),
                         stream.make_substream(StreamId::kTeacher).draw_normal(kSize),
                         stream.make_substream(StreamId::kTeacher, 1).draw_normal(kSize),
                         stream.make_substream(StreamId::kDesign).draw_normal(kSize)};
  for (size_t i = 0; i < draws.size(); ++i) {
    for (size_t j = 0; j < i; ++j)
      EXPECT_LT(std::abs(dot(draws[i], draws[j])), 4 * std::sqrt(kSize)) << i << j;
  }
}

TEST(RandomStream, AMatrixFilledOnThreadsHoldsItsScaledColumns) {
  const RandomStream stream(1, 0);
  const Array scales = Array::LinSpaced(300, 1, 2);
  Matrix matrix(1001, 300);
  stream.fill_matrix(EntryDistribution::kGaussian, matrix, ExecutionContext(3), scales);
  for (Index j = 0; j < matrix.cols(); ++j) {
    ASSERT_TRUE(is_close(matrix.col(j), scales[j] * stream.draw_normal(1001, j), 0)) << "column " << j;
  }
}

TEST(RandomStream, PermutationsAreUniform) {
  std::map<Indices, int> counts;
  for (Index i = 0; i < 6000; ++i) ++counts[RandomStream(1, 0).draw_permutation(3, i)];
  EXPECT_EQ(counts.size(), 6U);
  for (const auto& [permutation, count] : counts) {
    EXPECT_TRUE(std::ranges::is_permutation(permutation, make_index_range(3)));
    EXPECT_NEAR(count, 1000, 4 * std::sqrt(6000 * 5.0 / 36));
  }
}

TEST(LazyGaussian, ProductsFromBothSidesAreThoseOfOneStandardNormalMatrix) {
  constexpr Index kRows = 90;
  constexpr Index kCols = 60;
  const ExecutionContext context(1);
  MemoryBudget budget{kInf};
  const LazyGaussian lazy(kRows, kCols, RandomStream(1, 0), budget);
  const Matrix v = draw_matrix(kCols, 5, 2);
  const Matrix u = draw_matrix(kRows, 5, 3);
  Matrix right_products(kRows, 5);
  Matrix left_products(kCols, 5);
  for (Index k = 0; k < 5; ++k) {
    right_products.col(k) = lazy.multiply(v.col(k).array(), context);
    left_products.col(k) = lazy.multiply_transposed(u.col(k).array(), context, Precision::kQuantized);
  }

  Matrix dense(kRows, kCols);
  const Matrix identity = Matrix::Identity(kCols, kCols);
  for (Index j = 0; j < kCols; ++j) dense.col(j) = lazy.multiply(identity.col(j).array(), context);
  EXPECT_TRUE(is_close(right_products, multiply_reference(dense, v), 1e-8));
  EXPECT_TRUE(is_close(left_products, multiply_reference(dense.transpose(), u), 1e-4));
  EXPECT_NEAR(dense.mean(), 0, 4 / std::sqrt(dense.size()));
  EXPECT_NEAR(dense.array().square().mean(), 1, 4 * std::sqrt(2.0 / dense.size()));
}

TEST(LazyGaussian, ThrowsWhenItsBudgetIsExhausted) {
  const ExecutionContext context(1);
  // A quantized product stores 6000 bytes of vectors, and the budget is checked before it does.
  MemoryBudget budget{10'000};
  const LazyGaussian lazy(2000, 1000, RandomStream(1, 0), budget);
  lazy.multiply(draw_array(1000, 1), context, Precision::kQuantized);
  lazy.multiply(draw_array(1000, 2), context, Precision::kQuantized);
  EXPECT_THROW(lazy.multiply(draw_array(1000, 3), context, Precision::kQuantized), MemoryLimitError);
}

}  // namespace
}  // namespace riskcurve::random_test
