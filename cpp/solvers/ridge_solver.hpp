// The direct solver for a quadratic loss with an ℓ2 penalty, down to the least-squares solution of minimum
// norm.
//
// 1. Scale column j by 1/√pⱼ, and factor the smaller Gram matrix (see ridge_system.hpp).
// 2. Solve, with iterative refinement against the data. That recovers the digits that the Gram matrix loses.
// 3. If the Gram matrix is singular to working precision and the penalty negligible, use a complete
//    orthogonal decomposition of X instead, or conjugate gradients if a dense copy of X would be too large.
//
// See Björck, "Numerical Methods for Least Squares Problems".
#pragma once

#include "solvers/objective.hpp"
#include "solvers/ridge_system.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

class RidgeSolver final : public Solver {
 public:
  RidgeSolver(const DesignMatrix& x, const Objective& objective) : x_(x), objective_(objective) {}

  // Needs an ℓ2 penalty, unless lambda is zero. Ignores `start`.
  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

  // Whether the nonzero columns are clearly independent, so that least squares has one solution.
  bool has_independent_columns(const ExecutionContext& context);
  // Returns argmin ‖y − Xθ‖² + shift·Σ pⱼθⱼ², or its limit if shift is zero.
  Array compute_coefficients(double shift, const ExecutionContext& context);
  // Returns the leverages of that fit. Needs can_copy_dense().
  Array compute_leverages(double shift, const ExecutionContext& context);
  bool can_copy_dense() const {
    return static_cast<double>(x_.rows()) * x_.cols() <= square(x_.get_costs().max_factor_size);
  }
  // Returns orthonormal rows that span those of X. Needs can_copy_dense().
  ColumnMatrix<double> compute_row_basis(const ExecutionContext& context) const;

 private:
  RidgeSystem& get_system(const ExecutionContext& context);
  struct RefinedSolution {
    Array theta;  // on the scaled columns
    bool is_reliable;
  };
  RefinedSolution solve_with_refinement(RidgeSystem& system, double shift,
                                        const ExecutionContext& context) const;
  Array solve_by_orthogonal_decomposition(const ExecutionContext& context);
  double get_rank_threshold() const;

  const DesignMatrix& x_;
  const Objective& objective_;
  std::optional<RidgeSystem> system_;  // built on first use
};

}  // namespace riskcurve
