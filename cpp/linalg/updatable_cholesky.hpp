// A Cholesky factorization G = LLᵀ whose variables can be appended and removed. It also maintains L⁻¹b for
// one right-hand side b, so solving Gx = b takes one substitution.
//
// Appending k variables to n solves for their rows of L and factors their Schur complement, in O(k·n²).
// Removing a variable restores the triangle with Givens rotations, and a rank-one downdate uses hyperbolic
// rotations, each in O(n²). See Golub and Van Loan, "Matrix Computations", on updating matrix factorizations.
//
// Invariant: a removed variable keeps its index until compact(). Its column of L is zero below an infinite
// pivot, so every solve returns zero for it and its row of L has no effect.
#pragma once

#include "linalg/column_matrix.hpp"

namespace riskcurve {

class UpdatableCholesky {
 public:
  // Tuned: the most variables in one append, so that their rows stay in cache.
  static constexpr Index kMaxBatchSize = 96;

  // Storage grows with the size. It is never reserved in advance beyond `expected_max_size` variables.
  explicit UpdatableCholesky(Index expected_max_size) : expected_max_size_(expected_max_size) {}
  // Copies `other`. There is no plain copy constructor, because the allocation must be checked.
  UpdatableCholesky(const UpdatableCholesky& other, const ExecutionContext& context);

  // The number of variables, including those removed since the last compact().
  Index size() const { return size_; }
  void clear();

  // Returns a count × (size() + count) buffer for the rows of G of `count` new variables: their entries
  // against the current variables, then against each other. Only the lower triangle of that last block is
  // used.
  MatrixRef prepare_rows(Index count, const ExecutionContext& context);
  // Appends the variables of the last prepare_rows(), whose entries of b are `rhs`. A variable whose squared
  // pivot is at most `tolerance` times its diagonal entry of G is linearly dependent. It is skipped if
  // `fallback_squared_pivot` is zero, and otherwise takes that value. Returns the batch indices of those
  // appended.
  Indices append(ConstArrayRef rhs, double tolerance, const ExecutionContext& context,
                 double fallback_squared_pivot = 0);

  void remove(Index index);
  // Frees the indices of the removed variables. Returns the previous indices of the others.
  Indices compact();

  // G ← G − vvᵀ. Returns false, and leaves the factor invalid, if the result is nearly singular. Call
  // set_rhs() before the next compute_solution().
  bool downdate(Array v);

  // Replaces b.
  void set_rhs(ConstArrayRef rhs);
  // Returns G⁻¹b.
  Array compute_solution() const;
  // Returns G⁻¹·rhs.
  Array solve(ConstArrayRef rhs) const;
  // Returns the diagonal of L.
  Array get_pivots() const { return lower_.view().diagonal().head(size_); }

  // rows ← rows·L⁻ᵀ, which is a forward substitution on each row. `rows` must be padded, so not a view.
  // It may omit leading columns that are zero.
  void solve_rows_forward(ColumnMatrix<double>& rows, const ExecutionContext& context) const;
  // rows ← rows·L⁻¹, likewise by backward substitution.
  void solve_rows_backward(ColumnMatrix<double>& rows, const ExecutionContext& context) const;

 private:
  void reserve(Index size, const ExecutionContext& context);
  Eigen::Map<Matrix> map_batch();
  Indices factor_batch(ConstArrayRef rhs, ConstArrayRef min_squared_pivots, double fallback_squared_pivot);
  void store_batch(IndexSpan appended);
  void solve_forward(ArrayRef x) const;
  void solve_backward(ArrayRef x) const;

  Index expected_max_size_;
  Index size_ = 0;
  Index batch_size_ = 0;
  ColumnMatrix<double> lower_;  // L; the entries above the diagonal are unspecified
  ColumnMatrix<double> batch_;  // the storage behind prepare_rows()
  Array forward_solution_;      // L⁻¹b
  Array removed_column_;        // workspace of remove()
  Indices removed_;
};

}  // namespace riskcurve
