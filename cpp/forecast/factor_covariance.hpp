// Estimates the covariance of standardized columns as Σ = LᵀL + d·I, where L has few rows.
//
// The eigenvalues of a sample covariance are too spread when rows are few, so they are measured on other
// rows:
//
// 1. Find the leading eigenvectors without each fold, by a fixed number of steps of subspace iteration
//    (Halko, Martinsson and Tropp, "Finding Structure with Randomness").
// 2. Take each eigenvalue as the variance of the held-out rows along its vector. The other directions divide
//    the remaining variance equally, which gives d.
// 3. Make these values decreasing, by pooling adjacent violators, and pair them with the eigenvectors of all
//    rows.
#pragma once

#include "forecast/standardized_matrix.hpp"

namespace riskcurve {

struct FactorCovariance {
  Matrix loadings;           // L, with a column for each feature
  double residual_variance;  // d
};

// `row_folds` holds the fold of each row, from 0 without gaps. There are at least two folds.
FactorCovariance estimate_factor_covariance(const StandardizedMatrix& z,
                                            const Eigen::ArrayX<Index>& row_folds, uint64_t seed,
                                            const ExecutionContext& context);

}  // namespace riskcurve
