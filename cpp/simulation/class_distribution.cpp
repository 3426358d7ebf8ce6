#include "simulation/class_distribution.hpp"

#include "linalg/matrix_product.hpp"
#include "simulation/normal_matrix.hpp"

namespace riskcurve {

void GaussianClass::sample_rows(RandomStream stream, MatrixRef x, const ExecutionContext& context) const {
  if (covariance_root_.has_value()) {
    const ColumnMatrix<double> whitened_rows =
        draw_normal_matrix(covariance_root_->rows(), x.rows(), stream, context);
    compute_product_atb<double>(whitened_rows.view(), *covariance_root_, 1, x, context);
  } else {
    stream.fill_matrix(EntryDistribution::kGaussian, x, context);
  }
  x.rowwise() += mean_.matrix().transpose();
}

std::vector<ClassScores> GaussianClass::evaluate_test_scores(double label, const Matrix& coefs,
                                                             const Array& intercepts,
                                                             const ExecutionContext& context) const {
  Matrix root_products;
  if (covariance_root_.has_value()) {
    root_products.resize(covariance_root_->rows(), coefs.cols());
    compute_product_abt(*covariance_root_, coefs.transpose(), 1, root_products, context);
  }
  const Matrix& whitened_coefs = covariance_root_.has_value() ? root_products : coefs;
  std::vector<ClassScores> scores;
  for (Index i = 0; i < coefs.cols(); ++i) {
    const double mean = dot(mean_, coefs.col(i).array()) + intercepts[i];
    scores.push_back(summarize_normal_scores(label, mean, whitened_coefs.col(i).norm()));
  }
  return scores;
}

}  // namespace riskcurve
