// ℓ = |y − z|. See Koenker and Bassett, "Regression Quantiles".
#pragma once

#include "losses/kinked_loss.hpp"

namespace riskcurve {

class AbsoluteLoss final : public KinkedLoss {
 public:
  std::string_view get_name() const override { return "Absolute"; }

  LossProperties get_properties() const override {
    return {LossArgument::kResidual, LossSmoothness::kKinked,
            /*max_gradient=*/1,
            /*max_hessian=*/kInf,
            /*quadratic_radius=*/0,
            /*attains_minimum=*/true};
  }

 private:
  GradientBounds get_bounds(ConstArrayRef y) const override {
    return {Array::Constant(y.size(), -1), Array::Ones(y.size())};
  }
};

}  // namespace riskcurve
