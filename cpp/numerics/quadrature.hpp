// Quadrature of vector-valued functions. Many integrals advance together, so that each call of the integrand
// gets a long array of nodes.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve {

// The lower limit, the upper limit, and then any points at which to split the interval, in any order. Points
// outside the limits are ignored, as is NaN.
using Breakpoints = std::vector<double>;

// Takes the nodes and the index of the integral that each belongs to. Returns a row for each node and a
// column for each component.
using Integrand = std::function<Array2D(ConstArrayRef nodes, IndexSpan integral_indices)>;

// Errors are per subinterval, and relative to the scale of the component, which is ∫|f| by default.
struct QuadratureOptions {
  double target_error = 1e-12;
  // The error that is accepted when roundoff in the integrand keeps it above target_error.
  double acceptable_error = 1e-6;
  // With more unconverged subintervals than this in one integral, their error is attributed to roundoff.
  Index max_subintervals = 64;
  // Whether every component of an integral takes the scale of the largest.
  bool use_common_scale = false;
  // Lower bounds on the scales, with a row for each integral and a column for each component. Empty for none.
  Array2D min_scales = {};
};

// Adaptive quadrature by the 33-point rule of Clenshaw and Curtis, "A Method for Numerical Integration on an
// Automatic Computer". The error estimate of a subinterval is the size of its last two Chebyshev
// coefficients, and each round bisects the subintervals above target_error. The nodes include both ends, so
// it also detects kinks and jumps that are not among the breakpoints.
//
// Returns a row for each integral. Throws ConvergenceError if a subinterval ends above acceptable_error.
Array2D integrate(const std::vector<Breakpoints>& breakpoints, const Integrand& integrand,
                  const QuadratureOptions& options = {});

// One integral over [−limit, limit] of an analytic function that vanishes at both ends, by the trapezoidal
// rule. Doubling the nodes then at least squares the error; see Trefethen and Weideman, "The Exponentially
// Convergent Trapezoidal Rule". The integrand gets no integral indices.
//
// Returns one row, or nullopt if 128 nodes do not give about twelve digits.
std::optional<Array2D> integrate_analytic(double limit, const Integrand& integrand);

}  // namespace riskcurve
