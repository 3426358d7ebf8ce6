// The metrics of an iteration that has diverged.
#pragma once

#include "model/metrics.hpp"

namespace riskcurve {

// A diverging iterate changes sign at each step, so its error rate alternates between p and 1 − p.
inline double get_diverged_error(bool is_classification) { return is_classification ? 0.5 : kInf; }

// Makes the unbounded metrics infinite. The density, tpp and fdp stay those of the last bounded iterate.
inline void set_diverged_metrics(bool is_classification, Metrics& metrics) {
  metrics.test_error = get_diverged_error(is_classification);
  metrics.train_error = metrics.test_error;
  metrics.objective = kInf;
  metrics.excess_risk = kInf;
  metrics.l1_norm = kInf;
  metrics.estimation_error = kInf;
  metrics.per_class.score_mean = kInf;
  metrics.per_class.score_std = kInf;
}

}  // namespace riskcurve
