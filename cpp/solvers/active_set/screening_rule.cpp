#include "solvers/active_set/screening_rule.hpp"

namespace riskcurve {
namespace {

// Tuned: the columns kept on a wide matrix, for each row and in addition.
constexpr Index kTrackedColumnsPerRow = 2;
constexpr Index kExtraTrackedColumns = 200;
// Tuned: a column is a candidate if its gradient is within this many standard deviations of its bound.
constexpr double kCandidateDeviations = 2.5;

}  // namespace

void ScreeningRule::reset(ConstArrayRef gradient, ConstArrayRef residuals) {
  columns_ = make_index_range(x_.cols());
  const Index max_column_count = kTrackedColumnsPerRow * x_.rows() + kExtraTrackedColumns;
  if (max_column_count < x_.cols()) {
    keep_largest(columns_, max_column_count, gradient.abs() / (objective_.penalty_weights + kTiny));
    std::ranges::sort(columns_);
  }
  residuals_ = residuals;
  gradient_means_ = gradient;
  gradient_variances_.setZero(x_.cols());
}

Indices ScreeningRule::select_candidates(double l1, ConstArrayRef residuals) {
  // Skip further screening: the columns are few already, and an omitted violator costs a full gradient.
  if (!tracks_all_columns()) return columns_;

  const double scale = divide_or_zero(dot(residuals, residuals_), residuals_.square().sum());
  const double orthogonal_variance = (residuals - scale * residuals_).square().mean();
  residuals_ = residuals;
  gradient_means_ *= scale;
  gradient_variances_ = square(scale) * gradient_variances_ + orthogonal_variance;
  return find_indices(x_.cols(), [&](Index j) {
    const double distance = std::max(0.0, l1 * objective_.penalty_weights[j] - std::abs(gradient_means_[j]));
    return square(distance) <= square(kCandidateDeviations * x_.column_norms()[j]) * gradient_variances_[j];
  });
}

void ScreeningRule::record_gradient(const PartialGradient& gradient) {
  gradient_means_(IndexSpan(gradient.columns)) = gradient.values;
  for (const Index j : gradient.columns) gradient_variances_[j] = 0;
}

}  // namespace riskcurve
