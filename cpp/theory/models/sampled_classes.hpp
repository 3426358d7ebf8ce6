// Two classes with covariances of their own, under the squared loss.
//
// Steps: classify the regime; then solve the SampledClassSystem by a warm start, by Newton's method, or,
// where the steps of the sampled equations defeat that, by pseudo-transient continuation.
#pragma once

#include "theory/fixed_point/root_history.hpp"
#include "theory/models/sampled_class_system.hpp"

namespace riskcurve {

// Successive calls warm-start each other.
class SampledClassTheory {
 public:
  ClassPrediction predict(const ClassProblem& problem, const BinaryMoments& classes,
                          MonteCarloOptions options, const ExecutionContext& context);

 private:
  RootHistory<4> history_;
};

}  // namespace riskcurve
