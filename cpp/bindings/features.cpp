#include "bindings/module.hpp"
#include "features/covariance.hpp"
#include "features/hermite.hpp"
#include "linalg/matrix_product.hpp"

namespace riskcurve {
namespace {

// out = σ(weightsᵀ·inputs/√d), where `inputs` and `weights` have d rows. Python passes transposes, so that
// NumPy's rows are Eigen's columns.
template <class Real>
void compute_random_features(ConstBlockRef<Real> inputs, ConstBlockRef<Real> weights,
                             const Activation& activation, BlockRef<Real> out,
                             const ExecutionContext& context) {
  const auto activate = [&](BlockRef<Real> tile) {
    // An input that is not finite spreads to a whole row or column of the product, so it needs no separate
    // pass.
    if (!std::isfinite(tile.col(0).sum() + tile.row(0).sum())) {
      throw std::invalid_argument("Z and W must be finite");
    }
    activation.apply<Real>(tile);
  };
  const auto scale = static_cast<Real>(1 / std::sqrt(inputs.rows()));
  compute_product_atb<Real>(weights, inputs, scale, out, context, activate);
}

template <class Real>
void bind_random_features(py::module_& module, const char* name) {
  module.def(name, &compute_random_features<Real>, "inputs"_a, "weights"_a, "activation"_a, "out"_a,
             "context"_a, py::call_guard<py::gil_scoped_release>());
}

}  // namespace

void bind_features(py::module_& module) {
  py::class_<HermiteExpansion>(module, "HermiteExpansion", py::module_local())
      .def_readonly("coefficients", &HermiteExpansion::coefficients)
      .def_readonly("nonlinear_variance", &HermiteExpansion::nonlinear_variance)
      .def_readonly("even_variance", &HermiteExpansion::even_variance);
  module.def("compute_hermite_expansion", &compute_hermite_expansion, "activation"_a, "scale"_a, "order"_a);
  bind_random_features<float>(module, "compute_random_features_float32");
  bind_random_features<double>(module, "compute_random_features_float64");
  module.def("compute_feature_covariance", &compute_feature_covariance, "activation"_a, "covariance"_a,
             "context"_a, py::call_guard<py::gil_scoped_release>());
}

}  // namespace riskcurve
