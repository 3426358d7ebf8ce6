#include "bindings/arrays.hpp"
#include "linalg/cross_product.hpp"
#include "linalg/pivoted_cholesky.hpp"

namespace riskcurve {
namespace {

void compute_matrix_gram(ConstMatrixRef x, MatrixRef out, const ExecutionContext& context) {
  const auto view = ColumnMatrix<double>::make_view(x.data(), x.rows(), x.cols(), x.outerStride());
  compute_gram(view.select_all(), out, context);
}

}  // namespace

void bind_matrices(py::module_& module) {
  py::class_<SparseColumns>(module, "SparseColumns", py::module_local())
      .def(py::init<Index, decltype(SparseColumns::offsets), decltype(SparseColumns::indices),
                    RowMajorArray>(),
           "row_count"_a, "offsets"_a, "indices"_a, "values"_a);
  module.def("compute_gram", &compute_matrix_gram, "x"_a, "out"_a, "context"_a,
             py::call_guard<py::gil_scoped_release>());
  py::class_<PivotedCholesky>(module, "PivotedCholesky", py::module_local())
      .def_readonly("factor", &PivotedCholesky::factor)
      .def_readonly("max_residual", &PivotedCholesky::max_residual);
  module.def("compute_pivoted_cholesky", &compute_pivoted_cholesky, "matrix"_a, "context"_a,
             py::call_guard<py::gil_scoped_release>());
}

}  // namespace riskcurve
