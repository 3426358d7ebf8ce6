// r = |θ|^power/power, for power > 1. See Fu, "Penalized Regressions: The Bridge Versus the Lasso".
#pragma once

#include "penalties/penalty.hpp"

namespace riskcurve {

class BridgePenalty final : public Penalty {
 public:
  explicit BridgePenalty(double power = kDefaultPower) noexcept : power(power) {}

  Array value(ConstArrayRef x) const override {
    if (power == kDefaultPower) return x.abs() * x.abs().sqrt() / power;
    return abs_pow(x, power) / power;
  }

  // Solves |θ| + step·|θ|^q = |x| with q = power − 1. The logarithm of the left side is convex in s = log|θ|,
  // so Newton's method decreases monotonically from the smaller of the two solutions that keep one term.
  Array prox(ConstArrayRef x, ConstArrayRef step) const override {
    // At the default power the equation is quadratic in √|θ|.
    if (power == kDefaultPower) {
      const Array root = 2 * x.abs() / (step + (step.square() + 4 * x.abs()).sqrt()).max(kTiny);
      return (step > 0).select(x.sign() * root.square(), x);
    }
    const double q = power - 1;
    const Array log_x = x.abs().max(kTiny).log();
    const Array log_step_over_x = step.max(kTiny).log() - log_x;
    Array s = log_x.min(-log_step_over_x / q);
    // The two terms, divided by |x|.
    Array linear_term;
    Array power_term;
    Array newton_step;
    for (int i = 0; i < kMaxProxIterations; ++i) {
      linear_term = (s - log_x).exp();
      power_term = (q * s + log_step_over_x).exp();
      newton_step =
          (linear_term + power_term).log() * (linear_term + power_term) / (linear_term + q * power_term);
      s -= newton_step;
      if ((newton_step.abs() * power <= kProxStepTolerance || s < -kMaxExponent).all()) break;
    }
    return (step > 0).select(x.sign() * s.exp(), x);
  }

  Array hessian(ConstArrayRef x) const override {
    return (power - 1) * ((power - 2) * x.abs().max(kTiny).log()).exp();
  }

  Array conjugate(ConstArrayRef v, ConstArrayRef /*initial_guess*/) const override {
    const double conjugate_power = power / (power - 1);
    return abs_pow(v, conjugate_power) / conjugate_power;
  }

  Interval get_subdifferential_at_zero() const override { return {0, 0}; }
  Interval get_conjugate_domain() const override { return {-kInf, kInf}; }
  double get_prox_accuracy() const override { return kEps; }
  std::optional<ElasticNetWeights> get_elastic_net_weights() const override { return std::nullopt; }

  double power;

 private:
  static constexpr double kDefaultPower = 1.5;
  // Derived: Newton's method converges quadratically, so after a step this small the error is roundoff.
  static constexpr double kProxStepTolerance = 1e-8;
  // Tuned: a safeguard, several times the iterations that the prox takes.
  static constexpr int kMaxProxIterations = 100;

  // |x|^exponent, by the vectorized exp and log, which are faster than a correctly rounded pow.
  static Array abs_pow(ConstArrayRef x, double exponent) { return (exponent * x.abs().log()).exp(); }
};

}  // namespace riskcurve
