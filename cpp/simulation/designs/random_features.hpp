// Layers of random features on standard normal inputs. A layer with fan-in d and standard normal weights W
// maps h to
//   σ(Wh/√d) − mean,
// and in the Gaussian equivalent to
//   linear_gain·Wh/√d + nonlinear_std·ξ,   with ξ standard normal.
// So Tθ lists the weights that θ/√m puts on the ξ of each layer, from the last layer to the first, and then
// on the inputs. See Hu and Lu, "Universality Laws for High-Dimensional Learning with Random Features".
#pragma once

#include "features/activation.hpp"
#include "simulation/design.hpp"

namespace riskcurve {

struct FeatureLayer {
  Index width;
  double mean;           // b₀
  double linear_gain;    // ρ₁
  double nonlinear_std;  // ρ*
};

class RandomFeatureDesignFactory final : public DesignFactory {
 public:
  // The last of `layers` gives the features.
  RandomFeatureDesignFactory(Activation activation, Index input_count, std::vector<FeatureLayer> layers)
      : activation_(std::move(activation)), input_count_(input_count), layers_(std::move(layers)) {}

  std::unique_ptr<Design> make_design(RandomStream stream, MemoryBudget* lazy_budget,
                                      const ExecutionContext& context) const override;

 private:
  Activation activation_;
  Index input_count_;
  std::vector<FeatureLayer> layers_;
};

}  // namespace riskcurve
