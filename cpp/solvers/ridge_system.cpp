#include "solvers/ridge_system.hpp"

#include "base/errors.hpp"
#include "numerics/conjugate_gradient.hpp"

namespace riskcurve {
namespace {

// Derived: a squared pivot under this fraction of its diagonal entry is roundoff.
constexpr double kRoundoffPivotFraction = 1e-14;
// Derived: a squared pivot above this fraction of its diagonal entry has six correct digits.
constexpr double kAccuratePivotFraction = 1e-10;
// Tuned: the rows of B that are substituted together, which stay in the L2 cache.
constexpr Index kLeverageBlockRows = 192;
// Tuned: the residual at which conjugate gradients stop, and their iteration limit. Callers refine the
// result.
constexpr double kConjugateGradientTolerance = 1e-10;
constexpr Index kMaxConjugateGradientIterations = 10'000;

RidgeMethod choose_ridge_method(const DesignMatrix& x, Index column_count) {
  const bool fits = std::min(column_count, x.rows()) <= x.get_costs().max_factor_size;
  return fits ? RidgeMethod::kCholesky : RidgeMethod::kConjugateGradient;
}

}  // namespace

void factor_shifted(ConstMatrixRef gram, ConstArrayRef shifts, double fallback_squared_pivot,
                    UpdatableCholesky& cholesky, const ExecutionContext& context) {
  cholesky.clear();
  for (Index first = 0; first < gram.cols(); first += UpdatableCholesky::kMaxBatchSize) {
    const Index count = std::min(UpdatableCholesky::kMaxBatchSize, gram.cols() - first);
    auto rows = cholesky.prepare_rows(count, context);
    rows.leftCols(first) = gram.block(first, 0, count, first);
    rows.rightCols(count) = gram.block(first, first, count, count).triangularView<Eigen::Lower>();
    rows.rightCols(count).diagonal().array() += shifts.segment(first, count);
    cholesky.append(Array::Zero(count), kRoundoffPivotFraction, context, fallback_squared_pivot);
    context.throw_if_cancelled();
  }
}

RidgeSystem::RidgeSystem(const DesignMatrix& x, ScaledSubmatrix submatrix, const ExecutionContext& context,
                         std::optional<RidgeMethod> method)
    : x_(x),
      submatrix_(std::move(submatrix)),
      method_(method.value_or(choose_ridge_method(x, std::ssize(submatrix_.columns)))),
      is_wide_(method_ == RidgeMethod::kCholesky && std::ssize(submatrix_.columns) > x.rows()),
      cholesky_(std::min(std::ssize(submatrix_.columns), x.rows())) {
  if (submatrix_.columns.empty()) return;
  if (method_ == RidgeMethod::kCholesky) {
    const Index size = std::min(std::ssize(submatrix_.columns), x.rows());
    gram_ = ColumnMatrix<double>(size, size, context);
    x.compute_scaled_gram(submatrix_, is_wide_ ? GramSide::kRows : GramSide::kColumns, gram_.view(), context);
    diagonal_ = gram_.view().diagonal();
  } else {
    const Array norms = x.column_norms()(IndexSpan(submatrix_.columns));
    diagonal_ = (norms * submatrix_.column_scales).square() * submatrix_.row_scales.square().mean();
  }
  max_diagonal_ = diagonal_.maxCoeff();
}

bool RidgeSystem::factor(double shift, const ExecutionContext& context) {
  shift_ = shift;
  if (method_ == RidgeMethod::kConjugateGradient) return false;
  const double fallback_squared_pivot = std::max({shift, kRoundoffPivotFraction * max_diagonal_, kTiny});
  factor_shifted(gram_.view(), Array::Constant(gram_.cols(), shift), fallback_squared_pivot, cholesky_,
                 context);
  return (cholesky_.get_pivots().square() > kAccuratePivotFraction * (diagonal_ + shift)).all();
}

Array RidgeSystem::solve_gram(ConstArrayRef rhs, const ExecutionContext& context) const {
  if (method_ == RidgeMethod::kCholesky) return cholesky_.solve(rhs);
  const auto multiply_gram = [&](const Array& v) -> Array {
    return multiply_transposed(multiply(v, context), context) + shift_ * v;
  };
  // Without a shift, a preconditioner would change which solution has the minimum norm.
  const Array inverse_diagonal = shift_ > 0 ? Array(1 / (diagonal_ + shift_)) : Array::Ones(rhs.size());
  return solve_conjugate_gradient(multiply_gram, rhs, inverse_diagonal, kConjugateGradientTolerance,
                                  kMaxConjugateGradientIterations, context);
}

Array RidgeSystem::compute_coefficients(ConstArrayRef y, const ExecutionContext& context) const {
  return is_wide_ ? multiply_transposed(solve_gram(y, context), context)
                  : solve_gram(multiply_transposed(y, context), context);
}

Array RidgeSystem::compute_residuals(ConstArrayRef y, const ExecutionContext& context) const {
  if (is_wide_) return shift_ * solve_gram(y, context);
  return y - multiply(compute_coefficients(y, context), context);
}

// With LLᵀ = Gram + shift·I, leverage i is ‖L⁻¹bᵢ‖² for row bᵢ of B, or 1 − shift·‖L⁻¹eᵢ‖² if B is wide.
Array RidgeSystem::compute_leverages(const ExecutionContext& context) const {
  RISKCURVE_ASSERT(method_ == RidgeMethod::kCholesky);
  Array squared_norms = Array::Zero(x_.rows());
  const auto substitute_block = [&](Index block, const ExecutionContext& worker_context) {
    const Index first = block * kLeverageBlockRows;
    const Index count = std::min(kLeverageBlockRows, x_.rows() - first);
    ColumnMatrix<double> rows;
    if (is_wide_) {
      rows = ColumnMatrix<double>(count, x_.rows() - first, worker_context);
      rows.initialize_all(worker_context).setZero().leftCols(count).setIdentity();
    } else {
      rows = x_.copy_rows(submatrix_, first, count, worker_context);
    }
    cholesky_.solve_rows_forward(rows, worker_context);
    for (Index j = 0; j < rows.cols(); ++j) squared_norms.segment(first, count) += rows.col(j).square();
  };
  const bool is_parallel = square(gram_.cols()) * x_.rows() > ExecutionContext::kMinParallelFlops;
  context.parallel_for(ceil_div(x_.rows(), kLeverageBlockRows), substitute_block,
                       is_parallel ? context.thread_count() : 1);
  return is_wide_ ? 1 - shift_ * squared_norms : squared_norms;
}

}  // namespace riskcurve
