// The rows of X·diag(scales), stored contiguously for a method that visits one row at a time. Both classes
// have the same interface, and their costs are in flops of a dense matrix product.
#pragma once

#include "matrices/design_matrix.hpp"

namespace riskcurve {

// Tuned: the entries of a row that are prefetched.
inline constexpr Index kPrefetchedEntries = 128;

class DenseRows {
 public:
  DenseRows(const DesignMatrix& x, ConstArrayRef scales, const ExecutionContext& context);

  double multiply_row(Index i, const Array& v) const { return (rows_.col(i) * v).sum(); }
  void add_row(Index i, double factor, Array& v) const { v += factor * rows_.col(i); }
  double compute_squared_norm(Index i) const { return rows_.col(i).square().sum(); }
  // Starts loading a row into the cache. The processor's own prefetcher continues from its first entries.
  void prefetch_row(Index i) const {
    prefetch_entries(rows_.data(i), std::min(rows_.rows(), kPrefetchedEntries));
  }
  // Sets the lower triangle of `out` to the products of these rows.
  void compute_gram(IndexSpan rows, MatrixRef out, const ExecutionContext& context) const;

  double estimate_row_cost() const;
  double estimate_gram_cost(Index row_count) const { return square(row_count) * rows_.rows(); }

 private:
  ColumnMatrix<double> rows_;  // Xᵀ
};

class SparseRows {
 public:
  SparseRows(const CompressedColumns& columns, ConstArrayRef scales, const ExecutionContext& context);

  double multiply_row(Index i, const Array& v) const { return rows_.multiply_column(i, v.data()); }
  void add_row(Index i, double factor, Array& v) const {
    double* entries = v.data();
    rows_.for_each_entry(i, [=](Index j, double value) { entries[j] += factor * value; });
  }
  double compute_squared_norm(Index i) const { return rows_.values(i).square().sum(); }
  void prefetch_row(Index i) const { rows_.prefetch_column(i, kPrefetchedEntries); }
  void compute_gram(IndexSpan rows, MatrixRef out, const ExecutionContext& context) const;

  double estimate_row_cost() const;
  double estimate_gram_cost(Index row_count) const { return square(row_count) * gram_entry_cost_; }

 private:
  CompressedColumns rows_;
  double gram_entry_cost_;
};

using RowStorage = std::variant<DenseRows, SparseRows>;

}  // namespace riskcurve
