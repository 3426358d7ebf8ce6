// What one solve leaves for the next along a sweep: the last four roots, and the last Jacobian.
#pragma once

#include "numerics/broyden.hpp"

namespace riskcurve {

template <int N>
class RootHistory {
 public:
  using Point = Eigen::Vector<double, N>;

  bool empty() const { return root_count_ == 0; }
  void clear() { root_count_ = 0; }

  void add_root(const Point& root) {
    std::shift_right(roots_.begin(), roots_.end(), 1);
    roots_[0] = root;
    ++root_count_;
  }

  // Extrapolates to degree two or three if the roots lie on a smooth curve, and otherwise returns the last
  // one.
  Point extrapolate_root() const {
    // Tuned: the largest squared ratio of a difference to that of the order below that counts as smooth.
    constexpr double kMaxSquaredRatio = 0.25;
    if (root_count_ < 3) return roots_[0];
    const Point first_difference = roots_[0] - roots_[1];
    const Point second_difference = first_difference - (roots_[1] - roots_[2]);
    const bool is_smooth =
        second_difference.squaredNorm() < kMaxSquaredRatio * first_difference.squaredNorm();
    if (!is_smooth) return roots_[0];
    Point root = roots_[0] + first_difference + second_difference;
    const Point third_difference = second_difference - (roots_[1] - 2 * roots_[2] + roots_[3]);
    if (root_count_ > 3 &&
        third_difference.squaredNorm() < kMaxSquaredRatio * second_difference.squaredNorm()) {
      root += third_difference;
    }
    return root;
  }

  // The solver keeps its Jacobian between calls, unless the tolerances change.
  BroydenSolver<N>& get_solver(const RootTolerances& tolerances) {
    if (!solver_ || tolerances.target_step != target_step_) {
      solver_.emplace(tolerances);
      target_step_ = tolerances.target_step;
    }
    return *solver_;
  }

 private:
  std::array<Point, 4> roots_ = {Point::Zero(), Point::Zero(), Point::Zero(),
                                 Point::Zero()};  // the newest first
  Index root_count_ = 0;
  std::optional<BroydenSolver<N>> solver_;
  double target_step_ = 0;
};

}  // namespace riskcurve
