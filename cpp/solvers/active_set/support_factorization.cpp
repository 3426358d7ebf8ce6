#include "solvers/active_set/support_factorization.hpp"

namespace riskcurve {
namespace {

// Tuned: a squared pivot under this fraction of its diagonal entry may be roundoff, so the column is left to
// pivot_column(), which computes it from the data. That pivot replaces one under the second fraction.
constexpr double kDependentPivotFraction = 1e-8;
constexpr double kReplacedPivotFraction = 1e-12;
// Derived: a curvature under this fraction of the column's squared norm is roundoff.
constexpr double kMinCurvatureFraction = 1e-15;
// Tuned: a variable blocks a pivot only if its contribution changes at this fraction of the new column's
// rate.
constexpr double kMinBlockingRate = 1e-9;
// Tuned: the relative size of a wrong sign that is tolerated before and after refinement.
constexpr double kUnrefinedSignTolerance = 1e-4;
constexpr double kRefinedSignTolerance = 1e-12;
constexpr int kSignRefinementCount = 2;
// Tuned: DropRule::kBatch steps past this fraction of the sign changes.
constexpr double kBatchDropFraction = 0.75;

void append_entries(Array& array, ConstArrayRef entries) {
  array.conservativeResize(array.size() + entries.size());
  array.tail(entries.size()) = entries;
}

}  // namespace

SupportFactorization::SupportFactorization(const DesignMatrix& x, const Objective& objective,
                                           LeastSquaresTerm& term)
    : x_(x),
      objective_(objective),
      term_(term),
      cholesky_(std::min(x.cols(), x.rows() * 3 / 2)),
      is_member_(x.cols()) {}

Array SupportFactorization::expand_values() const {
  Array coefficients = Array::Zero(x_.cols());
  coefficients(columns()) = values_;
  return coefficients;
}

void SupportFactorization::reset(ConstArrayRef coefficients, ElasticNetWeights weights,
                                 const ExecutionContext& context) {
  weights_ = weights;
  for (const Index j : columns_) is_member_[j] = 0;
  cholesky_.clear();
  columns_.clear();
  signs_.resize(0);
  values_.resize(0);
  label_products_.resize(0);
  first_new_position_ = 0;

  // Large variables go first: they are the last to leave, and removal is cheapest at the end of the factor.
  Indices order = find_nonzeros(coefficients);
  std::ranges::sort(order, std::greater{},
                    [&](Index j) { return std::abs(coefficients[j]) * x_.column_norms()[j]; });
  const Array values = coefficients(IndexSpan(order));
  append(order, values.sign(), values, 0, context);
}

void SupportFactorization::set_weights(ElasticNetWeights weights, const ExecutionContext& context) {
  if (weights.l2 != weights_.l2) {
    reset(expand_values(), weights, context);
    return;
  }
  weights_ = weights;
  cholesky_.set_rhs(label_products_ - compute_l1_gradient(weights.l1));
}

Index SupportFactorization::add_columns(const PartialGradient& gradient, const ExecutionContext& context) {
  return append(gradient.columns, gradient.values.sign(), Array::Zero(gradient.values.size()), 0, context);
}

// Returns the number of columns added. A dependent one is skipped, unless `fallback_squared_pivot` is
// positive.
Index SupportFactorization::append(IndexSpan columns, ConstArrayRef signs, ConstArrayRef values,
                                   double fallback_squared_pivot, const ExecutionContext& context) {
  const Index initial_size = size();
  const Index max_size = weights_.l2 > 0 ? x_.cols() : objective_.max_rank;
  const double pivot_fraction = fallback_squared_pivot > 0 ? kReplacedPivotFraction : kDependentPivotFraction;
  for (Index first = 0; first < std::ssize(columns) && size() < max_size;) {
    const Index count =
        std::min({UpdatableCholesky::kMaxBatchSize, std::ssize(columns) - first, max_size - size()});
    const IndexSpan batch = columns.subspan(first, count);
    const Array penalty_weights = objective_.penalty_weights(batch);

    auto rows = cholesky_.prepare_rows(count, context);
    columns_.insert(columns_.end(), batch.begin(), batch.end());
    term_.compute_hessian_block(batch, columns_, rows, context);
    columns_.resize(columns_.size() - count);
    rows.rightCols(count).diagonal().array() += weights_.l2 * penalty_weights;

    const Array label_products = term_.compute_label_products(batch, context);
    const Array rhs = label_products - weights_.l1 * penalty_weights * signs.segment(first, count);
    const Indices appended_indices = cholesky_.append(rhs, pivot_fraction, context, fallback_squared_pivot);
    const IndexSpan appended = appended_indices;
    for (const Index i : appended) {
      columns_.push_back(batch[i]);
      is_member_[batch[i]] = 1;
    }
    append_entries(signs_, signs.segment(first, count)(appended));
    append_entries(values_, values.segment(first, count)(appended));
    append_entries(label_products_, label_products(appended));
    first += count;
    context.throw_if_cancelled();
  }
  return size() - initial_size;
}

void SupportFactorization::drop(Index position, const ExecutionContext& context) {
  context.throw_if_cancelled();
  cholesky_.remove(position);
  is_member_[columns_[position]] = 0;
  signs_[position] = 0;
  values_[position] = 0;
}

void SupportFactorization::compact() {
  const Indices kept = cholesky_.compact();
  first_new_position_ = std::ssize(kept);
  if (std::ssize(kept) == size()) return;
  for (Array* entries : {&signs_, &values_, &label_products_}) *entries = (*entries)(IndexSpan(kept)).eval();
  for (size_t i = 0; i < kept.size(); ++i) columns_[i] = columns_[kept[i]];
  columns_.resize(kept.size());
}

bool SupportFactorization::minimize(DropRule drop_rule, const ExecutionContext& context) {
  std::vector<double> lengths;
  while (true) {
    const Array target = cholesky_.compute_solution();
    const Indices sign_changes =
        find_indices(size(), [&](Index i) { return (signs_[i] != 0) & (signs_[i] * target[i] <= 0); });
    if (sign_changes.empty()) {
      values_ = target;
      const bool has_new_variable = (signs_.tail(size() - first_new_position_) != 0).any();
      compact();
      return has_new_variable;
    }

    // The fraction of the way to the target at which variable i reaches zero.
    const auto compute_length = [&](Index i) {
      return values_[i] == 0 ? 0 : values_[i] / (values_[i] - target[i]);
    };
    lengths.resize(sign_changes.size());
    std::ranges::transform(sign_changes, lengths.begin(), compute_length);
    const auto rank =
        drop_rule == DropRule::kBatch ? static_cast<Index>(kBatchDropFraction * lengths.size()) : 0;
    std::ranges::nth_element(lengths, lengths.begin() + rank);
    const double length = lengths[rank];

    // Dropping in reverse order shortens the rotations of the earlier variables.
    for (auto position = sign_changes.rbegin(); position != sign_changes.rend(); ++position) {
      if (compute_length(*position) <= length) drop(*position, context);
    }
    values_ += length * signs_.abs() * (target - values_);
    values_ = signs_ * (signs_ * values_).max(0.0);
  }
}

bool SupportFactorization::pivot_column(Index column, double sign, double violation,
                                        const ExecutionContext& context) {
  // The column is X_S·v plus a remainder. Along (−v, 1) only that remainder and l2 give any curvature.
  Indices extended_columns = columns_;
  extended_columns.push_back(column);
  Matrix hessian_row(1, size() + 1);
  term_.compute_hessian_block({&column, 1}, extended_columns, hessian_row, context);
  Array direction(size() + 1);
  direction << -sign * cholesky_.solve(hessian_row.row(0).head(size()).transpose().array()), sign;
  const double curvature =
      x_.multiply_columns(extended_columns, direction, context).square().sum() +
      weights_.l2 * dot(objective_.penalty_weights(IndexSpan(extended_columns)), direction.square());
  const Array& norms = x_.column_norms();
  const double min_curvature = kMinCurvatureFraction * square(norms[column]);

  // The ratio test: stop at the minimum along the direction, or at the first variable that reaches zero.
  double length = curvature > min_curvature && size() < objective_.max_rank ? violation / curvature : kInf;
  std::optional<Index> blocking_position;
  for (Index i = 0; i < size(); ++i) {
    const bool is_shrinking =
        signs_[i] * direction[i] * norms[columns_[i]] < -kMinBlockingRate * norms[column];
    if (is_shrinking && -values_[i] / direction[i] < length) {
      length = -values_[i] / direction[i];
      blocking_position = i;
    }
  }
  if (length == kInf) return false;

  values_ += length * direction.head(size());
  if (blocking_position) {
    drop(*blocking_position, context);
    compact();
  }
  const Array signs = Array::Constant(1, sign);
  return append({&column, 1}, signs, length * signs, std::max(curvature, min_curvature), context) == 1;
}

// Returns Newton's step from `values`, with the gradient computed from the data.
Array SupportFactorization::compute_correction(double l1, ConstArrayRef values,
                                               const ExecutionContext& context) const {
  const Array l2_gradient = weights_.l2 * objective_.penalty_weights(columns()) * values;
  const Array gradient = term_.compute_support_gradient(columns_, values, context);
  return cholesky_.solve(gradient - compute_l1_gradient(l1) - l2_gradient);
}

std::optional<Array> SupportFactorization::solve_with_same_signs(double l1,
                                                                 const ExecutionContext& context) const {
  Array values = cholesky_.solve(label_products_ - compute_l1_gradient(l1));
  const auto has_same_signs = [&](double tolerance) {
    const Array contributions = values * signs_ * x_.column_norms()(columns());
    return (contributions >= -tolerance * norm(contributions)).all();
  };
  if (!has_same_signs(kUnrefinedSignTolerance)) return std::nullopt;
  for (int refinement = 0; refinement < kSignRefinementCount; ++refinement) {
    values += compute_correction(l1, values, context);
  }
  if (!has_same_signs(kRefinedSignTolerance)) return std::nullopt;
  return values;
}

void SupportFactorization::refine(double min_contribution, const ExecutionContext& context) {
  values_ += compute_correction(weights_.l1, values_, context);
  for (Index i = size() - 1; i >= 0; --i) {
    if (signs_[i] * values_[i] * x_.column_norms()[columns_[i]] <= min_contribution) drop(i, context);
  }
  compact();
}

}  // namespace riskcurve
