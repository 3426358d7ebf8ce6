// Eliminates the unpenalized columns Q from a quadratic model with sample Hessian H.
//
// For any step Δ on the other columns, the best step on Q is M⁻¹Qᵀ(u − HXΔ), with M = QᵀHQ. Substituting it
// leaves the residuals u − HQ·M⁻¹Qᵀu, which are orthogonal to Q, and the Hessian XᵀHX − (XᵀHQ)·M⁻¹·(QᵀHX).
// For an intercept this centers each column at its mean under H. Without that, coordinate descent is slow
// where H is uneven.
#pragma once

#include "linalg/column_matrix.hpp"

namespace riskcurve {

class UnpenalizedBlock {
 public:
  // `basis` is Q, and must outlive this object. `hessian` is positive.
  UnpenalizedBlock(const ColumnMatrix<double>& basis, ConstArrayRef hessian)
      : basis_(basis),
        weighted_(basis.rows(), basis.cols()),
        factor_(Matrix::Zero(basis.cols(), basis.cols())) {
    // Gram–Schmidt in the inner product of H, which gives M = RᵀR and weighted_ = HQR⁻¹.
    for (Index k = 0; k < basis.cols(); ++k) {
      weighted_.col(k) = hessian * basis.col(k);
      for (Index j = 0; j < k; ++j) {
        factor_(j, k) = dot(weighted_.col(j), basis.col(k));
        weighted_.col(k) -= factor_(j, k) * weighted_.col(j);
      }
      factor_(k, k) = std::sqrt((weighted_.col(k).square() / hessian).sum()) + kTiny;
      weighted_.col(k) /= factor_(k, k);
    }
  }

  // HQR⁻¹, whose products with the columns of X give the correction to the Hessian.
  const Array2D& get_weighted_basis() const { return weighted_; }

  Array project_residuals(ConstArrayRef residuals) const {
    const Array coordinates = compute_coordinates(residuals);
    Array projected = residuals;
    for (Index k = 0; k < coordinates.size(); ++k) projected -= coordinates[k] * weighted_.col(k);
    return projected;
  }

  // Returns M⁻¹Qᵀ·residuals.
  Array compute_step(ConstArrayRef residuals) const {
    Array step = compute_coordinates(residuals);
    for (Index k = step.size() - 1; k >= 0; --k) {
      step[k] /= factor_(k, k);
      step.head(k) -= step[k] * factor_.col(k).head(k);
    }
    return step;
  }

 private:
  // Returns R⁻ᵀQᵀ·residuals.
  Array compute_coordinates(ConstArrayRef residuals) const {
    Array coordinates(basis_.cols());
    for (Index k = 0; k < coordinates.size(); ++k) {
      coordinates[k] =
          (dot(basis_.col(k), residuals) - dot(factor_.col(k).head(k), coordinates.head(k))) / factor_(k, k);
    }
    return coordinates;
  }

  const ColumnMatrix<double>& basis_;
  Array2D weighted_;
  Array2D factor_;  // R
};

}  // namespace riskcurve
