#include <gtest/gtest.h>

#include "model/coefficient_statistics.hpp"

namespace riskcurve {
namespace {

TEST(MetricsTest, UnsetMetricsAreNaN) {
  Metrics metrics;
  metrics.per_class = ClassMetrics(3);
  Array values = Array::Zero(count_metric_values(3));
  flatten_metrics(metrics, values);
  EXPECT_TRUE(values.isNaN().all());
}

TEST(MetricsTest, FlatteningRoundTripsForAnyClassCount) {
  for (const Index class_count : {0, 2, 5}) {
    const Array expected = Array::LinSpaced(count_metric_values(class_count), 1, 2);
    const Metrics metrics = unflatten_metrics(expected, class_count);
    EXPECT_EQ(metrics.per_class.class_count(), class_count);
    Array actual = Array::Zero(expected.size());
    flatten_metrics(metrics, actual);
    EXPECT_TRUE((actual == expected).all());
  }
}

TEST(MetricsTest, RecoveryMetricsNeedATeacher) {
  const Array coef = Eigen::Array4d(1, -2, 3, 0);
  Metrics metrics;
  set_coefficient_metrics(compute_coefficient_statistics(coef, {}), metrics);
  EXPECT_DOUBLE_EQ(metrics.density, 0.75);
  EXPECT_DOUBLE_EQ(metrics.l1_norm, 1.5);
  EXPECT_TRUE(std::isnan(metrics.tpp) && std::isnan(metrics.fdp) && std::isnan(metrics.estimation_error));

  set_coefficient_metrics(compute_coefficient_statistics(coef, make_teacher(Eigen::Array4d(1, 0, 0, 1))),
                          metrics);
  EXPECT_DOUBLE_EQ(metrics.tpp, 0.5);
  EXPECT_DOUBLE_EQ(metrics.fdp, 2.0 / 3);
  EXPECT_DOUBLE_EQ(metrics.estimation_error, 3.5);
}

}  // namespace
}  // namespace riskcurve
