// What the theories of iterates take and return. The loss is the squared loss.
#pragma once

#include "model/metrics.hpp"
#include "model/mixture.hpp"
#include "penalties/penalty.hpp"

namespace riskcurve {

// Regression on independent features of unit variance, with the objective of docs/theory.md.
struct RegressionIterateProblem {
  Mixture teacher;
  double noise_second_moment;
  double gamma;
  const Penalty& penalty;
  double lam;
};

// An iterate at one of the requested iteration counts.
struct IterateSummary {
  Metrics metrics;
  // For each group of features, in a model of classes.
  Array coef_mean = {};
  Array coef_second_moment = {};
};

struct IterateHistory {
  std::vector<IterateSummary> summaries;  // one for each requested count
  Array trace;                            // the test error after each iteration
};

}  // namespace riskcurve
