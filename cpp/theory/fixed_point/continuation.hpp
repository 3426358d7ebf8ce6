// Predictor–corrector continuation in log lam (Allgower and Georg, "Numerical Continuation Methods"), for a
// system whose initial guess is good at some values of lam only.
//
// Steps:
//   1. Find a root by Broyden's method from the guess, at the first starting lam where that works.
//   2. Predict the root at the next lam along the secant, and correct it by Broyden's method.
//   3. Double the step in log lam after a success, and divide it by three after a failure.
//   4. If the step collapses, go back to 1 with the next starting lam.
// Invariant: between steps, x is a root at the current lam.
// Stopping rule: the current lam is the requested one, or the separability detector fires.
#pragma once

#include "theory/fixed_point/driver.hpp"
#include "theory/regime.hpp"

namespace riskcurve {

// The system's state must have a field `kappa`.
template <class Point>
struct ContinuationStrategy {
  static constexpr StrategyKind kKind = StrategyKind::kContinuation;
  // Tuned: the lam at which the initial guesses are most reliable, relative to lam_scale.
  static constexpr double kStartRatio = 1e-2;
  // Tuned: further starting values of lam, relative to that one.
  static constexpr std::array kRestartFactors = {10.0, 0.1, 1e2, 1e3,  1e-2, 3.0,
                                                 30.0, 1e4, 1e6, 1e-4, 1e9,  1e14};
  // Tuned: Broyden's iterations in steps 1 and 2.
  static constexpr int kMaxStartIterations = 60;
  static constexpr int kMaxCorrectorIterations = 25;
  // Tuned: the limits on the steps in log lam.
  static constexpr double kMinLogStep = 1e-4;
  static constexpr int kMaxStepCount = 400;

  template <class System>
  FixedPointStatus run(FixedPointSearch<System>& search, const ExecutionContext& context) const {
    SeparabilityDetector detector(regime, lam_scale);
    const double start_lam = kStartRatio * lam_scale;
    FixedPointStatus status = follow_path(std::max(search.lam, start_lam), search, detector, context);
    for (const double factor : kRestartFactors) {
      if (status != FixedPointStatus::kNotConverged) break;
      status = follow_path(factor * start_lam, search, detector, context);
    }
    return status;
  }

  template <class System>
  FixedPointStatus follow_path(double lam, FixedPointSearch<System>& search, SeparabilityDetector& detector,
                               const ExecutionContext& context) const {
    const auto correct_root = [&](Point& x, double current_lam, int max_iterations) {
      BroydenSolver<Point::RowsAtCompileTime> solver(search.system.get_tolerances());
      return search.run_broyden(solver, x, current_lam, max_iterations, context);
    };
    Point x = make_guess ? make_guess(lam) : search.system.make_initial_guess(lam, context);
    if (!correct_root(x, lam, kMaxStartIterations)) return FixedPointStatus::kNotConverged;
    if (detector.observe_root(lam, search.result.state.kappa)) return FixedPointStatus::kDiverged;

    Point secant = Point::Zero();
    double max_log_step = 1;
    for (int i = 0; lam != search.lam && max_log_step > kMinLogStep && i < kMaxStepCount; ++i) {
      context.throw_if_cancelled();
      const double next_lam =
          std::clamp(search.lam, lam * std::exp(-max_log_step), lam * std::exp(max_log_step));
      const double log_step = std::abs(std::log(lam / next_lam));
      Point next_x = x + log_step * secant;
      if (!correct_root(next_x, next_lam, kMaxCorrectorIterations)) {
        max_log_step = log_step / 3;
        continue;
      }
      if (detector.observe_root(next_lam, search.result.state.kappa)) return FixedPointStatus::kDiverged;
      secant = (next_x - x) / log_step;
      x = next_x;
      lam = next_lam;
      max_log_step = 2 * log_step;
    }
    if (lam != search.lam) return FixedPointStatus::kNotConverged;
    search.result.root = x;
    return FixedPointStatus::kConverged;
  }

  Regime regime;
  double lam_scale;                                       // the lam at which the penalty begins to matter
  std::function<Point(double lam)> make_guess = nullptr;  // replaces the system's initial guess, if set
  bool enabled = true;
};

}  // namespace riskcurve
