#include "theory/spectra/factored_covariance.hpp"

#include "numerics/symmetric_inverse.hpp"

namespace riskcurve {

FactoredCovariance::FactoredCovariance(std::shared_ptr<const DenseMatrix> root, ConstMatrixRef covariance,
                                       const ExecutionContext& context)
    : root_(std::move(root)),
      inverse_scales_((root_->column_norms() > 0).select(root_->column_norms().inverse(), 1.0)) {
  const Index size = root_->cols();
  if (covariance.rows() != size || covariance.cols() != size) {
    throw std::invalid_argument("covariance must have a row and a column for each column of root");
  }
  context.check_allocation(sizeof(float) * size * size);
  resolvent_.resize(size, size);
  for (Index j = 0; j < size; ++j) {
    resolvent_.col(j) = (covariance.col(j).array() * inverse_scales_ * inverse_scales_[j]).cast<float>();
    resolvent_(j, j) += 1;
  }
  invert_symmetric(resolvent_, context);
}

}  // namespace riskcurve
