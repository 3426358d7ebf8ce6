// Solves f(x) = 0 by pseudo-transient continuation: linearly implicit Euler steps on x′ = f(x), with a time
// step that grows while the linearization holds. It is slower than Newton's method. Use it when f is
// piecewise constant on a small scale, so that a finite-difference Jacobian is unreliable.
//
// 1. If the Jacobian J is stale, compute it by wide central differences.
// 2. Try the step (I/Δt − J)⁻¹f. With a large Δt, reject it and reduce Δt unless it has a positive component
//    along f and the linearization error is less than ‖f‖.
// 3. Increase Δt.
//
// It stops at ‖f‖ ≤ tolerance, when it stalls, or at an iteration limit. See Kelley and Keyes, "Convergence
// Analysis of Pseudo-Transient Continuation".
#pragma once

#include <Eigen/LU>

#include "base/arrays.hpp"

namespace riskcurve {
namespace pseudo_transient {

// Tuned, like every constant here, for unknowns that are logarithms and an f that is a Monte Carlo average.
inline constexpr double kDifferenceStep = 0.1;
inline constexpr double kMaxStepNorm = 4;
inline constexpr int kMaxIterations = 80;
// Δt is multiplied or divided by kTimeStepFactor. Steps up to kSafeTimeStep are always accepted.
inline constexpr double kTimeStepFactor = 4;
inline constexpr double kSafeTimeStep = 0.5;
inline constexpr double kMaxTimeStep = 1e6;
// J is stale after a linearization error above this fraction of ‖f‖.
inline constexpr double kMaxErrorForJacobianReuse = 0.2;
// A stall is a step shorter than kMaxStallStepNorm that leaves ‖f‖ above kProgressRatio times its minimum so
// far.
inline constexpr double kProgressRatio = 0.9;
inline constexpr double kMaxStallStepNorm = 1;
inline constexpr int kMaxStallCount = 12;

template <int N, class Function>
Eigen::Matrix<double, N, N> compute_jacobian(Function& function, const Eigen::Vector<double, N>& x) {
  Eigen::Matrix<double, N, N> jacobian;
  for (int j = 0; j < N; ++j) {
    const Eigen::Vector<double, N> offset = kDifferenceStep * Eigen::Vector<double, N>::Unit(j);
    // `function` may warm-start from its last call, so the order of the two calls is fixed.
    const Eigen::Vector<double, N> below = function(x - offset);
    const Eigen::Vector<double, N> above = function(x + offset);
    jacobian.col(j) = (above - below) / (2 * kDifferenceStep);
  }
  return jacobian;
}

}  // namespace pseudo_transient

// Moves x to the iterate with the smallest ‖f‖, and returns that norm.
template <int N, class Function>
double solve_pseudo_transient(Function&& function, Eigen::Vector<double, N>& x, double tolerance) {
  using namespace pseudo_transient;
  using Point = Eigen::Vector<double, N>;
  using Jacobian = Eigen::Matrix<double, N, N>;

  Point iterate = x;
  Point f = function(iterate);
  Jacobian jacobian = Jacobian::Zero();
  bool jacobian_is_stale = true;
  double min_norm = f.norm();
  double time_step = 1;
  int stall_count = 0;
  for (int i = 0; i < kMaxIterations && stall_count < kMaxStallCount && min_norm > tolerance; ++i) {
    if (jacobian_is_stale) jacobian = compute_jacobian<N>(function, iterate);
    jacobian_is_stale = false;

    Point step;
    Point next_f;
    double linearization_error = 0;
    while (true) {
      step = (Jacobian::Identity() / time_step - jacobian).inverse() * f;
      step *= std::min(1.0, kMaxStepNorm / step.norm());
      const bool is_safe = time_step <= kSafeTimeStep;
      if (is_safe || step.dot(f) > 0) {
        next_f = function(iterate + step);
        linearization_error = (next_f - f - jacobian * step).norm() / f.norm();
        if (is_safe || linearization_error < 1) break;
      }
      time_step /= kTimeStepFactor;
      jacobian_is_stale = true;
    }

    iterate += step;
    f = next_f;
    time_step = std::min(kTimeStepFactor * time_step, kMaxTimeStep);
    if (linearization_error > kMaxErrorForJacobianReuse) jacobian_is_stale = true;
    if (f.norm() < kProgressRatio * min_norm) {
      stall_count = 0;
    } else if (step.norm() < kMaxStallStepNorm) {
      ++stall_count;
    }
    if (f.norm() < min_norm) {
      min_norm = f.norm();
      x = iterate;
    }
  }
  return min_norm;
}

}  // namespace riskcurve
