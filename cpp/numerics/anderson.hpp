// Accelerates a fixed-point iteration x ← x + f(x) in many unknowns. Each step minimizes the norm of f over
// the secants of the last few steps. See Walker and Ni, "Anderson Acceleration for Fixed-Point Iterations".
//
// The secants are kept with orthonormal changes of f, so the least-squares solution is a projection. They are
// discarded when there are kMaxSecants, and when the norm of f grows.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve {

class AndersonAccelerator {
 public:
  // No entry of a step differs from the plain iteration's by more than `max_extrapolation`.
  explicit AndersonAccelerator(double max_extrapolation) : max_extrapolation_(max_extrapolation) {}

  // Returns the next iterate, given `residual` = f(x).
  Array compute_next(ConstArrayRef x, ConstArrayRef residual) {
    const Array image = x + residual;
    if (previous_.image.size() > 0) {
      if (secants_.size() == kMaxSecants || norm(residual) > norm(previous_.residual)) secants_.clear();
      add_secant({image - previous_.image, residual - previous_.residual});
    }
    previous_ = {image, residual};
    Array extrapolation = Array::Zero(x.size());
    for (const Pair& secant : secants_) extrapolation -= dot(secant.residual, residual) * secant.image;
    return image + extrapolation / std::max(1.0, extrapolation.abs().maxCoeff() / max_extrapolation_);
  }

 private:
  // Tuned: more secants save no iterations, and one that keeps less than this fraction of its norm is
  // linearly dependent on the others.
  static constexpr size_t kMaxSecants = 8;
  static constexpr double kMinIndependentFraction = 1e-6;

  // Values of x + f and of f, or their changes.
  struct Pair {
    Array image;
    Array residual;
  };

  void add_secant(Pair secant) {
    const double initial_norm = norm(secant.residual);
    for (const Pair& other : secants_) {
      const double projection = dot(other.residual, secant.residual);
      secant.image -= projection * other.image;
      secant.residual -= projection * other.residual;
    }
    const double length = norm(secant.residual);
    if (length > kMinIndependentFraction * initial_norm) {
      secants_.push_back({secant.image / length, secant.residual / length});
    }
  }

  double max_extrapolation_;
  Pair previous_;
  std::vector<Pair> secants_;
};

}  // namespace riskcurve
