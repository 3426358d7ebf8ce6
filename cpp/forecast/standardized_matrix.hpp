// The matrix Z whose columns are those of X, with mean 0 and variance 1.
//
// A column with few entries stays sparse: it is stored without its mean, and the products subtract that. Any
// other column is stored centered. The choice depends on the values alone, so dense and sparse input give the
// same results.
#pragma once

#include "matrices/compressed_columns.hpp"

namespace riskcurve {

// A vector that stands for `values` less their mean, so that adding a sparse column does not change every
// entry.
struct CenteredVector {
  Array values;
  double sum = 0;

  Array evaluate() const { return values - values.mean(); }
};

class StandardizedMatrix {
 public:
  // `means` and the positive `deviations` have an entry for each of `columns`.
  StandardizedMatrix(const CompressedColumns& x, IndexSpan columns, ConstArrayRef means,
                     ConstArrayRef deviations, const ExecutionContext& context);

  Index rows() const { return storage_.rows(); }
  Index cols() const { return storage_.cols(); }

  // Returns Z(:, j)ᵀu.
  double multiply_column(Index j, const CenteredVector& u) const {
    const double product =
        is_full(j) ? (storage_.values(j) * u.values).sum() : storage_.multiply_column(j, u.values.data());
    return product - stored_means_[j] * u.sum;
  }

  // u += scale·Z(:, j)
  void add_column(Index j, double scale, CenteredVector& u) const {
    if (is_full(j)) {
      u.values += scale * storage_.values(j);
    } else {
      storage_.for_each_entry(j, [&](Index i, double value) { u.values[i] += scale * value; });
    }
    u.sum += scale * stored_means_[j] * static_cast<double>(rows());
  }

  // Return VZᵀ and UZ, for row vectors V and U.
  Matrix compute_scores(const Matrix& v, const ExecutionContext& context) const;
  Matrix combine_rows(const Matrix& u, const ExecutionContext& context) const;

 private:
  bool is_full(Index j) const { return storage_.count_entries(j) == rows(); }

  CompressedColumns storage_;
  Array stored_means_;
};

}  // namespace riskcurve
