// Sampling one training set, and running trials.
#include "bindings/arrays.hpp"
#include "bindings/context.hpp"
#include "bindings/named_values.hpp"
#include "simulation/run_trials.hpp"

namespace riskcurve {
namespace {

struct TrainingSample {
  TrainingData data;
  Array teacher_coef;
};

TrainingSample sample_training_set(const TrialFactory& factory, uint64_t seed,
                                   const ExecutionContext& context) {
  const auto trial = factory.make_trial(RandomStream(seed, 0), {}, context);
  return {trial->sample_training_data(context), trial->get_reported_teacher_coef()};
}

void bind_sampling(py::module_& module) {
  // Each array is a writable view that keeps the sample alive.
  const auto get_x = [](TrainingSample& sample) -> MatrixRef {
    return sample.data.x.view().leftCols(sample.data.feature_count);
  };
  py::class_<TrainingSample>(module, "TrainingSample", py::module_local())
      .def_property_readonly("x", get_x)
      .def_property_readonly("y", [](TrainingSample& sample) -> Array& { return sample.data.y; })
      .def_property_readonly("teacher_coef",
                             [](TrainingSample& sample) -> Array& { return sample.teacher_coef; });
  module.def("sample_training_set", sample_training_set, "factory"_a, "seed"_a, "context"_a,
             py::call_guard<py::gil_scoped_release>());
}

NamedValues simulate_trials(const TrialFactory& factory, const Loss& loss, const Penalty& penalty, Array lams,
                            const SimulationOptions& options, Index first_trial, Index trial_count,
                            const std::optional<TrialCallback>& on_trial, ProgressCounter& completed,
                            const ExecutionContext& context) {
  const Index fit_count =
      options.iteration_counts.empty() ? lams.size() : std::ssize(options.iteration_counts);
  std::vector<Metrics> metrics(trial_count * fit_count);
  const auto store_result = [&](Index trial_index, TrialResult result) {
    std::ranges::copy(result.metrics, metrics.begin() + (trial_index - first_trial) * fit_count);
    if (on_trial.has_value()) (*on_trial)(trial_index, std::move(result));
    ++completed.count;
  };
  {
    const py::gil_scoped_release released;
    run_trials(factory, {loss, penalty, std::move(lams)}, options, first_trial, trial_count, store_result,
               context);
  }
  return collect_metrics(metrics, {trial_count, fit_count});
}

std::vector<std::string> list_simulated_metrics() {
  std::vector<std::string> names;
  names.reserve(kScalarMetricFields.size() + kClassMetricFields.size());
  for (const auto& field : kScalarMetricFields) names.emplace_back(field.name);
  for (const auto& field : kClassMetricFields) names.emplace_back(field.name);
  names.emplace_back(kConfusionMatrixField.name);
  return names;
}

void bind_trials(py::module_& module) {
  py::class_<SimulationOptions>(module, "SimulationOptions", py::module_local())
      .def(py::init<SimulationMethod, double, Index, bool, uint64_t, Index, double, bool, Indices,
                    std::optional<double>>(),
           py::kw_only(), "method"_a, "tol"_a, "max_iter"_a, "record_trace"_a, "seed"_a,
           "max_concurrent_trials"_a, "lazy_budget_bytes"_a, "measure_bias"_a, "iteration_counts"_a,
           "step_size"_a);
  // Each array is a read-only view that keeps the result alive.
  py::class_<TrialFit>(module, "TrialFit", py::module_local())
      .def_property_readonly("coef",
                             [](const TrialFit& fit) -> const Array& { return fit.coefficients.coef; })
      .def_readonly("trace", &TrialFit::trace)
      .def_readonly("has_diverged", &TrialFit::has_diverged);
  py::class_<TrialResult>(module, "TrialResult", py::module_local())
      .def_readonly("fits", &TrialResult::fits)
      .def_readonly("teacher_coef", &TrialResult::teacher_coef);
  module.def("simulate_trials", simulate_trials, py::kw_only(), "factory"_a, "loss"_a, "penalty"_a, "lams"_a,
             "options"_a, "first_trial"_a, "trial_count"_a, "on_trial"_a, "completed"_a, "context"_a);
  module.def("list_simulated_metrics", list_simulated_metrics);
}

}  // namespace

void bind_simulation(py::module_& module) {
  bind_sampling(module);
  bind_trials(module);
}

}  // namespace riskcurve
