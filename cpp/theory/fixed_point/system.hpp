// The interface between a system of fixed-point equations and the driver that solves it.
#pragma once

#include <concepts>
#include <exception>

#include "base/execution_context.hpp"
#include "numerics/broyden.hpp"
#include "theory/prediction.hpp"

namespace riskcurve {

// Tuned: for averages over draws, which are discontinuous where a support changes.
inline constexpr RootTolerances kMonteCarloTolerances{3e-2, 3e-4, 2e-2};

// The value of `omitted_draw` that averages over all draws.
inline constexpr Index kNoOmittedDraw = -1;

template <class Point, class State>
struct SystemEvaluation {
  Point residual;  // zero at a fixed point
  State state;     // everything that the metrics need
};

// Point is a fixed-size vector of unknowns, scaled so that a step of 1 is large: logarithms, mostly.
// The result of `evaluate` depends on its arguments only, up to the tolerance of any inner fits.
// A Monte Carlo system takes `omitted_draw` as a fourth argument of `evaluate`, for the jackknife.
template <class System>
concept FixedPointSystem =
    requires(System system, const typename System::Point& x, const typename System::State& state, double lam,
             const ExecutionContext& context) {
      { system.get_tolerances() } -> std::convertible_to<RootTolerances>;
      { system.make_initial_guess(lam, context) } -> std::same_as<typename System::Point>;
      {
        system.evaluate(x, lam, context)
      } -> std::same_as<SystemEvaluation<typename System::Point, typename System::State>>;
      { system.compute_prediction(state, lam) } -> std::convertible_to<Prediction>;
    };

enum class FixedPointStatus {
  kConverged,
  kNotConverged,  // the only status after which the driver tries the next strategy
  kDiverged,      // the root is at infinity, or beyond what doubles resolve
  kVanished,      // the noise τ is zero at the root, so the logarithmic unknowns cannot represent it
};

enum class StrategyKind { kNone, kWarmStart, kNewton, kContinuation, kBracketing, kPseudoTransient };

template <class Point, class State>
struct FixedPointResult {
  FixedPointStatus status = FixedPointStatus::kNotConverged;
  StrategyKind strategy = StrategyKind::kNone;  // the last one that ran
  Point root = Point::Constant(kNaN);           // set if the status is kConverged
  State state = {};                             // at the root, or else at the last point evaluated
  double min_squared_residual = kInf;           // over all evaluations at the requested lam
  std::exception_ptr cause = nullptr;           // the ConvergenceError that ended the last strategy, if any
};

}  // namespace riskcurve
