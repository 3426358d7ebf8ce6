#include "model_selection/input_matrix.hpp"

namespace riskcurve {

TrainingData DenseInput::select_rows(const Indices& rows, bool has_intercept,
                                     const ExecutionContext& context) const {
  TrainingData data(std::ssize(rows), storage_.cols(), has_intercept, context);
  data.load = [this, rows](ColumnMatrix<double>& destination, Index first, Index count) {
    for (Index j = first; j < first + count; ++j)
      destination.initialize_column(j) = storage_.col(j)(IndexSpan(rows));
  };
  return data;
}

Matrix DenseInput::multiply_rows(IndexSpan rows, const Matrix& coefficients) const {
  Matrix scores = Matrix::Zero(std::ssize(rows), coefficients.cols());
  for (Index k = 0; k < coefficients.cols(); ++k) {
    for (Index j = 0; j < coefficients.rows(); ++j) {
      if (coefficients(j, k) != 0) scores.col(k).array() += coefficients(j, k) * storage_.col(j)(rows);
    }
  }
  return scores;
}

TrainingData SparseInput::select_rows(const Indices& rows, bool has_intercept,
                                      const ExecutionContext& context) const {
  return {transpose_.select_columns(rows, context).transpose(context), has_intercept};
}

Matrix SparseInput::multiply_rows(IndexSpan rows, const Matrix& coefficients) const {
  Matrix scores(std::ssize(rows), coefficients.cols());
  for (Index k = 0; k < scores.cols(); ++k) {
    for (Index i = 0; i < scores.rows(); ++i)
      scores(i, k) = transpose_.multiply_column(rows[i], coefficients.col(k).data());
  }
  return scores;
}

}  // namespace riskcurve
