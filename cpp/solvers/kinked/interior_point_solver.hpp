// The interior-point method for a loss with a kink and an elastic net. Ties, duplicates and ill conditioning
// barely change its iteration count.
//
// 1. With an ℓ1 term, choose a working set: the support of the start, and the columns nearest to entering.
// 2. Run InteriorPointIteration on those columns.
// 3. Once the dual point is roughly optimal, check the other columns. If one violates its bound, enlarge the
//    working set and go back to 2.
// 4. Stop when the iterate, with its vanishing coefficients set to zero, has converged.
//
// Among several minimizers it tends to the analytic center, so equal columns get equal coefficients.
#pragma once

#include "solvers/convergence.hpp"
#include "solvers/kinked/interior_point_iteration.hpp"

namespace riskcurve {

class InteriorPointSolver final : public Solver {
 public:
  InteriorPointSolver(const DesignMatrix& x, const Objective& objective) : x_(x), objective_(objective) {}

  // Needs a positive lambda. `start` only selects the working set.
  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;
  // Minimizes the loss alone over `columns`, with the other coefficients at zero. It takes any penalty.
  SolverResult minimize_loss(const Indices& columns, const SolverOptions& options,
                             const ExecutionContext& context);

  // The dual point of the last result.
  const Array& dual() const { return dual_; }

 private:
  using Certify = std::function<Certificate(ConstArrayRef coefficients, ConstArrayRef dual)>;
  using ShouldRestart = std::function<bool(ConstArrayRef dual)>;

  // Ends with TerminationReason::kCostLimit if `should_restart` returns true.
  SolverResult iterate(InteriorPointIteration& iteration, const ConvergenceCriterion& criterion,
                       Index max_iterations, const Certify& certify, const ShouldRestart& should_restart,
                       const ExecutionContext& context);

  const DesignMatrix& x_;
  const Objective& objective_;
  Array dual_;
};

}  // namespace riskcurve
