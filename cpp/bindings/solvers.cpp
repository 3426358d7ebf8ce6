#include "bindings/arrays.hpp"
#include "solvers/convergence.hpp"
#include "solvers/path.hpp"

namespace riskcurve {
namespace {

// Each member has an entry for each alpha, in the order given.
struct PathSolution {
  Eigen::Array<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> coefficients;
  Array intercepts;
  Array relative_gaps;
  Array objectives;
  Eigen::ArrayX<Index> iteration_counts;
  std::vector<std::vector<double>> traces;  // the objective after each iteration
  std::map<Index, std::string> failure_messages;
};

// The loss is averaged over the rows, so λ = alpha·(row count).
PathSolution solve_alphas(TrainingData& data, const Array& alphas, const Loss& loss, const Penalty& penalty,
                          Method method, const SolverOptions& options, bool trace,
                          const ExecutionContext& context) {
  const Index count = alphas.size();
  const double row_count = data.y.size();
  PathSolution solution;
  solution.coefficients.resize(count, data.feature_count);
  for (Array* values : {&solution.intercepts, &solution.relative_gaps, &solution.objectives})
    values->resize(count);
  solution.iteration_counts.resize(count);
  solution.traces.resize(trace ? count : 0);

  PreprocessedProblem problem(std::move(data), loss, penalty, context);
  const Array lambdas = row_count * alphas;
  PathCallbacks callbacks;
  callbacks.on_result = [&](Index i, const SolverResult& result) {
    const LinearModel model = problem.restore_model(result.coefficients);
    solution.coefficients.row(i) = model.coef.transpose();
    solution.intercepts[i] = model.intercept;
    solution.relative_gaps[i] = result.relative_gap;
    solution.objectives[i] = result.certificate.objective / row_count;
    solution.iteration_counts[i] = result.count_iterations();
    if (result.is_success()) return;
    solution.failure_messages[i] =
        describe_termination(result, options, "at alpha=" + format_number(alphas[i]));
  };
  if (trace) {
    callbacks.on_iteration = [&](Index i, ConstArrayRef coefficients, ConstArrayRef scores) {
      const Objective& objective = problem.objective();
      const double total_loss = objective.compute_loss(scores) + problem.get_clipped_loss();
      solution.traces[i].push_back((total_loss + objective.compute_penalty(lambdas[i], coefficients)) /
                                   row_count);
    };
  }
  solve_path(problem, lambdas, method, options, callbacks, context);
  return solution;
}

TrainingData load_matrix(const PythonMatrix& x, bool in_place, bool has_intercept,
                         const ExecutionContext& context) {
  if (const auto* sparse = std::get_if<SparseColumns>(&x))
    return {copy_sparse_columns(*sparse, context), has_intercept};
  const auto& dense = std::get<py::array>(x);
  return in_place ? TrainingData(make_matrix_view(dense)) : make_training_data(dense, has_intercept, context);
}

PathSolution solve_python(const PythonMatrix& x, bool in_place, Array y, bool has_intercept,
                          std::optional<Array> sample_weights, std::optional<Array> penalty_weights,
                          const Array& alphas, const Loss& loss, const Penalty& penalty, Method method,
                          const SolverOptions& options, bool trace, const ExecutionContext& context) {
  TrainingData data = load_matrix(x, in_place, has_intercept, context);
  data.y = std::move(y);
  data.sample_weights = std::move(sample_weights).value_or(Array());
  data.penalty_weights = std::move(penalty_weights).value_or(Array());
  const py::gil_scoped_release released;
  return solve_alphas(data, alphas, loss, penalty, method, options, trace, context);
}

}  // namespace

void bind_solvers(py::module_& module) {
  py::class_<SolverOptions>(module, "SolverOptions", py::module_local())
      .def(py::init<double, Index>(), "tol"_a, "max_iter"_a);
  py::class_<PathSolution>(module, "PathSolution", py::module_local())
      .def_property_readonly("coefficients",
                             [](PathSolution& solution) -> auto& { return solution.coefficients; })
      .def_readonly("intercepts", &PathSolution::intercepts)
      .def_readonly("relative_gaps", &PathSolution::relative_gaps)
      .def_readonly("objectives", &PathSolution::objectives)
      .def_readonly("iteration_counts", &PathSolution::iteration_counts)
      .def_readonly("traces", &PathSolution::traces)
      .def_readonly("failure_messages", &PathSolution::failure_messages);
  module.def("solve", solve_python, "x"_a, "in_place"_a, "y"_a, "has_intercept"_a, "sample_weights"_a,
             "penalty_weights"_a, "alphas"_a, "loss"_a, "penalty"_a, "method"_a, "options"_a, "trace"_a,
             "context"_a);
}

}  // namespace riskcurve
