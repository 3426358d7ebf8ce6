// Standard errors of a Monte Carlo theory, by the jackknife over its draws (Efron, "The Jackknife, the
// Bootstrap and Other Resampling Plans").
//
// The noise in the draws reaches the metrics directly, and also through the root. So the replicate that omits
// draw d is corrected by one Newton step:
//   metrics_d = metrics(x; without d) − (∂metrics/∂x)·(∂residual/∂x)⁻¹·residual(x; without d)
// The derivatives are forward differences. The replicates reuse the fits at x, so they cost no further ones.
#pragma once

#include <Eigen/LU>
#include <bit>

#include "theory/fixed_point/control_variates.hpp"
#include "theory/fixed_point/system.hpp"

namespace riskcurve {

// The mean over draws of a struct whose fields are all doubles, with or without one of the draws.
template <class Sample>
class JackknifeMean {
 public:
  // `controls` is empty, or has a row for each control variate and a column for each draw.
  void assign(std::span<const Sample> samples, const Array2D& controls = {}) {
    samples_.resize(kFieldCount, std::ssize(samples));
    for (Index draw = 0; draw < samples_.cols(); ++draw) {
      samples_.col(draw) = Vector(std::bit_cast<Fields>(samples[draw]).data());
    }
    if (controls.size() > 0) apply_control_variates(samples_, controls);
    sum_ = samples_.rowwise().sum();
  }

  Sample compute_mean(Index omitted_draw) const {
    const auto draw_count = static_cast<double>(samples_.cols());
    Fields mean{};
    if (omitted_draw == kNoOmittedDraw) {
      Vector::Map(mean.data()) = sum_ / draw_count;
    } else {
      Vector::Map(mean.data()) = (sum_ - samples_.col(omitted_draw)) / (draw_count - 1);
    }
    return std::bit_cast<Sample>(mean);
  }

 private:
  static constexpr int kFieldCount = sizeof(Sample) / sizeof(double);
  using Fields = std::array<double, kFieldCount>;
  using Vector = Eigen::Array<double, kFieldCount, 1>;

  Array2D samples_;
  Vector sum_ = Vector::Zero();
};

// `root` solves the system at `solved_lam`, which differs from `lam` where it stands for lam = 0. An error
// that cannot be estimated is infinite, and that of an unset metric is NaN.
template <FixedPointSystem System>
Metrics compute_standard_errors(System& system, const typename System::Point& root, double solved_lam,
                                double lam, Index draw_count, const ExecutionContext& context) {
  using Point = typename System::Point;
  constexpr int kDimension = Point::RowsAtCompileTime;
  Index class_count = 0;
  const auto evaluate_metrics = [&](const Point& x, Index omitted_draw) {
    const auto evaluation = system.evaluate(x, solved_lam, context, omitted_draw);
    const Metrics metrics = system.compute_prediction(evaluation.state, lam).metrics;
    class_count = metrics.per_class.class_count();
    Array values(count_metric_values(class_count));
    flatten_metrics(metrics, values);
    return std::pair{evaluation.residual, values};
  };

  const auto [residual, values] = evaluate_metrics(root, kNoOmittedDraw);
  Matrix replicate_residuals(kDimension, draw_count);
  Matrix replicates(values.size(), draw_count);
  for (Index draw = 0; draw < draw_count; ++draw) {
    const auto [replicate_residual, replicate_values] = evaluate_metrics(root, draw);
    replicate_residuals.col(draw) = replicate_residual;
    replicates.col(draw) = replicate_values.matrix();
  }

  // The difference step cancels between the two Jacobians, so neither is divided by it.
  const double difference_step = system.get_tolerances().difference_step;
  Eigen::Matrix<double, kDimension, kDimension> residual_jacobian;
  Matrix metric_jacobian(values.size(), kDimension);
  for (int j = 0; j < kDimension; ++j) {
    const auto [shifted_residual, shifted_values] =
        evaluate_metrics(root + difference_step * Point::Unit(j), kNoOmittedDraw);
    residual_jacobian.col(j) = shifted_residual - residual;
    metric_jacobian.col(j) = (shifted_values - values).matrix();
  }
  const Matrix sensitivity = metric_jacobian.lazyProduct(residual_jacobian.inverse().eval());
  replicates -= sensitivity.lazyProduct(replicate_residuals);

  const Matrix deviations = replicates.colwise() - replicates.rowwise().mean();
  const Array errors = deviations.rowwise().norm() * std::sqrt(1 - 1 / static_cast<double>(draw_count));
  return unflatten_metrics((errors.isNaN() && !values.isNaN()).select(kInf, errors), class_count);
}

}  // namespace riskcurve
