// The probability that a classifier of two classes with identity covariance has no nonzero coefficient.
//
// That happens if and only if the null model, with the intercept alone, meets the KKT condition of every
// feature. The null model's gradients are independent normals, so the probability is exact at any size.
#pragma once

#include "theory/models/identity_class_system.hpp"

namespace riskcurve {

struct NullModel {
  double intercept;
  double probability;  // that it is the minimizer
};

NullModel compute_null_model(const ClassProblem& problem, const FeatureGroups& groups);

// log Π (1 − pⱼ) over the features, given the probability p of each group.
inline double compute_log_all_zero(const FeatureGroups& groups, ConstArrayRef nonzero_probability) {
  return dot(groups.sizes, (-nonzero_probability.min(1.0)).log1p());
}

// Solves derivative(b) = 0 for an increasing derivative of the loss in the intercept b. Without an intercept,
// and by symmetry on balanced classes, b is zero.
double solve_intercept(const ClassProblem& problem, const std::function<double(double)>& compute_derivative,
                       double tolerance);

}  // namespace riskcurve
