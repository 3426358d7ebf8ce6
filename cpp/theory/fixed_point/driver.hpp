// Solves system.evaluate(x, lam).residual = 0.
//
// Steps: run each enabled strategy in turn, until one returns a status other than kNotConverged. A
// ConvergenceError inside a strategy ends that strategy only. Then record the root for the next warm start.
// Invariant: with the status kConverged, result.state is the state at result.root.
// Stopping rule: that of each strategy, with the system's tolerances.
//
// A strategy has a constant `kKind`, a field `enabled`, and `FixedPointStatus run(search, context)`.
#pragma once

#include <sstream>

#include "base/errors.hpp"
#include "theory/fixed_point/root_history.hpp"
#include "theory/fixed_point/system.hpp"

namespace riskcurve {

// One solve in progress, as the strategies see it.
template <FixedPointSystem System>
struct FixedPointSearch {
  using Point = typename System::Point;
  static constexpr int kDimension = Point::RowsAtCompileTime;

  // Returns the residual, and keeps the state in `result`.
  Point evaluate(const Point& x, double current_lam, const ExecutionContext& context) {
    auto evaluation = system.evaluate(x, current_lam, context);
    result.state = std::move(evaluation.state);
    if (current_lam == lam) {
      result.min_squared_residual = std::min(result.min_squared_residual, evaluation.residual.squaredNorm());
    }
    return evaluation.residual;
  }

  // Moves x to a root, if it returns true. Far from any root, quadrature or an inner fit may fail, and such
  // a trial point is rejected like any other with a residual that is not finite.
  bool run_broyden(BroydenSolver<kDimension>& solver, Point& x, double current_lam, int max_iterations,
                   const ExecutionContext& context) {
    const auto compute_residual = [&](const Point& trial) -> Point {
      try {
        return evaluate(trial, current_lam, context);
      } catch (const ConvergenceError&) {
        return Point::Constant(kNaN);
      }
    };
    return solver.solve(compute_residual, x, max_iterations);
  }

  // Computed at most once, since a guess may itself take many evaluations.
  const Point& get_initial_guess(const ExecutionContext& context) {
    if (!initial_guess) initial_guess = system.make_initial_guess(lam, context);
    return *initial_guess;
  }

  System& system;
  double lam;
  RootHistory<kDimension>& history;
  FixedPointResult<Point, typename System::State>& result;
  std::optional<Point> initial_guess = std::nullopt;
};

template <FixedPointSystem System, int N, class... Strategies>
auto solve_fixed_point(System& system, double lam, RootHistory<N>& history, const ExecutionContext& context,
                       const Strategies&... strategies) {
  FixedPointResult<typename System::Point, typename System::State> result;
  FixedPointSearch<System> search{system, lam, history, result};
  const auto try_strategy = [&]<class Strategy>(const Strategy& strategy) {
    if (!strategy.enabled || result.status != FixedPointStatus::kNotConverged) return;
    result.strategy = Strategy::kKind;
    if (result.cause) result.cause = nullptr;
    try {
      result.status = strategy.run(search, context);
    } catch (const ConvergenceError&) {
      result.cause = std::current_exception();
    }
  };
  (try_strategy(strategies), ...);

  if (result.status == FixedPointStatus::kConverged) {
    history.add_root(result.root);
  } else {
    history.clear();
  }
  return result;
}

template <class Point, class State>
[[noreturn]] void throw_not_converged(const FixedPointResult<Point, State>& result, double lam) {
  if (result.cause) std::rethrow_exception(result.cause);
  const double residual_norm = std::sqrt(result.min_squared_residual);
  std::ostringstream message;
  message << "the theory's fixed point did not converge at lam=" << lam << ": the least residual norm was "
          << residual_norm;
  throw ConvergenceError(message.str(), residual_norm);
}

}  // namespace riskcurve
