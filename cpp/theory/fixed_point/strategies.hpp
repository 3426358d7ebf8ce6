// The strategies of `solve_fixed_point` that work at the requested lam alone. See also continuation.hpp.
#pragma once

#include "numerics/pseudo_transient.hpp"
#include "theory/fixed_point/driver.hpp"

namespace riskcurve {

// Broyden's method with the history's Jacobian. A system may define `is_well_conditioned(state)`, to reject a
// root where its equations are too flat for a small step to prove convergence.
template <class System>
FixedPointStatus run_broyden_from(typename System::Point x, int max_iterations,
                                  FixedPointSearch<System>& search, const ExecutionContext& context) {
  auto& solver = search.history.get_solver(search.system.get_tolerances());
  if (!search.run_broyden(solver, x, search.lam, max_iterations, context)) {
    return FixedPointStatus::kNotConverged;
  }
  if constexpr (requires { search.system.is_well_conditioned(search.result.state); }) {
    if (!search.system.is_well_conditioned(search.result.state)) return FixedPointStatus::kNotConverged;
  }
  search.result.root = x;
  return FixedPointStatus::kConverged;
}

// Starts from the extrapolation of the previous roots. On a fine grid that takes about two evaluations.
struct WarmStartStrategy {
  static constexpr StrategyKind kKind = StrategyKind::kWarmStart;
  // Tuned: a start that needs more is no better than the initial guess.
  static constexpr int kMaxIterations = 12;

  template <class System>
  FixedPointStatus run(FixedPointSearch<System>& search, const ExecutionContext& context) const {
    if (search.history.empty()) return FixedPointStatus::kNotConverged;
    return run_broyden_from(search.history.extrapolate_root(), kMaxIterations, search, context);
  }

  bool enabled = true;
};

// Starts from the system's initial guess.
struct NewtonStrategy {
  static constexpr StrategyKind kKind = StrategyKind::kNewton;

  template <class System>
  FixedPointStatus run(FixedPointSearch<System>& search, const ExecutionContext& context) const {
    return run_broyden_from(search.get_initial_guess(context), max_iterations, search, context);
  }

  int max_iterations;
  bool enabled = true;
};

template <class Point, class State>
struct BracketedRoot {
  FixedPointStatus status;
  Point root;
  State state;
};

// For a system whose equations are monotone one inside another. The nesting and the bounds are particular to
// the system, so it defines `BracketedRoot bracket_root(lam, context)`.
struct BracketingStrategy {
  static constexpr StrategyKind kKind = StrategyKind::kBracketing;

  template <class System>
  FixedPointStatus run(FixedPointSearch<System>& search, const ExecutionContext& context) const {
    auto bracketed = search.system.bracket_root(search.lam, context);
    search.result.root = bracketed.root;
    search.result.state = std::move(bracketed.state);
    return bracketed.status;
  }

  bool enabled = true;
};

// Follows the flow x′ = residual(x) from the initial guess, for a system in which that flow is stable. The
// system defines `has_diverged(state)`.
struct PseudoTransientStrategy {
  static constexpr StrategyKind kKind = StrategyKind::kPseudoTransient;

  template <class System>
  FixedPointStatus run(FixedPointSearch<System>& search, const ExecutionContext& context) const {
    using Point = typename System::Point;
    struct Divergence : std::exception {};
    const auto compute_flow = [&](const Point& x) {
      Point residual = search.evaluate(x, search.lam, context);
      if (search.system.has_diverged(search.result.state)) throw Divergence();
      return residual;
    };
    const RootTolerances tolerances = search.system.get_tolerances();
    Point x = search.get_initial_guess(context);
    try {
      const double residual_norm =
          solve_pseudo_transient<Point::RowsAtCompileTime>(compute_flow, x, tolerances.target_step);
      if (!(residual_norm < tolerances.acceptable_step)) return FixedPointStatus::kNotConverged;
    } catch (const Divergence&) {
      return FixedPointStatus::kDiverged;
    }
    search.evaluate(x, search.lam, context);
    search.result.root = x;
    return FixedPointStatus::kConverged;
  }

  bool enabled = true;
};

}  // namespace riskcurve
