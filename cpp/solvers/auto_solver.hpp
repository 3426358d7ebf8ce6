// The default method. It takes any loss, any penalty and any λ from zero to infinity.
//
// At a positive λ it runs the solvers that select_solvers() returns, each from the result of the one before,
// until one succeeds or max_iter is spent. At λ = 0 it runs ZeroLambdaSolver, or ExactPenaltySolver if the
// loss has a kink.
#pragma once

#include "solvers/active_set/active_set_solver.hpp"
#include "solvers/kinked/dual_coordinate_solver.hpp"
#include "solvers/kinked/interior_point_solver.hpp"
#include "solvers/proximal_newton/screened_solver.hpp"
#include "solvers/ridge_solver.hpp"
#include "solvers/solver_selection.hpp"

namespace riskcurve {

class AutoSolver final : public Solver {
 public:
  // `expected_solve_count` is the number of problems that will be solved on this matrix.
  AutoSolver(const DesignMatrix& x, const Objective& objective, Index expected_solve_count);

  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

  RidgeSolver& get_ridge_solver() { return ridge_; }

 private:
  bool is_origin_optimal(double lambda) const;
  SolverResult solve_unpenalized(ConstArrayRef start, const SolverOptions& options,
                                 const ExecutionContext& context);
  SolverResult solve_penalized(double lambda, ConstArrayRef start, const SolverOptions& options,
                               const ExecutionContext& context);
  SolverResult run_solver(SolverKind kind, double lambda, ConstArrayRef start, const SolverOptions& options,
                          const ExecutionContext& context);
  void tighten_certificate(double lambda, SolverResult& result, const SolverOptions& options,
                           const ExecutionContext& context) const;
  TerminationReason classify_stall(ConstArrayRef coefficients, const ExecutionContext& context) const;

  const DesignMatrix& x_;
  const Objective& objective_;
  ProblemTraits traits_;
  // These keep their factorizations and gradients from one λ to the next.
  ActiveSetSolver active_set_;
  RidgeSolver ridge_;
  ScreenedSolver proximal_newton_;
  DualCoordinateSolver dual_coordinate_;
  InteriorPointSolver interior_point_;
};

}  // namespace riskcurve
