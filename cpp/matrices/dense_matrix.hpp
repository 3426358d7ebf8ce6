// A dense matrix in float64, with a 16-bit copy that serves Precision::kQuantized at a quarter of the memory
// traffic. Each column has a quantization scale of its own.
#pragma once

#include "matrices/design_matrix.hpp"

namespace riskcurve {

// Fills or changes the `count` columns from `first`. It may be called on several threads at once.
using ColumnLoader = std::function<void(ColumnMatrix<double>& storage, Index first, Index count)>;

class DenseMatrix final : public DesignMatrix {
 public:
  // `load`, if given, runs on each block of columns just before the block is quantized, so that the block is
  // read from cache.
  DenseMatrix(ColumnMatrix<double> storage, const ExecutionContext& context, const ColumnLoader& load = {});

  Index rows() const override { return storage_.rows(); }
  bool has_quantized_copy() const override { return uses_quantized(Precision::kQuantized); }
  const ColumnMatrix<double>& storage() const { return storage_; }

  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                            Precision precision = Precision::kFull) const override;
  Array multiply_columns(IndexSpan columns, ConstArrayRef v, const ExecutionContext& context,
                         Precision precision = Precision::kFull) const override;
  Array multiply_columns_transposed(IndexSpan columns, ConstArrayRef u, const ExecutionContext& context,
                                    Precision precision = Precision::kFull) const override;
  Array bound_quantization_error(ConstArrayRef u) const override;
  void compute_gram_block(IndexSpan left, IndexSpan right, MatrixRef out,
                          const ExecutionContext& context) const override;
  void compute_scaled_gram(const ScaledSubmatrix& submatrix, GramSide side, MatrixRef out,
                           const ExecutionContext& context) const override;
  ColumnMatrix<double> copy_rows(const ScaledSubmatrix& submatrix, Index first_row, Index row_count,
                                 const ExecutionContext& context) const override;
  std::unique_ptr<DesignMatrix> copy_scaled(const Indices& columns, ConstArrayRef scales,
                                            const ExecutionContext& context) const override;
  ColumnView get_column_view(IndexSpan columns) const override;
  MatrixCosts get_costs() const override;

 private:
  void compute_full_gram(MatrixRef out, const ExecutionContext& context) const override;
  bool uses_quantized(Precision precision) const;

  ColumnMatrix<double> storage_;
  ColumnMatrix<int16_t> quantized_;
  ColumnSubset<int16_t> all_quantized_;
  Array quantization_scales_;
};

}  // namespace riskcurve
