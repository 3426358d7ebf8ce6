// Runs a simulation: for each trial, sample the model, fit at each lam, and measure the metrics.
//
// A trial depends only on the seed and its index, so any partition of the trials among threads, calls or
// machines gives the same results.
#pragma once

#include "simulation/fit_trial.hpp"

namespace riskcurve {

struct TrialResult {
  // An entry for each lam, or for each of SimulationOptions::iteration_counts.
  std::vector<TrialFit> fits;
  std::vector<Metrics> metrics;
  // See Trial::get_reported_teacher_coef().
  Array teacher_coef;
};

// Takes the index of a trial and its result. Calls come in any order, and from several threads at once.
using TrialCallback = std::function<void(Index, TrialResult)>;

// Runs the `trial_count` trials from index `first_trial`.
void run_trials(const TrialFactory& factory, const SimulatedEstimator& estimator,
                const SimulationOptions& options, Index first_trial, Index trial_count,
                const TrialCallback& on_trial, const ExecutionContext& context);

}  // namespace riskcurve
