// Ridge on real rows, without random draws. The pool of row_problem.hpp is the whole data set.
//
// 1. Solve for κ by Anderson acceleration of κᵢ ← 1/(1 + Hᵢ/(aᵢ·(1 − Hᵢ))), until the root mean square change
//    of log κ is under a tolerance.
// 2. The held-out score of row i is normal. Its mean is the leave-one-out score of the weighted fit.
// 3. The label noise makes the variances of those scores a linear system, which conjugate gradients solve.
//
// A training set has a fixed number of rows from each stratum. That removes one direction of the noise for
// each stratum, and gives the weight of a held-out row to the other rows of its stratum.
//
// Step 1 does not depend on the labels. With several outputs, each with its own labels, the system of step 3
// also gives the covariance of each pair, from the products of their residuals.
#pragma once

#include "theory/rows/hat_matrix.hpp"

namespace riskcurve {

// Derived: a variance is a difference of terms of order 1, so a smaller deviation is roundoff.
inline constexpr double kHeldOutDeviationRoundoff = 1e-7;

// The index of an unordered pair of outputs, which may be equal.
inline Index get_pair_index(Index a, Index b) {
  return std::max(a, b) * (std::max(a, b) + 1) / 2 + std::min(a, b);
}

// The distributions of the held-out scores. Each array has a row for each row of the data.
struct HeldOutScores {
  // Returns the mean and the standard deviation of an output over these rows.
  std::pair<double, double> summarize(IndexSpan rows, Index output) const;

  Array2D means;  // a column for each output
  // A column for each pair of outputs.
  Array2D covariances;
  Array2D noise_covariances;  // of the weighted labels
};

// The penalty must be a multiple of θ². Throws ConvergenceError if step 1 or step 3 has no solution.
class RidgeRowTheory {
 public:
  // `labels` has a column for each output, and replaces the labels of `problem`.
  RidgeRowTheory(const RowProblem& problem, Array2D labels, const ExecutionContext& context);

  HeldOutScores compute_held_out_scores(const ExecutionContext& context) const;
  // Sets the order parameters, the coefficients and their metrics, and the errors of a regression.
  ClassPrediction predict_output(const HeldOutScores& scores, Index output,
                                 const ExecutionContext& context) const;
  // The ratio of a row's training residual to its held-out residual, in a classification.
  double get_training_kappa(Index row) const;

 private:
  Array get_complements() const;
  Array update_kappas(ConstArrayRef log_kappas, const ExecutionContext& context);
  void solve_kappas(const ExecutionContext& context);
  Array2D compute_responses(const RowStratum& stratum, const Array2D& label_changes,
                            const ExecutionContext& context) const;
  Array2D sum_other_variances(const Array2D& variances, const ExecutionContext& context) const;
  Array2D solve_noise_covariances(const Array2D& sources, const ExecutionContext& context) const;
  void add_coefficient_metrics(const HeldOutScores& scores, Index output, ClassPrediction& prediction,
                               const ExecutionContext& context) const;

  RowProblem problem_;
  Array2D labels_;
  Array probabilities_;
  Array kappas_;
  Array weights_;
  std::unique_ptr<HatMatrix> hat_;
};

// For a regression or two classes.
ClassPrediction predict_ridge_rows(const RowProblem& problem, const ExecutionContext& context);

}  // namespace riskcurve
