#include "matrices/projected_matrix.hpp"

namespace riskcurve {

// Q has few columns, often one, so every product with it is a loop over them.

ProjectedMatrix::ProjectedMatrix(CompressedColumns sparse, Matrix basis, Matrix loadings,
                                 const ExecutionContext& context)
    : sparse_(std::move(sparse)),
      basis_(std::move(basis)),
      loadings_(std::move(loadings)),
      sparse_products_(sparse_.cols(), basis_.cols()),
      products_(sparse_.cols(), basis_.cols()) {
  Array squared_norms = sparse_.column_norms().square();
  for (Index k = 0; k < basis_.cols(); ++k) {
    sparse_products_.col(k) = sparse_.multiply_transposed(basis_.col(k).array(), context);
    products_.col(k) = sparse_products_.col(k) - loadings_ * (basis_.transpose() * basis_.col(k));
    squared_norms -= loadings_.col(k).array() * (sparse_products_.col(k) + products_.col(k)).array();
  }
  column_norms_ = squared_norms.max(0.0).sqrt();
}

Array ProjectedMatrix::multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                                           Precision) const {
  Array result = sparse_.multiply_transposed(u, context);
  for (Index k = 0; k < basis_.cols(); ++k)
    result -= dot(basis_.col(k).array(), u) * loadings_.col(k).array();
  return result;
}

Array ProjectedMatrix::multiply_columns(IndexSpan columns, ConstArrayRef v, const ExecutionContext& context,
                                        Precision) const {
  Array result = sparse_.multiply_columns(columns, v, context);
  for (Index k = 0; k < basis_.cols(); ++k)
    result -= dot(loadings_.col(k).array()(columns), v) * basis_.col(k).array();
  return result;
}

Array ProjectedMatrix::multiply_columns_transposed(IndexSpan columns, ConstArrayRef u,
                                                   const ExecutionContext& context, Precision) const {
  Array result = sparse_.multiply_columns_transposed(columns, u, context);
  for (Index k = 0; k < basis_.cols(); ++k)
    result -= dot(basis_.col(k).array(), u) * loadings_.col(k).array()(columns);
  return result;
}

// XᵀX = SᵀS − (SᵀQ)·L − Lᵀ·(QᵀX). `out` holds the first term.
void ProjectedMatrix::project_gram_block(IndexSpan left, IndexSpan right, MatrixRef out) const {
  for (Index k = 0; k < basis_.cols(); ++k) {
    const Eigen::VectorXd left_products = sparse_products_.col(k)(left);
    const Eigen::VectorXd left_loadings = loadings_.col(k)(left);
    for (Index j = 0; j < out.cols(); ++j) {
      out.col(j) -= left_products * loadings_(right[j], k) + left_loadings * products_(right[j], k);
    }
  }
}

void ProjectedMatrix::compute_gram_block(IndexSpan left, IndexSpan right, MatrixRef out,
                                         const ExecutionContext& context) const {
  sparse_.compute_gram_block(left, right, out, context);
  project_gram_block(left, right, out);
}

Matrix ProjectedMatrix::scale_loadings(const ScaledSubmatrix& submatrix) const {
  return submatrix.column_scales.matrix().asDiagonal() *
         loadings_(IndexSpan(submatrix.columns), Eigen::placeholders::all);
}

// With the scales applied, B or Bᵀ is A − U·Vᵀ for a sparse A. Its Gram matrix is
// AᵀA − (AᵀU)·Vᵀ − V·(AᵀU − V·UᵀU)ᵀ.
void ProjectedMatrix::compute_scaled_gram(const ScaledSubmatrix& submatrix, GramSide side, MatrixRef out,
                                          const ExecutionContext& context) const {
  sparse_.compute_scaled_gram(submatrix, side, out, context);
  Matrix u = submatrix.row_scales.matrix().asDiagonal() * basis_;
  Matrix v = scale_loadings(submatrix);
  if (side == GramSide::kRows) u.swap(v);
  for (Index k = 0; k < basis_.cols(); ++k) {
    const Eigen::VectorXd sparse_product =
        side == GramSide::kRows
            ? multiply_submatrix(sparse_, submatrix, u.col(k).array(), context)
            : multiply_submatrix_transposed(sparse_, submatrix, u.col(k).array(), context);
    const Eigen::VectorXd product = sparse_product - v * (u.transpose() * u.col(k));
    for (Index j = 0; j < out.cols(); ++j) {
      const Index count = out.rows() - j;
      out.col(j).tail(count) -= sparse_product.tail(count) * v(j, k) + v.col(k).tail(count) * product[j];
    }
    context.throw_if_cancelled();
  }
}

ColumnMatrix<double> ProjectedMatrix::copy_rows(const ScaledSubmatrix& submatrix, Index first_row,
                                                Index row_count, const ExecutionContext& context) const {
  ColumnMatrix<double> result = sparse_.copy_rows(submatrix, first_row, row_count, context);
  const Matrix loadings = scale_loadings(submatrix);
  for (Index k = 0; k < basis_.cols(); ++k) {
    const Array basis_column = (basis_.col(k).array() * submatrix.row_scales).segment(first_row, row_count);
    for (Index j = 0; j < result.cols(); ++j) result.col(j) -= loadings(j, k) * basis_column;
  }
  return result;
}

std::unique_ptr<DesignMatrix> ProjectedMatrix::copy_scaled(const Indices& columns, ConstArrayRef scales,
                                                           const ExecutionContext& context) const {
  const ScaledSubmatrix submatrix{columns, scales, Array::Ones(rows())};
  return std::make_unique<ProjectedMatrix>(sparse_.copy_storage(submatrix, context), basis_,
                                           scale_loadings(submatrix), context);
}

ColumnView ProjectedMatrix::get_column_view(IndexSpan columns) const {
  SparseColumnView view = std::get<SparseColumnView>(sparse_.get_column_view(columns));
  view.basis = &basis_;
  view.loadings = &loadings_;
  return view;
}

}  // namespace riskcurve
