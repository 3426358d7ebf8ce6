// Ridge on real rows of K classes, fitted one against the rest.
//
// The outputs share the weights and the hat matrix of RidgeRowTheory. The held-out scores of a row are
// jointly normal, and each class's row of the confusion matrix is the mean distribution of their argmax.
#pragma once

#include "theory/rows/row_problem.hpp"

namespace riskcurve {

// The labels are class indices, with a stratum for each. The penalty must be a multiple of θ².
MulticlassPrediction predict_ridge_multiclass(const RowProblem& problem, const ExecutionContext& context);

}  // namespace riskcurve
