// ℓ = e²/2 for |e| ≤ delta, and delta·|e| − delta²/2 beyond, where e = y − z. See Huber, "Robust Estimation
// of a Location Parameter".
#pragma once

#include "losses/loss.hpp"

namespace riskcurve {

struct HuberLoss final : Loss {
  explicit HuberLoss(double delta = 1) noexcept : delta(delta) {}

  std::string_view get_name() const override { return "Huber"; }

  LossProperties get_properties() const override {
    return {LossArgument::kResidual,    LossSmoothness::kPiecewiseSmooth,
            /*max_gradient=*/delta,
            /*max_hessian=*/1,
            /*quadratic_radius=*/delta,
            /*attains_minimum=*/true};
  }

  Array value(ConstArrayRef y, ConstArrayRef z) const override {
    const Array g = negative_gradient(y, z);
    return g * (y - z - 0.5 * g);
  }

  Array negative_gradient(ConstArrayRef y, ConstArrayRef z) const override {
    return (y - z).max(-delta).min(delta);
  }

  Array hessian(ConstArrayRef y, ConstArrayRef z) const override {
    return ((y - z).abs() < delta).cast<double>();
  }

  // ẑ = h + step·g. In the quadratic region it also equals y − g, which does not cancel at a large step.
  LossProx prox(ConstArrayRef y, ConstArrayRef h, ConstArrayRef step) const override {
    Array g = ((y - h) / (1 + step)).max(-delta).min(delta);
    Array score = (g.abs() < delta && step >= 1).select(y - g, h + step * g);
    Array hessian = (g.abs() < delta).cast<double>();
    return {std::move(score), std::move(g), std::move(hessian)};
  }

  // ℓ*(y, −u) = u²/2 − u·y, so the gap factors without cancellation.
  Array compute_fenchel_young_gap(ConstArrayRef y, ConstArrayRef z, ConstArrayRef u) const override {
    const Array g = negative_gradient(y, z);
    return (g - u) * (y - z - 0.5 * (g + u));
  }

  std::vector<double> get_breakpoints(double y) const override { return {y - delta, y + delta}; }

  double delta;
};

}  // namespace riskcurve
