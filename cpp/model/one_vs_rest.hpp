// A classifier of K classes with an output for each. Output l is fitted to the label +1 on class l and −1 on
// the others, and the largest score wins.
#pragma once

#include "model/class_scores.hpp"
#include "model/metrics.hpp"

namespace riskcurve {

// Of two outputs only the last is fitted, as in a binary model. The first is its negative.
inline Index get_first_fitted_output(Index class_count) { return class_count == kBinaryClassCount ? 1 : 0; }

inline Array make_output_labels(ConstArrayRef class_indices, Index output) {
  return 2 * (class_indices == static_cast<double>(output)).cast<double>() - 1;
}

// Whether the score of `output`, which exceeds that of `rival` by `margin`, beats it. A tie goes to the later
// class, as a binary score of zero predicts +1.
inline bool beats_rival(Index output, Index rival, double margin) {
  return std::abs(margin) < kInterceptRoundoff ? output > rival : margin > 0;
}

// `scores` has a row for each sample and a column for each output. Returns the class predicted for each row.
inline Array predict_classes(const Matrix& scores) {
  Array classes(scores.rows());
  for (Index i = 0; i < scores.rows(); ++i) {
    Index best = 0;
    for (Index l = 1; l < scores.cols(); ++l) {
      // The scores of a strongly penalized fit are tiny, so a tie is relative to their size.
      const double size = std::max({std::abs(scores(i, l)), std::abs(scores(i, best)), kTiny});
      if (beats_rival(l, best, (scores(i, l) - scores(i, best)) / size)) best = l;
    }
    classes[i] = static_cast<double>(best);
  }
  return classes;
}

// The test scores of one class. Each array has an entry for each output.
struct OutputScores {
  Array means;
  Array standard_deviations;
  Array win_probabilities;  // up to a common factor
};

// Sets the test error and the class metrics from the scores of each class.
inline void set_output_metrics(std::span<const OutputScores> classes, ConstArrayRef proportions,
                               Metrics& metrics) {
  const Index class_count = proportions.size();
  ClassMetrics& per_class = metrics.per_class;
  per_class = ClassMetrics(class_count * class_count);
  per_class.confusion_matrix.resize(class_count * class_count);
  metrics.test_error = 0;
  for (Index k = 0; k < class_count; ++k) {
    const Array row = classes[k].win_probabilities / classes[k].win_probabilities.sum();
    per_class.score_mean.segment(k * class_count, class_count) = classes[k].means;
    per_class.score_std.segment(k * class_count, class_count) = classes[k].standard_deviations;
    per_class.confusion_matrix.segment(k * class_count, class_count) = row;
    metrics.test_error += proportions[k] * (row.head(k).sum() + row.tail(class_count - k - 1).sum());
  }
}

}  // namespace riskcurve
