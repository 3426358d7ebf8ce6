// The coordinate descent kernel on an explicit XᵀHX, for a small working set that needs many sweeps.
//
// A step costs one column of that matrix, whatever the number of samples. The state is XᵀHXΔ followed by Δ.
#pragma once

#include "solvers/proximal_newton/coordinate_descent.hpp"

namespace riskcurve {

class GramKernel {
 public:
  using State = Array;

  GramKernel(const DesignMatrix& x, const QuadraticModel& model, const ExecutionContext& context)
      : size_(std::ssize(model.columns)), gram_(size_, size_, context), state_(Array::Zero(2 * size_)) {
    if (size_ == 0) return;
    auto gram = gram_.view();
    x.compute_scaled_gram({model.columns, Array::Ones(size_), model.hessian.sqrt()}, GramSide::kColumns, gram,
                          context);
    gram.triangularView<Eigen::StrictlyUpper>() = gram.transpose();
    diagonal_ = gram.diagonal().array().max(kTiny);
  }

  // The methods are those of QuantizedKernel.
  const Array& diagonal() const { return diagonal_; }
  State& state() { return state_; }
  double compute_hessian_product(Index j) const { return state_[j]; }
  void add_step(Index j, double step) {
    state_.head(size_) += step * gram_.col(j);
    state_[size_ + j] += step;
  }
  double compute_quadratic_form(const State& state) const {
    return dot(state.head(size_), state.tail(size_));
  }

 private:
  Index size_;
  ColumnMatrix<double> gram_;
  Array diagonal_;
  State state_;
};

}  // namespace riskcurve
