// A view of some columns of another matrix, which must outlive it.
#pragma once

#include "matrices/design_matrix.hpp"

namespace riskcurve {

class ColumnSubsetMatrix final : public DesignMatrix {
 public:
  ColumnSubsetMatrix(const DesignMatrix& parent, Indices columns)
      : parent_(parent), columns_(std::move(columns)) {
    column_norms_ = parent.column_norms()(IndexSpan(columns_));
  }

  Index rows() const override { return parent_.rows(); }
  // A subset is read often enough to stay in cache, where full precision costs little more.
  bool has_quantized_copy() const override { return false; }

  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                            Precision = Precision::kFull) const override {
    return parent_.multiply_columns_transposed(columns_, u, context);
  }
  Array multiply_columns(IndexSpan columns, ConstArrayRef v, const ExecutionContext& context,
                         Precision = Precision::kFull) const override {
    return parent_.multiply_columns(map_columns(columns), v, context);
  }
  Array multiply_columns_transposed(IndexSpan columns, ConstArrayRef u, const ExecutionContext& context,
                                    Precision = Precision::kFull) const override {
    return parent_.multiply_columns_transposed(map_columns(columns), u, context);
  }
  Array bound_quantization_error(ConstArrayRef /*u*/) const override { return Array::Zero(cols()); }
  void compute_gram_block(IndexSpan left, IndexSpan right, MatrixRef out,
                          const ExecutionContext& context) const override {
    parent_.compute_gram_block(map_columns(left), map_columns(right), out, context);
  }
  void compute_scaled_gram(const ScaledSubmatrix& submatrix, GramSide side, MatrixRef out,
                           const ExecutionContext& context) const override {
    parent_.compute_scaled_gram(map_submatrix(submatrix), side, out, context);
  }
  ColumnMatrix<double> copy_rows(const ScaledSubmatrix& submatrix, Index first_row, Index row_count,
                                 const ExecutionContext& context) const override {
    return parent_.copy_rows(map_submatrix(submatrix), first_row, row_count, context);
  }
  std::unique_ptr<DesignMatrix> copy_scaled(const Indices& columns, ConstArrayRef scales,
                                            const ExecutionContext& context) const override {
    return parent_.copy_scaled(map_columns(columns), scales, context);
  }
  ColumnView get_column_view(IndexSpan columns) const override {
    return parent_.get_column_view(map_columns(columns));
  }
  MatrixCosts get_costs() const override { return parent_.get_costs(); }

 private:
  Indices map_columns(IndexSpan columns) const {
    Indices mapped(columns.size());
    std::ranges::transform(columns, mapped.begin(), [this](Index j) { return columns_[j]; });
    return mapped;
  }
  ScaledSubmatrix map_submatrix(const ScaledSubmatrix& submatrix) const {
    return {map_columns(submatrix.columns), submatrix.column_scales, submatrix.row_scales};
  }

  const DesignMatrix& parent_;
  Indices columns_;
};

}  // namespace riskcurve
