// Minimizes the loss alone over some columns, by Newton's method with an exact line search.
//
// The residuals that each Newton step predicts are a feasible dual point, so every iteration has a duality
// gap. Convergence is quadratic, so the method continues to roundoff whatever the tolerance. See Boyd and
// Vandenberghe, "Convex Optimization", on Newton's method.
#pragma once

#include "matrices/design_matrix.hpp"
#include "solvers/objective.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

class UnpenalizedNewtonSolver final : public Solver {
 public:
  UnpenalizedNewtonSolver(const DesignMatrix& x, const Objective& objective, Indices columns)
      : x_(x), objective_(objective), columns_(std::move(columns)) {}

  // Ignores lambda. The entries of `start` outside the columns stay fixed.
  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

 private:
  const DesignMatrix& x_;
  const Objective& objective_;
  Indices columns_;
};

// Throws std::invalid_argument if these scores show that the loss has no minimum.
void throw_if_separable(const Objective& objective, ConstArrayRef scores);

}  // namespace riskcurve
