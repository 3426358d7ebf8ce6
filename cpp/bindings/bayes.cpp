// The Bayes error.
#include "bindings/context.hpp"
#include "bindings/tables.hpp"
#include "theory/bayes/bayes_error.hpp"

namespace riskcurve {

void bind_bayes(py::module_& module) {
  py::class_<BayesErrors>(module, "BayesErrors", py::module_local())
      .def_readonly("test_error", &BayesErrors::test_error)
      .def_readonly("message_passing_error", &BayesErrors::message_passing_error);
  const auto compute = [](const MixtureTable& teacher, std::optional<LinkKind> link, double noise_variance,
                          double gamma) {
    return compute_bayes_errors({teacher.get(0), link ? &get_link(*link) : nullptr, noise_variance, gamma},
                                make_serial_context());
  };
  module.def("compute_bayes_errors", compute, "teacher"_a, "link"_a, "noise_variance"_a, "gamma"_a,
             py::call_guard<py::gil_scoped_release>());
}

}  // namespace riskcurve
