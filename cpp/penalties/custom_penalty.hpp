// A user's penalty, given by its values and optionally its prox. Derivatives come from finite differences,
// and the prox and the conjugate from golden-section search (Kiefer, "Sequential Minimax Search for a
// Maximum").
//
// The values may be infinite outside an interval that contains zero. Each step evaluates all elements in one
// call, because the function is a Python callback.
#pragma once

#include "penalties/penalty.hpp"

namespace riskcurve {

class CustomPenalty final : public Penalty {
 public:
  using ValueFunction = std::function<Array(ConstArrayRef x)>;
  using ProxFunction = std::function<Array(ConstArrayRef x, ConstArrayRef step)>;

  // `prox` may be empty. Throws std::invalid_argument if `value` has no minimizer.
  CustomPenalty(ValueFunction value, ProxFunction prox);

  Array value(ConstArrayRef x) const override { return value_(x); }
  Array prox(ConstArrayRef x, ConstArrayRef step) const override;
  Array hessian(ConstArrayRef x) const override;
  Array conjugate(ConstArrayRef v, ConstArrayRef initial_guess) const override;

  Interval get_subdifferential_at_zero() const override { return subdifferential_at_zero_; }
  Interval get_conjugate_domain() const override { return conjugate_domain_; }
  double get_prox_accuracy() const override;
  std::optional<ElasticNetWeights> get_elastic_net_weights() const override { return std::nullopt; }

 private:
  ValueFunction value_;
  ProxFunction prox_;
  Interval subdifferential_at_zero_;
  Interval conjugate_domain_;
  double minimizer_;
};

}  // namespace riskcurve
