// The state of one solve of proximal_newton_solver.hpp, with a method for each step.
#pragma once

#include "solvers/duality.hpp"
#include "solvers/proximal_newton/coordinate_descent.hpp"
#include "solvers/proximal_newton/unpenalized_block.hpp"

namespace riskcurve {

struct WorkingSet {
  Indices columns;  // penalized ones only
  Index support_size;
  Index violator_count;  // of columns outside the support
};

// When coordinate descent stops.
struct DescentLimits {
  double step_reduction;    // the squared step, over the largest one on this model
  double max_update_count;  // of the whole solve
  Index max_sweep_count;    // of the whole solve
};

class ProximalNewtonIteration {
 public:
  ProximalNewtonIteration(const DesignMatrix& x, const Objective& objective, double lambda,
                          ConstArrayRef start, const ExecutionContext& context);

  const Array& coefficients() const { return coefficients_; }
  const Array& dual() const { return dual_; }
  Index get_sweep_count() const { return sweep_count_; }
  bool is_quantized() const { return precision_ == Precision::kQuantized; }
  void switch_to_full_precision(const ExecutionContext& context);

  // Step 1. While is_quantized(), the certificate is only an estimate.
  Certificate update_gradient(const ExecutionContext& context);
  // Step 2.
  WorkingSet select_working_set() const;
  // Steps 3 and 4. Returns the reason to stop, if there is one.
  std::optional<TerminationReason> take_step(const WorkingSet& working_set, const DescentLimits& limits,
                                             double current_objective, const ExecutionContext& context);

 private:
  bool update_dual();
  Indices screen_columns(const ExecutionContext& context);
  QuadraticModel build_model(const Indices& columns) const;
  void eliminate_unpenalized(const UnpenalizedBlock& block, QuadraticModel& model,
                             const ExecutionContext& context) const;
  std::optional<TerminationReason> minimize_model(CoordinateDescent& descent, const QuadraticModel& model,
                                                  const DescentLimits& limits,
                                                  const ExecutionContext& context);
  void backtrack(const Indices& columns, ConstArrayRef target, ConstArrayRef score_step,
                 double current_objective);

  const DesignMatrix& x_;
  const Objective& objective_;
  double lambda_;
  Array l1_;  // λ·l1·p
  Array l2_;  // λ·l2·p
  ColumnMatrix<double> unpenalized_;

  Array coefficients_;
  Array scores_;
  Array residuals_;
  Array hessian_;   // ℓ″, without the weights
  Array dual_;      // the residuals, made orthogonal to the unpenalized columns
  Array gradient_;  // Xᵀ·dual_, current on the columns that can add to the gap
  Array full_gradient_;
  Array full_gradient_dual_;  // at which full_gradient_ was computed
  bool is_full_gradient_current_ = false;

  Precision precision_;
  double damping_;
  bool uses_gram_ = false;
  Index sweep_count_ = 0;
  double update_count_ = 0;  // the work so far, in coordinate updates on the data
};

}  // namespace riskcurve
