// Runs message passing until the statistics of its iterate are those of the minimizer.
//
// At large sizes the joint distribution of the iterate's entries and the teacher's has one parameter, which
// changes monotonically. So all statistics have converged when the excess risk has. That takes tens of
// iterations even at λ = 0, where the iterate itself takes thousands. The drift is the range of the risk over
// the last quarter of the iterations, and at least four, relative to its smallest value there.
//
// While the iterate moves, the risk also fluctuates, in proportion to 1/√size, where the size is the smaller
// side of X. So after 60 iterations the drift is the trend: the relative change between the mean risks of the
// last two quarters, but at least a sixth of that range. It is divided by 500/√size if that exceeds 1.
//
// In exact recovery the risk tends to zero, so at λ = 0 the drift is at most 100·‖z‖/‖y‖.
#pragma once

#include "linalg/linear_operator.hpp"
#include "penalties/penalty.hpp"

namespace riskcurve {

struct MessagePassingOptions {
  double tol;
  Index max_iter;
  // Whether to stop early if another method is likely to be faster from there.
  bool has_fallback;
  // Returns the excess risk of each iterate.
  std::function<double(ConstArrayRef)> measure_risk;
};

struct MessagePassingResult {
  Array coefficients;
  double squared_residual_norm;  // of the minimizer
  double drift;                  // above tol unless the run has converged
  Index iteration_count;
};

// X must have independent entries, with x.column_norms() positive and at their expected values.
MessagePassingResult solve_message_passing(const LinearOperator& x, ConstArrayRef y, const Penalty& penalty,
                                           double lambda, const MessagePassingOptions& options,
                                           const ExecutionContext& context);

}  // namespace riskcurve
