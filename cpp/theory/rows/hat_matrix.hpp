// The hat matrix P of ridge regression on weighted rows, which maps √a∘y to √a∘(the fitted scores).
//
// P = B·(BᵀB + ridge·I)⁻¹·Bᵀ + q·qᵀ, where B is the preprocessed matrix, and q is the unit vector along √a if
// there is an intercept. Memory is quadratic in the smaller side of B.
#pragma once

#include "solvers/preprocessing/preprocessed_design.hpp"
#include "solvers/ridge_system.hpp"
#include "theory/rows/row_problem.hpp"

namespace riskcurve {

class HatMatrix {
 public:
  // The penalty of `problem` must be a multiple of θ². `weights` is a, for all the rows.
  HatMatrix(const RowProblem& problem, ConstArrayRef weights, const ExecutionContext& context);

  const Array& get_leverages() const { return leverages_; }
  const Array& get_intercept_direction() const { return intercept_direction_; }
  // Returns a lower bound on κ for a row of average norm.
  double bound_kappa() const;

  // Returns P·v.
  Array multiply(ConstArrayRef v, const ExecutionContext& context) const;
  // Returns the coefficients of the fit to the weighted labels v = √a∘y.
  Array compute_coefficients(ConstArrayRef v, const ExecutionContext& context) const;

  // Must precede the next two methods. `column_count` is that of the first one's argument.
  void prepare_variances(Index column_count, const ExecutionContext& context);
  // These return the variances of P·v, and of the coefficients, if v has independent entries with these
  // variances. Both are linear, and accept negative arguments. The first takes each column separately.
  Array2D compute_score_variances(const Array2D& variances, const ExecutionContext& context) const;
  Array compute_coefficient_variances(ConstArrayRef variances, const ExecutionContext& context) const;

 private:
  const DesignMatrix& x() const { return design_.x(); }
  Array multiply_projected(ConstArrayRef v, const ExecutionContext& context) const;
  Array compute_implicit_variances(ConstArrayRef variances, const ExecutionContext& context) const;
  Array expand_coefficients(ConstArrayRef values) const;
  // Calls visit(first row, block) for consecutive blocks of the rows of B.
  void for_each_row_block(const std::function<void(Index, ConstMatrixRef)>& visit,
                          const ExecutionContext& context) const;
  Matrix compute_coefficient_covariance(ConstArrayRef variances, const ExecutionContext& context) const;

  PreprocessedDesign design_;
  double weight_scale_;  // the mean of a, by which the design's weights are divided
  double ridge_;
  RidgeSystem system_;
  Array intercept_direction_;
  Array leverages_;
  Matrix inverse_gram_;
  Matrix squared_entries_;  // of P; empty if B has far more rows than columns
};

}  // namespace riskcurve
