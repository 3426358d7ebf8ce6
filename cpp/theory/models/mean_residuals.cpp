#include "theory/models/mean_residuals.hpp"

#include <Eigen/LU>

#include "base/errors.hpp"
#include "numerics/root_bracketing.hpp"

namespace riskcurve {

MeanResidualSolver::MeanResidualSolver(const ClassProblem& problem, const FeatureGroups& groups)
    : penalty_(problem.penalty), sizes_(groups.sizes) {
  const Matrix spread = groups.spread.value_or(Matrix(sizes_.size(), 0));
  spread_rank_ = spread.cols();
  // Each column is a combination of the two labels.
  const ClassArray roots = problem.proportions.sqrt();
  Matrix combinations = roots.matrix().asDiagonal();
  if (problem.has_intercept) combinations = Eigen::Vector2d(-roots.prod(), roots.prod());
  const Index label_rank = combinations.cols();
  basis_.resize(sizes_.size(), label_rank + spread_rank_);
  basis_.leftCols(label_rank) = groups.means.lazyProduct(combinations);
  basis_.rightCols(spread_rank_) = spread;
  targets_ = Array::Zero(basis_.cols());
  targets_.head(label_rank) =
      combinations.transpose().lazyProduct(Eigen::Vector2d::Map(kBinaryLabels.data()));
  residuals_ = Array::Zero(basis_.cols());
}

auto MeanResidualSolver::evaluate(Array residuals, double tau, double step,
                                  const ExecutionContext& context) const -> Iterate {
  const Array means = basis_ * residuals.matrix();
  Iterate iterate{std::move(residuals), {}, Array(sizes_.size()), 0};
  Array coef_sums(sizes_.size());
  const auto make_input = [&](Index j) { return ChannelInput{means[j], tau, step}; };
  const auto accumulate = [&](Index j, const ChannelMoments& output) {
    coef_sums[j] = sizes_[j] * output.mean;
    iterate.slopes[j] = sizes_[j] * output.slope;
    iterate.input_scale += iterate.slopes[j] * (square(means[j]) + square(tau));
  };
  visit_channels(penalty_, sizes_.size(), make_input, accumulate, context);
  iterate.gradient = iterate.residuals - targets_ + (basis_.transpose() * coef_sums.matrix()).array();
  return iterate;
}

Array MeanResidualSolver::compute_newton_direction(const Iterate& iterate) const {
  // Derived: this keeps the Hessian regular where the identity is lost in the roundoff of collinear means.
  constexpr double kDiagonalMargin = 64 * kEps;
  const Matrix scaled_basis = iterate.slopes.matrix().asDiagonal() * basis_;
  Matrix hessian = basis_.transpose() * scaled_basis;
  hessian.diagonal() = (1 + kDiagonalMargin) * hessian.diagonal().array() + 1;
  return -hessian.partialPivLu().solve(iterate.gradient.matrix());
}

auto MeanResidualSolver::solve(double tau, double step, const ExecutionContext& context) -> Solution {
  // Tuned: a Newton step of this relative size leaves an error of about its square.
  constexpr double kFinalStep = 1e-7;
  constexpr int kMaxNewtonIterations = 100;
  // Tuned: a step is shortened if the slope at its end is above this fraction of the descent at its start.
  constexpr double kMaxSlopeFraction = 0.1;
  constexpr double kLineSearchTolerance = 1e-3;

  Iterate iterate = evaluate(residuals_, tau, step, context);
  for (int iteration = 0; iteration < kMaxNewtonIterations && iterate.gradient.allFinite(); ++iteration) {
    const Array direction = compute_newton_direction(iterate);
    const double descent = -dot(direction, iterate.gradient);
    if (descent <= square(kFinalStep) * (iterate.input_scale + iterate.residuals.square().sum())) {
      residuals_ = iterate.residuals + direction;
      return {basis_ * residuals_.matrix(), residuals_.tail(spread_rank_).square().sum()};
    }
    const auto advance = [&](double log_length) {
      return evaluate(iterate.residuals + std::exp(log_length) * direction, tau, step, context);
    };
    Iterate next = advance(0);
    if (dot(direction, next.gradient) > kMaxSlopeFraction * descent) {
      const auto compute_slope = [&](double log_length) {
        return dot(direction, advance(log_length).gradient);
      };
      next = advance(find_increasing_root(compute_slope, 0, -kMaxExponent, 0, kLineSearchTolerance));
    }
    iterate = std::move(next);
    context.throw_if_cancelled();
  }
  throw ConvergenceError("the mean residuals of the classes did not converge", norm(iterate.gradient));
}

}  // namespace riskcurve
