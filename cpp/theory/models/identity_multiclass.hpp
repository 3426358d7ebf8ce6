// K Gaussian classes with identity covariance, fitted one against the rest under the squared loss.
//
// 1. Each output is a problem of IdentityClassTheory, whose label −1 covers the other classes.
// 2. The outputs share a training set, which correlates their scores: see output_covariance.hpp.
// 3. The scores of a class are jointly normal, and its row of the confusion matrix is the distribution of
//    their argmax.
//
// As for two classes, an output is the null model with the probability that its support is empty. The events
// of the outputs are taken as nested, which keeps each probability and gives at most K + 1 cases.
#pragma once

#include "base/execution_context.hpp"
#include "penalties/penalty.hpp"
#include "theory/prediction.hpp"

namespace riskcurve {

struct MulticlassProblem {
  const Penalty& penalty;
  double sample_count;
  Array proportions;
  double lam;  // at most kInfiniteLam
  bool has_intercept;
  Matrix means;  // a row for each group of features with the same means, and a column for each class
  Array group_sizes;
};

// coef_mean and coef_std have a row for each group.
MulticlassPrediction predict_identity_multiclass(const MulticlassProblem& problem,
                                                 const ExecutionContext& context);

}  // namespace riskcurve
