#include "forecast/standardized_matrix.hpp"

namespace riskcurve {
namespace {

// Tuned: above this fraction of nonzeros, the vectorized kernels on a full column are faster.
constexpr double kMaxSparseDensity = 0.25;
// Tuned: the columns between two checks for cancellation.
constexpr Index kColumnsPerCheck = 256;

bool should_store_full(const CompressedColumns& x, Index j) {
  return static_cast<double>(x.count_entries(j)) > kMaxSparseDensity * static_cast<double>(x.rows());
}

Index count_stored_entries(const CompressedColumns& x, IndexSpan columns) {
  Index count = 0;
  for (const Index j : columns) count += should_store_full(x, j) ? x.rows() : x.count_entries(j);
  return count;
}

}  // namespace

StandardizedMatrix::StandardizedMatrix(const CompressedColumns& x, IndexSpan columns, ConstArrayRef means,
                                       ConstArrayRef deviations, const ExecutionContext& context)
    : storage_(x.rows(), count_stored_entries(x, columns), context), stored_means_(std::ssize(columns)) {
  for (Index k = 0; k < std::ssize(columns); ++k) {
    if (k % kColumnsPerCheck == 0) context.throw_if_cancelled();
    if (should_store_full(x, columns[k])) {
      const Array column = (x.expand_column(columns[k]) - means[k]) / deviations[k];
      for (Index i = 0; i < rows(); ++i) storage_.add_entry(i, column[i]);
    } else {
      x.for_each_entry(columns[k],
                       [&](Index i, double value) { storage_.add_entry(i, value / deviations[k]); });
    }
    storage_.finish_column();
    stored_means_[k] = storage_.values(k).sum() / static_cast<double>(rows());
  }
}

Matrix StandardizedMatrix::compute_scores(const Matrix& v, const ExecutionContext& context) const {
  Matrix scores = Matrix::Zero(v.rows(), rows());
  for (Index j = 0; j < cols(); ++j) {
    if (j % kColumnsPerCheck == 0) context.throw_if_cancelled();
    storage_.for_each_entry(j, [&](Index i, double value) { scores.col(i) += value * v.col(j); });
  }
  const Eigen::VectorXd mean = scores.rowwise().mean();
  scores.colwise() -= mean;
  return scores;
}

Matrix StandardizedMatrix::combine_rows(const Matrix& u, const ExecutionContext& context) const {
  const Eigen::VectorXd sums = u.rowwise().sum();
  Matrix result(u.rows(), cols());
  for (Index j = 0; j < cols(); ++j) {
    if (j % kColumnsPerCheck == 0) context.throw_if_cancelled();
    result.col(j) = -stored_means_[j] * sums;
    storage_.for_each_entry(j, [&](Index i, double value) { result.col(j) += value * u.col(i); });
  }
  return result;
}

}  // namespace riskcurve
