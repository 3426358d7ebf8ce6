// The proximal Newton method along a path, on the few columns that are likely to be in the solution.
//
// 1. Keep the support, and the columns whose gradient at the previous λ was nearest to its bound.
// 2. Solve on those columns.
// 3. Compute the gradient on all columns. If no other column violates its bound, the certificate of step 2
//    holds for the whole problem. Otherwise repeat.
//
// So one λ usually costs one pass over X. See Tibshirani et al., "Strong Rules for Discarding Predictors in
// Lasso-Type Problems". Unlike there, the number of columns kept is capped.
#pragma once

#include "solvers/proximal_newton/proximal_newton_solver.hpp"

namespace riskcurve {

class ScreenedSolver final : public Solver {
 public:
  ScreenedSolver(const DesignMatrix& x, const Objective& objective, SweepLimit sweep_limit = {})
      : x_(x), objective_(objective), sweep_limit_(std::move(sweep_limit)) {}

  // Runs the plain method where screening would keep most columns.
  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

 private:
  Indices select_columns(ConstArrayRef bounds, ConstArrayRef coefficients,
                         const Indices& previous_columns) const;
  SolverResult solve_on_columns(const Indices& columns, double lambda, ConstArrayRef start,
                                const SolverOptions& options, const ExecutionContext& context);
  bool has_outside_violator(ConstArrayRef bounds, const Indices& columns, const ExecutionContext& context);

  const DesignMatrix& x_;
  const Objective& objective_;
  SweepLimit sweep_limit_;
  Array dual_;      // of the last solve
  Array gradient_;  // Xᵀ·dual_, in quantized precision, or empty
};

}  // namespace riskcurve
