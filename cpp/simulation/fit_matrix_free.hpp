// Fits the estimator to one trial whose matrix is lazy.
//
// Each product enlarges a lazy matrix, so the cost is quadratic in the iteration count. Message passing needs
// the fewest iterations, and runs first if the columns are independent and the loss is quadratic. FISTA runs
// otherwise, and after message passing that has not met its tolerance.
#pragma once

#include "simulation/fit_trial.hpp"

namespace riskcurve {

// Throws ConvergenceError if the fit misses options.tol.
TrialFit fit_matrix_free(const Trial& trial, const SimulatedEstimator& estimator, double lam,
                         const SimulationOptions& options, MemoryBudget& budget,
                         const ExecutionContext& context);

}  // namespace riskcurve
