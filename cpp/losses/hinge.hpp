// ℓ = max(0, 1 − y·z), for y = ±1. See Cortes and Vapnik, "Support-Vector Networks".
#pragma once

#include "losses/kinked_loss.hpp"

namespace riskcurve {

class HingeLoss final : public KinkedLoss {
 public:
  std::string_view get_name() const override { return "Hinge"; }

  LossProperties get_properties() const override {
    return {LossArgument::kMargin,   LossSmoothness::kKinked,
            /*max_gradient=*/1,
            /*max_hessian=*/kInf,
            /*quadratic_radius=*/0,
            /*attains_minimum=*/true};
  }

 private:
  GradientBounds get_bounds(ConstArrayRef y) const override { return {y.min(0.0), y.max(0.0)}; }
};

}  // namespace riskcurve
