// One iteration of approximate message passing for ‖y − Xθ‖²/2 + λ·Σ r(θⱼ), on an X of independent entries.
//
// With cⱼ the expected squared norm of column j, from θ = 0 and z = y:
//
// 1. u = θ + Xᵀz/c
// 2. Find the b with b·(1 − ω) = λ, where ω is the sum of the slopes of step 3, over the row count.
// 3. θ = prox(u), with step b/c
// 4. z = y − Xθ + ω·z
//
// At a fixed point the residuals are (1 − ω)·z, and θ is the exact minimizer. At λ = 0 it is the limit of
// those minimizers. See Donoho, Maleki and Montanari, "Message-Passing Algorithms for Compressed Sensing",
// and Bayati and Montanari, "The LASSO Risk for Gaussian Matrices".
#pragma once

#include "linalg/linear_operator.hpp"
#include "penalties/penalty.hpp"

namespace riskcurve {

class MessagePassingIteration {
 public:
  // `column_curvatures` is c, and is positive. `lambda` is finite. A product is quantized if the squared
  // error that this adds to z is under `max_product_error` times ‖z‖². `x` and `penalty` must outlive the
  // iteration.
  MessagePassingIteration(const LinearOperator& x, Array y, const Penalty& penalty, double lambda,
                          ConstArrayRef column_curvatures, double max_product_error,
                          const ExecutionContext& context);

  // Returns false, and changes nothing, if step 2 has no solution. That needs a penalty that is linear on an
  // interval and has no kink at its minimum, or iterates that have overflowed.
  // z moves by `damping` times its change in step 4, which keeps the fixed points.
  bool step(const ExecutionContext& context, double damping = 1);

  const Array& coefficients() const { return coefficients_; }
  // Returns ‖z‖².
  double get_squared_message_norm() const { return squared_message_norm_; }
  // The norm of the last change of z, over that of z.
  double get_relative_step() const { return relative_step_; }
  // Returns (1 − ω)²·‖z‖². That is the squared residual norm of the minimizer once the statistics of θ have
  // converged, which is long before ‖y − Xθ‖² does.
  double estimate_squared_residual_norm() const { return square(1 - onsager_) * squared_message_norm_; }

 private:
  double compute_onsager(ConstArrayRef u, double threshold, const ExecutionContext& context) const;
  double find_log_threshold(ConstArrayRef u, const ExecutionContext& context) const;
  double get_max_squared_error() const { return max_product_error_ * squared_message_norm_; }
  void update_scores(ConstArrayRef coefficient_step, const ExecutionContext& context);

  const LinearOperator& x_;
  const Penalty& penalty_;
  Array y_;
  double lambda_;
  Array column_steps_;  // 1/c
  double max_product_error_;

  Array coefficients_;
  Array scores_;                    // Xθ
  double squared_score_error_ = 0;  // an estimate, from the quantized products since the last exact one
  Array messages_;                  // z
  double squared_message_norm_;
  double relative_step_ = kInf;
  double onsager_ = 0;             // ω
  double log_threshold_ = kNaN;    // log b
  double log_threshold_step_ = 1;  // its last change, from which the next search starts
};

}  // namespace riskcurve
