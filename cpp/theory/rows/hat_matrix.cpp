#include "theory/rows/hat_matrix.hpp"

#include "linalg/matrix_product.hpp"

namespace riskcurve {
namespace {

// Tuned: up to this ratio of rows to columns, storing the entries of P is faster than multiplying by B.
constexpr Index kMaxExplicitAspectRatio = 6;
// Tuned: for several columns of variances, P is stored up to this many rows, which take 512 MB.
constexpr Index kMaxExplicitRowCount = 8192;
// Tuned: the rows of B that are made dense together.
constexpr Index kHatBlockRows = 512;

PreprocessedDesign preprocess_weighted_rows(const RowProblem& problem, ConstArrayRef weights,
                                            const ExecutionContext& context) {
  TrainingData data = select_weighted_rows(problem, make_index_range(weights.size()), weights, context);
  return {data, true, context};
}

ScaledSubmatrix select_fitted_columns(const DesignMatrix& x, double ridge) {
  const Array& norms = x.column_norms();
  Indices columns = find_indices(x.cols(), [&](Index j) { return ridge < kInf && norms[j] > 0; });
  const Index column_count = std::ssize(columns);
  return {std::move(columns), Array::Ones(column_count), Array::Ones(x.rows())};
}

double get_ridge_weight(const Penalty& penalty) { return penalty.hessian(Array::Ones(1))[0]; }

Matrix allocate_hat_block(Index rows, Index cols, const ExecutionContext& context) {
  context.check_allocation(sizeof(double) * rows * cols);
  return Matrix::Zero(rows, cols);
}

Matrix multiply_abt(ConstMatrixRef a, ConstMatrixRef b, const ExecutionContext& context) {
  Matrix product = allocate_hat_block(a.rows(), b.rows(), context);
  compute_product_abt(a, b, 1, product, context);
  return product;
}

}  // namespace

HatMatrix::HatMatrix(const RowProblem& problem, ConstArrayRef weights, const ExecutionContext& context)
    : design_(preprocess_weighted_rows(problem, weights, context)),
      weight_scale_(weights.mean()),
      ridge_(problem.lam * get_ridge_weight(problem.penalty) / weight_scale_),
      system_(x(), select_fitted_columns(x(), ridge_), context, RidgeMethod::kCholesky),
      intercept_direction_(design_.compute_basis_leverages().sqrt()),
      leverages_(intercept_direction_.square()) {
  if (system_.submatrix().columns.empty()) return;
  system_.factor(ridge_, context);
  leverages_ += system_.compute_leverages(context);
}

double HatMatrix::bound_kappa() const {
  return 1 / (1 + x().column_norms().square().sum() / (x().rows() * ridge_ * weight_scale_));
}

Array HatMatrix::multiply_projected(ConstArrayRef v, const ExecutionContext& context) const {
  if (system_.submatrix().columns.empty()) return Array::Zero(v.size());
  return v - system_.compute_residuals(v, context);
}

Array HatMatrix::multiply(ConstArrayRef v, const ExecutionContext& context) const {
  const Array intercept_part = dot(intercept_direction_, v) * intercept_direction_;
  return multiply_projected(v - intercept_part, context) + intercept_part;
}

Array HatMatrix::expand_coefficients(ConstArrayRef values) const {
  Array coefficients = Array::Zero(x().cols() - (design_.has_intercept() ? 1 : 0));
  coefficients(IndexSpan(system_.submatrix().columns)) = values;
  return coefficients;
}

Array HatMatrix::compute_coefficients(ConstArrayRef v, const ExecutionContext& context) const {
  if (system_.submatrix().columns.empty()) return expand_coefficients(Array());
  const Array projected = v - dot(intercept_direction_, v) * intercept_direction_;
  return expand_coefficients(system_.compute_coefficients(projected, context)) / std::sqrt(weight_scale_);
}

void HatMatrix::prepare_variances(Index column_count, const ExecutionContext& context) {
  const Index row_count = x().rows();
  const Index size = std::min(row_count, std::ssize(system_.submatrix().columns));
  inverse_gram_ = allocate_hat_block(size, size, context);
  context.parallel_for_blocks(size, 1, 2 * square(size) * size, [&](Index j, Index /*count*/) {
    Array unit = Array::Zero(size);
    unit[j] = 1;
    inverse_gram_.col(j) = system_.solve_gram(unit, context);
  });
  if (system_.is_wide()) {
    squared_entries_ = allocate_hat_block(size, size, context);
    squared_entries_.setIdentity() -= ridge_ * inverse_gram_;
  } else if (row_count <= kMaxExplicitAspectRatio * size ||
             (row_count <= kMaxExplicitAspectRatio * size * column_count &&
              row_count <= kMaxExplicitRowCount)) {
    const ColumnMatrix<double> rows = x().copy_rows(system_.submatrix(), 0, row_count, context);
    squared_entries_ = multiply_abt(multiply_abt(rows.view(), inverse_gram_, context), rows.view(), context);
  }
  for (Index j = 0; j < squared_entries_.cols(); ++j) {
    squared_entries_.col(j) =
        (squared_entries_.col(j).array() + intercept_direction_[j] * intercept_direction_).square();
  }
}

void HatMatrix::for_each_row_block(const std::function<void(Index, ConstMatrixRef)>& visit,
                                   const ExecutionContext& context) const {
  for (Index first = 0; first < x().rows(); first += kHatBlockRows) {
    const Index count = std::min(kHatBlockRows, x().rows() - first);
    const ColumnMatrix<double> block = x().copy_rows(system_.submatrix(), first, count, context);
    visit(first, block.view());
    context.throw_if_cancelled();
  }
}

Matrix HatMatrix::compute_coefficient_covariance(ConstArrayRef variances,
                                                 const ExecutionContext& context) const {
  Matrix gram = allocate_hat_block(inverse_gram_.rows(), inverse_gram_.rows(), context);
  const auto add_block = [&](Index first, ConstMatrixRef block) {
    const Matrix transpose = block.transpose();
    const Matrix scaled = transpose * variances.segment(first, block.rows()).matrix().asDiagonal();
    gram += multiply_abt(transpose, scaled, context);
  };
  for_each_row_block(add_block, context);
  return multiply_abt(multiply_abt(inverse_gram_, gram, context), inverse_gram_, context);
}

Array2D HatMatrix::compute_score_variances(const Array2D& variances, const ExecutionContext& context) const {
  const bool is_explicit = squared_entries_.size() > 0;
  if (is_explicit && variances.cols() > 1) {
    return multiply_abt(squared_entries_, variances.matrix().transpose(), context);
  }
  if (is_explicit) return squared_entries_ * variances.col(0).matrix();
  Array2D result(variances.rows(), variances.cols());
  for (Index j = 0; j < result.cols(); ++j)
    result.col(j) = compute_implicit_variances(variances.col(j), context);
  return result;
}

Array HatMatrix::compute_implicit_variances(ConstArrayRef variances, const ExecutionContext& context) const {
  const Array& q = intercept_direction_;
  Array result = q * (2 * multiply_projected(variances * q, context) + q * dot(variances, q.square()));
  if (inverse_gram_.size() > 0) {
    const Matrix covariance = compute_coefficient_covariance(variances, context);
    const auto add_block = [&](Index first, ConstMatrixRef block) {
      const Matrix products = multiply_abt(block, covariance, context);
      result.segment(first, block.rows()) += products.cwiseProduct(block).rowwise().sum().array();
    };
    for_each_row_block(add_block, context);
  }
  return result;
}

Array HatMatrix::compute_coefficient_variances(ConstArrayRef variances,
                                               const ExecutionContext& context) const {
  Array result = Array::Zero(std::ssize(system_.submatrix().columns));
  if (system_.is_wide()) {
    for (Index i = 0; i < x().rows(); ++i) {
      result += variances[i] * system_.multiply_transposed(inverse_gram_.col(i).array(), context).square();
      context.throw_if_cancelled();
    }
  } else if (result.size() > 0) {
    result = compute_coefficient_covariance(variances, context).diagonal();
  }
  return expand_coefficients(result) / weight_scale_;
}

}  // namespace riskcurve
