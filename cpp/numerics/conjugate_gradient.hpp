// Solves A·x = b for a symmetric positive semidefinite A, by the preconditioned conjugate gradient method of
// Hestenes and Stiefel, "Methods of Conjugate Gradients for Solving Linear Systems".
//
// It starts from zero, so with a uniform preconditioner it tends to the solution of minimum norm. It stops
// when the preconditioned residual has shrunk by `tolerance`, or after `max_iterations`.
#pragma once

#include "base/execution_context.hpp"

namespace riskcurve {

// `multiply(v)` returns A·v. `inverse_diagonal` is the preconditioner.
template <class Multiply>
Array solve_conjugate_gradient(Multiply multiply, ConstArrayRef rhs, ConstArrayRef inverse_diagonal,
                               double tolerance, Index max_iterations, const ExecutionContext& context) {
  Array solution = Array::Zero(rhs.size());
  Array residual = rhs;
  Array direction = inverse_diagonal * residual;
  double squared_norm = dot(residual, direction);
  const double target = square(tolerance) * squared_norm;
  for (Index iteration = 0; iteration < max_iterations && squared_norm > target; ++iteration) {
    const Array product = multiply(direction);
    const double curvature = dot(direction, product);
    if (!(curvature > 0)) break;
    solution += squared_norm / curvature * direction;
    residual -= squared_norm / curvature * product;
    const double previous_squared_norm =
        std::exchange(squared_norm, (inverse_diagonal * residual.square()).sum());
    direction = inverse_diagonal * residual + squared_norm / previous_squared_norm * direction;
    context.throw_if_cancelled();
  }
  return solution;
}

}  // namespace riskcurve
