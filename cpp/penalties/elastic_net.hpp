// r = l1·|θ| + l2·θ²/2. See Zou and Hastie, "Regularization and Variable Selection via the Elastic Net".
#pragma once

#include "penalties/penalty.hpp"

namespace riskcurve {

// Returns sign(x)·max(|x| − threshold, 0), for scalars or arrays.
template <class X, class Threshold>
auto soft_threshold(const X& x, const Threshold& threshold) {
  if constexpr (std::is_arithmetic_v<X>) {
    return x - std::clamp(x, -threshold, threshold);
  } else {
    return x - x.max(-threshold).min(threshold);
  }
}

struct ElasticNetPenalty final : Penalty {
  explicit ElasticNetPenalty(double l1 = 1, double l2 = 0) noexcept : l1(l1), l2(l2) {}

  Array value(ConstArrayRef x) const override { return l1 * x.abs() + 0.5 * l2 * x.square(); }

  Array prox(ConstArrayRef x, ConstArrayRef step) const override {
    return soft_threshold(x, l1 * step) / (1 + l2 * step);
  }

  Array hessian(ConstArrayRef x) const override {
    return (x == 0).select(l1 > 0 ? kInf : l2, Array::Constant(x.size(), l2));
  }

  Array conjugate(ConstArrayRef v, ConstArrayRef /*initial_guess*/) const override {
    return (v.abs() - l1).max(0.0).square() * divide_or_zero(0.5, l2);
  }

  Interval get_subdifferential_at_zero() const override { return {-l1, l1}; }
  Interval get_conjugate_domain() const override {
    return l2 > 0 ? Interval{-kInf, kInf} : Interval{-l1, l1};
  }
  double get_prox_accuracy() const override { return kEps; }
  std::optional<ElasticNetWeights> get_elastic_net_weights() const override {
    return ElasticNetWeights{l1, l2};
  }

  double l1;
  double l2;
};

}  // namespace riskcurve
