// Solves one problem at many values of λ, by the method that the user names.
#pragma once

#include "solvers/preprocessing/preprocessed_problem.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

enum class Method { kAuto, kIsta, kFista };

// Each callback receives the index of its λ.
struct PathCallbacks {
  // Receives each result, successful or not, in decreasing order of λ.
  std::function<void(Index, const SolverResult&)> on_result;
  // Receives θ and Xθ after each iteration of ISTA or FISTA.
  std::function<void(Index, ConstArrayRef, ConstArrayRef)> on_iteration = {};
};

// Each solve starts from the solution at the next larger λ.
void solve_path(PreprocessedProblem& problem, ConstArrayRef lambdas, Method method,
                const SolverOptions& options, const PathCallbacks& callbacks,
                const ExecutionContext& context);

}  // namespace riskcurve
