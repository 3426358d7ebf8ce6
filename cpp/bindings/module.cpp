#include "bindings/module.hpp"

#include "base/errors.hpp"

namespace riskcurve {
namespace {

void translate_exception(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const ConvergenceError& error) {
    const py::object type = py::module_::import("riskcurve._errors").attr("ConvergenceError");
    py::set_error(type, type(error.what(), error.reached));
  } catch (const MemoryLimitError& error) {
    py::set_error(PyExc_MemoryError, error.what());
  } catch (const UnsupportedError& error) {
    py::set_error(PyExc_NotImplementedError, error.what());
  }
}

void bind_module(py::module_& module) {
  py::register_local_exception_translator(translate_exception);
  // A type must be bound before the functions that use it, or their signatures show its C++ name.
  bind_context(module);
  bind_enums(module);
  bind_components(module);
  bind_features(module);
  bind_matrices(module);
  bind_trial_factories(module);
  bind_simulation(module);
  bind_solvers(module);
  bind_model_selection(module);
  bind_forecast(module);
  bind_theory(module);
  bind_iterates(module);
  bind_rows(module);
  bind_multiclass(module);
  bind_bayes(module);
}

}  // namespace
}  // namespace riskcurve

PYBIND11_MODULE(RISKCURVE_MODULE, module) { riskcurve::bind_module(module); }
