// Any penalty on real rows, by draws of the weighted problem (row_draw.hpp). Each pool has twice the training
// rows, or half of the rows that a training set leaves if that is fewer.
//
// 1. Start κ and e from one batch of draws with p = 1.
// 2. After each batch, move log κᵢ against κᵢ + Hᵢ/p − 1, and add the held-out residuals to the moving
//    averages of eᵢ. See Robbins and Monro, "A Stochastic Approximation Method".
// 3. Discard the first batches. Average the metrics of the others, until the standard error of the test error
//    is within its tolerance or the draw count reaches its limit.
//
// The step sizes are constant, so nothing here certifies the result. The caller checks it against real fits.
#pragma once

#include "theory/rows/row_problem.hpp"

namespace riskcurve {

struct RowSamplingOptions {
  uint64_t seed;
  Index min_draw_count;
  Index max_draw_count;
  // The standard error of the test error must be within either of these.
  double absolute_tolerance;
  double relative_tolerance;
};

struct SampledRowPrediction {
  ClassPrediction prediction;
  Index draw_count;
};

// Throws UnsupportedError if no stratum has two rows beyond its training count.
SampledRowPrediction predict_sampled_rows(const RowProblem& problem, const RowSamplingOptions& options,
                                          const ExecutionContext& context);

}  // namespace riskcurve
