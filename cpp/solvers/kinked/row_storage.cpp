#include "solvers/kinked/row_storage.hpp"

#include "linalg/cross_product.hpp"

namespace riskcurve {
namespace {

// Tuned: a tile that is transposed within the L2 cache.
constexpr Index kTileRows = 512;
constexpr Index kTileColumns = 32;
// Tuned: the cost of visiting a row, for each entry and in overhead.
constexpr double kDenseEntryFlops = 12;
constexpr double kSparseEntryFlops = 40;
constexpr double kRowOverheadFlops = 600;

CompressedColumns transpose_scaled(const CompressedColumns& columns, ConstArrayRef scales,
                                   const ExecutionContext& context) {
  const auto is_unscaled = [&](Index j) { return scales[j] == 1 || columns.count_entries(j) == 0; };
  if (std::ranges::all_of(make_index_range(columns.cols()), is_unscaled)) return columns.transpose(context);
  CompressedColumns scaled(columns.rows(), columns.count_entries(), context);
  for (Index j = 0; j < columns.cols(); ++j) {
    columns.for_each_entry(j, [&](Index row, double value) { scaled.add_entry(row, scales[j] * value); });
    scaled.finish_column();
  }
  return scaled.transpose(context);
}

}  // namespace

DenseRows::DenseRows(const DesignMatrix& x, ConstArrayRef scales, const ExecutionContext& context)
    : rows_(x.cols(), x.rows(), context) {
  ScaledSubmatrix strip{{}, {}, Array::Ones(x.rows())};
  for (Index first_row = 0; first_row < x.rows(); first_row += kTileRows) {
    const Index row_count = std::min(kTileRows, x.rows() - first_row);
    for (Index first_column = 0; first_column < x.cols(); first_column += kTileColumns) {
      const Index column_count = std::min(kTileColumns, x.cols() - first_column);
      strip.columns.resize(column_count);
      std::iota(strip.columns.begin(), strip.columns.end(), first_column);
      strip.column_scales = scales.segment(first_column, column_count);
      const ColumnMatrix<double> tile = x.copy_rows(strip, first_row, row_count, context);
      rows_.view().block(first_column, first_row, column_count, row_count) = tile.view().transpose();
    }
    for (Index i = first_row; i < first_row + row_count; ++i) rows_.initialize_column(i);
    context.throw_if_cancelled();
  }
}

void DenseRows::compute_gram(IndexSpan rows, MatrixRef out, const ExecutionContext& context) const {
  const ColumnSubset<double> subset = rows_.select_columns(rows);
  compute_cross_product(subset, subset, out, context, OutputRegion::kLowerTriangle);
}

double DenseRows::estimate_row_cost() const { return kDenseEntryFlops * rows_.rows() + kRowOverheadFlops; }

SparseRows::SparseRows(const CompressedColumns& columns, ConstArrayRef scales,
                       const ExecutionContext& context)
    : rows_(transpose_scaled(columns, scales, context)), gram_entry_cost_(kSparseEntryFlops) {
  for (Index j = 0; j < columns.cols(); ++j)
    gram_entry_cost_ += kSparseEntryFlops * square(columns.count_entries(j)) / square(columns.rows());
}

void SparseRows::compute_gram(IndexSpan rows, MatrixRef out, const ExecutionContext& context) const {
  const CompressedColumns selected = rows_.select_columns(rows, context);
  const CompressedColumns transposed = selected.transpose(context);
  for (Index i = 0; i < selected.cols(); ++i) {
    out.col(i).setZero();
    double* products = &out(0, i);
    selected.for_each_entry(i, [&](Index j, double factor) {
      transposed.for_each_entry(j, [=](Index k, double value) { products[k] += factor * value; });
    });
    context.throw_if_cancelled();
  }
}

double SparseRows::estimate_row_cost() const {
  return kSparseEntryFlops * rows_.count_entries() / rows_.cols() + kRowOverheadFlops;
}

}  // namespace riskcurve
