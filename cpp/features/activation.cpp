#include "features/activation.hpp"

#include "numerics/normal.hpp"

namespace riskcurve {
namespace {

template <class Real, class Column>
void apply_built_in(ActivationKind kind, Column x) {
  switch (kind) {
    case ActivationKind::kTanh:
      x = x.tanh();
      break;
    case ActivationKind::kErf:
      x = x.erf();
      break;
    case ActivationKind::kRelu:
      x = x.max(Real(0));
      break;
    case ActivationKind::kSign:
      x = x.sign();
      break;
    case ActivationKind::kAbs:
      x = x.abs();
      break;
    case ActivationKind::kSigmoid:
      x = x.logistic();
      break;
    case ActivationKind::kSoftplus:
      x = x.max(Real(0)) + (-x.abs()).exp().log1p();
      break;
    case ActivationKind::kGelu:
      x *= normal_cdf(x);
      break;
    case ActivationKind::kSin:
      x = x.sin();
      break;
    case ActivationKind::kIdentity:
      break;
  }
}

}  // namespace

template <class Real>
void Activation::apply(BlockRef<Real> values) const {
  if (kind_.has_value()) {
    for (Index j = 0; j < values.cols(); ++j) apply_built_in<Real>(*kind_, values.col(j).array());
    return;
  }
  // One call for the whole block, because the function is a Python callback.
  const Array flattened = values.template cast<double>().reshaped();
  values = function_(flattened).template cast<Real>().reshaped(values.rows(), values.cols());
}

template void Activation::apply<float>(BlockRef<float>) const;
template void Activation::apply<double>(MatrixRef) const;

}  // namespace riskcurve
