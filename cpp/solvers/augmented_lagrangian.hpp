// The augmented Lagrangian method on the dual problem, with semismooth Newton steps.
//
// It takes any loss and penalty through their proxes, and is insensitive to ill conditioning. Each outer
// iteration is a proximal point step on (θ, z) under the constraint Xθ = z. From the center (θ₀, z₀), and for
// a multiplier u of that constraint,
//
//   θ(u) = prox of the penalty at θ₀ + σ·Xᵀu/‖xⱼ‖²      z(u) = prox of the loss at z₀ − σ_z·u.
//
// 1. Solve Xθ(u) = z(u) by Newton's method with a line search. Xθ(u) − z(u) is the gradient of a convex
//    function of u, and its Jacobian is a ridge system on the columns where the prox has a positive slope.
// 2. Test the duality gap, with both the multiplier and the residuals as dual points.
// 3. Move the center, and raise σ if step 1 was quick or lower it if step 1 failed.
//
// See Li, Sun and Toh, "A Highly Efficient Semismooth Newton Augmented Lagrangian Method for Solving Lasso
// Problems". Unlike there, z has a proximal term too, so the loss need not be strongly convex, and σ is
// capped where roundoff in σ·Xᵀu would reach the scores.
#pragma once

#include "matrices/design_matrix.hpp"
#include "solvers/objective.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

class AugmentedLagrangianSolver final : public Solver {
 public:
  AugmentedLagrangianSolver(const DesignMatrix& x, const Objective& objective)
      : x_(x), objective_(objective) {}

  // Needs a positive lambda. Counts Newton steps as iterations.
  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

 private:
  const DesignMatrix& x_;
  const Objective& objective_;
};

}  // namespace riskcurve
