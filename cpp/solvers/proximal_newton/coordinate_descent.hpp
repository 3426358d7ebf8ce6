// Minimizes a quadratic model on a working set of columns, by cyclic coordinate descent:
//
//   ½·Σ hᵢ·(XΔ)ᵢ² − ½·‖CΔ‖² − gᵀΔ + Σ l1ⱼ·|θⱼ + Δⱼ| + ½·Σ l2ⱼ·(θⱼ + Δⱼ)²
//
// The updates are those of Friedman, Hastie and Tibshirani, "Regularization Paths for Generalized Linear
// Models via Coordinate Descent". Every few sweeps it extrapolates, as in Bertrand and Massias, "Anderson
// Acceleration of Coordinate Descent".
//
// The kernels work in reduced precision. That perturbs only Δ: the caller's next gradient is exact again, so
// the outer iteration reaches full precision.
#pragma once

#include "matrices/design_matrix.hpp"

namespace riskcurve {

struct QuadraticModel {
  Indices columns;
  Array hessian;            // h, for each sample
  bool is_hessian_uniform;  // whether all of h is one value
  // For each of the columns.
  Array gradient;
  Array start;
  Array l1;
  Array l2;
  Array2D correction;  // C, which has few rows or none
};

class CoordinateDescent {
 public:
  virtual ~CoordinateDescent() = default;

  // Updates each coordinate once. Returns the sum of the squared steps, in the metric of the model's
  // diagonal.
  virtual double sweep(const ExecutionContext& context) = 0;
  // θ + Δ, on the working set.
  virtual const Array& get_coefficients() const = 0;
};

// `model` must outlive the result.
std::unique_ptr<CoordinateDescent> make_coordinate_descent(const DesignMatrix& x, const QuadraticModel& model,
                                                           bool uses_gram, const ExecutionContext& context);

}  // namespace riskcurve
