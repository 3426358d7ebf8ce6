// The parts of the extension module. Python validates every argument before it calls one of them.
//
// Each class and enum is py::module_local, because several CPU variants may be loaded in one process.
#pragma once

// Every file must see the same type casters, so each gets them from here.
#include <pybind11/eigen.h>
#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/typing.h>

namespace riskcurve {

namespace py = pybind11;
using py::literals::operator""_a;

void bind_bayes(py::module_& module);
void bind_context(py::module_& module);
void bind_enums(py::module_& module);
void bind_components(py::module_& module);
void bind_features(py::module_& module);
void bind_forecast(py::module_& module);
void bind_iterates(py::module_& module);
void bind_matrices(py::module_& module);
void bind_trial_factories(py::module_& module);
void bind_model_selection(py::module_& module);
void bind_multiclass(py::module_& module);
void bind_rows(py::module_& module);
void bind_simulation(py::module_& module);
void bind_solvers(py::module_& module);
void bind_theory(py::module_& module);

}  // namespace riskcurve
