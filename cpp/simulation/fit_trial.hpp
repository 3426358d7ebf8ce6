// Fits the estimator to one trial on a stored matrix, or through the auxiliary problem.
#pragma once

#include "simulation/options.hpp"
#include "simulation/trial.hpp"
#include "solvers/preprocessing/preprocessed_problem.hpp"

namespace riskcurve {

// A fit at one lam, with what only its training data can tell.
struct TrialFit {
  LinearModel coefficients;
  double train_error = kNaN;
  double objective = kNaN;
  std::vector<double> trace = {};  // the test error after each iteration, if it was recorded
  bool has_diverged = false;       // if so, the other fields describe the last bounded iterate
  Array train_scores = {};         // set by fit_preprocessed
};

// Returns the error rate for classification, and otherwise the mean squared error.
double compute_train_error(const Trial& trial, ConstArrayRef y, ConstArrayRef scores);

// Each throws ConvergenceError if a fit misses options.tol.

// Fits all of estimator.lams on a stored matrix, as one warm-started path.
std::vector<TrialFit> fit_dense(const Trial& trial, const SimulatedEstimator& estimator,
                                const SimulationOptions& options, const ExecutionContext& context);

// The same, for a problem with the labels `y` on the trial's training matrix.
std::vector<TrialFit> fit_preprocessed(const Trial& trial, PreprocessedProblem& problem, ConstArrayRef y,
                                       const SimulatedEstimator& estimator, const SimulationOptions& options,
                                       const ExecutionContext& context);

// Solves the auxiliary problem at all of estimator.lams.
std::vector<TrialFit> fit_auxiliary(const Trial& trial, const SimulatedEstimator& estimator,
                                    const SimulationOptions& options, const ExecutionContext& context);

}  // namespace riskcurve
