// The proximal Newton method for an elastic net, under any loss with a continuous gradient.
//
// 1. Compute the gradient and the duality gap, and stop if it has converged.
// 2. Choose a working set: the support, and about as many columns again that are nearest to entering.
// 3. Minimize the second-order model of the objective on that set, inexactly, by coordinate descent. The
//    unpenalized columns are eliminated from the model first.
// 4. Backtrack until the objective does not rise. A quadratic loss equals its model, and skips this.
//
// Steps 3 and 4 follow Lee, Sun and Saunders, "Proximal Newton-Type Methods for Minimizing Composite
// Functions", and step 2 Massias, Gramfort and Salmon, "Celer: a Fast Solver for the Lasso with Dual
// Extrapolation". Unlike there, the Hessian is damped adaptively, and products are quantized until the gap
// nears their error.
#pragma once

#include "matrices/design_matrix.hpp"
#include "solvers/objective.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

// Returns the sweeps over a support of a given size after which another solver is expected to be faster.
using SweepLimit = std::function<double(Index support_size)>;

class ProximalNewtonSolver final : public Solver {
 public:
  // Without a `sweep_limit` it never stops with TerminationReason::kCostLimit.
  ProximalNewtonSolver(const DesignMatrix& x, const Objective& objective, SweepLimit sweep_limit = {})
      : x_(x), objective_(objective), sweep_limit_(std::move(sweep_limit)) {}

  // Needs a positive lambda. Counts sweeps as iterations.
  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

  // The dual point of the last certificate, before it was scaled to be feasible.
  const Array& get_dual_point() const { return dual_; }

 private:
  const DesignMatrix& x_;
  const Objective& objective_;
  SweepLimit sweep_limit_;
  Array dual_;
};

}  // namespace riskcurve
