// The support S of the active-set method, with a sign for each variable and the factor of its Hessian block.
//
// With fixed signs s the objective on S is quadratic, and its minimizer solves
//
//   (X_SᵀX_S + l2·diag(p))·θ = X_Sᵀy − l1·p∘s.
//
// Invariants between calls: the factored matrix is positive definite, and each value is zero or has its sign.
#pragma once

#include "linalg/updatable_cholesky.hpp"
#include "solvers/active_set/least_squares_term.hpp"

namespace riskcurve {

enum class DropRule {
  kBatch,       // drop most variables that change sign at once, which is fast but may raise the objective
  kOneAtATime,  // stop at the first sign change, so that the objective is monotone
};

class SupportFactorization {
 public:
  SupportFactorization(const DesignMatrix& x, const Objective& objective, LeastSquaresTerm& term);

  Index size() const { return std::ssize(columns_); }
  IndexSpan columns() const { return columns_; }
  const Array& values() const { return values_; }
  bool contains(Index column) const { return is_member_[column] != 0; }
  // Returns θ over all columns.
  Array expand_values() const;

  // Restarts from the nonzeros of `coefficients`, less any whose columns depend on the others.
  void reset(ConstArrayRef coefficients, ElasticNetWeights weights, const ExecutionContext& context);
  // `weights` include λ. A new l2 needs a new factorization.
  void set_weights(ElasticNetWeights weights, const ExecutionContext& context);

  // Adds columns at zero with the signs of their gradients. Returns how many were independent, and so added.
  Index add_columns(const PartialGradient& gradient, const ExecutionContext& context);
  // Adds one dependent column, whose gradient has this sign and exceeds its bound by `violation`. It moves
  // along the direction that keeps the scores fixed until another variable reaches zero, as in a simplex
  // pivot. Returns false if that direction is unbounded.
  bool pivot_column(Index column, double sign, double violation, const ExecutionContext& context);

  // Minimizes over the support, and drops the variables that change sign. Returns whether any variable added
  // since the last minimization remains.
  bool minimize(DropRule drop_rule, const ExecutionContext& context);
  // Returns the minimizer on this support at another l1, if it keeps the signs.
  std::optional<Array> solve_with_same_signs(double l1, const ExecutionContext& context) const;
  // One step of iterative refinement. Drops each variable whose signed contribution to the scores is at most
  // `min_contribution`.
  void refine(double min_contribution, const ExecutionContext& context);

 private:
  Index append(IndexSpan columns, ConstArrayRef signs, ConstArrayRef values, double fallback_squared_pivot,
               const ExecutionContext& context);
  Array compute_correction(double l1, ConstArrayRef values, const ExecutionContext& context) const;
  Array compute_l1_gradient(double l1) const { return l1 * signs_ * objective_.penalty_weights(columns()); }
  void drop(Index position, const ExecutionContext& context);
  void compact();

  const DesignMatrix& x_;
  const Objective& objective_;
  LeastSquaresTerm& term_;
  UpdatableCholesky cholesky_;
  ElasticNetWeights weights_{0, 0};
  std::vector<char> is_member_;
  Index first_new_position_ = 0;

  // Indexed by position in the support. Between drop() and compact(), a dropped variable has sign zero.
  Indices columns_;
  Array signs_;
  Array values_;
  Array label_products_;
};

}  // namespace riskcurve
