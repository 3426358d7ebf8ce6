#include "solvers/preprocessing/preprocessed_design.hpp"

#include "matrices/projected_matrix.hpp"

namespace riskcurve {
namespace {

// Tuned: a projection that leaves less than this fraction of a column's norm has left only roundoff.
constexpr double kProjectionRoundoff = 1e-13;
// Tuned: a sparse column is projected explicitly if that leaves under this fraction of its squared norm.
constexpr double kMinImplicitFraction = 0.05;

}  // namespace

PreprocessedDesign::PreprocessedDesign(TrainingData& data, bool is_loss_quadratic,
                                       const ExecutionContext& context)
    : feature_count_(data.feature_count),
      has_intercept_(data.has_intercept),
      is_weighted_(data.sample_weights.size() > 0),
      is_loss_quadratic_(is_loss_quadratic),
      sample_weights_(is_weighted_ ? data.sample_weights : Array::Ones(data.count_rows())),
      row_scales_(sample_weights_.sqrt()),
      penalty_weights_(Array::Ones(feature_count_ + has_intercept_)),
      shifts_(Array::Zero(penalty_weights_.size())) {
  if (data.penalty_weights.size() > 0) penalty_weights_.head(feature_count_) = data.penalty_weights;
  if (has_intercept_) penalty_weights_[feature_count_] = 0;
  find_basis(data, context);
  loadings_.resize(basis_.cols(), penalty_weights_.size());
  if (data.sparse_x) {
    build_sparse_matrix(data, *data.sparse_x, context);
    data.sparse_x.reset();
  } else {
    build_dense_matrix(data, context);
  }
}

Array PreprocessedDesign::read_column(TrainingData& data, Index j) const {
  if (j == feature_count_) return Array::Ones(row_scales_.size());
  if (data.sparse_x) return data.sparse_x->expand_column(j);
  if (data.load) data.load(data.x, j, 1);
  return data.x.col(j);
}

void PreprocessedDesign::build_sparse_matrix(TrainingData& data, const CompressedColumns& sparse,
                                             const ExecutionContext& context) {
  const Index column_count = penalty_weights_.size();
  const Array unit_scales = Array::Ones(sparse.rows());
  const Array& stored_scales = is_loss_quadratic_ ? row_scales_ : unit_scales;
  const Matrix weighted_basis = row_scales_.matrix().asDiagonal() * basis_;
  CompressedColumns storage(sparse.rows(), sparse.count_entries(), context);
  Matrix implicit_loadings = Matrix::Zero(column_count, basis_.cols());
  const auto can_project_implicitly = [&](Index j) {
    double squared_norm = 0;
    sparse.for_each_entry(
        j, [&](Index row, double value) { squared_norm += sample_weights_[row] * value * value; });
    for (Index k = 0; k < basis_.cols(); ++k)
      loadings_(k, j) = sparse.multiply_column(j, weighted_basis.col(k).data());
    return !(loadings_.col(j).squaredNorm() > (1 - kMinImplicitFraction) * squared_norm);
  };
  for (Index j = 0; j < column_count; ++j) {
    if (penalty_weights_[j] > 0 && can_project_implicitly(j)) {
      implicit_loadings.row(j) = loadings_.col(j).transpose();
      sparse.for_each_entry(
          j, [&](Index row, double value) { storage.add_entry(row, value * stored_scales[row]); });
    } else {
      Array column = read_column(data, j);
      transform_column(j, column);
      const Index position = std::ranges::find(basis_columns_, j) - basis_columns_.begin();
      if (position < basis_.cols() && column.allFinite()) {
        implicit_loadings(j, position) = is_loss_quadratic_ ? 0 : -1;
      } else {
        for (Index row = 0; row < column.size(); ++row) storage.add_entry(row, column[row]);
      }
      context.throw_if_cancelled();
    }
    storage.finish_column();
  }
  if (basis_.cols() == 0) {
    x_ = std::make_unique<SparseMatrix>(std::move(storage));
    return;
  }
  Matrix basis = (stored_scales / row_scales_).matrix().asDiagonal() * basis_;
  x_ = std::make_unique<ProjectedMatrix>(std::move(storage), std::move(basis), std::move(implicit_loadings),
                                         context);
}

void PreprocessedDesign::build_dense_matrix(TrainingData& data, const ExecutionContext& context) {
  if (has_intercept_) data.x.initialize_column(feature_count_).setOnes();
  const auto load_and_transform = [&](ColumnMatrix<double>& storage, Index first, Index count) {
    if (data.load) data.load(storage, first, std::min(count, feature_count_ - first));
    for (Index j = first; j < first + count; ++j) transform_column(j, storage.col(j));
  };
  x_ = std::make_unique<DenseMatrix>(std::move(data.x), context, load_and_transform);
}

// Gram–Schmidt with reorthogonalization, which skips dependent columns.
void PreprocessedDesign::find_basis(TrainingData& data, const ExecutionContext& context) {
  Indices unpenalized =
      find_indices(penalty_weights_.size(), [&](Index j) { return penalty_weights_[j] == 0; });
  if (has_intercept_) std::rotate(unpenalized.begin(), unpenalized.end() - 1, unpenalized.end());
  basis_.resize(row_scales_.size(), 0);
  for (const Index j : unpenalized) {
    Array column = read_column(data, j);
    Eigen::VectorXd loadings(basis_.cols());
    project(column, choose_shift(j, column), loadings);
    project_out_basis(column, loadings);
    context.throw_if_cancelled();
    if (!(norm(column) > 0)) continue;
    basis_columns_.push_back(j);
    basis_.conservativeResize(Eigen::NoChange, basis_.cols() + 1);
    basis_.rightCols<1>() = column / norm(column);
  }
}

double PreprocessedDesign::choose_shift(Index j, ConstArrayRef column) const {
  return has_intercept_ && j < feature_count_ ? column[0] : 0;
}

void PreprocessedDesign::project(ArrayRef column, double shift, Eigen::Ref<Eigen::VectorXd> loadings) const {
  if (is_weighted_ || shift != 0) column = (column - shift) * row_scales_;
  project_out_basis(column, loadings);
}

void PreprocessedDesign::project_out_basis(ArrayRef column, Eigen::Ref<Eigen::VectorXd> loadings) const {
  if (basis_.cols() == 0) return;
  for (Index k = 0; k < basis_.cols(); ++k) {
    loadings[k] = basis_.col(k).dot(column.matrix());
    column -= loadings[k] * basis_.col(k).array();
  }
  const double projected_square = loadings.squaredNorm();
  if (projected_square < kInf && column.square().sum() <= square(kProjectionRoundoff) * projected_square)
    column.setZero();
}

// Steps 1 to 4. It does not write to the column if there is nothing to do, so the column may be a view.
void PreprocessedDesign::transform_column(Index j, ArrayRef column) {
  shifts_[j] = choose_shift(j, column);
  project(column, shifts_[j], loadings_.col(j));
  if (penalty_weights_[j] == 0) {
    // Multiplying keeps a NaN, which the matrix then rejects.
    column *= 0;
    const Index position = std::ranges::find(basis_columns_, j) - basis_columns_.begin();
    if (!is_loss_quadratic_ && position < basis_.cols()) column += basis_.col(position).array();
  }
  if (is_weighted_ && !is_loss_quadratic_) column /= row_scales_;
}

LinearModel PreprocessedDesign::restore_model(ConstArrayRef coefficients,
                                              const Eigen::VectorXd& label_loadings,
                                              double label_shift) const {
  Array restored = (penalty_weights_ > 0).select(coefficients, 0.0);
  // The loadings of the basis columns are upper triangular, so back substitution gives their coefficients.
  Eigen::VectorXd remainder = label_loadings + coefficients(IndexSpan(basis_columns_)).matrix();
  for (Index k = 0; k < remainder.size(); ++k) remainder[k] -= loadings_.row(k).dot(restored.matrix());
  for (Index k = remainder.size() - 1; k >= 0; --k) {
    const Index j = basis_columns_[k];
    restored[j] = remainder[k] / loadings_(k, j);
    remainder -= restored[j] * loadings_.col(j);
  }
  if (!has_intercept_) return {restored};
  return {restored.head(feature_count_), restored[feature_count_] + label_shift - dot(shifts_, restored)};
}

}  // namespace riskcurve
