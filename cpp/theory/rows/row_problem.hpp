// What the theories of real rows share. They predict the minimizer of Σ ½(yᵢ − xᵢᵀω − b)² + lam·Σ r(ωⱼ) on a
// random subset that keeps each row of a pool with probability p.
//
// Row i has a ratio κᵢ of its training residual to its held-out residual eᵢ. On average the subset acts like
// the whole pool with the weights aᵢ = p·κᵢ/(1 − p + p·κᵢ), and with noise of variance (1 − p)/p·E eᵢ² in the
// labels. The leverages Hᵢ of that weighted fit determine κᵢ = 1 − E Hᵢ/p. See Malzahn and Opper, "An
// Approximate Analytical Approach to Resampling Averages".
#pragma once

#include "model/observed_rows.hpp"
#include "model_selection/input_matrix.hpp"
#include "penalties/penalty.hpp"
#include "theory/prediction.hpp"

namespace riskcurve {

struct RowProblem {
  const InputMatrix& x;
  const ObservedRows& rows;
  const Penalty& penalty;
  double lam;  // positive, and possibly infinite
};

// Returns a.
inline Array compute_row_weights(ConstArrayRef probabilities, ConstArrayRef kappas) {
  return probabilities * kappas / (1 - probabilities + probabilities * kappas);
}

// Returns these rows with their labels, and with `weights` divided by their mean.
inline TrainingData select_weighted_rows(const RowProblem& problem, const Indices& rows,
                                         ConstArrayRef weights, const ExecutionContext& context) {
  TrainingData data = problem.x.select_rows(rows, problem.rows.has_intercept, context);
  data.y = problem.rows.labels(IndexSpan(rows));
  data.sample_weights = weights / weights.mean();
  return data;
}

// Sets the order parameters of each stratum: the mean of κᵢ, and the root mean square of eᵢ.
inline void set_row_order_parameters(const ObservedRows& rows, ConstArrayRef kappas,
                                     ConstArrayRef squared_residuals, ClassPrediction& prediction) {
  const Index stratum_count = std::ssize(rows.strata);
  prediction.class_kappa.resize(stratum_count);
  prediction.class_q.resize(stratum_count);
  for (Index k = 0; k < stratum_count; ++k) {
    const IndexSpan members = rows.strata[k].rows;
    prediction.class_kappa[k] = kappas(members).mean();
    prediction.class_q[k] = std::sqrt(squared_residuals(members).mean());
  }
}

}  // namespace riskcurve
