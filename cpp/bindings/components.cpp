// Losses, penalties, activations and mixtures. To register a loss or a penalty, include its header and add a
// line to bind_losses or bind_penalties.
#include "bindings/tables.hpp"
#include "features/activation.hpp"
#include "losses/absolute.hpp"
#include "losses/hinge.hpp"
#include "losses/huber.hpp"
#include "losses/logistic.hpp"
#include "losses/squared.hpp"
#include "penalties/bridge.hpp"
#include "penalties/custom_penalty.hpp"
#include "penalties/elastic_net.hpp"

namespace riskcurve {
namespace {

// Python functions. Each gets copies of its arguments, which it may modify or keep.
using UnaryCallback = std::function<Array(Array)>;
using BinaryCallback = std::function<Array(Array, Array)>;

// Repeats T once for each type in a parameter pack.
template <class T, class>
using Repeat = T;

template <class Base>
auto bind_base_class(py::module_& module, const char* name, const char* table_name) {
  py::class_<Base, std::shared_ptr<Base>> base(module, name, py::module_local());
  const auto make_shared_table = [](std::shared_ptr<Base> component) {
    return ComponentTable<Base>({std::move(component)});
  };
  py::class_<ComponentTable<Base>>(module, table_name, py::module_local())
      .def(py::init(make_shared_table), "component"_a.none(false));
  return base;
}

// Binds a loss or a penalty whose constructor takes one double for each name. Its static method `tabulate`
// takes a Column for each name instead, and constructs an instance for each point.
template <class Derived, class... Names>
void bind_component(py::module_& module, const char* class_name, Names... parameter_names) {
  using Base = std::conditional_t<std::is_base_of_v<Loss, Derived>, Loss, Penalty>;
  const auto tabulate = [](const Repeat<Column, Names>&... columns) {
    std::vector<std::shared_ptr<const Base>> rows(std::max({Index{1}, count_rows(columns)...}));
    for (Index point = 0; point < std::ssize(rows); ++point) {
      rows[point] = std::make_shared<const Derived>(get_value(columns, point)...);
    }
    return ComponentTable<Base>(std::move(rows));
  };
  py::class_<Derived, Base, std::shared_ptr<Derived>>(module, class_name, py::module_local())
      .def(py::init<Repeat<double, Names>...>(), py::arg(parameter_names)...)
      .def_static("tabulate", tabulate, py::arg(parameter_names)...);
}

void bind_losses(py::module_& module) {
  py::class_<LossProperties>(module, "LossProperties", py::module_local())
      .def_readonly("argument", &LossProperties::argument)
      .def_readonly("smoothness", &LossProperties::smoothness)
      .def_readonly("max_gradient", &LossProperties::max_gradient)
      .def_readonly("max_hessian", &LossProperties::max_hessian)
      .def_readonly("quadratic_radius", &LossProperties::quadratic_radius)
      .def_readonly("attains_minimum", &LossProperties::attains_minimum)
      .def_property_readonly("is_quadratic", &LossProperties::is_quadratic)
      .def_property_readonly("is_translation_invariant", &LossProperties::is_translation_invariant);
  bind_base_class<Loss>(module, "Loss", "LossTable").def("get_properties", &Loss::get_properties);

  bind_component<AbsoluteLoss>(module, "AbsoluteLoss");
  bind_component<HingeLoss>(module, "HingeLoss");
  bind_component<HuberLoss>(module, "HuberLoss", "delta");
  bind_component<LogisticLoss>(module, "LogisticLoss");
  bind_component<SquaredLoss>(module, "SquaredLoss");
}

std::shared_ptr<CustomPenalty> make_custom_penalty(UnaryCallback value, std::optional<BinaryCallback> prox) {
  return std::make_shared<CustomPenalty>(
      std::move(value), prox ? CustomPenalty::ProxFunction(std::move(*prox)) : CustomPenalty::ProxFunction());
}

void bind_penalties(py::module_& module) {
  py::class_<ElasticNetWeights>(module, "ElasticNetWeights", py::module_local())
      .def_readonly("l1", &ElasticNetWeights::l1)
      .def_readonly("l2", &ElasticNetWeights::l2);
  bind_base_class<Penalty>(module, "Penalty", "PenaltyTable")
      .def("get_elastic_net_weights", &Penalty::get_elastic_net_weights);
  py::class_<CustomPenalty, Penalty, std::shared_ptr<CustomPenalty>>(module, "CustomPenalty",
                                                                     py::module_local())
      .def(py::init(&make_custom_penalty), "value"_a.none(false), "prox"_a);

  bind_component<BridgePenalty>(module, "BridgePenalty", "power");
  bind_component<ElasticNetPenalty>(module, "ElasticNetPenalty", "l1", "l2");
}

void bind_activation(py::module_& module) {
  const auto from_function = [](UnaryCallback function) {
    return Activation(Activation::Function(std::move(function)));
  };
  py::class_<Activation>(module, "Activation", py::module_local())
      .def(py::init<ActivationKind>(), "kind"_a)
      .def_static("from_function", from_function, "function"_a.none(false));
}

// A Mixture is a list of MixtureComponent in Python.
void bind_mixtures(py::module_& module) {
  py::class_<MixtureComponent>(module, "MixtureComponent", py::module_local())
      .def(py::init<double, double, double, bool, double>(), "weight"_a, "mean"_a, "variance"_a,
           "is_signal"_a, "feature_variance"_a);
  using Columns = std::vector<Column>;
  py::class_<MixtureTable>(module, "MixtureTable", py::module_local())
      .def(py::init<Columns, Columns, Columns, Columns, Columns>(), "weights"_a, "means"_a, "variances"_a,
           "is_signal"_a, "feature_variances"_a)
      .def_static("from_arrays", &MixtureTable::from_arrays, "weights"_a, "means"_a, "variances"_a,
                  "is_signal"_a, "feature_variances"_a);
}

}  // namespace

void bind_components(py::module_& module) {
  bind_losses(module);
  bind_penalties(module);
  bind_activation(module);
  bind_mixtures(module);
}

}  // namespace riskcurve
