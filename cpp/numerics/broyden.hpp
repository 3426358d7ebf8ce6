// Solves a small system f(x) = 0 by damped quasi-Newton steps.
//
// 1. If there is no Jacobian J, compute it by forward differences.
// 2. Try a fraction t of the Newton step d = −J⁻¹f(x).
// 3. Accept it if the next Newton step with the same J is shorter than (1 − t/4)·‖d‖. This test does not
//    depend on the scaling of the equations. See Deuflhard, "Newton Methods for Nonlinear Problems".
// 4. After an accepted step, update J⁻¹ as in Broyden, "A Class of Methods for Solving Nonlinear Simultaneous
//    Equations", or discard J if the contraction was weak. After a rejected step, recompute J if it is not
//    current, and otherwise reduce t.
//
// It converges when both ‖d‖ and ‖f‖ are within the tolerances. A short step alone is not sufficient, because
// an old Jacobian, or any Jacobian near a pole, can be far too large.
#pragma once

#include <Eigen/LU>

#include "base/arrays.hpp"

namespace riskcurve {

// Tolerances that match the accuracy to which the equations can be evaluated.
struct RootTolerances {
  double difference_step;  // the step of a finite difference
  double target_step;      // the norm of a Newton step at which to stop
  double acceptable_step;  // the norm that is accepted when noise in the equations prevents further progress
};

// Tuned: for equations in closed form, and for equations that contain an adaptive quadrature.
inline constexpr RootTolerances kClosedFormTolerances{1e-5, 1e-10, 1e-5};
inline constexpr RootTolerances kQuadratureTolerances{1e-4, 1e-9, 1e-5};

template <int N>
class BroydenSolver {
 public:
  using Point = Eigen::Matrix<double, N, 1>;

  explicit BroydenSolver(RootTolerances tolerances) : tolerances_(tolerances) {}

  // Moves x to a root and returns true, in which case the last call of `equations` was at x. The Jacobian is
  // kept as a warm start for the next call.
  template <class Equations>
  bool solve(Equations&& equations, Point& x, int max_iterations = 40) {
    Point f = equations(x);
    bool jacobian_is_current = false;
    double damping = 1;
    for (int i = 0; i < max_iterations && f.allFinite(); ++i) {
      if (!has_jacobian_) {
        compute_jacobian(equations, x, f);
        jacobian_is_current = true;
      }
      const Point newton_step = -inverse_jacobian_ * f;
      const double step_norm = newton_step.norm();
      if (!std::isfinite(step_norm)) break;
      const bool residual_is_small = is_residual_small(f, jacobian_is_current);
      if (residual_is_small && step_norm <= tolerances_.target_step) {
        if (jacobian_is_current) equations(x);
        return true;
      }

      const double fraction = std::min(damping, kMaxStepNorm / step_norm);
      const Point step = fraction * newton_step;
      const Point next_f = equations(x + step);
      const Point predicted_step = inverse_jacobian_ * (next_f - f);
      const double contraction = (predicted_step - newton_step).norm() / step_norm;
      if (contraction < 1 - fraction / 4) {
        x += step;
        f = next_f;
        has_jacobian_ = contraction < kMaxContractionForUpdate;
        if (has_jacobian_) update_jacobian(step, predicted_step);
        jacobian_is_current = false;
        damping = 1;
      } else if (!jacobian_is_current) {
        has_jacobian_ = false;
      } else if (residual_is_small && step_norm <= tolerances_.acceptable_step) {
        equations(x);
        return true;
      } else {
        damping = fraction / kDampingDivisor;
        if (damping < kMinDamping) break;
      }
    }
    has_jacobian_ = false;
    return false;
  }

 private:
  using Jacobian = Eigen::Matrix<double, N, N>;

  // Tuned: the unknowns are logarithms, so one step changes a quantity by at most a factor of e².
  static constexpr double kMaxStepNorm = 2;
  // Tuned: at a weaker contraction a new Jacobian costs fewer evaluations than further Broyden steps.
  static constexpr double kMaxContractionForUpdate = 0.5;
  // Tuned: backtracking divides the step by kDampingDivisor, and fails below kMinDamping.
  static constexpr double kDampingDivisor = 3;
  static constexpr double kMinDamping = 1e-3;
  // Tuned: the bound on ‖f‖ as a multiple of the bound on the step, for a Jacobian of order one.
  static constexpr double kResidualToStepRatio = 10;

  // An old Jacobian makes the step less reliable, so the residual must then meet the stricter tolerance.
  bool is_residual_small(const Point& f, bool jacobian_is_current) const {
    const double step_tolerance = jacobian_is_current ? tolerances_.acceptable_step : tolerances_.target_step;
    return f.norm() <= kResidualToStepRatio * step_tolerance;
  }

  template <class Equations>
  void compute_jacobian(Equations& equations, const Point& x, const Point& f) {
    const double h = tolerances_.difference_step;
    Jacobian jacobian;
    for (int j = 0; j < N; ++j) jacobian.col(j) = (equations(x + h * Point::Unit(j)) - f) / h;
    inverse_jacobian_ = jacobian.inverse();
    has_jacobian_ = true;
  }

  // Broyden's rank-one update in inverse form. `predicted_step` is J⁻¹ times the change in f over `step`.
  void update_jacobian(const Point& step, const Point& predicted_step) {
    inverse_jacobian_ +=
        (step - predicted_step) * (step.transpose() * inverse_jacobian_) / step.dot(predicted_step);
  }

  RootTolerances tolerances_;
  Jacobian inverse_jacobian_ = Jacobian::Zero();
  bool has_jacobian_ = false;
};

}  // namespace riskcurve
