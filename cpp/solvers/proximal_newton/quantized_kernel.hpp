// The coordinate descent kernel for 16-bit dense columns, in float arithmetic.
//
// Its state is h∘XΔ, scaled to be of order one so that float neither overflows nor underflows.
#pragma once

#include "base/simd.hpp"
#include "linalg/matrix_vector.hpp"
#include "solvers/proximal_newton/coordinate_descent.hpp"

namespace riskcurve {

class QuantizedKernel {
 public:
  using State = Eigen::ArrayXf;

  QuantizedKernel(QuantizedColumnView view, const DesignMatrix& x, const QuadraticModel& model)
      : columns_(std::move(view.columns)),
        length_(ceil_div(x.rows(), 2 * kLanes) * 2 * kLanes),
        is_hessian_uniform_(model.is_hessian_uniform),
        hessian_(State::Zero(length_)),
        state_(State::Zero(length_)) {
    const double max_hessian = model.hessian.maxCoeff();
    hessian_.head(x.rows()) = (model.hessian / max_hessian).cast<float>();
    column_scales_ = view.scales * std::sqrt(max_hessian);
    diagonal_ = x.column_norms()(IndexSpan(model.columns)).square() * model.hessian[0];
    for (Index j = 0; j < diagonal_.size() && !is_hessian_uniform_; ++j) {
      diagonal_[j] = square(column_scales_[j]) * multiply_column</*Squared=*/true>(j, hessian_.data());
    }
    diagonal_ = diagonal_.max(kTiny);
    const Array max_steps =
        (model.gradient.abs() + model.l1 + model.l2 * model.start.abs()) / diagonal_.sqrt();
    state_scale_ = std::max(max_steps.maxCoeff(), std::sqrt(kTiny));
  }

  // The diagonal of XᵀHX.
  const Array& diagonal() const { return diagonal_; }
  // It is linear in Δ.
  State& state() { return state_; }

  // Returns (XᵀHXΔ)ⱼ.
  double compute_hessian_product(Index j) const {
    return state_scale_ * column_scales_[j] * multiply_column(j, state_.data());
  }

  // Δⱼ += step
  void add_step(Index j, double step) {
    using namespace simd;
    const int16_t* column = columns_.columns[j];
    const float* hessian = hessian_.data();
    float* state = state_.data();
    const Index length = length_;
    const auto factor = broadcast(static_cast<float>(step * (column_scales_[j] / state_scale_)));
    if (is_hessian_uniform_) {
      for (Index i = 0; i < length; i += kLanes) {
        pstoreu(state + i, pmadd(load<float>(column + i), factor, load<float>(state + i)));
      }
      return;
    }
    for (Index i = 0; i < length; i += kLanes) {
      const auto weighted = pmul(load<float>(column + i), load<float>(hessian + i));
      pstoreu(state + i, pmadd(weighted, factor, load<float>(state + i)));
    }
  }

  // Returns the number of coordinates to update at once, or zero if the matrix is too small for threads.
  Index get_max_block_size() const {
    // Tuned: a block has enough entries to amortize starting threads, and fits in the last-level cache. With
    // this many rows for each of its columns, independent columns are nearly orthogonal.
    constexpr Index kBlockEntries = 10'000'000;
    constexpr Index kMinRowsPerColumn = 10;
    const Index block_size = kBlockEntries / columns_.rows;
    return kMinRowsPerColumn * block_size <= columns_.rows ? block_size : 0;
  }

  // Returns XᵀHXΔ on `count` coordinates from `first`.
  Array compute_hessian_products(Index first, Index count, const ExecutionContext& context) const {
    const ColumnSubset<int16_t> block{{&columns_.columns[first], &columns_.columns[first] + count},
                                      columns_.rows};
    return state_scale_ * column_scales_.segment(first, count) *
           multiply_transposed<float>(block, state_.head(columns_.rows).cast<double>(), context);
  }

  // Adds `steps` to Δ from `first`, unless their quadratic form exceeds `max_curvature`.
  bool try_add_steps(Index first, ConstArrayRef steps, double max_curvature,
                     const ExecutionContext& context) {
    const Indices moved = find_nonzeros(steps);
    ColumnSubset<int16_t> block{{}, columns_.rows};
    for (const Index j : moved) block.columns.push_back(columns_.columns[first + j]);
    const Array factors = steps * column_scales_.segment(first, steps.size()) / state_scale_;
    const Array scores = multiply<float>(block, factors(IndexSpan(moved)), context);
    const Array weighted_scores = hessian_.head(columns_.rows).cast<double>() * scores;
    if (square(state_scale_) * dot(scores, weighted_scores) > max_curvature) return false;
    state_.head(columns_.rows) += weighted_scores.cast<float>();
    return true;
  }

  // Returns ΔᵀXᵀHXΔ for the Δ of a state.
  double compute_quadratic_form(const State& state) const {
    return square(state_scale_) * (state.square() / hessian_.max(kMinHessian)).cast<double>().sum();
  }

 private:
  static constexpr Index kLanes = simd::kLaneCount<float>;
  // Derived: a divisor that is still a normal float.
  static constexpr float kMinHessian = 1e-30F;

  // Returns Σ xᵢ·vᵢ, or Σ xᵢ²·vᵢ, for column j. Four accumulators hide the latency of the additions.
  template <bool Squared = false>
  float multiply_column(Index j, const float* v) const {
    using namespace simd;
    const int16_t* column = columns_.columns[j];
    Packet<float> sums[4];
    unroll<4>([&](int slot) { sums[slot] = broadcast(0.F); });
    Index i = 0;
    const auto accumulate = [&](int slot) {
      const auto entries = load<float>(column + i + slot * kLanes);
      const auto factors = Squared ? pmul(entries, entries) : entries;
      sums[slot] = pmadd(factors, load<float>(v + i + slot * kLanes), sums[slot]);
    };
    for (; i + 4 * kLanes <= length_; i += 4 * kLanes) unroll<4>(accumulate);
    if (i < length_) unroll<2>(accumulate);
    return predux(padd(padd(sums[0], sums[1]), padd(sums[2], sums[3])));
  }

  ColumnSubset<int16_t> columns_;
  Index length_;  // the row count, rounded up to two packets
  bool is_hessian_uniform_;
  State hessian_;  // h over its maximum
  State state_;
  Array column_scales_;
  Array diagonal_;
  double state_scale_;
};

}  // namespace riskcurve
