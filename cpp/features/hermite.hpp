// The expansion f(x) = Σ bₖ·hₖ(x) of an activation in the Hermite polynomials hₖ, orthonormal for standard
// normal x.
#pragma once

#include "features/activation.hpp"

namespace riskcurve {

// Values at the level of the quadrature's roundoff are exactly zero, so callers can test for linear and odd
// f.
struct HermiteExpansion {
  Array coefficients;         // b₀, b₁, ...
  double nonlinear_variance;  // the variance of f(x) − b₀ − b₁x
  double even_variance;       // the variance of (f(x) + f(−x))/2
};

// Expands f(x) = σ(scale·x) up to degree `order`, which must be at least 1.
HermiteExpansion compute_hermite_expansion(const Activation& activation, double scale, Index order);

}  // namespace riskcurve
