// X = S − Q·L, for a sparse S and a Q with few columns. It centers a sparse matrix, or projects unpenalized
// columns out of it, inside each product.
//
// No column of X may be far shorter than its column of S, or the subtraction would cost digits.
#pragma once

#include "matrices/sparse_matrix.hpp"

namespace riskcurve {

class ProjectedMatrix final : public DesignMatrix {
 public:
  ProjectedMatrix(CompressedColumns sparse, Matrix basis, Matrix loadings, const ExecutionContext& context);

  Index rows() const override { return sparse_.rows(); }
  bool has_quantized_copy() const override { return false; }

  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                            Precision precision = Precision::kFull) const override;
  Array multiply_columns(IndexSpan columns, ConstArrayRef v, const ExecutionContext& context,
                         Precision precision = Precision::kFull) const override;
  Array multiply_columns_transposed(IndexSpan columns, ConstArrayRef u, const ExecutionContext& context,
                                    Precision precision = Precision::kFull) const override;
  Array bound_quantization_error(ConstArrayRef u) const override {
    return sparse_.bound_quantization_error(u);
  }
  void compute_gram_block(IndexSpan left, IndexSpan right, MatrixRef out,
                          const ExecutionContext& context) const override;
  void compute_scaled_gram(const ScaledSubmatrix& submatrix, GramSide side, MatrixRef out,
                           const ExecutionContext& context) const override;
  ColumnMatrix<double> copy_rows(const ScaledSubmatrix& submatrix, Index first_row, Index row_count,
                                 const ExecutionContext& context) const override;
  std::unique_ptr<DesignMatrix> copy_scaled(const Indices& columns, ConstArrayRef scales,
                                            const ExecutionContext& context) const override;
  ColumnView get_column_view(IndexSpan columns) const override;
  MatrixCosts get_costs() const override { return sparse_.get_costs(); }

 private:
  void project_gram_block(IndexSpan left, IndexSpan right, MatrixRef out) const;
  Matrix scale_loadings(const ScaledSubmatrix& submatrix) const;

  SparseMatrix sparse_;     // S
  Matrix basis_;            // Q
  Matrix loadings_;         // Lᵀ, with a row for each column of X
  Matrix sparse_products_;  // SᵀQ
  Matrix products_;         // XᵀQ
};

}  // namespace riskcurve
