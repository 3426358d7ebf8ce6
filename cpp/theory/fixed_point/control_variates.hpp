// Reduces the variance of a mean over draws by regression on control variates, whose expectations are zero.
// See Glasserman, "Monte Carlo Methods in Financial Engineering", section 4.1.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve {

// `samples` and `controls` have a column for each draw, and there must be several times as many draws as
// controls. The new mean of the samples is a convex combination of the old samples, so it keeps their bounds.
// Their new spread is that of the regression's residuals, corrected for the fitted coefficients.
inline void apply_control_variates(Eigen::Ref<Array2D> samples, Array2D controls) {
  // Derived: a control that keeps less of its norm is constant, or depends on the others, up to roundoff.
  constexpr double kMinIndependentFraction = 1e-6;

  const auto draw_count = static_cast<double>(samples.cols());
  std::vector<Array> directions;  // orthonormal, and orthogonal to a constant
  Array weight_changes = Array::Zero(samples.cols());
  for (Index i = 0; i < controls.rows(); ++i) {
    const Array control = controls.row(i).transpose();
    const double length = norm(control - control.mean());
    if (!(length > kMinIndependentFraction * norm(control))) continue;
    const Array& direction = directions.emplace_back((control - control.mean()) / length);
    weight_changes -= control.mean() / length * direction;
    for (Index j = i + 1; j < controls.rows(); ++j) {
      controls.row(j) -= dot(controls.row(j).transpose(), direction) / length * control.transpose();
    }
  }

  const double fraction = 1 / std::max(1.0, -draw_count * weight_changes.minCoeff());
  const Array weights = (1 / draw_count + fraction * weight_changes).max(0.0);
  const double residual_dof = draw_count - 1 - static_cast<double>(directions.size());
  const double inflation = std::sqrt(draw_count * weights.square().sum() * (draw_count - 1) / residual_dof);
  for (auto row : samples.rowwise()) {
    const Array values = row.transpose();
    if ((values == values[0]).all()) continue;
    Array residuals = values - values.mean();
    for (const Array& direction : directions) residuals -= fraction * dot(residuals, direction) * direction;
    row = (dot(weights, values) + inflation * residuals).transpose();
  }
}

}  // namespace riskcurve
