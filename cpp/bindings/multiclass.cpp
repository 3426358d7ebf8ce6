// The theories of classes that are fitted one against the rest.
#include "bindings/named_values.hpp"
#include "penalties/elastic_net.hpp"
#include "theory/models/identity_multiclass.hpp"
#include "theory/regime.hpp"
#include "theory/rows/ridge_multiclass.hpp"

namespace riskcurve {

void bind_multiclass(py::module_& module) {
  const auto get_metrics = [](const MulticlassPrediction& prediction) {
    return collect_metrics(std::vector{prediction.metrics}, {});
  };
  py::class_<MulticlassPrediction>(module, "MulticlassPrediction", py::module_local())
      .def_property_readonly("metrics", get_metrics)
      .def_readonly("kappa", &MulticlassPrediction::kappa)
      .def_readonly("q", &MulticlassPrediction::q)
      .def_readonly("coef_mean", &MulticlassPrediction::coef_mean)
      .def_readonly("coef_std", &MulticlassPrediction::coef_std);

  const auto predict_identity = [](const Penalty& penalty, double lam, double sample_count, Array proportions,
                                   bool has_intercept, Matrix means, Array group_sizes,
                                   const ExecutionContext& context) {
    const ElasticNetPenalty lasso(1, 0);
    return predict_identity_multiclass(
        {lam < kInfiniteLam ? penalty : lasso, sample_count, std::move(proportions),
         std::min(lam, kInfiniteLam), has_intercept, std::move(means), std::move(group_sizes)},
        context);
  };
  module.def("predict_identity_multiclass", predict_identity, "penalty"_a, "lam"_a, "sample_count"_a,
             "proportions"_a, "has_intercept"_a, "means"_a, "group_sizes"_a, "context"_a,
             py::call_guard<py::gil_scoped_release>());

  const auto predict_ridge = [](const InputMatrix& x, const ObservedRows& rows, const Penalty& penalty,
                                double lam, const ExecutionContext& context) {
    return predict_ridge_multiclass({x, rows, penalty, lam}, context);
  };
  module.def("predict_ridge_multiclass", predict_ridge, "x"_a, "rows"_a, "penalty"_a, "lam"_a, "context"_a,
             py::call_guard<py::gil_scoped_release>());
}

}  // namespace riskcurve
