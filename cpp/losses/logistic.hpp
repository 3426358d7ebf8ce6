// ℓ = log(1 + exp(−y·z)), for y = ±1.
#pragma once

#include "losses/loss.hpp"

namespace riskcurve {

class LogisticLoss final : public Loss {
 public:
  std::string_view get_name() const override { return "Logistic"; }

  LossProperties get_properties() const override {
    return {LossArgument::kMargin,    LossSmoothness::kAnalytic,
            /*max_gradient=*/1,
            /*max_hessian=*/0.25,
            /*quadratic_radius=*/0,
            /*attains_minimum=*/false};
  }

  Array value(ConstArrayRef y, ConstArrayRef z) const override {
    return (-y * z).max(0.0) + compute_log1p((-z.abs()).exp());
  }

  Array negative_gradient(ConstArrayRef y, ConstArrayRef z) const override {
    return y / (1 + (y * z).min(kMaxExponent).exp());
  }

  // p·(1 − p) with p = 1/(1 + eᶻ), in a form that does not cancel for either sign of z.
  Array hessian(ConstArrayRef /*y*/, ConstArrayRef z) const override {
    const Array odds = (-z.abs().min(kMaxExponent)).exp();
    return odds / (1 + odds).square();
  }

  // The margin t = y·ẑ solves t = y·h + step/(1 + eᵗ). If the root is negative, −t solves the same equation
  // with −y·h − step in place of y·h, so only nonnegative roots are needed.
  LossProx prox(ConstArrayRef y, ConstArrayRef h, ConstArrayRef step) const override {
    const Array margin_sign = (y * h + 0.5 * step < 0).select(-1.0, Array::Ones(y.size()));
    const Array offset = margin_sign * y * h + 0.5 * (margin_sign - 1) * step;
    const Array abs_margin = solve_nonnegative_margin(offset, step);
    const Array p = 1 / (1 + abs_margin.min(kMaxExponent).exp());  // at most 1/2, so 1 − p does not cancel
    return {.score = y * margin_sign * abs_margin,
            .negative_gradient = y * (margin_sign > 0).select(p, 1 - p),
            .hessian = p * (1 - p)};
  }

  // With p = y·u in [0, 1], ℓ*(y, −u) = p·log p + (1 − p)·log(1 − p).
  Array compute_fenchel_young_gap(ConstArrayRef y, ConstArrayRef z, ConstArrayRef u) const override {
    if ((y * u < -kDualSignTolerance).any()) return Array::Constant(y.size(), kInf);
    const Array p = (y * u).abs();
    return value(y, z) + p * y * z + p * p.max(kTiny).log() + (1 - p) * compute_log1p(-p.min(1 - kEps));
  }

  std::vector<double> get_breakpoints(double /*y*/) const override {
    return {-kHessianRadius, 0, kHessianRadius};
  }

 private:
  // Derived: Newton's method converges quadratically, so after a relative step this small the error is
  // roundoff.
  static constexpr double kProxStepTolerance = 1e-8;
  // Tuned: a safeguard, several times the iterations that the prox takes.
  static constexpr int kMaxProxIterations = 50;
  // Tuned: where unpenalized columns separate some samples, their y·u is roundoff of either sign.
  static constexpr double kDualSignTolerance = 1e-9;
  // Derived: beyond this score the Hessian is under 5e-5, and ℓ is nearly linear.
  static constexpr double kHessianRadius = 10;

  // Eigen's log1p is not vectorized for double. The second term restores what rounding 1 + x lost.
  static Array compute_log1p(const Array& x) {
    const Array sum = 1 + x;
    return sum.log() + (x - (sum - 1)) / sum;
  }

  // Solves t = offset + step/(1 + eᵗ) for a root t ≥ 0. There t − step/(1 + eᵗ) is increasing and concave, so
  // Newton's method increases monotonically from a lower bound. The bound comes from 1/(1 + eᵗ) ≥ e⁻ᵗ/2, and
  // from W(eˣ) ≥ x − log x for Lambert's function.
  static Array solve_nonnegative_margin(const Array& offset, ConstArrayRef step) {
    const Array log_half_step = (0.5 * step).max(kTiny).log();
    const auto x = log_half_step - offset;
    Array t = (x > 1).select(log_half_step - x.max(1.0).log(), offset).max(0.0);
    Array p;
    Array newton_step;
    for (int i = 0; i < kMaxProxIterations; ++i) {
      p = 1 / (1 + t.min(kMaxExponent).exp());
      newton_step = (offset + step * p - t) / (1 + step * p * (1 - p));
      t += newton_step;
      if ((newton_step.abs() <= kProxStepTolerance * (1 + t)).all()) break;
    }
    return t;
  }
};

}  // namespace riskcurve
