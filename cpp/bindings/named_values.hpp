// Conversion of the results at the points of a grid to NumPy arrays, by name.
#pragma once

#include "bindings/module.hpp"
#include "model/metrics.hpp"

namespace riskcurve {

// The lengths of a grid's axes. Its points are in C order, and there is at least one. Empty for a single
// point.
using GridShape = std::vector<Index>;

// Each value is an array with the grid's shape, and a last axis if it has an entry for each class or feature.
// A value with no axes at all is a float.
using NamedValues = py::typing::Dict<py::str, py::object>;

inline constexpr NamedField<ClassMetrics, Array> kConfusionMatrixField = {"confusion_matrix",
                                                                          &ClassMetrics::confusion_matrix};

inline Index count_points(const GridShape& shape) {
  return std::accumulate(shape.begin(), shape.end(), Index{1}, std::multiplies());
}

// get_scalar(point) is a double.
template <class Point, class GetScalar>
py::object collect_scalars(const std::vector<Point>& points, const GridShape& shape, GetScalar get_scalar) {
  if (shape.empty()) return py::float_(std::invoke(get_scalar, points.front()));
  py::array_t<double> values(shape);
  std::ranges::transform(points, values.mutable_data(), get_scalar);
  return values;
}

// get_vector(point) is an Array, of the same size at every point.
template <class Point, class GetVector>
py::object collect_vectors(const std::vector<Point>& points, GridShape shape, GetVector get_vector) {
  shape.push_back(std::invoke(get_vector, points.front()).size());
  py::array_t<double> values(shape);
  double* out = values.mutable_data();
  for (const Point& point : points) out = std::ranges::copy(std::invoke(get_vector, point), out).out;
  return values;
}

// get_metrics(point) is a reference to Metrics. The class metrics are omitted if there are no classes.
template <class Point, class GetMetrics = std::identity>
NamedValues collect_metrics(const std::vector<Point>& points, const GridShape& shape,
                            GetMetrics get_metrics = {}) {
  NamedValues values;
  for (const auto& field : kScalarMetricFields) {
    values[field.name] = collect_scalars(
        points, shape, [&](const Point& point) { return std::invoke(get_metrics, point).*field.member; });
  }
  const ClassMetrics& first = std::invoke(get_metrics, points.front()).per_class;
  if (first.class_count() == 0) return values;
  const auto output_count = static_cast<Index>(std::sqrt(first.confusion_matrix.size()));
  GridShape matrix_shape = shape;
  matrix_shape.resize(shape.size() + 2, output_count);
  const auto collect = [&](const NamedField<ClassMetrics, Array>& field) {
    const py::object vectors = collect_vectors(points, shape, [&](const Point& point) -> const Array& {
      return std::invoke(get_metrics, point).per_class.*field.member;
    });
    values[field.name] = output_count > 0 ? py::object(py::array(vectors).reshape(matrix_shape)) : vectors;
  };
  for (const auto& field : kClassMetricFields) collect(field);
  if (output_count > 0) collect(kConfusionMatrixField);
  return values;
}

}  // namespace riskcurve
