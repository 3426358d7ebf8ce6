#include "bindings/context.hpp"

namespace riskcurve {
namespace {

std::unique_ptr<ExecutionContext> make_python_context(int thread_count,
                                                      ExecutionContext::AllocationCheck check_allocation,
                                                      std::optional<ExecutionContext::Poll> on_poll) {
  auto poll = [on_poll = std::move(on_poll)] {
    check_signals();
    if (on_poll) (*on_poll)();
  };
  return std::make_unique<ExecutionContext>(thread_count, std::move(poll), std::move(check_allocation));
}

}  // namespace

void check_signals() {
  const py::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

void bind_context(py::module_& module) {
  py::class_<ExecutionContext>(module, "ExecutionContext", py::module_local())
      .def(py::init(&make_python_context), "thread_count"_a, "check_allocation"_a, "on_poll"_a = py::none())
      .def_property_readonly("thread_count", &ExecutionContext::thread_count);
  py::class_<ProgressCounter>(module, "ProgressCounter", py::module_local())
      .def(py::init<>())
      .def_property_readonly("count", [](const ProgressCounter& counter) { return counter.count.load(); });
}

}  // namespace riskcurve
