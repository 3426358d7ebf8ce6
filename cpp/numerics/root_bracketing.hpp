// Solves one equation f(x) = 0, where f changes sign from negative to positive.
//
// 1. Step from the start toward the root, doubling the step, until the sign changes.
// 2. Shrink the bracket by inverse quadratic interpolation where the interpolant is monotone, and by
//    bisection elsewhere. See Chandrupatla, "A New Hybrid Quadratic/Bisection Algorithm for Finding the Zero
//    of a Nonlinear Function Without Using Derivatives".
//
// It stops at f = 0, or when half the bracket's width is below tolerance + 2ε|x|.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve {
namespace root_bracketing {

// Tuned: the first interior point, from the secant, is at least this fraction of the bracket from either end.
inline constexpr double kMinSecantFraction = 0.1;

struct Evaluation {
  double x;
  double f;
};

// Returns the next point as a fraction of the way from a to b. The root is between a, the latest point, and
// b; c is the point that last left the bracket.
inline double interpolate_fraction(Evaluation a, Evaluation b, Evaluation c) {
  const double xi = (a.x - b.x) / (c.x - b.x);
  const double phi = (a.f - b.f) / (c.f - b.f);
  const bool is_monotone = phi * phi < xi && square(1 - phi) < 1 - xi;
  if (!is_monotone) return 0.5;
  return a.f / (b.f - a.f) * c.f / (b.f - c.f) +
         (c.x - a.x) / (b.x - a.x) * a.f / (c.f - a.f) * b.f / (c.f - b.f);
}

}  // namespace root_bracketing

// Returns the root in [low, high], or −∞ or ∞ if it lies below or above that interval. `step` is the first
// step from `start`. The last call of `function` need not be at the root.
template <class Function>
double find_increasing_root(Function function, double start, double low, double high, double tolerance,
                            double step = 0.5) {
  using namespace root_bracketing;
  const auto evaluate = [&](double x) { return Evaluation{x, static_cast<double>(function(x))}; };

  Evaluation a = evaluate(std::clamp(start, low, high));
  Evaluation b = a;
  const bool root_is_below = a.f > 0;
  while (a.f != 0 && (a.f > 0) == root_is_below) {
    if (a.x == (root_is_below ? low : high)) return root_is_below ? -kInf : kInf;
    b = a;
    a = evaluate(std::clamp(a.x + (root_is_below ? -step : step), low, high));
    step *= 2;
  }

  double fraction = 0.5;
  if (std::isfinite(a.f - b.f)) {
    fraction = std::clamp(a.f / (a.f - b.f), kMinSecantFraction, 1 - kMinSecantFraction);
  }
  while (a.f != 0) {
    const Evaluation next = evaluate(a.x + fraction * (b.x - a.x));
    Evaluation c = a;
    if ((next.f > 0) != (a.f > 0)) std::swap(b, c);
    a = next;
    const double min_fraction = (tolerance + 2 * kEps * std::abs(a.x)) / std::abs(b.x - a.x);
    if (min_fraction > 0.5) break;
    fraction = std::clamp(interpolate_fraction(a, b, c), min_fraction, 1 - min_fraction);
  }
  return std::abs(a.f) <= std::abs(b.f) ? a.x : b.x;
}

}  // namespace riskcurve
