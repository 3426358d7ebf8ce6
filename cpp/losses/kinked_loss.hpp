// A loss that is linear on each side of one kink, at z = y:  ℓ = max u·(y − z) over low(y) ≤ u ≤ high(y).
//
// The interval is minus the subdifferential at the kink, and contains zero. Every method follows from it.
#pragma once

#include "losses/loss.hpp"

namespace riskcurve {

// The ends of that interval, for each label.
struct GradientBounds {
  Array low;
  Array high;
};

// Requires LossSmoothness::kKinked.
inline GradientBounds compute_gradient_bounds(const Loss& loss, ConstArrayRef y) {
  return {loss.negative_gradient(y, Array::Constant(y.size(), kInf)),
          loss.negative_gradient(y, Array::Constant(y.size(), -kInf))};
}

class KinkedLoss : public Loss {
 public:
  Array value(ConstArrayRef y, ConstArrayRef z) const final {
    return (negative_gradient(y, z) * (y - z)).abs();
  }

  // Zero on the kink.
  Array negative_gradient(ConstArrayRef y, ConstArrayRef z) const final {
    const auto [low, high] = get_bounds(y);
    return (z < y).select(high, (z > y).select(low, 0.0));
  }

  Array hessian(ConstArrayRef y, ConstArrayRef z) const final {
    return (z == y).select(kInf, Array::Zero(y.size()));
  }

  LossProx prox(ConstArrayRef y, ConstArrayRef h, ConstArrayRef step) const final {
    const auto [low, high] = get_bounds(y);
    const Array unclamped = (y - h) / step.max(kTiny);
    Array g = unclamped.max(low).min(high);
    Array score = (g == unclamped).select(y, h + step * g);
    Array curvature = (g == unclamped).select(kInf, Array::Zero(y.size()));
    return {std::move(score), std::move(g), std::move(curvature)};
  }

  // ℓ*(y, −u) = −u·y on the interval.
  Array compute_fenchel_young_gap(ConstArrayRef y, ConstArrayRef z, ConstArrayRef u) const final {
    const auto [low, high] = get_bounds(y);
    const Array gap = ((high - u) * (y - z)).max((low - u) * (y - z));
    return (u < low - kDomainRoundoff || u > high + kDomainRoundoff).select(kInf, gap);
  }

  std::vector<double> get_breakpoints(double y) const final { return {y}; }

 private:
  // Derived: the roundoff of multiplying a bound by a sample weight, and dividing again.
  static constexpr double kDomainRoundoff = 4 * kEps;

  virtual GradientBounds get_bounds(ConstArrayRef y) const = 0;
};

}  // namespace riskcurve
