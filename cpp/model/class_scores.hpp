// The scores of one class under a binary linear classifier, and their error rate.
#pragma once

#include "numerics/normal.hpp"

namespace riskcurve {

// The label of each class of a binary model, by class index.
inline constexpr Index kBinaryClassCount = 2;
inline constexpr std::array<double, kBinaryClassCount> kBinaryLabels = {-1, 1};

// Derived: an intercept below this is the roundoff of balanced classes. It is taken as exactly zero, so that
// an empty model predicts +1 whatever the sign of that roundoff.
inline constexpr double kInterceptRoundoff = 1e-9;

// A score is an error if label·score < −margin. A score exactly on that boundary predicts +1.
struct ClassScores {
  double mean;
  double standard_deviation;
  double error_rate;
};

inline ClassScores summarize_normal_scores(double label, double mean, double standard_deviation,
                                           double margin = 0) {
  const double distance = label * mean + margin;
  if (standard_deviation > 0) return {mean, standard_deviation, normal_cdf(-distance / standard_deviation)};
  const bool is_error = distance < 0 || (distance == 0 && label < 0);
  return {mean, standard_deviation, is_error ? 1.0 : 0.0};
}

inline ClassScores summarize_observed_scores(double label, ConstArrayRef scores, double margin = 0) {
  const double mean = scores.mean();
  const Index error_count = label < 0 ? (scores >= margin).count() : (scores < -margin).count();
  return {mean, std::sqrt((scores - mean).square().mean()),
          static_cast<double>(error_count) / static_cast<double>(scores.size())};
}

}  // namespace riskcurve
