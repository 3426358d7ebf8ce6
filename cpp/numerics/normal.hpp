// The density and the distribution function of the standard normal distribution, for scalars and arrays.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve {

inline constexpr double kInverseSqrtTwoPi = std::numbers::inv_sqrtpi / std::numbers::sqrt2;

inline double normal_pdf(double x) { return kInverseSqrtTwoPi * std::exp(-0.5 * x * x); }
inline double normal_cdf(double x) { return 0.5 * std::erfc(x * (-1 / std::numbers::sqrt2)); }

template <class Derived>
auto normal_pdf(const Eigen::ArrayBase<Derived>& x) {
  return kInverseSqrtTwoPi * (-0.5 * x.square()).exp();
}

template <class Derived>
auto normal_cdf(const Eigen::ArrayBase<Derived>& x) {
  using Real = typename Derived::Scalar;
  return Real(0.5) * (x * Real(-1 / std::numbers::sqrt2)).erfc();
}

}  // namespace riskcurve
