// The factorizations of a covariance Σ = BᵀB that all of its theories share, at any lam and any sample size.
#pragma once

#include "matrices/dense_matrix.hpp"

namespace riskcurve {

// Immutable, so threads may share it.
class FactoredCovariance {
 public:
  // `root` is B, and `covariance` is Σ.
  FactoredCovariance(std::shared_ptr<const DenseMatrix> root, ConstMatrixRef covariance,
                     const ExecutionContext& context);

  const DenseMatrix& get_root() const { return *root_; }
  // The inverse of each feature's standard deviation, or 1 where that is zero.
  const Array& get_inverse_scales() const { return inverse_scales_; }
  // (C + I)⁻¹, for the correlation matrix C.
  const Eigen::MatrixXf& get_resolvent() const { return resolvent_; }

 private:
  std::shared_ptr<const DenseMatrix> root_;
  Array inverse_scales_;
  Eigen::MatrixXf resolvent_;
};

}  // namespace riskcurve
