// The rank-revealing factorization S = BᵀB of a positive semidefinite matrix, by blocked Cholesky
// factorization with diagonal pivoting. Unlike Eigen's and LAPACK's, it runs on threads and can be cancelled.
//
// 1. Scale S to unit diagonal, so that the rank does not depend on the units of the variables.
// 2. Factor a panel of pivots from the remaining matrix, then replace that matrix by its Schur complement.
// 3. Stop when the remaining diagonal is at the level of roundoff, or shows that S is indefinite.
//
// See Higham, "Analysis of the Cholesky Decomposition of a Semi-definite Matrix".
#pragma once

#include "base/execution_context.hpp"

namespace riskcurve {

struct PivotedCholesky {
  Matrix factor;  // B, with as many rows as the rank, and its columns in the order of those of S
  // The largest entry of |S − BᵀB| after the scaling to unit diagonal. It is roundoff unless S is indefinite.
  double max_residual;
};

PivotedCholesky compute_pivoted_cholesky(ConstMatrixRef matrix, const ExecutionContext& context);

}  // namespace riskcurve
