// The activation function σ of a random feature.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve {

enum class ActivationKind { kTanh, kErf, kRelu, kSign, kAbs, kSigmoid, kSoftplus, kGelu, kSin, kIdentity };

class Activation {
 public:
  using Function = std::function<Array(ConstArrayRef)>;

  explicit Activation(ActivationKind kind) : kind_(kind) {}
  explicit Activation(Function function) : function_(std::move(function)) {}

  // A built-in activation is smooth except possibly at zero. Nothing is known about a user's function.
  bool is_built_in() const { return kind_.has_value(); }

  // Replaces each entry x by σ(x). Real is float or double.
  template <class Real>
  void apply(BlockRef<Real> values) const;

  Array operator()(Array x) const {
    apply<double>(x.matrix());
    return x;
  }

 private:
  std::optional<ActivationKind> kind_;
  Function function_;  // set if kind_ is not
};

}  // namespace riskcurve
