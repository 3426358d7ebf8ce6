// Every DesignMatrix against Eigen, and the ridge system and the leverage step that are built on it.
#include <gtest/gtest.h>

#include <Eigen/Cholesky>

#include "losses/squared.hpp"
#include "model_selection/leverage.hpp"
#include "penalties/elastic_net.hpp"
#include "solvers/ridge_system.hpp"
#include "tests/solver_helpers.hpp"

namespace riskcurve {
namespace {

class EveryMatrix : public testing::TestWithParam<int> {
 protected:
  static constexpr Index kRows = 23;
  static constexpr Index kCols = 40;

  static double compute_distance(const Matrix& actual, const Matrix& expected) {
    return (actual - expected).cwiseAbs().maxCoeff();
  }
  static ScaledSubmatrix make_submatrix(Index column_count) {
    Indices columns = make_index_range(column_count);
    std::ranges::reverse(columns);
    return {columns, Array::LinSpaced(column_count, 0.5, 2), Array::LinSpaced(kRows, 1, 3)};
  }
  Matrix expand(const ScaledSubmatrix& submatrix) const {
    const Matrix columns = matrix_.entries(Eigen::placeholders::all, submatrix.columns);
    return submatrix.row_scales.matrix().asDiagonal() * columns *
           submatrix.column_scales.matrix().asDiagonal();
  }

  const ExecutionContext context_{1};
  const TestMatrix matrix_ = std::move(make_test_matrices(kRows, kCols, context_)[GetParam()]);
  const DesignMatrix& x_ = *matrix_.x;
  const Matrix& entries_ = matrix_.entries;
  const Array u_ = matrix_helpers::draw_matrix(kRows, 1, 6);
};

TEST_P(EveryMatrix, MultipliesVectors) {
  const Array v = matrix_helpers::draw_matrix(kCols, 1, 7);
  EXPECT_LT(compute_distance(x_.multiply(v, context_), entries_ * v.matrix()), 1e-12);
  EXPECT_LT(compute_distance(x_.multiply_transposed(u_, context_), entries_.transpose() * u_.matrix()),
            1e-12);
  EXPECT_LT(compute_distance(x_.column_norms(), entries_.colwise().norm().transpose()), 1e-12);
  const Indices columns = {7, 2, 31};
  const Matrix subset = entries_(Eigen::placeholders::all, columns);
  EXPECT_LT(compute_distance(x_.multiply_columns(columns, v.head(3), context_), subset * v.head(3).matrix()),
            1e-12);
  EXPECT_LT(compute_distance(x_.multiply_columns_transposed(columns, u_, context_),
                             subset.transpose() * u_.matrix()),
            1e-12);
  EXPECT_LT(compute_distance(x_.copy_scaled(make_index_range(kCols), v, context_)->multiply(v, context_),
                             entries_ * v.square().matrix()),
            1e-12);
}

TEST_P(EveryMatrix, BoundsItsQuantizationError) {
  const TestMatrix large = std::move(make_test_matrices(200, 200, context_)[GetParam()]);
  const Array u = matrix_helpers::draw_matrix(200, 1, 8);
  const Array error = large.x->multiply_transposed(u, context_, Precision::kQuantized) -
                      large.x->multiply_transposed(u, context_, Precision::kFull);
  EXPECT_TRUE((error.abs() <= large.x->bound_quantization_error(u)).all());
  EXPECT_EQ((error != 0).any(), large.x->has_quantized_copy());
}

TEST_P(EveryMatrix, ComputesGramMatrices) {
  const Matrix gram = entries_.transpose() * entries_;
  EXPECT_LT(compute_distance(x_.get_gram(context_).view(), gram), 1e-11);
  const Indices left = {5, 1, 9};
  const Indices right = {0, 9, 33, 5};
  Matrix block(3, 4);
  x_.compute_gram_block(left, right, block, context_);
  EXPECT_LT(compute_distance(block, gram(left, right)), 1e-11);

  const ScaledSubmatrix submatrix = make_submatrix(11);
  const Matrix b = expand(submatrix);
  EXPECT_LT(compute_distance(x_.copy_rows(submatrix, 4, 9, context_).view(), b.middleRows(4, 9)), 1e-12);
  for (const GramSide side : {GramSide::kColumns, GramSide::kRows}) {
    const Matrix expected = side == GramSide::kRows ? Matrix(b * b.transpose()) : Matrix(b.transpose() * b);
    Matrix actual = Matrix::Zero(expected.rows(), expected.cols());
    x_.compute_scaled_gram(submatrix, side, actual, context_);
    EXPECT_LT(
        compute_distance(actual.triangularView<Eigen::Lower>(), expected.triangularView<Eigen::Lower>()),
        1e-10);
  }
}

TEST_P(EveryMatrix, SolvesRidgeSystemsByEitherMethod) {
  for (const Index column_count : {11, 35}) {
    const Matrix b = expand(make_submatrix(column_count));
    const Matrix solution_map =
        (b.transpose() * b + 0.7 * Matrix::Identity(column_count, column_count)).llt().solve(b.transpose());
    for (const RidgeMethod method : {RidgeMethod::kCholesky, RidgeMethod::kConjugateGradient}) {
      RidgeSystem system(x_, make_submatrix(column_count), context_, method);
      system.factor(0.7, context_);
      const Eigen::VectorXd expected = solution_map * u_.matrix();
      EXPECT_LT(compute_distance(system.compute_coefficients(u_, context_), expected), 1e-7);
      EXPECT_LT(compute_distance(system.compute_residuals(u_, context_), u_.matrix() - b * expected), 1e-7);
      if (method == RidgeMethod::kCholesky) {
        EXPECT_LT(compute_distance(system.compute_leverages(context_), (b * solution_map).diagonal()), 1e-10);
      }
    }
  }
}

TEST_P(EveryMatrix, LeverageStepIsExactForRidgeRegression) {
  const auto fit_without = [&](Index held_out_row) -> Eigen::VectorXd {
    Matrix x = entries_;
    if (held_out_row >= 0) x.row(held_out_row).setZero();
    return entries_ *
           (x.transpose() * x + 2 * Matrix::Identity(kCols, kCols)).llt().solve(x.transpose() * u_.matrix());
  };
  const SquaredLoss loss;
  const ElasticNetPenalty penalty(0, 1);
  const Array leverages = compute_leverages(x_, Array::Ones(kRows), Array::Constant(kCols, 2), context_);
  const Array scores =
      compute_held_out_scores(Objective(loss, penalty, u_, kCols), fit_without(-1).array(), leverages);
  for (Index i = 0; i < kRows; ++i) EXPECT_NEAR(scores[i], fit_without(i)[i], 1e-9);
}

INSTANTIATE_TEST_SUITE_P(Storage, EveryMatrix, testing::Values(0, 1, 2));

}  // namespace
}  // namespace riskcurve
