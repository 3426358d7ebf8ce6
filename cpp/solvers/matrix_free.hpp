// FISTA on a random operator that is known only through its products.
//
// Each product enlarges such an operator, so this solver computes no duality gap. It stops when the gradient
// mapping, which each step provides, is under tol times the norm of the residuals. At λ = 0 the residuals of
// an interpolator vanish too, so it also stops when they are under tol/100 of their initial norm. A Lasso
// solution on a Gaussian matrix has at most one nonzero for each sample, and the solver continues until that
// holds.
#pragma once

#include "solvers/proximal_gradient.hpp"

namespace riskcurve {

// Tuned: the error of an interpolator is its relative residual times a condition number, for which this
// allows.
inline constexpr double kInterpolationMargin = 100;

class MatrixFreeSolver final : public Solver {
 public:
  MatrixFreeSolver(const LinearOperator& x, const Objective& objective,
                   IterationCallback iteration_callback = {})
      : x_(x), objective_(objective), iteration_callback_(std::move(iteration_callback)) {}

  // The certificate holds only the stationarity, which is infinite if the support is too large.
  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

 private:
  const LinearOperator& x_;
  const Objective& objective_;
  IterationCallback iteration_callback_;
};

}  // namespace riskcurve
