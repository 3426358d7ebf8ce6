// The theories of the iterates of ISTA, FISTA and message passing.
#include "bindings/named_values.hpp"
#include "bindings/tables.hpp"
#include "losses/squared.hpp"
#include "theory/iterates/proximal_gradient_theory.hpp"
#include "theory/iterates/state_evolution.hpp"

namespace riskcurve {
namespace {

// Runs `predict` without the GIL. The first axis of each value is the draw, and the second the iteration
// count, or for "trace" the iteration. With classes it adds "coef_mean" and "coef_second_moment".
NamedValues collect_histories(const std::function<std::vector<IterateHistory>()>& predict) {
  std::vector<IterateHistory> histories;
  {
    const py::gil_scoped_release released;
    histories = predict();
  }
  const GridShape shape = {std::ssize(histories), std::ssize(histories.front().summaries)};
  std::vector<IterateSummary> summaries;
  for (IterateHistory& history : histories)
    std::ranges::move(history.summaries, std::back_inserter(summaries));
  NamedValues values = collect_metrics(summaries, shape, &IterateSummary::metrics);
  values["trace"] = collect_vectors(histories, {shape.front()}, &IterateHistory::trace);
  if (summaries.front().coef_mean.size() > 0) {
    values["coef_mean"] = collect_vectors(summaries, shape, &IterateSummary::coef_mean);
    values["coef_second_moment"] = collect_vectors(summaries, shape, &IterateSummary::coef_second_moment);
  }
  return values;
}

RegressionIterateProblem make_regression_iterate_problem(const MixtureTable& teacher,
                                                         const MixtureTable& noise, double gamma,
                                                         const Penalty& penalty, double lam) {
  return {teacher.get(0), compute_second_moment(noise.get(0)), gamma, penalty, lam};
}

NamedValues run_regression_particles(const RegressionIterateProblem& problem, const ParticleOptions& options,
                                     const ExecutionContext& context) {
  return collect_histories([&] { return predict_regression_iterates(problem, options, context); });
}

NamedValues run_class_particles(const Penalty& penalty, double lam, double sample_count, double balance,
                                bool has_intercept, const FeatureGroups& groups,
                                const ParticleOptions& options, const ExecutionContext& context) {
  const SquaredLoss loss;
  const ClassProblem problem{loss, penalty, sample_count, {1 - balance, balance}, lam, has_intercept};
  return collect_histories([&] { return predict_class_iterates(problem, groups, options, context); });
}

NamedValues run_state_evolution(const RegressionIterateProblem& problem, const Indices& iteration_counts,
                                const ExecutionContext& context) {
  return collect_histories(
      [&] { return std::vector{predict_message_passing(problem, iteration_counts, context)}; });
}

}  // namespace

void bind_iterates(py::module_& module) {
  py::enum_<Momentum>(module, "Momentum", py::module_local())
      .value("NONE", Momentum::kNone)
      .value("NESTEROV", Momentum::kNesterov);
  py::class_<ParticleOptions>(module, "ParticleOptions", py::module_local())
      .def(py::init<Momentum, double, Indices, Index, Index, Index, uint64_t>(), py::kw_only(), "momentum"_a,
           "step_size"_a, "iteration_counts"_a, "particle_count"_a, "min_group_count"_a, "draw_count"_a,
           "seed"_a);
  // The problem refers to its penalty, which is the fifth argument counting self.
  py::class_<RegressionIterateProblem>(module, "RegressionIterateProblem", py::module_local())
      .def(py::init(&make_regression_iterate_problem), "teacher"_a, "noise"_a, "gamma"_a, "penalty"_a,
           "lam"_a, py::keep_alive<1, 5>());
  module.def("predict_regression_iterates", run_regression_particles, "problem"_a, "options"_a, "context"_a);
  module.def("predict_class_iterates", run_class_particles, "penalty"_a, "lam"_a, "sample_count"_a,
             "balance"_a, "has_intercept"_a, "groups"_a, "options"_a, "context"_a);
  module.def("predict_message_passing", run_state_evolution, "problem"_a, "iteration_counts"_a, "context"_a);
}

}  // namespace riskcurve
