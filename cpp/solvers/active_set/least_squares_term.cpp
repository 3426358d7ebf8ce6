#include "solvers/active_set/least_squares_term.hpp"

#include "linalg/matrix_vector.hpp"

namespace riskcurve {
namespace {

// Tuned: X is tall if a column of XᵀX has under this fraction of the entries of a column of X.
constexpr double kMaxTallRatio = 0.7;
// Tuned: the gradient passes of one solve, and the extra solves' worth that the first one takes.
constexpr double kGradientPassesPerSolve = 3;
constexpr Index kColdStartSolveCount = 3;
// Tuned: XᵀX may take more memory than X only up to this many columns.
constexpr Index kMaxWideGramColumns = 3000;

}  // namespace

void LeastSquaresTerm::initialize(Index expected_solve_count, const ExecutionContext& context) {
  coefficients_ = Array::Zero(x_.cols());
  anchor_coefficients_ = coefficients_;
  residuals_ = objective_.labels;
  anchor_residuals_ = objective_.labels;
  const MatrixCosts costs = x_.get_costs();
  is_tall_ = x_.cols() < kMaxTallRatio * costs.entries_per_column;
  if (expected_solve_count == kUnlimitedSolveCount) {
    record_flops(kInf, context);
  } else if (is_tall_) {
    const double pass_count = kGradientPassesPerSolve * (expected_solve_count + kColdStartSolveCount);
    record_flops(pass_count * costs.gradient_entry * x_.cols(), context);
  }
}

// Records work that XᵀX would have saved, and forms XᵀX once the total reaches its cost.
void LeastSquaresTerm::record_flops(double flops, const ExecutionContext& context) {
  recorded_flops_ += flops;
  const MatrixCosts costs = x_.get_costs();
  const bool is_too_large = x_.cols() > costs.entries_per_column && x_.cols() > kMaxWideGramColumns;
  if (gram_ != nullptr || is_too_large || recorded_flops_ < costs.gram_entry * square(x_.cols())) return;
  gram_ = &x_.get_gram(context);
  label_products_ = x_.multiply_transposed(objective_.labels, context);
  gradient_ = label_products_;
}

void LeastSquaresTerm::compute_hessian_block(IndexSpan rows, IndexSpan columns, MatrixRef out,
                                             const ExecutionContext& context) {
  if (gram_ == nullptr) {
    x_.compute_gram_block(rows, columns, out, context);
    record_flops(x_.get_costs().gram_entry * out.size(), context);
    return;
  }
  for (Index i = 0; i < out.rows(); ++i) {
    const double* gram_row = gram_->data(rows[i]);
    for (Index j = 0; j < out.cols(); ++j) out(i, j) = gram_row[columns[j]];
  }
}

Array LeastSquaresTerm::compute_label_products(IndexSpan columns, const ExecutionContext& context) const {
  if (gram_ != nullptr) return label_products_(columns);
  return x_.multiply_columns_transposed(columns, objective_.labels, context);
}

Array LeastSquaresTerm::compute_support_gradient(IndexSpan support, ConstArrayRef values,
                                                 const ExecutionContext& context) const {
  const Array residuals = objective_.labels - x_.multiply_columns(support, values, context);
  return x_.multiply_columns_transposed(support, residuals, context);
}

void LeastSquaresTerm::set_coefficients(IndexSpan support, ConstArrayRef values, Precision precision,
                                        const ExecutionContext& context) {
  coefficients_.setZero();
  coefficients_(support) = values;
  if (uses_gram_gradient()) {
    gradient_ = label_products_ - multiply(gram_->select_columns(support), values, context);
  } else if (precision == Precision::kQuantized) {
    residuals_ = anchor_residuals_ - x_.multiply(coefficients_ - anchor_coefficients_, context, precision);
  } else {
    residuals_ = objective_.labels - x_.multiply_columns(support, values, context);
    anchor_coefficients_ = coefficients_;
    anchor_residuals_ = residuals_;
  }
}

double LeastSquaresTerm::compute_value() const {
  if (!uses_gram_gradient()) return residuals_.square().sum() / 2;
  return std::max(0.0, objective_.labels.square().sum() - dot(coefficients_, label_products_ + gradient_)) /
         2;
}

Array LeastSquaresTerm::compute_gradient(IndexSpan columns, Precision precision,
                                         const ExecutionContext& context) const {
  if (uses_gram_gradient()) return gradient_(columns);
  return x_.multiply_columns_transposed(columns, residuals_, context, precision);
}

LeastSquaresTerm::GradientEstimate LeastSquaresTerm::estimate_full_gradient(
    const ExecutionContext& context) const {
  if (uses_gram_gradient()) return {gradient_, Array::Zero(x_.cols())};
  return {x_.multiply_transposed(residuals_, context, Precision::kQuantized),
          x_.bound_quantization_error(residuals_)};
}

}  // namespace riskcurve
