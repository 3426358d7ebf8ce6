#include <gtest/gtest.h>

#include <Eigen/Cholesky>

#include "linalg/pivoted_cholesky.hpp"
#include "linalg/pivoted_qr.hpp"
#include "linalg/updatable_cholesky.hpp"
#include "tests/matrix_helpers.hpp"

namespace riskcurve::factorizations_test {
namespace {

using namespace matrix_helpers;

constexpr double kDependenceTolerance = 1e-10;

Matrix compute_reference_gram(const Matrix& a) { return multiply_reference(a.transpose(), a); }

Matrix solve_reference(const Matrix& gram, const Array& rhs) { return gram.llt().solve(rhs.matrix()); }

Matrix copy_subset(const ColumnSubset<double>& subset) {
  Matrix matrix(subset.rows, subset.size());
  for (Index j = 0; j < subset.size(); ++j) matrix.col(j) = Array::Map(subset.columns[j], subset.rows);
  return matrix;
}

// Appends the next `count` variables of `gram` to a factor that holds its leading ones.
Indices append_variables(UpdatableCholesky& factor, const Matrix& gram, const Array& rhs, Index count,
                         double fallback_squared_pivot = 0) {
  const ExecutionContext context(1);
  const Index first = factor.size();
  factor.prepare_rows(count, context) = gram.block(first, 0, count, first + count);
  return factor.append(rhs.segment(first, count), kDependenceTolerance, context, fallback_squared_pivot);
}

class UpdatableCholeskyTest : public testing::Test {
 protected:
  // Past the first capacity, so that the storage is reallocated.
  static constexpr Index kSize = 301;

  UpdatableCholeskyTest() {
    for (const Index count : {1, 7, 96, 30, 96, 71}) append_variables(factor_, gram_, rhs_, count);
  }

  const ExecutionContext context_{1};
  const Matrix design_ = draw_matrix(2 * kSize, kSize, 1);
  const Matrix gram_ = compute_reference_gram(design_);
  const Array rhs_ = draw_array(kSize, 2);
  UpdatableCholesky factor_{kSize};
};

TEST_F(UpdatableCholeskyTest, AppendedBatchesMatchEigen) {
  ASSERT_EQ(factor_.size(), kSize);
  EXPECT_TRUE(is_close(factor_.get_pivots(), gram_.llt().matrixLLT().diagonal(), 1e-13));
  EXPECT_TRUE(is_close(factor_.compute_solution(), solve_reference(gram_, rhs_), 1e-12));

  const Array other_rhs = draw_array(kSize, 3);
  EXPECT_TRUE(is_close(factor_.solve(other_rhs), solve_reference(gram_, other_rhs), 1e-12));
  factor_.set_rhs(other_rhs);
  EXPECT_TRUE(is_close(factor_.compute_solution(), solve_reference(gram_, other_rhs), 1e-12));
}

TEST_F(UpdatableCholeskyTest, RemovedVariablesSolveToZeroAndThenLoseTheirIndices) {
  const Indices removed = {150, 0, kSize - 1, 151, 40};
  const Indices kept = find_indices(kSize, [&](Index j) { return std::ranges::count(removed, j) == 0; });
  const Matrix expected = solve_reference(gram_(kept, kept), rhs_(kept));
  for (const Index j : removed) factor_.remove(j);

  const Array solution = factor_.compute_solution();
  EXPECT_TRUE((solution(removed) == 0).all());
  EXPECT_TRUE(is_close(solution(kept), expected, 1e-12));
  EXPECT_EQ(factor_.compact(), kept);
  EXPECT_TRUE(is_close(factor_.compute_solution(), expected, 1e-12));
}

TEST_F(UpdatableCholeskyTest, DowndatingACopyRemovesOneRowAndLeavesTheOriginal) {
  UpdatableCholesky copy(factor_, context_);
  EXPECT_TRUE(is_close(copy.compute_solution(), factor_.compute_solution(), 0));
  ASSERT_TRUE(copy.downdate(design_.row(0)));
  const Matrix downdated = compute_reference_gram(design_.bottomRows(design_.rows() - 1));
  EXPECT_TRUE(is_close(copy.solve(rhs_), solve_reference(downdated, rhs_), 1e-12));
  EXPECT_TRUE(is_close(factor_.solve(rhs_), solve_reference(gram_, rhs_), 1e-12));
}

TEST_F(UpdatableCholeskyTest, ASingularDowndateFails) {
  EXPECT_FALSE(factor_.downdate(gram_.col(0) / std::sqrt(gram_(0, 0))));
}

TEST_F(UpdatableCholeskyTest, RowSubstitutionsInvertTheFactor) {
  const Matrix lower = gram_.llt().matrixL();
  for (const Index row_count : {1, 9, 53}) {
    const Matrix original = draw_matrix(row_count, kSize, 3);
    ColumnMatrix<double> rows = make_column_matrix(original);
    factor_.solve_rows_forward(rows, context_);
    EXPECT_TRUE(is_close(multiply_reference(rows.view(), lower.transpose()), original, 1e-13));
    factor_.solve_rows_backward(rows, context_);
    EXPECT_TRUE(is_close(multiply_reference(rows.view(), gram_), original, 1e-13));
  }
}

TEST(UpdatableCholesky, ADependentVariableIsSkippedOrTakesTheFallbackPivot) {
  Matrix design = draw_matrix(20, 5, 1);
  design.col(3) = design.col(0) - 2 * design.col(2);
  const Matrix gram = compute_reference_gram(design);
  const Array rhs = draw_array(5, 2);

  UpdatableCholesky factor(5);
  append_variables(factor, gram, rhs, 2);
  EXPECT_EQ(append_variables(factor, gram, rhs, 3), (Indices{0, 2}));
  const Indices kept = {0, 1, 2, 4};
  EXPECT_TRUE(is_close(factor.compute_solution(), solve_reference(gram(kept, kept), rhs(kept)), 1e-13));

  factor.clear();
  EXPECT_EQ(append_variables(factor, gram, rhs, 5, 0.25), make_index_range(5));
  EXPECT_DOUBLE_EQ(factor.get_pivots()[3], 0.5);
}

TEST(PivotedCholesky, FindsTheRankWhateverTheScalesOfTheVariables) {
  constexpr Index kSize = 230;
  const Eigen::VectorXd scales = (15 * draw_array(kSize, 2)).exp();
  for (const Index rank : {1, 96, 130, 230}) {
    const Matrix design = draw_matrix(rank == kSize ? 2 * kSize : rank, kSize, 1);
    const Matrix gram = compute_reference_gram(design * scales.asDiagonal());
    const PivotedCholesky result = compute_pivoted_cholesky(gram, ExecutionContext(1));
    EXPECT_EQ(result.factor.rows(), rank);
    EXPECT_LT(result.max_residual, 1e-12);
    const Matrix unscaled = result.factor * scales.cwiseInverse().asDiagonal();
    EXPECT_TRUE(is_close(compute_reference_gram(unscaled), compute_reference_gram(design), 1e-12));
  }
}

TEST(PivotedCholesky, ReportsTheResidualOfAnIndefiniteMatrix) {
  const Matrix indefinite{{1, 1.5}, {1.5, 1}};
  EXPECT_DOUBLE_EQ(compute_pivoted_cholesky(indefinite, ExecutionContext(1)).max_residual, 1.25);
}

TEST(PivotedQr, FindsTheRankWithAnOrthonormalBasis) {
  // The singular values span eight orders of magnitude, so orthogonality needs the second projection.
  const Eigen::VectorXd scales = Array::LinSpaced(17, 0, std::log(1e-8)).exp();
  const Matrix a = multiply_reference(draw_matrix(41, 17, 1) * scales.asDiagonal(), draw_matrix(17, 70, 2));
  const PivotedQr qr(make_column_matrix(a), 1e-12, ExecutionContext(1));
  ASSERT_EQ(qr.rank(), 17);
  const Matrix q = copy_subset(qr.get_basis());
  EXPECT_TRUE(is_close(compute_reference_gram(q), Matrix::Identity(17, 17), 1e-14));
  EXPECT_TRUE(is_close(multiply_reference(q, qr.get_coordinates()), a, 1e-14));
}

TEST(PivotedQr, SolvesTheTransposedSystemWithMinimumNorm) {
  const ExecutionContext context(1);
  const Matrix a = draw_matrix(30, 11, 1);
  const Array rhs = draw_array(11, 2);
  const Matrix expected = multiply_reference(a, solve_reference(compute_reference_gram(a), rhs));
  EXPECT_TRUE(
      is_close(PivotedQr(make_column_matrix(a), 0, context).solve_transposed(rhs, context), expected, 1e-13));
}

}  // namespace
}  // namespace riskcurve::factorizations_test
