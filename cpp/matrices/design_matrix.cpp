#include "matrices/design_matrix.hpp"

namespace riskcurve {

Array DesignMatrix::multiply(ConstArrayRef v, const ExecutionContext& context, Precision precision) const {
  const Indices support = find_nonzeros(v);
  return multiply_columns(support, v(IndexSpan(support)), context, precision);
}

const ColumnMatrix<double>& DesignMatrix::get_gram(const ExecutionContext& context) const {
  const std::lock_guard lock(gram_mutex_);
  if (gram_.cols() == 0) {
    ColumnMatrix<double> gram(cols(), cols(), context);
    compute_full_gram(gram.initialize_all(context), context);
    gram_ = std::move(gram);
  }
  return gram_;
}

void DesignMatrix::compute_full_gram(MatrixRef out, const ExecutionContext& context) const {
  const Indices columns = make_index_range(cols());
  compute_gram_block(columns, columns, out, context);
}

Array multiply_submatrix(const DesignMatrix& x, const ScaledSubmatrix& submatrix, ConstArrayRef theta,
                         const ExecutionContext& context) {
  return submatrix.row_scales *
         x.multiply_columns(submatrix.columns, submatrix.column_scales * theta, context);
}

Array multiply_submatrix_transposed(const DesignMatrix& x, const ScaledSubmatrix& submatrix, ConstArrayRef u,
                                    const ExecutionContext& context) {
  return submatrix.column_scales *
         x.multiply_columns_transposed(submatrix.columns, submatrix.row_scales * u, context);
}

double compute_checked_norm(ConstArrayRef entries) {
  const double result = norm(entries);
  if (!(result < kMaxMagnitude)) throw std::invalid_argument("X must be finite, with entries under 1e100");
  if (result < kMinMagnitude && (entries != 0).any()) {
    throw std::invalid_argument("X has a column whose entries are all under 1e-100: rescale it");
  }
  return result;
}

}  // namespace riskcurve
