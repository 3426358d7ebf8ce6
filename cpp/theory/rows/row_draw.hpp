// One draw of the weighted problem of row_problem.hpp, on a random pool of rows.
//
// The noise in label i is (sᵢ − p)/p·eᵢ, where s marks a random subset of the training size in each stratum.
// It has the variance that the equations require, and the skewness and the fixed sum of sampling without
// replacement. The rows outside the pool give exact held-out scores, even for a row that alone has a feature.
#pragma once

#include "theory/rows/row_problem.hpp"

namespace riskcurve {

// For every row: κᵢ, and the root mean square of eᵢ with the sign of its mean.
struct RowParameters {
  Array kappas;
  Array residual_scales;
};

struct RowDraw {
  Indices pool;
  Array probabilities;    // p, for each row of the pool
  Array leverages;        // H
  Array pool_residuals;   // aᵢ times the residual of the noisy label
  Indices held_out_rows;  // in the order of the strata
  Array held_out_residuals;
  Array coef;
  Metrics metrics;
};

// `pool_sizes` has an entry for each stratum, from its training count to one less than its size. Throws
// ConvergenceError if the solver misses its tolerance.
RowDraw fit_row_draw(const RowProblem& problem, IndexSpan pool_sizes, const RowParameters& parameters,
                     RandomStream stream, const ExecutionContext& context);

}  // namespace riskcurve
