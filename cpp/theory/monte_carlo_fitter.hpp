// Penalized least squares for many drawn responses on one matrix: argmin ½‖y − Xθ‖² + lam·Σ r(θⱼ).
// This is the theory's only use of the solvers.
//
// Ridge and full-rank least squares are linear in y, so one factorization serves every draw. Any other
// problem is solved from the draw's previous coefficients.
#pragma once

#include "matrices/dense_matrix.hpp"
#include "penalties/penalty.hpp"
#include "solvers/ridge_system.hpp"

namespace riskcurve {

struct MonteCarloOptions {
  Index draw_count;
  uint64_t seed;
};

inline bool is_lasso_penalty(const Penalty& penalty) {
  const auto weights = penalty.get_elastic_net_weights();
  return weights && weights->l2 == 0;
}

// Its methods may run concurrently.
class MonteCarloFitter {
 public:
  // `fit_count` is the number of fits that will use `x`, if it is discarded after them.
  MonteCarloFitter(const DenseMatrix& x, const Penalty& penalty, double lam, std::optional<Index> fit_count,
                   const ExecutionContext& context);

  // Starts from `coef`, and overwrites it. Throws ConvergenceError if the solver misses its tolerance.
  void fit_response(ConstArrayRef y, Array& coef, const ExecutionContext& context) const;
  // The derivative of each row's fitted value in its own response, at the solution `coef`.
  Array compute_leverages(ConstArrayRef coef, const ExecutionContext& context) const;
  // The sum of the leverages.
  double compute_dof(ConstArrayRef coef, const ExecutionContext& context) const;

 private:
  const DenseMatrix& x_;
  const Penalty& penalty_;
  double lam_;
  std::optional<Index> fit_count_;
  std::optional<RidgeSystem> linear_system_;
  Array linear_leverages_;
};

// The rank of `x`, which does not depend on the scales of its columns.
double compute_numerical_rank(const DenseMatrix& x, const ExecutionContext& context);

}  // namespace riskcurve
