#include "bindings/arrays.hpp"
#include "bindings/context.hpp"
#include "forecast/learning_curve.hpp"

namespace riskcurve {
namespace {

CompressedColumns compress_python_matrix(const PythonMatrix& x, const ExecutionContext& context) {
  if (const auto* sparse = std::get_if<SparseColumns>(&x)) return copy_sparse_columns(*sparse, context);
  const ColumnMatrix<double> dense = copy_matrix(std::get<py::array>(x), context);
  CompressedColumns columns(dense.rows(), (dense.view().array() != 0).count(), context);
  for (Index j = 0; j < dense.cols(); ++j) {
    context.throw_if_cancelled();
    for (Index i = 0; i < dense.rows(); ++i) columns.add_entry(i, dense.data(j)[i]);
    columns.finish_column();
  }
  return columns;
}

void bind_pilot_model(py::module_& module) {
  const auto make_matrix = [](const PythonMatrix& x, const Eigen::ArrayX<Index>& columns, const Array& means,
                              const Array& deviations, const ExecutionContext& context) {
    return StandardizedMatrix(compress_python_matrix(x, context), IndexSpan(columns.data(), columns.size()),
                              means, deviations, context);
  };
  py::class_<StandardizedMatrix>(module, "StandardizedMatrix", py::module_local())
      .def(py::init(make_matrix), "x"_a, "columns"_a, "means"_a, "deviations"_a, "context"_a);
  py::class_<FactorCovariance>(module, "FactorCovariance", py::module_local())
      .def(py::init<Matrix, double>(), "loadings"_a, "residual_variance"_a)
      .def_readonly("loadings", &FactorCovariance::loadings)
      .def_readonly("residual_variance", &FactorCovariance::residual_variance);
  module.def("estimate_factor_covariance", &estimate_factor_covariance, "z"_a, "row_folds"_a, "seed"_a,
             "context"_a, py::call_guard<py::gil_scoped_release>());

  py::class_<PosteriorOptions>(module, "PosteriorOptions", py::module_local())
      .def(py::init<Array, double, Index, Index, Index, Index, uint64_t>(), "concentrations"_a,
           "row_weight"_a, "chain_count"_a, "draws_per_chain"_a, "warmup_sweeps"_a, "sweeps_per_draw"_a,
           "seed"_a);
  py::class_<PosteriorDraws>(module, "PosteriorDraws", py::module_local())
      .def(py::init<Matrix, Array>(), "coefficients"_a, "noise_variances"_a)
      .def_readonly("coefficients", &PosteriorDraws::coefficients)
      .def_readonly("noise_variances", &PosteriorDraws::noise_variances);
  const auto sample = [](const StandardizedMatrix& z, const Array& y, const PosteriorOptions& options,
                         ProgressCounter& progress, const ExecutionContext& context) {
    return sample_posterior(z, y, options, progress.count, context);
  };
  module.def("sample_posterior", sample, "z"_a, "y"_a, "options"_a, "progress"_a, "context"_a,
             py::call_guard<py::gil_scoped_release>());
}

}  // namespace

void bind_forecast(py::module_& module) {
  bind_pilot_model(module);
  py::class_<LearningCurveOptions>(module, "LearningCurveOptions", py::module_local())
      .def(py::init<Array, double, Index, uint64_t>(), "penalty_weights"_a, "first_size"_a,
           "replicate_count"_a, "seed"_a);
  py::class_<LearningCurve>(module, "LearningCurve", py::module_local())
      .def_readonly("signal_variance", &LearningCurve::signal_variance)
      .def_readonly("sizes", &LearningCurve::sizes)
      .def_readonly("excess_risks", &LearningCurve::excess_risks);
  const auto compute = [](const FactorCovariance& covariance, const PosteriorDraws& draws,
                          const LearningCurveOptions& options, ProgressCounter& progress,
                          const ExecutionContext& context) {
    return compute_learning_curves(covariance, draws, options, progress.count, context);
  };
  module.def("compute_learning_curves", compute, "covariance"_a, "draws"_a, "options"_a, "progress"_a,
             "context"_a, py::call_guard<py::gil_scoped_release>());
}

}  // namespace riskcurve
