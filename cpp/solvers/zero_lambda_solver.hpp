// The limit λ → 0: the smallest penalty among the minimizers of the loss.
//
// For a quadratic loss:
//
// 1. If least squares has one solution, or the penalty is ℓ2, the ridge solver gives the limit.
// 2. For the Lasso, the active-set method follows the path to its end, which is basis pursuit.
// 3. For any other penalty, the augmented Lagrangian method matches the least-squares scores at a tiny λ.
// 4. If that fails, the rows are nearly dependent. It is repeated on an orthonormal basis of them.
//
// For any other loss, Newton's method finds the best scores, and the steps above match them.
#pragma once

#include "solvers/active_set/active_set_solver.hpp"
#include "solvers/ridge_solver.hpp"

namespace riskcurve {

class ZeroLambdaSolver final : public Solver {
 public:
  // The two solvers must be those of the same matrix and objective.
  ZeroLambdaSolver(const DesignMatrix& x, const Objective& objective, RidgeSolver& ridge,
                   ActiveSetSolver& active_set)
      : x_(x), objective_(objective), ridge_(ridge), active_set_(active_set) {}

  // Ignores lambda.
  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

 private:
  SolverResult solve_least_squares(ConstArrayRef start, const SolverOptions& options,
                                   const ExecutionContext& context);
  SolverResult solve_on_row_basis(const SolverOptions& options, const ExecutionContext& context);
  SolverResult solve_general_loss(const SolverOptions& options, const ExecutionContext& context);
  SolverResult interpolate(ConstArrayRef least_squares, const SolverOptions& options,
                           const ExecutionContext& context) const;
  SolverResult match_scores(const DesignMatrix& x, ConstArrayRef scores, const SolverOptions& options,
                            const ExecutionContext& context) const;
  void certify_both_stages(SolverResult& result, Certificate loss_certificate, double penalty_gap,
                           const SolverOptions& options) const;

  const DesignMatrix& x_;
  const Objective& objective_;
  RidgeSolver& ridge_;
  ActiveSetSolver& active_set_;
};

}  // namespace riskcurve
