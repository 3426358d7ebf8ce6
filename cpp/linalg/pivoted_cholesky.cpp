#include "linalg/pivoted_cholesky.hpp"

#include "linalg/column_matrix.hpp"
#include "linalg/matrix_product.hpp"

namespace riskcurve {
namespace {

// Tuned: the pivots between two updates of the Schur complement.
constexpr Index kPivotsPerPanel = 96;
// Tuned: a squared pivot below this, on a matrix of unit diagonal, is roundoff.
constexpr double kMinSquaredPivot = 1e-13;
// Tuned: a negative diagonal entry measures the error in the matrix, and a pivot must exceed it by this
// factor.
constexpr double kMinPivotToErrorRatio = 5;
// Derived: no entry of a semidefinite matrix exceeds its largest diagonal entry. The factor 2 allows for
// roundoff.
constexpr double kMaxEntryToDiagonalRatio = 2;
// Tuned: the pivot is the first diagonal entry within this factor of the largest, so that roundoff does not
// break ties. The factor is irrational, so that structured matrices do not tie at the threshold either.
constexpr double kPivotThreshold = std::numbers::phi;

// Runs task(j) on each column of a count × count matrix.
template <class ColumnTask>
void for_each_column(Index count, const ExecutionContext& context, ColumnTask task) {
  // Tuned: the columns in one task, and the cost of a strided or indexed copy of an entry.
  constexpr Index kBlockSize = 64;
  constexpr double kFlopsPerEntry = 50;
  context.parallel_for_blocks(count, kBlockSize, kFlopsPerEntry * count * count,
                              [&](Index first, Index size) {
                                for (Index j = first; j < first + size; ++j) task(j);
                              });
}

// Returns the next columns of the factor of `matrix`. It updates `diagonal` to that of the Schur complement,
// with NaN at the pivots. Fewer than kPivotsPerPanel columns mean that the factorization is complete.
Matrix factor_panel(ConstMatrixRef matrix, Array& diagonal, const ExecutionContext& context) {
  Matrix panel(matrix.rows(), std::min(matrix.rows(), kPivotsPerPanel));
  for (Index j = 0; j < panel.cols(); ++j) {
    const double max_diagonal = diagonal.maxCoeff<Eigen::PropagateNumbers>();
    const double min_diagonal = diagonal.minCoeff<Eigen::PropagateNumbers>();
    if (max_diagonal <= std::max(kMinSquaredPivot, -kMinPivotToErrorRatio * min_diagonal)) {
      return panel.leftCols(j);
    }
    Index pivot = 0;
    while (!(diagonal[pivot] >= max_diagonal / kPivotThreshold)) ++pivot;
    const Array full_column = matrix.col(pivot) - panel.leftCols(j) * panel.row(pivot).head(j).transpose();
    const Array column = diagonal.isNaN().select(0.0, full_column);
    if (column.abs().maxCoeff() > kMaxEntryToDiagonalRatio * max_diagonal) return panel.leftCols(j);
    panel.col(j) = column / std::sqrt(diagonal[pivot]);
    diagonal -= panel.col(j).array().square();
    diagonal[pivot] = kNaN;
    context.throw_if_cancelled();
  }
  return panel;
}

// out = the rows and columns `kept` of matrix − panel·panelᵀ.
void compute_schur_complement(const ColumnMatrix<double>& matrix, const Matrix& panel, IndexSpan kept,
                              MatrixRef out, const ExecutionContext& context) {
  const Matrix kept_rows = panel(kept, Eigen::placeholders::all);
  compute_product_abt(kept_rows, kept_rows, -1, out, context);
  for_each_column(out.cols(), context, [&](Index j) { out.col(j).array() += matrix.col(kept[j])(kept); });
}

}  // namespace

PivotedCholesky compute_pivoted_cholesky(ConstMatrixRef matrix, const ExecutionContext& context) {
  const Index m = matrix.cols();
  const Array scale = matrix.diagonal().array().abs().sqrt();
  const Array inverse_scale = (scale > 0).select(1 / scale, 1.0);
  ColumnMatrix<double> schur(m, m, context);
  ColumnMatrix<double> next_schur(m, m, context);
  for_each_column(m, context,
                  [&](Index j) { schur.col(j) = matrix.col(j).array() * inverse_scale * inverse_scale[j]; });

  ColumnMatrix<double> transposed_factor(m, m, context);
  Indices remaining = make_index_range(m);  // the variables of the Schur complement
  Index rank = 0;
  Index size = m;
  for (Index pivot_count = kPivotsPerPanel; pivot_count == kPivotsPerPanel && size > 0;) {
    Array diagonal = schur.view().diagonal().head(size);
    const Matrix panel = factor_panel(schur.view().topLeftCorner(size, size), diagonal, context);
    pivot_count = panel.cols();
    for (Index j = 0; j < pivot_count; ++j) {
      auto column = transposed_factor.col(rank + j);
      column.setZero();
      column(IndexSpan(remaining)) = panel.col(j).array() * scale(IndexSpan(remaining));
    }
    rank += pivot_count;

    const Indices kept = find_indices(size, [&](Index i) { return !std::isnan(diagonal[i]); });
    size = std::ssize(kept);
    for (Index i = 0; i < size; ++i) remaining[i] = remaining[kept[i]];
    remaining.resize(size);
    compute_schur_complement(schur, panel, kept, next_schur.view().topLeftCorner(size, size), context);
    std::swap(schur, next_schur);
  }

  PivotedCholesky result{
      .factor = Matrix(rank, m),
      .max_residual = size > 0 ? schur.view().topLeftCorner(size, size).cwiseAbs().maxCoeff() : 0};
  for_each_column(m, context,
                  [&](Index j) { result.factor.col(j) = transposed_factor.view().row(j).head(rank); });
  return result;
}

}  // namespace riskcurve
