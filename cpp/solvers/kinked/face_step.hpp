// Newton's step on one face of a box: maximizes rᵀd − dᵀKd/2 subject to Qᵀd = −e and low ≤ d ≤ high.
//
// It moves toward the maximizer without the bounds. When a variable reaches its bound it is fixed there and
// removed from the Cholesky factor, and no variable is released. A small shift of K turns a singular
// direction into a long step, which ends on a bound. See Scheinberg, "An Efficient Implementation of an
// Active Set Method for SVMs".
#pragma once

#include "linalg/column_matrix.hpp"

namespace riskcurve {

struct FaceProblem {
  ColumnMatrix<double> gram;  // the lower triangle of K
  Matrix constraints;         // Q
  Array violations;           // e
  Array residuals;            // r
  Array low;
  Array high;
};

struct FaceStep {
  Array step;         // d, which equals its bound exactly where it has reached one
  Array multipliers;  // β, with K·d + Q·β = r on the other variables
  Index solve_count = 0;
};

FaceStep compute_face_step(const FaceProblem& problem, const ExecutionContext& context);

}  // namespace riskcurve
