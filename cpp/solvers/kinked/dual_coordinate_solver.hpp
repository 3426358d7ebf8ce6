// Coordinate ascent on the dual problem of a loss with a kink and an ℓ2 penalty, which maximizes
// uᵀy − ‖Xᵀu‖²/(2λ) over a box, with u orthogonal to the unpenalized columns.
//
// 1. Sweep over the active rows in a random order, and drop each that is held firmly at a bound. See Hsieh,
//    Chang, Lin, Keerthi and Sundararajan, "A Dual Coordinate Descent Method for Large-Scale Linear SVM".
// 2. The unpenalized coefficients are the multipliers of an augmented Lagrangian, updated after each sweep.
// 3. Whenever the sweeps have cost as much as it does, take the exact step of face_step.hpp on the rows that
//    are strictly inside the box. That ends the slow linear convergence of an ill-conditioned problem.
// 4. When the active rows' terms of the gap are small, sweep over every row again, or test the gap.
#pragma once

#include "solvers/kinked/row_storage.hpp"
#include "solvers/objective.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

class DualCoordinateSolver final : public Solver {
 public:
  // The basis of a ProjectedMatrix must be the unpenalized columns, as in a PreprocessedDesign.
  // It stops with TerminationReason::kCostLimit after `cost_limit` flops in one solve.
  DualCoordinateSolver(const DesignMatrix& x, const Objective& objective, double cost_limit)
      : x_(x), objective_(objective), cost_limit_(cost_limit) {}

  // Needs a positive lambda. It starts from the dual point of the previous solve, and from the unpenalized
  // entries of `start`. An iteration is as many coordinate updates as there are rows.
  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

 private:
  template <class Rows>
  SolverResult solve_on_rows(const Rows& rows, double lambda, ConstArrayRef start,
                             const SolverOptions& options, const ExecutionContext& context);
  // A sparse X is S − Q·L, where Q holds the unpenalized columns, and only S is stored by rows. Returns Lθ
  // over the penalized columns, by which the coefficients of Q then differ.
  Array compute_basis_offsets(ConstArrayRef coefficients) const;

  const DesignMatrix& x_;
  const Objective& objective_;
  double cost_limit_;
  Array column_scales_;  // 1/√p, or zero for an unpenalized column
  std::optional<RowStorage> rows_;
  Array dual_;
};

}  // namespace riskcurve
