// Means over the fitted coefficients θ̂, and the metrics that follow from them.
#pragma once

#include "model/metrics.hpp"
#include "model/teacher.hpp"

namespace riskcurve {

// All fields are doubles and linear in the distribution of θ̂, so that they can be summed and averaged.
struct CoefficientStatistics {
  double density = 0;  // P(θ̂ ≠ 0)
  double l1_norm = 0;  // E |θ̂|
  // These compare θ̂ with the teacher θ*, and are NaN without a teacher on the features.
  double estimation_error = 0;        // E (θ̂ − θ*)²
  double signal_fraction = 0;         // P(θ* counts as nonzero)
  double true_positive_fraction = 0;  // P(θ̂ ≠ 0 and θ* counts as nonzero)
};

inline CoefficientStatistics compute_coefficient_statistics(ConstArrayRef coef, const Teacher& teacher) {
  const Array is_nonzero = (coef != 0).cast<double>();
  CoefficientStatistics statistics{is_nonzero.mean(), coef.abs().mean(), kNaN, kNaN, kNaN};
  if (teacher.is_signal.size() == 0) return statistics;
  statistics.estimation_error = (coef - teacher.coef).square().mean();
  statistics.signal_fraction = teacher.is_signal.mean();
  statistics.true_positive_fraction = (is_nonzero * teacher.is_signal).mean();
  return statistics;
}

// Sets density and l1_norm, and with a teacher estimation_error, tpp and fdp. In the last two, 0/0 is 0.
inline void set_coefficient_metrics(const CoefficientStatistics& statistics, Metrics& metrics) {
  metrics.density = std::min(statistics.density, 1.0);
  metrics.l1_norm = statistics.l1_norm;
  if (std::isnan(statistics.signal_fraction)) return;
  const double false_positive_fraction = statistics.density - statistics.true_positive_fraction;
  metrics.estimation_error = statistics.estimation_error;
  metrics.tpp = std::min(divide_or_zero(statistics.true_positive_fraction, statistics.signal_fraction), 1.0);
  metrics.fdp = std::max(divide_or_zero(false_positive_fraction, statistics.density), 0.0);
}

}  // namespace riskcurve
