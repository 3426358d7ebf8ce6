#include "bindings/arrays.hpp"

#include "linalg/copy.hpp"

namespace riskcurve {
namespace {

// Returns a function that copies a range of the columns of `x`, and that does not need the GIL.
template <class T>
auto make_column_loader(const py::array& x) {
  const T* entries = static_cast<const T*>(x.data());
  const Index row_stride = x.strides(0) / x.itemsize();
  const Index column_stride = x.strides(1) / x.itemsize();
  return [=](ColumnMatrix<double>& destination, Index first, Index count) {
    copy_columns(entries, row_stride, column_stride, destination, first, count);
  };
}

}  // namespace

CompressedColumns copy_sparse_columns(const SparseColumns& x, const ExecutionContext& context) {
  const std::span offsets(x.offsets.data(), x.offsets.size());
  const std::span indices(x.indices.data(), x.indices.size());
  const double* values = x.values.data();
  const bool has_valid_offsets = !offsets.empty() && offsets.front() >= 0 &&
                                 std::ranges::is_sorted(offsets) &&
                                 offsets.back() <= std::min(x.indices.size(), x.values.size());
  if (!has_valid_offsets) throw std::invalid_argument("X is a sparse matrix with an invalid indptr");
  const py::gil_scoped_release released;
  CompressedColumns storage(x.row_count, offsets.back(), context);
  for (size_t j = 0; j + 1 < offsets.size(); ++j) {
    for (Index entry = offsets[j]; entry < offsets[j + 1]; ++entry) {
      if (indices[entry] < 0 || indices[entry] >= x.row_count) {
        throw std::invalid_argument("X is a sparse matrix with an index out of range");
      }
      storage.add_entry(indices[entry], values[entry]);
    }
    storage.finish_column();
  }
  return storage;
}

bool is_fortran_float64(const py::array& x) {
  return x.ndim() == 2 && py::isinstance<py::array_t<double, py::array::f_style>>(x);
}

ColumnMatrix<double> make_matrix_view(const py::array& x) {
  if (!is_fortran_float64(x))
    throw py::type_error("only a Fortran-ordered float64 matrix can be read in place");
  return ColumnMatrix<double>::make_view(static_cast<const double*>(x.data()), x.shape(0), x.shape(1),
                                         x.shape(0));
}

TrainingData make_training_data(const py::array& x, bool has_intercept, const ExecutionContext& context) {
  const bool is_float32 = py::isinstance<py::array_t<float>>(x);
  if (x.ndim() != 2 || !(is_float32 || py::isinstance<py::array_t<double>>(x))) {
    throw py::type_error("x must be a 2-dimensional array of float32 or float64");
  }
  TrainingData data(x.shape(0), x.shape(1), has_intercept, context);
  if (is_float32) {
    data.load = make_column_loader<float>(x);
  } else {
    data.load = make_column_loader<double>(x);
  }
  return data;
}

ColumnMatrix<double> copy_matrix(const py::array& x, const ExecutionContext& context) {
  // Tuned: the columns in one task, and the cost of copying an entry in flops.
  constexpr Index kBlockColumns = 64;
  constexpr double kFlopsPerEntry = 40;
  TrainingData data = make_training_data(x, false, context);
  const py::gil_scoped_release released;
  context.parallel_for_blocks(data.x.cols(), kBlockColumns, kFlopsPerEntry * data.x.rows() * data.x.cols(),
                              [&](Index first, Index count) { data.load(data.x, first, count); });
  return std::move(data.x);
}

std::shared_ptr<const DenseMatrix> make_dense_matrix(const py::array& x, const ExecutionContext& context) {
  TrainingData data = make_training_data(x, false, context);
  const py::gil_scoped_release released;
  return std::make_shared<const DenseMatrix>(std::move(data.x), context, data.load);
}

}  // namespace riskcurve
