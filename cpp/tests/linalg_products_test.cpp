#include <gtest/gtest.h>

#include "linalg/copy.hpp"
#include "linalg/cross_product.hpp"
#include "linalg/matrix_product.hpp"
#include "linalg/matrix_vector.hpp"
#include "tests/matrix_helpers.hpp"

namespace riskcurve::products_test {
namespace {

using namespace matrix_helpers;

// Sizes on both sides of the packet sizes, the tile sizes and the row blocks.
constexpr std::array<Index, 5> kRowCounts = {1, 7, 16, 67, 4099};
constexpr std::array<Index, 5> kColumnCounts = {1, 3, 8, 29, 203};

Matrix draw_integer_matrix(Index rows, Index cols, uint64_t seed) {
  return (12000 * draw_matrix(rows, cols, seed)).array().round().max(-32767).min(32767);
}

template <class Check>
void for_each_shape(Check check) {
  for (const Index rows : kRowCounts) {
    for (const Index cols : kColumnCounts) {
      SCOPED_TRACE(testing::Message() << rows << " x " << cols);
      check(rows, cols);
    }
  }
}

TEST(ColumnMatrix, ColumnsAreAlignedAndPaddedWithZeros) {
  const ColumnMatrix<double> matrix = make_column_matrix(draw_matrix(13, 3, 1));
  ASSERT_EQ(matrix.stride(), 24);
  for (Index j = 0; j < 3; ++j) {
    EXPECT_EQ(reinterpret_cast<uintptr_t>(matrix.data(j)) % 64, 0U);
    EXPECT_EQ(std::count(matrix.data(j) + 13, matrix.data(j) + 24, 0.0), 11);
  }
}

TEST(MatrixVector, ProductsOnAnUnpaddedViewMatchEigen) {
  const ExecutionContext context(1);
  for_each_shape([&](Index rows, Index cols) {
    // A read past the end of a column would meet the row of NaN.
    Matrix storage = draw_matrix(rows + 1, cols, 1);
    storage.row(rows).setConstant(kNaN);
    const Matrix a = storage.topRows(rows);
    const auto columns = ColumnMatrix<double>::make_view(storage.data(), rows, cols, rows + 1).select_all();
    const Array v = draw_array(cols, 2);
    const Array u = draw_array(rows, 3);
    EXPECT_TRUE(is_close(multiply(columns, v, context), multiply_reference(a, v), 1e-13));
    EXPECT_TRUE(
        is_close(multiply_transposed(columns, u, context), multiply_reference(a.transpose(), u), 1e-13));
  });
}

TEST(MatrixVector, QuantizedProductsMatchEigenBeyondTheRangeOfFloat) {
  const ExecutionContext context(1);
  for_each_shape([&](Index rows, Index cols) {
    const Matrix a = draw_integer_matrix(rows, cols, 1);
    const ColumnMatrix<int16_t> quantized = make_column_matrix<int16_t>(a);
    const auto columns = quantized.select_all();
    const Array v = 1e60 * draw_array(cols, 2);
    const Array u = 1e-60 * draw_array(rows, 3);
    EXPECT_TRUE(is_close(multiply<double>(columns, v, context), multiply_reference(a, v), 1e-13));
    EXPECT_TRUE(is_close(multiply<float>(columns, v, context), multiply_reference(a, v), 1e-5));
    EXPECT_TRUE(is_close(multiply_transposed<float>(columns, u, context),
                         multiply_reference(a.transpose(), u), 1e-5));
  });
}

TEST(MatrixVector, IntegerProductIsExact) {
  const ExecutionContext context(1);
  const auto expect_exact = [&](const Matrix& a, const Matrix& u) {
    const ColumnMatrix<int16_t> quantized = make_column_matrix<int16_t>(a);
    const Array actual = multiply_transposed_integer(quantized.select_all(), u.col(0).array(), context);
    EXPECT_TRUE(is_close(actual, multiply_reference(a.transpose(), u), 0));
  };
  for_each_shape([&](Index rows, Index cols) {
    expect_exact(draw_integer_matrix(rows, cols, 1), draw_integer_matrix(rows, 1, 2));
  });
  // The largest partial sums that 32 bits must hold.
  expect_exact(Matrix::Constant(40000, 5, -32767), Matrix::Constant(40000, 1, 32767));
}

TEST(CrossProduct, MatchesEigenOnScatteredColumns) {
  const ExecutionContext context(1);
  const Indices b_indices = {30, 2, 2, 17, 5, 11, 0, 29, 8, 21, 13};
  for_each_shape([&](Index rows, Index cols) {
    const Matrix a = draw_matrix(rows, cols, 1);
    const Matrix b = draw_matrix(rows, 31, 2);
    Matrix out = Matrix::Constant(cols, std::ssize(b_indices), kNaN);
    compute_cross_product(make_column_matrix(a).select_all(), make_column_matrix(b).select_columns(b_indices),
                          out, context);
    EXPECT_TRUE(
        is_close(out, multiply_reference(a.transpose(), b(Eigen::placeholders::all, b_indices)), 1e-13));
  });
}

TEST(CrossProduct, GramMatrixMatchesEigenAndIsSymmetric) {
  const ExecutionContext context(1);
  for_each_shape([&](Index rows, Index cols) {
    const Matrix a = draw_matrix(rows, cols, 1);
    Matrix out = Matrix::Constant(cols, cols, kNaN);
    compute_gram(make_column_matrix(a).select_all(), out, context);
    EXPECT_TRUE(is_close(out, multiply_reference(a.transpose(), a), 1e-13));
    EXPECT_TRUE(is_close(out, out.transpose(), 0));
  });
}

TEST(Products, DoNotDependOnTheThreadCount) {
  // Both are large enough to run on threads.
  const ColumnMatrix<double> tall = make_column_matrix(draw_matrix(20000, 100, 1));
  const ColumnMatrix<double> wide = make_column_matrix(draw_matrix(100, 900, 2));
  const auto compute_products = [&](int thread_count) {
    const ExecutionContext context(thread_count);
    Matrix cross_product(50, 900);
    compute_cross_product(wide.select_columns(make_index_range(50)), wide.select_all(), cross_product,
                          context);
    Matrix gram(900, 900);
    compute_gram(wide.select_all(), gram, context);
    return std::array<Matrix, 4>{cross_product, gram,
                                 multiply(tall.select_all(), draw_array(100, 3), context),
                                 multiply_transposed(tall.select_all(), draw_array(20000, 4), context)};
  };
  const auto expected = compute_products(1);
  const auto actual = compute_products(3);
  for (size_t i = 0; i < expected.size(); ++i)
    EXPECT_TRUE(is_close(actual[i], expected[i], 0)) << "product " << i;
}

TEST(MatrixProduct, MatchesEigenAndPassesEachEntryToTheCallbackOnce) {
  const ExecutionContext context(2);
  // The output has two tiles in each direction.
  const Matrix a = draw_matrix(1030, 5, 1);
  const Matrix b = draw_matrix(1010, 5, 2);
  const Matrix expected = (0.5 * multiply_reference(a, b.transpose())).array() + 1;
  const auto add_one = [](auto tile) { tile.array() += 1; };

  Matrix out(1030, 1010);
  compute_product_abt(a, b, 0.5, out, context, add_one);
  EXPECT_TRUE(is_close(out, expected, 1e-14));
  out.setZero();
  compute_product_atb<double>(Matrix(a.transpose()), Matrix(b.transpose()), 0.5, out, context, add_one);
  EXPECT_TRUE(is_close(out, expected, 1e-14));
  Eigen::MatrixXf float_out(1030, 1010);
  compute_product_atb<float>(Eigen::MatrixXf(a.transpose().cast<float>()),
                             Eigen::MatrixXf(b.transpose().cast<float>()), 0.5F, float_out, context, add_one);
  EXPECT_TRUE(is_close(float_out.cast<double>(), expected, 1e-6));
}

TEST(Copy, ReadsRowMajorColumnMajorAndFloatSources) {
  const ExecutionContext context(1);
  for_each_shape([&](Index rows, Index cols) {
    const Matrix a = draw_matrix(rows, cols, 1);
    EXPECT_TRUE(is_close(copy_transposed(a, context).view(), a.transpose(), 0));

    ColumnMatrix<double> out(rows, cols, context);
    copy_columns(a.data(), 1, rows, out, 0, cols);
    EXPECT_TRUE(is_close(out.view(), a, 0));

    const Eigen::MatrixXf row_major = a.transpose().cast<float>();
    copy_columns(row_major.data(), cols, 1, out, 0, 1);
    copy_columns(row_major.data(), cols, 1, out, 1, cols - 1);
    EXPECT_TRUE(is_close(out.view(), row_major.transpose().cast<double>(), 0));
  });
}

}  // namespace
}  // namespace riskcurve::products_test
