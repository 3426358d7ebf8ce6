// The convergence test of every solver.
//
// Let P be the objective and P₀ the null objective, both measured from the minimum of the penalty. A point
// has converged when all of these hold. A NaN fails each of them.
//
// 1. gap ≤ tol·P₀. This is the documented bound.
// 2. gap ≤ 100·tol·min(P, P₀ − P), unless the gap is under its floor. At a tiny λ every interpolator
//    satisfies (1), and at a huge λ so does zero.
// 3. stationarity² ≤ 100·tol. One huge coefficient can dominate both P and P₀, but not the residuals.
//
// A solver that can make no further progress succeeds on (1) alone, as TerminationReason::kRoundoffLimit.
#pragma once

#include "solvers/objective.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

class ConvergenceCriterion {
 public:
  ConvergenceCriterion(const Objective& objective, double lambda, double tol)
      : tol_(tol),
        null_objective_(objective.compute_null_objective(lambda)),
        min_penalty_(objective.compute_min_penalty(lambda)) {}

  // Returns the largest gap that satisfies (1) and (2).
  double compute_gap_tolerance(const Certificate& certificate) const;
  double compute_relative_gap(const Certificate& certificate) const;
  // Condition (1) alone.
  bool is_within_gap_bound(const Certificate& certificate) const {
    return compute_relative_gap(certificate) <= tol_;
  }
  bool is_satisfied(const Certificate& certificate) const;

  // Whether an iteration changed θ by a negligible amount. Under a strongly convex penalty the gap is the
  // square of the error in θ, so a solver that converges quickly also waits for this.
  bool is_step_small(ConstArrayRef previous, ConstArrayRef current) const;

  // `stop_reason` is the result's termination unless the certificate shows success.
  SolverResult make_result(SolverKind solver, Array coefficients, const Certificate& certificate,
                           TerminationReason stop_reason, Index iteration_count) const;
  // Replaces the certificate of a result, and decides its termination again.
  void recertify(SolverResult& result, const Certificate& certificate) const;

 private:
  double tol_;
  double null_objective_;
  double min_penalty_;
};

// Returns the message of a failure, with `location` such as "at alpha=0.1" or empty.
std::string describe_termination(const SolverResult& result, const SolverOptions& options,
                                 const std::string& location = "");

// Throws ConvergenceError unless the result is a success.
void require_success(const SolverResult& result, const SolverOptions& options);

}  // namespace riskcurve
