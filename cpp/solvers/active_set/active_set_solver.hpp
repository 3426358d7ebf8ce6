// The exact solver for a quadratic loss with an elastic net whose l1 is positive.
//
// At one λ it repeats:
//
// 1. Minimize over the support with fixed signs, and drop the variables that change sign.
// 2. Find columns outside the support with |xⱼᵀu| > λ·l1·pⱼ: first among those that ScreeningRule predicts,
//    in quantized precision, and if there are none, among all columns in full precision.
// 3. If there are none, the KKT conditions hold. Otherwise add those with the largest violations.
//
// This is the active-set method of Osborne, Presnell and Turlach, "On the LASSO and Its Dual", with three
// changes. Variables enter and leave in batches, which turns the updates into matrix products. That can
// cycle, so after kMaxBatchIterations they leave one at a time. A distant λ is reached by continuation. And
// for a λ so small that roundoff hides the violations, including zero, continuation ends as soon as the
// support stays optimal down to λ, since the Lasso is linear in λ on a fixed support.
#pragma once

#include "solvers/active_set/screening_rule.hpp"
#include "solvers/active_set/support_factorization.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

class ActiveSetSolver final : public Solver {
 public:
  // `expected_solve_count` is the number of problems that will be solved on this matrix.
  ActiveSetSolver(const DesignMatrix& x, const Objective& objective, Index expected_solve_count);
  ActiveSetSolver(const ActiveSetSolver&) = delete;

  // Keeps its factorization if `start` is its last solution. Stops with TerminationReason::kCostLimit if the
  // support of an elastic net grows well beyond the row count, or any support beyond
  // MatrixCosts::max_factor_size.
  SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                     const ExecutionContext& context) override;

 private:
  enum class KktCheck { kFull, kScreened };

  void initialize(const ExecutionContext& context);
  void restart(double lambda, ConstArrayRef start, const ExecutionContext& context);
  TerminationReason follow_continuation(double lambda, const ExecutionContext& context);
  bool is_support_optimal(double lambda, const ExecutionContext& context);
  void finish_on_support(double lambda, const ExecutionContext& context);
  TerminationReason solve_at_lambda(double lambda, KktCheck final_check, const ExecutionContext& context);

  PartialGradient screen_violations(double lambda, const ExecutionContext& context);
  PartialGradient check_kkt(double lambda, ConstArrayRef values, const ExecutionContext& context);
  PartialGradient select_largest_violations(double lambda, const PartialGradient& gradient,
                                            ConstArrayRef gradient_errors) const;
  bool add_violators(const PartialGradient& violators, const ExecutionContext& context);
  bool pivot_violator(double lambda, const PartialGradient& violators, const ExecutionContext& context);
  bool is_support_too_large() const;

  const DesignMatrix& x_;
  const Objective& objective_;
  Index expected_solve_count_;
  ElasticNetWeights weights_{0, 0};
  LeastSquaresTerm term_;
  SupportFactorization support_;
  ScreeningRule screening_;

  bool is_initialized_ = false;
  double lambda_max_ = 0;       // the smallest λ with an empty support
  double roundoff_lambda_ = 0;  // under this, roundoff starts to hide violations
  double min_lambda_ = 0;       // under this, no column's penalty is above roundoff
  double current_lambda_ = 0;   // the λ at which the support is optimal

  // Of the current solve.
  SolverOptions options_;
  double l2_ = 0;  // λ·l2, which continuation holds fixed so that the factor stays valid
  double max_support_size_ = kInf;
  Index iteration_count_ = 0;
  Certificate certificate_;  // from the last check_kkt()
};

}  // namespace riskcurve
