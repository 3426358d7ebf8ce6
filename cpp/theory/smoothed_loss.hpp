// The theory of a loss with a kink, as the limit of smooth losses.
//
// A positive fraction of the population can lie exactly on the kink: when noiseless labels are recovered, or
// when the intercept alone fits the larger class. Then τ = 0 and κ = ∞, and the fixed point has no root.
//
// 1. Replace ℓ by δ times its Moreau envelope, and lam by δ·lam. For the absolute loss that is Huber's.
// 2. Decrease δ geometrically, with warm starts.
// 3. The fit has collapsed onto the kink if its distance from there falls in proportion to δ.
#pragma once

#include "base/errors.hpp"
#include "losses/kinked_loss.hpp"
#include "theory/prediction.hpp"

namespace riskcurve {

// max u·(y − z) − u²/2 over δ·low ≤ u ≤ δ·high. `kinked` must outlive it.
class SmoothedLoss final : public Loss {
 public:
  SmoothedLoss(const Loss& kinked, double delta) : kinked_(kinked), delta_(delta) {}

  std::string_view get_name() const override { return kinked_.get_name(); }

  LossProperties get_properties() const override {
    LossProperties properties = kinked_.get_properties();
    const auto [low, high] = compute_gradient_bounds(kinked_, Array::Ones(1));
    properties.smoothness = LossSmoothness::kPiecewiseSmooth;
    properties.max_gradient *= delta_;
    properties.max_hessian = 1;
    properties.quadratic_radius = delta_ * std::min(-low[0], high[0]);
    return properties;
  }

  Array value(ConstArrayRef y, ConstArrayRef z) const override {
    const Array g = negative_gradient(y, z);
    return g * (y - z - 0.5 * g);
  }
  Array negative_gradient(ConstArrayRef y, ConstArrayRef z) const override {
    return prox(y, z, Array::Zero(y.size())).negative_gradient;
  }
  Array hessian(ConstArrayRef y, ConstArrayRef z) const override {
    return prox(y, z, Array::Zero(y.size())).hessian;
  }

  LossProx prox(ConstArrayRef y, ConstArrayRef h, ConstArrayRef step) const override {
    const LossProx kinked = kinked_.prox(y, h, delta_ * (1 + step));
    const Array g = delta_ * kinked.negative_gradient;
    return {kinked.score - g, g, kinked.hessian.min(1.0)};
  }

  Array compute_fenchel_young_gap(ConstArrayRef y, ConstArrayRef z, ConstArrayRef u) const override {
    return value(y, z) - u * (y - z - 0.5 * u);
  }

  std::vector<double> get_breakpoints(double y) const override {
    const auto [low, high] = compute_gradient_bounds(kinked_, Array::Constant(1, y));
    return {y - delta_ * high[0], y - delta_ * low[0]};
  }

 private:
  const Loss& kinked_;
  double delta_;
};

template <class Result>
struct SmoothingLimit {
  Result prediction;
  bool has_collapsed = false;
};

// `predict(loss, lam)` returns a Prediction, and `measure_distance(prediction)` the standard deviation of its
// scores about the kink. `scale` is the size of the labels.
template <class Predict, class MeasureDistance>
auto compute_smoothing_limit(const Loss& loss, double lam, double scale, Predict predict,
                             MeasureDistance measure_distance) {
  // Tuned: the first δ over `scale`, the factor between two, and their number. The last δ is 1e-6.
  constexpr double kFirstRelativeDelta = 0.3;
  constexpr double kDeltaFactor = 0.5;
  constexpr int kMaxStepCount = 19;
  // Tuned: before this step δ is about 1e-3, and the prediction stands if the next does not converge.
  constexpr int kMinStepCount = 9;
  // Tuned: the same once the fit has collapsed, which is at a δ of about 1e-2.
  constexpr int kMinCollapsedStepCount = 6;
  // Tuned: the distance falls like √δ at the transition, and by kDeltaFactor beyond it.
  constexpr double kCollapseRatio = 0.6;

  SmoothingLimit<decltype(predict(loss, lam))> limit;
  double delta = kFirstRelativeDelta * scale;
  double distance = kInf;
  for (int step = 0; step < kMaxStepCount; ++step, delta *= kDeltaFactor) {
    try {
      limit.prediction = predict(SmoothedLoss(loss, delta), delta * lam);
    } catch (const ConvergenceError&) {
      if (step < (limit.has_collapsed ? kMinCollapsedStepCount : kMinStepCount)) throw;
      break;
    }
    limit.prediction.metrics.objective /= delta;
    limit.prediction.order_parameters.kappa /= delta;
    if (limit.prediction.standard_errors) limit.prediction.standard_errors->objective /= delta;
    const double previous_distance = std::exchange(distance, measure_distance(limit.prediction));
    limit.has_collapsed = distance < kInf && distance <= kCollapseRatio * previous_distance;
  }
  return limit;
}

}  // namespace riskcurve
