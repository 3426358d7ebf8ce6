// Random inputs and comparisons for the tests of the linear algebra.
#pragma once

#include <gtest/gtest.h>

#include "linalg/column_matrix.hpp"
#include "random/random_stream.hpp"

namespace riskcurve::matrix_helpers {

inline Matrix draw_matrix(Index rows, Index cols, uint64_t seed) {
  Matrix matrix(rows, cols);
  RandomStream(seed, 0).fill_matrix(EntryDistribution::kGaussian, matrix, ExecutionContext(1));
  return matrix;
}

inline Array draw_array(Index size, uint64_t seed) { return RandomStream(seed, 1).draw_normal(size); }

template <class T = double>
ColumnMatrix<T> make_column_matrix(const Matrix& matrix) {
  const ExecutionContext context(1);
  ColumnMatrix<T> result(matrix.rows(), matrix.cols(), context);
  result.initialize_all(context) = matrix.cast<T>();
  return result;
}

// The one instantiation of Eigen's general product in the tests, which keeps them quick to compile.
inline Matrix multiply_reference(const Matrix& a, const Matrix& b) { return a * b; }

// Passes if ‖actual − expected‖ ≤ tolerance·‖expected‖, so not on NaN.
inline testing::AssertionResult is_close(const Matrix& actual, const Matrix& expected, double tolerance) {
  if (actual.rows() != expected.rows() || actual.cols() != expected.cols()) {
    return testing::AssertionFailure() << "shape " << actual.rows() << " x " << actual.cols() << ", expected "
                                       << expected.rows() << " x " << expected.cols();
  }
  const double error = (actual - expected).norm();
  if (error <= tolerance * expected.norm()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "relative error " << error / expected.norm() << " > " << tolerance;
}

}  // namespace riskcurve::matrix_helpers
