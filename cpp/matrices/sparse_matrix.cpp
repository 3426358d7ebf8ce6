#include "matrices/sparse_matrix.hpp"

namespace riskcurve {
namespace {

// Tuned: the cost of one indexed multiply-add, and of starting a column, in flops of a dense matrix product.
constexpr double kIndexedFlops = 30;
constexpr double kColumnOverheadFlops = 300;
// Tuned: the columns in one task of a product.
constexpr Index kProductBlockColumns = 512;
// Tuned: a dense factor may have this size, or this many entries for each entry of the matrix.
constexpr double kMinFactorSizeLimit = 2500;
constexpr double kFactorEntriesPerEntry = 2;
// Tuned: the support over which the work for one column of XᵀX is spread, as a fraction of the rank.
constexpr double kTypicalSupportFraction = 1.0 / 3;

MatrixCosts estimate_sparse_costs(const CompressedColumns& storage) {
  const double entry_count = storage.count_entries();
  double squared_count_sum = 0;
  for (Index j = 0; j < storage.cols(); ++j) squared_count_sum += square(storage.count_entries(j));
  // Long columns are the more likely to be in the support.
  const double support_column_size = std::sqrt(squared_count_sum / storage.cols());
  const double column_size = entry_count / storage.cols();
  const double row_size = entry_count / storage.rows();
  const double support_size = kTypicalSupportFraction * std::min(storage.rows(), storage.cols());
  return {.entries_per_column = column_size,
          .coordinate_update = 2 * (kIndexedFlops * support_column_size + kColumnOverheadFlops),
          .gram_entry = kIndexedFlops * (1 + support_column_size * row_size / support_size),
          .gradient_entry = kIndexedFlops * column_size + kColumnOverheadFlops,
          .max_factor_size = std::max(kMinFactorSizeLimit, std::sqrt(kFactorEntriesPerEntry * entry_count))};
}

// Sets the lower triangle of `out` to that of AᵀA, where `transpose` is Aᵀ with sorted row indices.
void compute_lower_gram(const CompressedColumns& transpose, MatrixRef out, const ExecutionContext& context) {
  out.triangularView<Eigen::Lower>().setZero();
  Indices indices;
  for (Index i = 0; i < transpose.cols(); ++i) {
    indices.clear();
    transpose.for_each_entry(i, [&](Index index, double) { indices.push_back(index); });
    const auto values = transpose.values(i);
    for (Index first = 0; first < values.size(); ++first) {
      double* column = &out(0, indices[first]);
      for (Index second = first; second < values.size(); ++second)
        column[indices[second]] += values[first] * values[second];
    }
    if (values.size() > 0) context.throw_if_cancelled();
  }
}

}  // namespace

SparseMatrix::SparseMatrix(CompressedColumns storage)
    : storage_(std::move(storage)), costs_(estimate_sparse_costs(storage_)) {
  column_norms_.resize(storage_.cols());
  for (Index j = 0; j < cols(); ++j) column_norms_[j] = compute_checked_norm(storage_.values(j));
}

Array SparseMatrix::multiply_transposed(ConstArrayRef u, const ExecutionContext& context, Precision) const {
  Array result(cols());
  context.parallel_for_blocks(cols(), kProductBlockColumns, costs_.gradient_entry * cols(),
                              [&](Index first, Index count) {
                                for (Index j = first; j < first + count; ++j)
                                  result[j] = storage_.multiply_column(j, u.data());
                              });
  return result;
}

Array SparseMatrix::multiply_columns(IndexSpan columns, ConstArrayRef v, const ExecutionContext&,
                                     Precision) const {
  Array result = Array::Zero(rows());
  double* entries = result.data();
  for (Index k = 0; k < v.size(); ++k) {
    const double factor = v[k];
    if (factor != 0)
      storage_.for_each_entry(columns[k], [=](Index row, double value) { entries[row] += factor * value; });
  }
  return result;
}

Array SparseMatrix::multiply_columns_transposed(IndexSpan columns, ConstArrayRef u,
                                                const ExecutionContext& context, Precision) const {
  Array result(std::ssize(columns));
  const auto multiply_block = [&](Index first, Index count) {
    for (Index k = first; k < first + count; ++k) result[k] = storage_.multiply_column(columns[k], u.data());
  };
  context.parallel_for_blocks(result.size(), kProductBlockColumns, costs_.gradient_entry * result.size(),
                              multiply_block);
  return result;
}

const CompressedColumns& SparseMatrix::get_transpose(const ExecutionContext& context) const {
  const std::lock_guard lock(transpose_mutex_);
  return transpose_ ? *transpose_ : transpose_.emplace(storage_.transpose(context));
}

void SparseMatrix::compute_gram_block(IndexSpan left, IndexSpan right, MatrixRef out,
                                      const ExecutionContext& context) const {
  const CompressedColumns& transpose = get_transpose(context);
  // Only the entries at `right` are read, so only they need clearing.
  Array sums = Array::Zero(cols());
  double* entries = sums.data();
  for (Index k = 0; k < out.rows(); ++k) {
    storage_.for_each_entry(left[k], [&](Index row, double factor) {
      transpose.for_each_entry(row, [=](Index column, double value) { entries[column] += factor * value; });
    });
    out.row(k) = sums(right).transpose();
    sums(right) = 0;
  }
}

void SparseMatrix::compute_scaled_gram(const ScaledSubmatrix& submatrix, GramSide side, MatrixRef out,
                                       const ExecutionContext& context) const {
  CompressedColumns scaled = copy_storage(submatrix, context);
  if (scaled.count_entries() == 0) {
    out.setZero();
    return;
  }
  scaled = scaled.transpose(context);
  if (side == GramSide::kRows) scaled = scaled.transpose(context);
  compute_lower_gram(scaled, out, context);
}

void SparseMatrix::compute_full_gram(MatrixRef out, const ExecutionContext& context) const {
  compute_lower_gram(get_transpose(context), out, context);
  out.triangularView<Eigen::StrictlyUpper>() = out.transpose();
}

ColumnMatrix<double> SparseMatrix::copy_rows(const ScaledSubmatrix& submatrix, Index first_row,
                                             Index row_count, const ExecutionContext& context) const {
  ColumnMatrix<double> result(row_count, std::ssize(submatrix.columns), context);
  for (Index k = 0; k < result.cols(); ++k) {
    auto column = result.initialize_column(k);
    column.setZero();
    storage_.for_each_entry(submatrix.columns[k], [&](Index row, double value) {
      if (row < first_row || row >= first_row + row_count) return;
      column[row - first_row] = value * submatrix.row_scales[row] * submatrix.column_scales[k];
    });
  }
  return result;
}

CompressedColumns SparseMatrix::copy_storage(const ScaledSubmatrix& submatrix,
                                             const ExecutionContext& context) const {
  Index entry_count = 0;
  for (const Index j : submatrix.columns) entry_count += storage_.count_entries(j);
  CompressedColumns scaled(rows(), entry_count, context);
  for (Index k = 0; k < submatrix.column_scales.size(); ++k) {
    storage_.for_each_entry(submatrix.columns[k], [&](Index row, double value) {
      scaled.add_entry(row, value * submatrix.row_scales[row] * submatrix.column_scales[k]);
    });
    scaled.finish_column();
  }
  return scaled;
}

std::unique_ptr<DesignMatrix> SparseMatrix::copy_scaled(const Indices& columns, ConstArrayRef scales,
                                                        const ExecutionContext& context) const {
  return std::make_unique<SparseMatrix>(copy_storage({columns, scales, Array::Ones(rows())}, context));
}

}  // namespace riskcurve
