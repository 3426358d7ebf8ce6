// The coordinate descent kernel for sparse columns less a low-rank term, xⱼ = sⱼ − Q·lⱼ.
//
// It copies the working set together, with √h multiplied in, and each column normalized and rounded to float.
// From here on S and Q include √h. The state is (t, a, c), with t = SΔ, a = LΔ and c = Qᵀ(t − Q·a), so that
//
//   (XᵀHXΔ)ⱼ = sⱼᵀt − (Qᵀsⱼ)ᵀa − lⱼᵀc.
//
// A step on one coordinate then touches only its own entries and the few of a and c.
#pragma once

#include "solvers/proximal_newton/coordinate_descent.hpp"

namespace riskcurve {

class SparseKernel {
 public:
  using State = Array;

  SparseKernel(const SparseColumnView& view, const QuadraticModel& model);

  // The methods are those of QuantizedKernel.
  const Array& diagonal() const { return diagonal_; }
  State& state() { return state_; }

  double compute_hessian_product(Index j) const {
    const Index first = offsets_[j];
    double product =
        scales_[j] * CompressedColumns::compute_sparse_dot(indices_.data() + first, values_.data() + first,
                                                           offsets_[j + 1] - first, state_.data());
    for (Index k = 0; k < 2 * rank_; ++k) product -= read_factors_(k, j) * state_[row_count_ + k];
    return product;
  }

  void add_step(Index j, double step) {
    const double factor = step * scales_[j];
    double* state = state_.data();
    const CompressedColumns::RowIndex* indices = indices_.data();
    const float* values = values_.data();
    for (Index entry = offsets_[j], end = offsets_[j + 1]; entry < end; ++entry)
      state[indices[entry]] += factor * values[entry];
    for (Index k = 0; k < 2 * rank_; ++k) state[row_count_ + k] += step * write_factors_(k, j);
  }

  double compute_quadratic_form(const State& state) const {
    const auto a = state.segment(row_count_, rank_).matrix();
    const auto c = state.tail(rank_).matrix();
    return state.head(row_count_).square().sum() - a.dot(2 * c + basis_gram_.lazyProduct(a));
  }

 private:
  void copy_columns(const CompressedColumns& storage, IndexSpan columns, ConstArrayRef row_scales);
  void add_low_rank_term(const Matrix& basis, const Matrix& loadings, IndexSpan columns);

  Index row_count_;
  Index rank_;  // the columns of Q
  Indices offsets_;
  std::vector<CompressedColumns::RowIndex> indices_;
  std::vector<float> values_;
  Array scales_;  // column j of S is scales_[j] times its values
  Array diagonal_;
  Matrix basis_gram_;     // QᵀQ
  Matrix read_factors_;   // column j is (Qᵀsⱼ, lⱼ)
  Matrix write_factors_;  // column j is (lⱼ, Qᵀxⱼ)
  State state_;
};

}  // namespace riskcurve
