// Fits and measures a trial whose labels are class indices. Its outputs share one preprocessed matrix.
#pragma once

#include "simulation/run_trials.hpp"

namespace riskcurve {

// The coefficients of a fit are those of each output in turn, and its objective is their mean. The method
// must be one that stores the matrix.
TrialResult run_one_vs_rest_trial(const Trial& trial, Index class_count, const SimulatedEstimator& estimator,
                                  const SimulationOptions& options, const ExecutionContext& context);

}  // namespace riskcurve
