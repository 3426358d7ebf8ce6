// The user's matrix in the form that the solvers take. It does not depend on the labels.
//
// 1. With an intercept, subtract each column's first entry. That is exact for a constant column, and removes
//    a large offset before it costs digits.
// 2. Multiply the rows by √w, and find an orthonormal basis Q of the unpenalized columns, the intercept's
//    first.
// 3. Project Q out of every column: X = Q·L + X⊥.
// 4. Under a quadratic loss, the solvers get X⊥ with unit weights, and the unpenalized coefficients follow
//    from the Frisch–Waugh–Lovell theorem. Under any other loss they get X⊥ and Q, both divided by √w again.
//
// A dense matrix is transformed as it is copied. A sparse one stays sparse, with step 3 applied inside its
// products and no step 1. Only a column that lies mostly in the span of Q is transformed explicitly, and
// stored in full.
#pragma once

#include "solvers/preprocessing/training_data.hpp"

namespace riskcurve {

class PreprocessedDesign {
 public:
  // Takes the matrix out of `data`.
  PreprocessedDesign(TrainingData& data, bool is_loss_quadratic, const ExecutionContext& context);

  const DesignMatrix& x() const { return *x_; }
  bool has_intercept() const { return has_intercept_; }
  const Array& sample_weights() const { return sample_weights_; }  // w
  const Array& row_scales() const { return row_scales_; }          // √w
  const Array& penalty_weights() const { return penalty_weights_; }
  // The independent unpenalized columns, in the order of Q.
  const Indices& basis_columns() const { return basis_columns_; }

  // Applies steps 1 to 3 to any vector, with this shift. Sets `loadings` to its coordinates on Q.
  void project(ArrayRef column, double shift, Eigen::Ref<Eigen::VectorXd> loadings) const;
  // Returns each row's leverage on Q.
  Array compute_basis_leverages() const { return basis_.rowwise().squaredNorm(); }

  // `label_loadings` and `label_shift` are what project() took out of the labels.
  LinearModel restore_model(ConstArrayRef coefficients, const Eigen::VectorXd& label_loadings,
                            double label_shift) const;

 private:
  Array read_column(TrainingData& data, Index j) const;
  void find_basis(TrainingData& data, const ExecutionContext& context);
  void build_dense_matrix(TrainingData& data, const ExecutionContext& context);
  void build_sparse_matrix(TrainingData& data, const CompressedColumns& sparse,
                           const ExecutionContext& context);
  void project_out_basis(ArrayRef column, Eigen::Ref<Eigen::VectorXd> loadings) const;
  double choose_shift(Index j, ConstArrayRef column) const;
  void transform_column(Index j, ArrayRef column);

  Index feature_count_;
  bool has_intercept_;
  bool is_weighted_;
  bool is_loss_quadratic_;
  Array sample_weights_;
  Array row_scales_;
  Array penalty_weights_;
  Indices basis_columns_;
  Matrix basis_;     // Q
  Matrix loadings_;  // L
  Array shifts_;
  std::unique_ptr<DesignMatrix> x_;
};

}  // namespace riskcurve
