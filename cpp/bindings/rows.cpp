// The trials and the theories of real rows.
#include "bindings/named_values.hpp"
#include "simulation/row_trial.hpp"
#include "theory/rows/ridge_rows.hpp"
#include "theory/rows/sampled_rows.hpp"

namespace riskcurve {
namespace {

RowStratum make_row_stratum(const Eigen::ArrayX<Index>& rows, double training_count, double probability) {
  return {Indices(rows.begin(), rows.end()), training_count, probability};
}

void bind_row_trials(py::module_& module) {
  py::class_<RowStratum>(module, "RowStratum", py::module_local())
      .def(py::init(&make_row_stratum), "rows"_a, "training_count"_a, "probability"_a);
  py::class_<ObservedRows>(module, "ObservedRows", py::module_local())
      .def(py::init<Array, std::vector<RowStratum>, bool, bool>(), "labels"_a, "strata"_a, "has_intercept"_a,
           "is_one_vs_rest"_a);
  const auto draw_training_rows = [](const RowTrialFactory& factory, uint64_t seed) {
    return factory.draw_training_rows(RandomStream(seed, 0));
  };
  py::class_<RowTrialFactory, TrialFactory, std::shared_ptr<RowTrialFactory>>(module, "RowTrialFactory",
                                                                              py::module_local())
      .def(py::init<const InputMatrix&, ObservedRows>(), "x"_a, "rows"_a, py::keep_alive<1, 2>())
      .def("draw_training_rows", draw_training_rows, "seed"_a);
}

struct RowTheoryResult {
  NamedValues metrics;
  std::optional<NamedValues> standard_errors;
  Array coef_mean;
  Array coef_std;
  Array kappa;  // for each stratum
  Array q;
  Index draw_count;
};

// Without `sampling`, the penalty must be a ridge.
RowTheoryResult predict_rows(const InputMatrix& x, const ObservedRows& rows, const Penalty& penalty,
                             double lam, const std::optional<RowSamplingOptions>& sampling,
                             const ExecutionContext& context) {
  SampledRowPrediction result{};
  {
    const py::gil_scoped_release released;
    const RowProblem problem{x, rows, penalty, lam};
    result = sampling ? predict_sampled_rows(problem, *sampling, context)
                      : SampledRowPrediction{predict_ridge_rows(problem, context), 0};
  }
  const ClassPrediction& prediction = result.prediction;
  std::optional<NamedValues> standard_errors;
  if (prediction.standard_errors) {
    standard_errors = collect_metrics(std::vector<Metrics>{*prediction.standard_errors}, {});
  }
  return {collect_metrics(std::vector<Metrics>{prediction.metrics}, {}),
          standard_errors,
          prediction.coef_mean,
          prediction.coef_std,
          prediction.class_kappa,
          prediction.class_q,
          result.draw_count};
}

void bind_row_theory(py::module_& module) {
  py::class_<RowSamplingOptions>(module, "RowSamplingOptions", py::module_local())
      .def(py::init<uint64_t, Index, Index, double, double>(), "seed"_a, "min_draw_count"_a,
           "max_draw_count"_a, "absolute_tolerance"_a, "relative_tolerance"_a);
  py::class_<RowTheoryResult>(module, "RowTheoryResult", py::module_local())
      .def_readonly("metrics", &RowTheoryResult::metrics)
      .def_readonly("standard_errors", &RowTheoryResult::standard_errors)
      .def_readonly("coef_mean", &RowTheoryResult::coef_mean)
      .def_readonly("coef_std", &RowTheoryResult::coef_std)
      .def_readonly("kappa", &RowTheoryResult::kappa)
      .def_readonly("q", &RowTheoryResult::q)
      .def_readonly("draw_count", &RowTheoryResult::draw_count);
  module.def("predict_rows", predict_rows, "x"_a, "rows"_a, "penalty"_a, "lam"_a, "sampling"_a, "context"_a);
}

}  // namespace

void bind_rows(py::module_& module) {
  bind_row_trials(module);
  bind_row_theory(module);
}

}  // namespace riskcurve
