// The term ½‖y − Xθ‖² of the active-set method, with its Hessian blocks and gradients.
//
// It starts from the data, and forms XᵀX once the work that XᵀX would have saved equals its cost. That is at
// most twice the cost of the better choice. With XᵀX of a tall matrix, a gradient no longer reads X.
#pragma once

#include "solvers/duality.hpp"

namespace riskcurve {

class LeastSquaresTerm {
 public:
  LeastSquaresTerm(const DesignMatrix& x, const Objective& objective) : x_(x), objective_(objective) {}

  // Sets θ to zero. `expected_solve_count` is the number of problems that will be solved on this matrix.
  void initialize(Index expected_solve_count, const ExecutionContext& context);

  // Whether gradients come from XᵀX. They are then all exact, and residuals() is not maintained.
  bool uses_gram_gradient() const { return gram_ != nullptr && is_tall_; }

  // out = X(:, rows)ᵀX(:, columns)
  void compute_hessian_block(IndexSpan rows, IndexSpan columns, MatrixRef out,
                             const ExecutionContext& context);
  // Returns X(:, columns)ᵀy.
  Array compute_label_products(IndexSpan columns, const ExecutionContext& context) const;
  // Returns the gradient on the support at the given values, from the data. XᵀX would square the condition
  // number.
  Array compute_support_gradient(IndexSpan support, ConstArrayRef values,
                                 const ExecutionContext& context) const;

  // Sets θ. The methods below describe that θ, and after Precision::kQuantized they are only that accurate.
  void set_coefficients(IndexSpan support, ConstArrayRef values, Precision precision,
                        const ExecutionContext& context);
  const Array& coefficients() const { return coefficients_; }
  const Array& residuals() const { return residuals_; }
  double compute_value() const;
  Array compute_gradient(IndexSpan columns, Precision precision, const ExecutionContext& context) const;

  struct GradientEstimate {
    Array values;
    Array error_bounds;
  };
  GradientEstimate estimate_full_gradient(const ExecutionContext& context) const;

 private:
  void record_flops(double flops, const ExecutionContext& context);

  const DesignMatrix& x_;
  const Objective& objective_;
  bool is_tall_ = false;
  double recorded_flops_ = 0;
  const ColumnMatrix<double>* gram_ = nullptr;
  Array label_products_;  // Xᵀy, once gram_ is set

  Array coefficients_;
  Array residuals_;  // y − Xθ, unless uses_gram_gradient()
  Array gradient_;   // Xᵀ(y − Xθ), if uses_gram_gradient()
  // The last θ set in full precision, and its residuals. Quantized products apply to the change since then.
  Array anchor_coefficients_;
  Array anchor_residuals_;
};

}  // namespace riskcurve
