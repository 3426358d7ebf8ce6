#include "bindings/arrays.hpp"
#include "model_selection/cross_validation.hpp"

namespace riskcurve {
namespace {

using IndexArray = Eigen::ArrayX<Index>;
using ReleaseGil = py::call_guard<py::gil_scoped_release>;

Indices to_indices(const IndexArray& indices) { return {indices.begin(), indices.end()}; }

std::unique_ptr<InputMatrix> make_input_matrix(const PythonMatrix& x, const ExecutionContext& context) {
  if (const auto* sparse = std::get_if<SparseColumns>(&x)) {
    return std::make_unique<SparseInput>(copy_sparse_columns(*sparse, context), context);
  }
  const auto& dense = std::get<py::array>(x);
  return std::make_unique<DenseInput>(is_fortran_float64(dense) ? make_matrix_view(dense)
                                                                : copy_matrix(dense, context));
}

void bind_dataset(py::module_& module) {
  py::class_<InputMatrix>(module, "InputMatrix", py::module_local())
      .def(py::init(&make_input_matrix), "x"_a, "context"_a, py::keep_alive<1, 2>());
  const auto make_dataset = [](const InputMatrix& x, const Loss& loss, const Penalty& penalty, Array2D labels,
                               bool has_intercept, bool is_standardized, std::optional<Array> sample_weights,
                               std::optional<Array> penalty_weights) {
    return Dataset{x,
                   std::move(labels),
                   std::move(sample_weights).value_or(Array()),
                   std::move(penalty_weights).value_or(Array()),
                   has_intercept,
                   is_standardized,
                   loss,
                   penalty};
  };
  py::class_<Dataset>(module, "Dataset", py::module_local())
      .def(py::init(make_dataset), "x"_a, "loss"_a, "penalty"_a, "labels"_a, "has_intercept"_a,
           "is_standardized"_a, "sample_weights"_a, "penalty_weights"_a, py::keep_alive<1, 2>(),
           py::keep_alive<1, 3>(), py::keep_alive<1, 4>());
}

void bind_regularization_path(py::module_& module) {
  py::class_<PathPoint>(module, "PathPoint", py::module_local())
      .def_readonly("coefficients", &PathPoint::coefficients)
      .def_readonly("intercepts", &PathPoint::intercepts)
      .def_readonly("max_relative_gap", &PathPoint::max_relative_gap);
  const auto make_path = [](const Dataset& dataset) {
    return std::make_unique<RegularizationPath>(dataset, make_index_range(dataset.labels.rows()));
  };
  py::class_<RegularizationPath>(module, "RegularizationPath", py::module_local())
      .def(py::init(make_path), "dataset"_a, py::keep_alive<1, 2>())
      .def("solve", &RegularizationPath::solve, "alpha"_a, "options"_a, "context"_a, ReleaseGil())
      .def("compute_null_gradient", &RegularizationPath::compute_null_gradient, "context"_a, ReleaseGil())
      .def("get_column_norms", &RegularizationPath::get_column_norms, "context"_a, ReleaseGil())
      .def("compute_max_leverages", &RegularizationPath::compute_max_leverages, "context"_a, ReleaseGil())
      .def("count_support", &RegularizationPath::count_support)
      .def("compute_loss_fraction", &RegularizationPath::compute_loss_fraction, "context"_a, ReleaseGil())
      .def("compute_leverages", &RegularizationPath::compute_leverages, "context"_a, ReleaseGil())
      .def("compute_held_out_scores", &RegularizationPath::compute_held_out_scores, "leverages"_a,
           "context"_a, ReleaseGil());
}

void bind_cross_validation(py::module_& module) {
  using Prediction = CrossValidationFold::Prediction;
  py::class_<Prediction>(module, "FoldPrediction", py::module_local())
      .def_readonly("scores", &Prediction::scores)
      .def_readonly("max_relative_gaps", &Prediction::max_relative_gaps);
  const auto make_fold = [](const Dataset& dataset, const IndexArray& training_rows,
                            const IndexArray& test_rows) {
    return std::make_unique<CrossValidationFold>(dataset, to_indices(training_rows), to_indices(test_rows));
  };
  py::class_<CrossValidationFold>(module, "CrossValidationFold", py::module_local())
      .def(py::init(make_fold), "dataset"_a, "training_rows"_a, "test_rows"_a, py::keep_alive<1, 2>())
      .def_property_readonly("path", &CrossValidationFold::path);
  module.def(
      "predict_cross_validation",
      [](const std::vector<CrossValidationFold*>& folds, const Array& alphas, const SolverOptions& options,
         Index resident_count, Index max_concurrency, const ExecutionContext& context) {
        return predict_cross_validation(folds, alphas, options, resident_count, max_concurrency, context);
      },
      "folds"_a, "alphas"_a, "options"_a, "resident_count"_a, "max_concurrency"_a, "context"_a, ReleaseGil());
}

}  // namespace

void bind_model_selection(py::module_& module) {
  bind_dataset(module);
  bind_regularization_path(module);
  bind_cross_validation(module);
}

}  // namespace riskcurve
