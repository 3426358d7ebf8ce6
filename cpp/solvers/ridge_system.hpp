// The linear system of ridge regression on a scaled submatrix B: argmin ‖y − Bθ‖² + shift·‖θ‖².
//
// It factors the smaller of BᵀB + shift·I and BBᵀ + shift·I, since
// (BᵀB + shift·I)⁻¹Bᵀ = Bᵀ(BBᵀ + shift·I)⁻¹. The Gram matrix is kept, so another shift costs one Cholesky
// factorization.
//
// For a large sparse matrix even that Gram matrix is too large. It then solves with BᵀB + shift·I by
// conjugate gradients, which need only products.
#pragma once

#include "linalg/updatable_cholesky.hpp"
#include "matrices/design_matrix.hpp"

namespace riskcurve {

enum class RidgeMethod { kCholesky, kConjugateGradient };

// Factors gram + diag(shifts) from the lower triangle of `gram`. A squared pivot that is lost in roundoff is
// replaced by `fallback_squared_pivot`.
void factor_shifted(ConstMatrixRef gram, ConstArrayRef shifts, double fallback_squared_pivot,
                    UpdatableCholesky& cholesky, const ExecutionContext& context);

class RidgeSystem {
 public:
  // By default the method is Cholesky, unless the factor would exceed MatrixCosts::max_factor_size.
  RidgeSystem(const DesignMatrix& x, ScaledSubmatrix submatrix, const ExecutionContext& context,
              std::optional<RidgeMethod> method = std::nullopt);

  RidgeMethod method() const { return method_; }

  // Whether the Gram matrix is BBᵀ.
  bool is_wide() const { return is_wide_; }
  // Of the last factor().
  double get_shift() const { return shift_; }
  // The largest diagonal entry of the Gram matrix.
  double get_max_diagonal() const { return max_diagonal_; }
  const ScaledSubmatrix& submatrix() const { return submatrix_; }

  // Must precede the solves. Returns whether every pivot kept at least six digits, which is false if there
  // are none.
  bool factor(double shift, const ExecutionContext& context);

  // Bθ and Bᵀu.
  Array multiply(ConstArrayRef theta, const ExecutionContext& context) const {
    return multiply_submatrix(x_, submatrix_, theta, context);
  }
  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context) const {
    return multiply_submatrix_transposed(x_, submatrix_, u, context);
  }

  // Returns (Gram + shift·I)⁻¹·rhs.
  Array solve_gram(ConstArrayRef rhs, const ExecutionContext& context) const;
  // Return the minimizer θ, and y − Bθ.
  Array compute_coefficients(ConstArrayRef y, const ExecutionContext& context) const;
  Array compute_residuals(ConstArrayRef y, const ExecutionContext& context) const;
  // Returns the diagonal of the map from y to Bθ. Needs RidgeMethod::kCholesky.
  Array compute_leverages(const ExecutionContext& context) const;

 private:
  const DesignMatrix& x_;
  ScaledSubmatrix submatrix_;
  RidgeMethod method_;
  bool is_wide_;
  Array diagonal_;             // of the Gram matrix; an estimate for conjugate gradients
  ColumnMatrix<double> gram_;  // its lower triangle
  UpdatableCholesky cholesky_;
  double shift_ = kNaN;
  double max_diagonal_ = 0;
};

}  // namespace riskcurve
