#include "solvers/proximal_newton/sparse_kernel.hpp"

namespace riskcurve {
namespace {

// Tuned: with an uneven Hessian the low-rank term can cancel a column, down to the roundoff of its float
// entries.
constexpr double kMinDiagonalFraction = 1e-12;

}  // namespace

SparseKernel::SparseKernel(const SparseColumnView& view, const QuadraticModel& model)
    : row_count_(view.storage.rows()),
      rank_(view.basis ? view.basis->cols() : 0),
      state_(Array::Zero(row_count_ + 2 * rank_)) {
  const Array row_scales = model.hessian.sqrt();
  copy_columns(view.storage, view.columns, row_scales);
  if (view.basis)
    add_low_rank_term(row_scales.matrix().asDiagonal() * *view.basis, *view.loadings, view.columns);
  diagonal_ = diagonal_.max(kTiny);
}

void SparseKernel::copy_columns(const CompressedColumns& storage, IndexSpan columns,
                                ConstArrayRef row_scales) {
  offsets_.assign(1, 0);
  for (const Index j : columns) offsets_.push_back(offsets_.back() + storage.count_entries(j));
  indices_.resize(offsets_.back());
  values_.resize(offsets_.back());
  scales_.resize(std::ssize(columns));
  diagonal_.resize(std::ssize(columns));
  const double max_row_scale = row_scales.maxCoeff();
  for (Index k = 0; k < scales_.size(); ++k) {
    scales_[k] = max_row_scale * storage.values(columns[k]).matrix().norm();
    const double inverse_scale = divide_or_zero(1, scales_[k]);
    double squared_norm = 0;
    Index entry = offsets_[k];
    storage.for_each_entry(columns[k], [&](CompressedColumns::RowIndex row, double value) {
      const auto rounded = static_cast<float>(value * row_scales[row] * inverse_scale);
      indices_[entry] = row;
      values_[entry] = rounded;
      squared_norm += square(rounded);
      ++entry;
    });
    diagonal_[k] = square(scales_[k]) * squared_norm;
  }
}

void SparseKernel::add_low_rank_term(const Matrix& basis, const Matrix& loadings, IndexSpan columns) {
  basis_gram_ = basis.transpose().lazyProduct(basis);
  read_factors_.resize(2 * rank_, scales_.size());
  write_factors_.resize(2 * rank_, scales_.size());
  for (Index j = 0; j < scales_.size(); ++j) {
    auto sparse_products = read_factors_.col(j).head(rank_);
    for (Index k = 0; k < rank_; ++k) {
      sparse_products[k] = scales_[j] * CompressedColumns::compute_sparse_dot(
                                            indices_.data() + offsets_[j], values_.data() + offsets_[j],
                                            offsets_[j + 1] - offsets_[j], basis.col(k).data());
    }
    auto column_loadings = read_factors_.col(j).tail(rank_);
    column_loadings = loadings.row(columns[j]).transpose();
    write_factors_.col(j).head(rank_) = column_loadings;
    auto products = write_factors_.col(j).tail(rank_);
    products = sparse_products - basis_gram_.lazyProduct(column_loadings);
    diagonal_[j] = std::max(diagonal_[j] - column_loadings.dot(sparse_products + products),
                            kMinDiagonalFraction * diagonal_[j]);
  }
}

}  // namespace riskcurve
