#include "solvers/path.hpp"

#include "solvers/auto_solver.hpp"
#include "solvers/proximal_gradient.hpp"

namespace riskcurve {

void solve_path(PreprocessedProblem& problem, ConstArrayRef lambdas, Method method,
                const SolverOptions& options, const PathCallbacks& callbacks,
                const ExecutionContext& context) {
  const DesignMatrix& x = problem.x();
  const Objective& objective = problem.objective();
  std::optional<AutoSolver> auto_solver;
  const auto solve_at = [&](Index index, ConstArrayRef start) {
    if (method == Method::kAuto || lambdas[index] == kInf) {
      if (!auto_solver) auto_solver.emplace(x, objective, lambdas.size());
      return auto_solver->solve(lambdas[index], start, options, context);
    }
    ProximalGradientSettings settings{method == Method::kFista ? Momentum::kNesterov : Momentum::kNone};
    if (callbacks.on_iteration) settings.iteration_callback = std::bind_front(callbacks.on_iteration, index);
    return ProximalGradientSolver(x, objective, std::move(settings))
        .solve(lambdas[index], start, options, context);
  };

  Indices order = make_index_range(lambdas.size());
  std::ranges::stable_sort(order, std::greater{}, [&](Index index) { return lambdas[index]; });
  SolverResult result{.coefficients = objective.origin};
  for (const Index index : order) {
    result = solve_at(index, result.coefficients);
    while (problem.widen_clipping(result.coefficients, context)) {
      auto_solver.reset();
      SolverResult next = solve_at(index, result.coefficients);
      next.add_iterations(result);
      result = std::move(next);
    }
    result.certificate.objective += problem.get_clipped_loss();
    callbacks.on_result(index, result);
    context.throw_if_cancelled();
  }
}

}  // namespace riskcurve
