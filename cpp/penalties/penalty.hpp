// A convex penalty r(θ) on one coefficient. Every method is elementwise.
//
// Nothing here has a default: each penalty states all of its properties, and the contract test in cpp/tests
// checks them.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve {

struct Interval {
  double low;
  double high;
};

// r = l1·|θ| + l2·θ²/2
struct ElasticNetWeights {
  double l1;
  double l2;
};

class Penalty {
 public:
  virtual ~Penalty() = default;

  virtual Array value(ConstArrayRef x) const = 0;
  // argmin (θ − x)²/(2·step) + r(θ), for step ≥ 0.
  virtual Array prox(ConstArrayRef x, ConstArrayRef step) const = 0;
  // r″(x), which is infinite on a kink. Where the prox returns x, its derivative is 1/(1 + step·r″(x)).
  virtual Array hessian(ConstArrayRef x) const = 0;
  // r*(v) = sup v·θ − r(θ), for v in get_conjugate_domain(). `initial_guess` estimates the maximizer.
  virtual Array conjugate(ConstArrayRef v, ConstArrayRef initial_guess) const = 0;

  // ∂r(0). The prox is zero exactly where x/step lies in it.
  virtual Interval get_subdifferential_at_zero() const = 0;
  // The range of the subgradients of r, on which r* is finite.
  virtual Interval get_conjugate_domain() const = 0;
  // The relative error of prox(): kEps unless it is found numerically.
  virtual double get_prox_accuracy() const = 0;
  // The weights if r is an elastic net, which has closed-form theory and exact solvers, and otherwise
  // nullopt.
  virtual std::optional<ElasticNetWeights> get_elastic_net_weights() const = 0;
};

}  // namespace riskcurve
