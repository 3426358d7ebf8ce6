// Small problems in every kind of storage, each with its entries in an Eigen matrix.
#pragma once

#include "losses/loss.hpp"
#include "matrices/dense_matrix.hpp"
#include "matrices/projected_matrix.hpp"
#include "tests/matrix_helpers.hpp"

namespace riskcurve {

struct TestMatrix {
  std::string name;
  Matrix entries;
  std::unique_ptr<DesignMatrix> x;
};

// Returns a dense, a sparse and a projected matrix.
inline std::vector<TestMatrix> make_test_matrices(Index rows, Index cols, const ExecutionContext& context) {
  const Matrix dense = matrix_helpers::draw_matrix(rows, cols, 1);
  ColumnMatrix<double> dense_storage = matrix_helpers::make_column_matrix(dense);

  const Matrix sparse = (matrix_helpers::draw_matrix(rows, cols, 2).array() > 0.5).select(dense, 0.0);
  CompressedColumns sparse_storage(rows, sparse.size(), context);
  for (Index j = 0; j < cols; ++j) {
    for (Index i = rows - 1; i >= 0; --i) sparse_storage.add_entry(i, sparse(i, j));
    sparse_storage.finish_column();
  }
  const Matrix basis = matrix_helpers::draw_matrix(rows, 2, 3);
  const Matrix loadings = 0.2 * matrix_helpers::draw_matrix(cols, 2, 4);

  std::vector<TestMatrix> matrices;
  matrices.push_back({"dense", dense, std::make_unique<DenseMatrix>(std::move(dense_storage), context)});
  matrices.push_back({"sparse", sparse, std::make_unique<SparseMatrix>(sparse_storage)});
  matrices.push_back({"projected", sparse - basis * loadings.transpose(),
                      std::make_unique<ProjectedMatrix>(sparse_storage, basis, loadings, context)});
  return matrices;
}

inline Array draw_test_labels(const Matrix& x, const Loss& loss) {
  const Array labels = x.leftCols(5).rowwise().sum() + 2 * matrix_helpers::draw_matrix(x.rows(), 1, 5);
  return loss.get_properties().argument == LossArgument::kMargin ? Array(labels.sign()) : labels;
}

}  // namespace riskcurve
