// ISTA and FISTA on a stored matrix, for any penalty and any loss with a Lipschitz gradient.
//
// It repeats the step of proximal_gradient_iteration.hpp, and tests the duality gap at intervals that grow
// with the iteration count. At λ = 0 it finds the minimizer of minimum ℓ2 norm, whatever the penalty.
#pragma once

#include "matrices/design_matrix.hpp"
#include "solvers/proximal_gradient_iteration.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

// Receives θ and Xθ after each iteration.
using IterationCallback = std::function<void(ConstArrayRef coefficients, ConstArrayRef scores)>;

struct ProximalGradientSettings {
  Momentum momentum = Momentum::kNesterov;
  // The iteration count at which it stops with TerminationReason::kCostLimit.
  Index cost_limit = std::numeric_limits<Index>::max();
  // Whether convergence also needs ConvergenceCriterion::is_step_small between two tests.
  bool requires_small_step = false;
  IterationCallback iteration_callback = {};
};

class ProximalGradientSolver final : public Solver {
 public:
  ProximalGradientSolver(const DesignMatrix& x, const Objective& objective,
                         ProximalGradientSettings settings = {})
      : x_(x), objective_(objective), settings_(std::move(settings)) {}

  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

 private:
  const DesignMatrix& x_;
  const Objective& objective_;
  ProximalGradientSettings settings_;
};

}  // namespace riskcurve
