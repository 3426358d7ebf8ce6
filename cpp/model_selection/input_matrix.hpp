// The user's matrix before preprocessing, from which each fold takes its rows.
#pragma once

#include "solvers/preprocessing/training_data.hpp"

namespace riskcurve {

class InputMatrix {
 public:
  virtual ~InputMatrix() = default;

  // Returns these rows, without labels or weights. The result may read this matrix until it is preprocessed.
  virtual TrainingData select_rows(const Indices& rows, bool has_intercept,
                                   const ExecutionContext& context) const = 0;
  // Returns X(rows, :)·coefficients.
  virtual Matrix multiply_rows(IndexSpan rows, const Matrix& coefficients) const = 0;
};

class DenseInput final : public InputMatrix {
 public:
  explicit DenseInput(ColumnMatrix<double> storage) : storage_(std::move(storage)) {}

  TrainingData select_rows(const Indices& rows, bool has_intercept,
                           const ExecutionContext& context) const override;
  Matrix multiply_rows(IndexSpan rows, const Matrix& coefficients) const override;

 private:
  ColumnMatrix<double> storage_;
};

class SparseInput final : public InputMatrix {
 public:
  SparseInput(const CompressedColumns& storage, const ExecutionContext& context)
      : transpose_(storage.transpose(context)) {}

  TrainingData select_rows(const Indices& rows, bool has_intercept,
                           const ExecutionContext& context) const override;
  Matrix multiply_rows(IndexSpan rows, const Matrix& coefficients) const override;

 private:
  CompressedColumns transpose_;
};

}  // namespace riskcurve
