// The metrics that theory predicts and simulation measures. A metric that nothing has set is NaN.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve {

// One entry for each class. The arrays are empty, and allocate nothing, for a model without classes. With an
// output for each of K classes, each is a K × K matrix in row-major order, with a row for each true class.
struct ClassMetrics {
  ClassMetrics() = default;
  explicit ClassMetrics(Index class_count)
      : score_mean(Array::Constant(class_count, kNaN)), score_std(score_mean) {}

  Index class_count() const { return score_mean.size(); }

  Array score_mean;
  Array score_std;
  Array confusion_matrix;  // empty unless there is an output for each class
};

struct Metrics {
  double test_error = kNaN;
  double train_error = kNaN;
  double objective = kNaN;
  double excess_risk = kNaN;
  double bias = kNaN;  // the excess risk of the mean fit over training sets; set only on request
  double density = kNaN;
  double l1_norm = kNaN;
  double estimation_error = kNaN;
  double tpp = kNaN;
  double fdp = kNaN;
  ClassMetrics per_class;
};

// A member of a struct, with its name in Python.
template <class Struct, class Value = double>
struct NamedField {
  const char* name;
  Value Struct::* member;
};

inline constexpr auto kScalarMetricFields = std::to_array<NamedField<Metrics>>({
    {"test_error", &Metrics::test_error},
    {"train_error", &Metrics::train_error},
    {"objective", &Metrics::objective},
    {"excess_risk", &Metrics::excess_risk},
    {"bias", &Metrics::bias},
    {"density", &Metrics::density},
    {"l1_norm", &Metrics::l1_norm},
    {"estimation_error", &Metrics::estimation_error},
    {"tpp", &Metrics::tpp},
    {"fdp", &Metrics::fdp},
});

inline constexpr auto kClassMetricFields = std::to_array<NamedField<ClassMetrics, Array>>({
    {"score_mean", &ClassMetrics::score_mean},
    {"score_std", &ClassMetrics::score_std},
});

// The flat layout has the scalar metrics first, and then each class metric for all classes.
inline Index count_metric_values(Index class_count) {
  return std::ssize(kScalarMetricFields) + std::ssize(kClassMetricFields) * class_count;
}

inline void flatten_metrics(const Metrics& metrics, ArrayRef values) {
  Index offset = 0;
  for (const auto& field : kScalarMetricFields) {
    values[offset] = metrics.*field.member;
    ++offset;
  }
  const Index class_count = metrics.per_class.class_count();
  if (class_count == 0) return;
  for (const auto& field : kClassMetricFields) {
    values.segment(offset, class_count) = metrics.per_class.*field.member;
    offset += class_count;
  }
}

inline Metrics unflatten_metrics(ConstArrayRef values, Index class_count) {
  Metrics metrics;
  Index offset = 0;
  for (const auto& field : kScalarMetricFields) {
    metrics.*field.member = values[offset];
    ++offset;
  }
  for (const auto& field : kClassMetricFields) {
    metrics.per_class.*field.member = values.segment(offset, class_count);
    offset += class_count;
  }
  return metrics;
}

}  // namespace riskcurve
