// Conversion of NumPy matrices to the core's storage.
#pragma once

#include "bindings/module.hpp"
#include "solvers/preprocessing/training_data.hpp"

namespace riskcurve {

using RowMajorArray = py::array_t<double, py::array::c_style | py::array::forcecast>;

// A view of the arrays of a SciPy matrix in CSC format, without duplicate entries.
struct SparseColumns {
  Index row_count;
  py::array_t<Index, py::array::c_style | py::array::forcecast> offsets;
  py::array_t<CompressedColumns::RowIndex, py::array::c_style | py::array::forcecast> indices;
  RowMajorArray values;
};
using PythonMatrix = std::variant<SparseColumns, py::array>;

// Throws std::invalid_argument if an index or an offset is out of range.
CompressedColumns copy_sparse_columns(const SparseColumns& x, const ExecutionContext& context);

// In all of these, `x` is a float32 or float64 matrix in any layout.
bool is_fortran_float64(const py::array& x);
// Needs is_fortran_float64(x). The result reads `x` in place.
ColumnMatrix<double> make_matrix_view(const py::array& x);
// The result reads `x` lazily, so `x` must outlive its preprocessing.
TrainingData make_training_data(const py::array& x, bool has_intercept, const ExecutionContext& context);
// These copy `x`, with the GIL released.
ColumnMatrix<double> copy_matrix(const py::array& x, const ExecutionContext& context);
std::shared_ptr<const DenseMatrix> make_dense_matrix(const py::array& x, const ExecutionContext& context);

}  // namespace riskcurve
