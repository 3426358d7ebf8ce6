// A sparse matrix. Its products are always in full precision.
//
// A column of XᵀX is a combination of the rows in which that column has entries, as in Gustavson, "Two Fast
// Algorithms for Sparse Matrices: Multiplication and Permuted Transposition". The copy by rows that this
// needs is made on first use.
#pragma once

#include "matrices/design_matrix.hpp"

namespace riskcurve {

class SparseMatrix final : public DesignMatrix {
 public:
  explicit SparseMatrix(CompressedColumns storage);

  Index rows() const override { return storage_.rows(); }
  bool has_quantized_copy() const override { return false; }

  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                            Precision precision = Precision::kFull) const override;
  Array multiply_columns(IndexSpan columns, ConstArrayRef v, const ExecutionContext& context,
                         Precision precision = Precision::kFull) const override;
  Array multiply_columns_transposed(IndexSpan columns, ConstArrayRef u, const ExecutionContext& context,
                                    Precision precision = Precision::kFull) const override;
  Array bound_quantization_error(ConstArrayRef /*u*/) const override { return Array::Zero(cols()); }
  void compute_gram_block(IndexSpan left, IndexSpan right, MatrixRef out,
                          const ExecutionContext& context) const override;
  void compute_scaled_gram(const ScaledSubmatrix& submatrix, GramSide side, MatrixRef out,
                           const ExecutionContext& context) const override;
  ColumnMatrix<double> copy_rows(const ScaledSubmatrix& submatrix, Index first_row, Index row_count,
                                 const ExecutionContext& context) const override;
  std::unique_ptr<DesignMatrix> copy_scaled(const Indices& columns, ConstArrayRef scales,
                                            const ExecutionContext& context) const override;
  ColumnView get_column_view(IndexSpan columns) const override {
    return SparseColumnView{storage_, {columns.begin(), columns.end()}};
  }
  MatrixCosts get_costs() const override { return costs_; }

  // Returns the storage of B.
  CompressedColumns copy_storage(const ScaledSubmatrix& submatrix, const ExecutionContext& context) const;

 private:
  void compute_full_gram(MatrixRef out, const ExecutionContext& context) const override;
  const CompressedColumns& get_transpose(const ExecutionContext& context) const;

  CompressedColumns storage_;
  MatrixCosts costs_;
  mutable std::mutex transpose_mutex_;
  mutable std::optional<CompressedColumns> transpose_;
};

}  // namespace riskcurve
