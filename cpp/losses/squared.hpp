// ℓ = (y − z)²/2
#pragma once

#include "losses/loss.hpp"

namespace riskcurve {

struct SquaredLoss final : Loss {
  std::string_view get_name() const override { return "Squared"; }

  LossProperties get_properties() const override {
    return {LossArgument::kResidual,   LossSmoothness::kAnalytic,
            /*max_gradient=*/kInf,
            /*max_hessian=*/1,
            /*quadratic_radius=*/kInf,
            /*attains_minimum=*/true};
  }

  Array value(ConstArrayRef y, ConstArrayRef z) const override { return 0.5 * (y - z).square(); }
  Array negative_gradient(ConstArrayRef y, ConstArrayRef z) const override { return y - z; }
  Array hessian(ConstArrayRef y, ConstArrayRef /*z*/) const override { return Array::Ones(y.size()); }

  // ẑ = h + step·g = y − g. The first form is accurate where ẑ is nearer to h, and the second where it is
  // nearer to y.
  LossProx prox(ConstArrayRef y, ConstArrayRef h, ConstArrayRef step) const override {
    Array g = (y - h) / (1 + step);
    Array score = (step < 1).select(h + step * g, y - g);
    return {std::move(score), std::move(g), Array::Ones(y.size())};
  }

  Array compute_fenchel_young_gap(ConstArrayRef y, ConstArrayRef z, ConstArrayRef u) const override {
    return 0.5 * (y - z - u).square();
  }

  std::vector<double> get_breakpoints(double /*y*/) const override { return {}; }
};

}  // namespace riskcurve
