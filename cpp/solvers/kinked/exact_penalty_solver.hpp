// The limit λ → 0 under a loss with a kink: the smallest penalty among the minimizers of the loss. Under the
// hinge loss on separable classes, that is the maximum-margin classifier.
//
// The loss is polyhedral, so the limit is attained at every λ below a positive threshold. See Mangasarian and
// Meyer, "Nonlinear Perturbation of Linear Programs".
//
// 1. Find the minimum of the loss by the interior-point method. For a wide matrix it is usually zero, so this
//    step is deferred until step 3 has failed to reach zero.
// 2. A row whose dual is inside its box is on the kink in every minimizer. If those rows have full column
//    rank, the minimizer is unique.
// 3. Otherwise solve at decreasing λ, until the loss is at its minimum.
#pragma once

#include "matrices/design_matrix.hpp"
#include "solvers/objective.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

class ExactPenaltySolver final : public Solver {
 public:
  // `penalized_solver` must be that of the same matrix and objective, and is called at a positive λ only.
  ExactPenaltySolver(const DesignMatrix& x, const Objective& objective, Solver& penalized_solver)
      : x_(x), objective_(objective), penalized_solver_(penalized_solver) {}

  // Ignores lambda.
  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

 private:
  bool has_unique_minimizer(const Indices& columns, ConstArrayRef coefficients, ConstArrayRef dual,
                            const ExecutionContext& context) const;
  double estimate_lambda_scale() const;

  const DesignMatrix& x_;
  const Objective& objective_;
  Solver& penalized_solver_;
};

}  // namespace riskcurve
