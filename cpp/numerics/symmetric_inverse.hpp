// The inverse of a well-conditioned positive definite matrix in float32, in place.
//
// It sweeps one block of pivots at a time, on the lower triangle, which takes n³ flops. See Goodnight, "A
// Tutorial on the SWEEP Operator". Unlike Eigen's inverse, it runs on threads and can be cancelled.
#pragma once

#include "base/execution_context.hpp"

namespace riskcurve {

// Reads the lower triangle, and writes both. The entries of the matrix and of its inverse must be of order
// one, since those far below float32's roundoff become zero.
void invert_symmetric(Eigen::MatrixXf& matrix, const ExecutionContext& context);

}  // namespace riskcurve
