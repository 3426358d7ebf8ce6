// Runs a given number of iterations of ISTA, FISTA or message passing on one trial, with no stopping rule.
//
// The matrix is that of the trial, without preprocessing, and an intercept is one more unpenalized column.
#pragma once

#include "simulation/fit_trial.hpp"

namespace riskcurve {

// Returns a fit for each of options.iteration_counts. estimator.lams must have one entry.
std::vector<TrialFit> fit_iterates(const Trial& trial, const SimulatedEstimator& estimator,
                                   const SimulationOptions& options, const ExecutionContext& context);

}  // namespace riskcurve
