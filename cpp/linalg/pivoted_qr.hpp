// The rank-revealing factorization A = QR, by modified Gram–Schmidt with column pivoting and
// reorthogonalization. Unlike Eigen's and LAPACK's, it runs on threads and can be cancelled.
//
// Each step takes the column with the largest residual norm as the pivot, normalizes it, and projects it out
// of the other columns. It stops when that norm is at most `rank_threshold` times the largest column norm of
// A. See Björck, "Numerics of Gram-Schmidt Orthogonalization".
#pragma once

#include "linalg/column_matrix.hpp"

namespace riskcurve {

class PivotedQr {
 public:
  PivotedQr(ColumnMatrix<double> matrix, double rank_threshold, const ExecutionContext& context);

  Index rank() const { return std::ssize(pivots_); }
  // The rank() orthonormal columns of Q.
  ColumnSubset<double> get_basis() const { return columns_.select_columns(pivots_); }
  // R, with its columns in the order of those of A.
  auto get_coordinates() const { return coordinates_.topRows(rank()); }

  // Returns the x of minimum norm with Aᵀx = rhs. The entries of `rhs` for dependent columns are ignored.
  Array solve_transposed(ConstArrayRef rhs, const ExecutionContext& context) const;

 private:
  ColumnMatrix<double> columns_;  // Q at the pivots, and the residuals elsewhere
  Matrix coordinates_;
  Indices pivots_;
};

}  // namespace riskcurve
