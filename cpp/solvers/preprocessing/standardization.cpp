#include "solvers/preprocessing/standardization.hpp"

namespace riskcurve {
namespace {

// Tuned: a standard deviation under this fraction of the mean is roundoff.
constexpr double kConstantFeatureFraction = 1e-14;

double compute_feature_scale(double mean, double variance) {
  const double deviation = std::sqrt(variance);
  return deviation > kConstantFeatureFraction * std::abs(mean) && deviation < kInf ? 1 / deviation : 1;
}

// Subtracting the first entry is exact for a constant feature.
double compute_dense_scale(ConstArrayRef column, const Array& probabilities) {
  const double mean = column[0] + (probabilities * (column - column[0])).sum();
  return compute_feature_scale(mean, (probabilities * (column - mean).square()).sum());
}

double compute_sparse_scale(const CompressedColumns& x, Index j, const Array& probabilities) {
  if (x.count_entries(j) == x.rows()) return compute_dense_scale(x.expand_column(j), probabilities);
  const double mean = x.multiply_column(j, probabilities.data());
  double variance = 0;
  double zero_probability = 1;
  x.for_each_entry(j, [&](Index row, double value) {
    variance += probabilities[row] * square(value - mean);
    zero_probability -= probabilities[row];
  });
  return compute_feature_scale(mean, variance + std::max(zero_probability, 0.0) * square(mean));
}

}  // namespace

void standardize_features(TrainingData& data, Array& scales, const ExecutionContext& context) {
  Array probabilities = data.sample_weights.size() > 0 ? data.sample_weights : Array::Ones(data.count_rows());
  probabilities /= probabilities.sum();
  scales.resize(data.feature_count);
  if (!data.sparse_x) {
    data.load = [load = std::move(data.load), probabilities, &scales](ColumnMatrix<double>& x, Index first,
                                                                      Index count) {
      load(x, first, count);
      for (Index j = first; j < first + count; ++j) {
        scales[j] = compute_dense_scale(x.col(j), probabilities);
        x.col(j) *= scales[j];
      }
    };
    return;
  }
  const CompressedColumns& x = *data.sparse_x;
  CompressedColumns scaled(x.rows(), x.count_entries(), context);
  for (Index j = 0; j < x.cols(); ++j) {
    scales[j] = compute_sparse_scale(x, j, probabilities);
    x.for_each_entry(j, [&](Index row, double value) { scaled.add_entry(row, value * scales[j]); });
    scaled.finish_column();
  }
  data.sparse_x = std::move(scaled);
}

}  // namespace riskcurve
