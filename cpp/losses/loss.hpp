// A convex loss ℓ(y, z) of a label y and a score z. Every method is elementwise, and derivatives are in z.
//
// Nothing here has a default: each loss states all of its properties, and the contract test in cpp/tests
// checks them. A solver or a theory reads the property that it needs, and never infers the type of the loss
// from one.
#pragma once

#include <string_view>

#include "base/arrays.hpp"

namespace riskcurve {

enum class LossArgument {
  kResidual,  // ℓ is a function of y − z
  kMargin,    // ℓ is a function of y·z, and y = ±1
};

// In decreasing order of smoothness.
enum class LossSmoothness {
  kAnalytic,
  kPiecewiseSmooth,  // the gradient is continuous, and the Hessian jumps at the breakpoints
  kKinked,           // linear on each side of one kink, at z = y; see kinked_loss.hpp
};

struct LossProperties {
  // A constructor rather than aggregate initialization, so that no field can be omitted.
  constexpr LossProperties(LossArgument argument, LossSmoothness smoothness, double max_gradient,
                           double max_hessian, double quadratic_radius, bool attains_minimum)
      : argument(argument),
        smoothness(smoothness),
        max_gradient(max_gradient),
        max_hessian(max_hessian),
        quadratic_radius(quadratic_radius),
        attains_minimum(attains_minimum) {}

  // Whether ℓ = (y − z)²/2 everywhere.
  constexpr bool is_quadratic() const { return quadratic_radius == kInf; }
  // Whether ℓ(y + c, z + c) = ℓ(y, z).
  constexpr bool is_translation_invariant() const { return argument == LossArgument::kResidual; }
  constexpr bool is_kinked() const { return smoothness == LossSmoothness::kKinked; }

  LossArgument argument;
  LossSmoothness smoothness;
  double max_gradient;      // sup |ℓ′|, which may be infinite
  double max_hessian;       // sup ℓ″, which is infinite if ℓ has a kink
  double quadratic_radius;  // the largest r with ℓ = (y − z)²/2 for all |y − z| < r; 0 if there is none
  bool attains_minimum;     // whether ℓ(y, ·) has a minimizer; if not, separable data have no unpenalized fit
};

// The solution ẑ = argmin (z − h)²/(2·step) + ℓ(y, z). Each field is computed directly, because recovering
// one from another cancels when the step is very large or very small.
struct LossProx {
  Array score;              // ẑ
  Array negative_gradient;  // (ẑ − h)/step, which is −ℓ′(y, ẑ), or minus a subgradient on a kink
  Array hessian;            // ℓ″(y, ẑ), which is infinite on a kink
};

class Loss {
 public:
  virtual ~Loss() = default;

  // The name of the Python class, for error messages.
  virtual std::string_view get_name() const = 0;
  virtual LossProperties get_properties() const = 0;

  virtual Array value(ConstArrayRef y, ConstArrayRef z) const = 0;
  virtual Array negative_gradient(ConstArrayRef y, ConstArrayRef z) const = 0;
  virtual Array hessian(ConstArrayRef y, ConstArrayRef z) const = 0;
  // Requires step ≥ 0.
  virtual LossProx prox(ConstArrayRef y, ConstArrayRef h, ConstArrayRef step) const = 0;

  // Returns ℓ(y, z) + ℓ*(y, −u) + u·z, the term of one sample in the duality gap. It is nonnegative, and zero
  // at u = −ℓ′(y, z). Requires |u| ≤ max_gradient, and is infinite if −u is still outside the domain of ℓ*.
  virtual Array compute_fenchel_young_gap(ConstArrayRef y, ConstArrayRef z, ConstArrayRef u) const = 0;

  // Returns the scores at which quadrature should split: every point where ℓ(y, ·) is not analytic, and
  // optionally the ends of a region where its Hessian is concentrated.
  virtual std::vector<double> get_breakpoints(double y) const = 0;
};

// What a solver or a theory assumes about its loss. The defaults assume nothing.
struct LossRequirements {
  bool quadratic = false;
  bool translation_invariant = false;
  bool continuous_gradient = false;
  bool attains_minimum = false;
};

// Throws UnsupportedError, naming the loss, `consumer_name` and the missing property, unless the loss has
// every required property.
void require_loss_properties(const Loss& loss, const LossRequirements& requirements,
                             std::string_view consumer_name);

}  // namespace riskcurve
