#include "linalg/pivoted_qr.hpp"

#include "linalg/matrix_vector.hpp"

namespace riskcurve {

PivotedQr::PivotedQr(ColumnMatrix<double> matrix, double rank_threshold, const ExecutionContext& context)
    : columns_(std::move(matrix)), coordinates_(std::min(columns_.rows(), columns_.cols()), columns_.cols()) {
  // Tuned: the columns in one task, and the cost per entry of the three passes of a projection.
  constexpr Index kBlockSize = 64;
  constexpr double kFlopsPerEntry = 40;
  const double flops_per_step = kFlopsPerEntry * columns_.rows() * columns_.cols();

  Array residual_norms = columns_.view().colwise().norm();  // −1 marks a pivot
  const double min_norm = residual_norms.size() > 0 ? rank_threshold * residual_norms.maxCoeff() : 0;
  for (Index k = 0; k < coordinates_.rows(); ++k) {
    Index pivot = 0;
    const double max_norm = residual_norms.maxCoeff(&pivot);
    if (!(max_norm > min_norm)) break;

    // A second projection keeps Q orthogonal to working precision.
    auto q = columns_.col(pivot);
    const ColumnSubset<double> basis = get_basis();
    q -= multiply(basis, multiply_transposed(basis, q, context), context);
    coordinates_.row(k).setZero();
    coordinates_(k, pivot) = norm(q);
    q /= coordinates_(k, pivot);
    pivots_.push_back(pivot);
    residual_norms[pivot] = -1;

    context.parallel_for_blocks(columns_.cols(), kBlockSize, flops_per_step, [&](Index first, Index count) {
      for (Index j = first; j < first + count; ++j) {
        if (residual_norms[j] < 0) continue;
        coordinates_(k, j) = dot(q, columns_.col(j));
        columns_.col(j) -= coordinates_(k, j) * q;
        residual_norms[j] = norm(columns_.col(j));
      }
    });
    context.throw_if_cancelled();
  }
}

// x = Qw, where Rᵀw = rhs. R is upper triangular with its columns in pivot order.
Array PivotedQr::solve_transposed(ConstArrayRef rhs, const ExecutionContext& context) const {
  Array w(rank());
  for (Index k = 0; k < rank(); ++k) {
    const auto column = coordinates_.col(pivots_[k]).array();
    w[k] = (rhs[pivots_[k]] - dot(column.head(k), w.head(k))) / column[k];
  }
  return multiply(get_basis(), w, context);
}

}  // namespace riskcurve
