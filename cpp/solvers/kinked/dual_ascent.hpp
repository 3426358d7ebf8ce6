// The iterate of dual_coordinate_solver.hpp, and its two kinds of update. The score of row i is
// rowᵢᵀweights + basisᵢᵀ(multipliers + basis_step·violations), where weights = Σ uᵢ·rowᵢ/λ and
// violations = Σ uᵢ·basisᵢ.
#pragma once

#include <random>

#include "solvers/kinked/face_step.hpp"
#include "solvers/kinked/kinked_duality.hpp"

namespace riskcurve {

template <class Rows>
class DualAscent {
 public:
  // `basis` has a column for each row of X, with its entries in the unpenalized columns. `dual` is updated in
  // place, and `l2` includes λ.
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the order of the rows must be reproducible
  DualAscent(const Rows& rows, const Objective& objective, Matrix basis, double l2, Array& dual,
             Array multipliers)
      : rows_(rows),
        labels_(objective.labels),
        bounds_(compute_dual_bounds(objective)),
        basis_(std::move(basis)),
        inverse_l2_(1 / l2),
        dual_(dual),
        weights_(Array::Zero(objective.penalty_weights.size())),
        multipliers_(std::move(multipliers)),
        violations_(Array::Zero(basis_.rows())),
        inverse_curvatures_(dual.size()),
        active_(make_index_range(dual.size())) {
    Array curvatures(dual.size());
    for (Index i = 0; i < dual.size(); ++i) {
      curvatures[i] = inverse_l2_ * rows.compute_squared_norm(i);
      if (dual[i] != 0) add_row(i, dual[i]);
    }
    if (basis_.rows() > 0) {
      // At a large λ, the second term still lets the multipliers move by the size of the labels.
      const double curvature = kBasisCurvatureFraction * compute_median(curvatures) +
                               labels_.abs().mean() / (bounds_.high - bounds_.low).sum();
      basis_step_ = curvature * dual.size() / basis_.squaredNorm();
      curvatures += basis_step_ * basis_.colwise().squaredNorm().transpose().array();
    }
    inverse_curvatures_ = 1 / curvatures.max(kTiny);
  }

  Index count_active() const { return std::ssize(active_); }
  // The rows that the last sweep left strictly inside the box.
  Index count_free() const { return free_count_; }
  void activate_all() { active_ = make_index_range(dual_.size()); }

  const Array& weights() const { return weights_; }
  Array compute_basis_coefficients() const { return multipliers_ + basis_step_ * violations_; }
  double compute_dual_objective() const {
    return dot(dual_, labels_) - weights_.square().sum() / inverse_l2_ / 2 - dot(multipliers_, violations_);
  }

  // Returns the sum of the rows' terms of the gap, each from just before its update.
  double sweep() {
    for (Index k = count_active() - 1; k > 0; --k)
      std::swap(active_[k], active_[(generator_() * static_cast<uint64_t>(k + 1)) >> kGeneratorBits]);
    double gap = 0;
    double max_violation = 0;
    Index kept_count = 0;
    free_count_ = 0;
    for (Index k = 0; k < count_active(); ++k) {
      if (k + kPrefetchDistance < count_active()) rows_.prefetch_row(active_[k + kPrefetchDistance]);
      const Index i = active_[k];
      const double residual = compute_residual(i);
      const double distance = (residual > 0 ? bounds_.high[i] : bounds_.low[i]) - dual_[i];
      if (distance == 0 && std::abs(residual) > shrinking_threshold_) continue;
      active_[kept_count++] = i;
      if (distance == 0) continue;
      gap += distance * residual;
      max_violation = std::max(max_violation, std::abs(residual));
      set_dual(i, dual_[i] + residual * inverse_curvatures_[i]);
      free_count_ += is_free(i);
    }
    active_.resize(kept_count);
    shrinking_threshold_ = max_violation;
    multipliers_ += basis_step_ * violations_;
    return gap;
  }

  // Returns the number of triangular solves.
  Index take_face_step(const ExecutionContext& context) {
    const Indices free_rows = find_indices(dual_.size(), [&](Index i) { return is_free(i); });
    const IndexSpan face = free_rows;
    const Index size = std::ssize(face);
    if (size == 0) return 0;
    FaceProblem problem{.gram = ColumnMatrix<double>(size, size, context),
                        .constraints = basis_(Eigen::placeholders::all, face).transpose(),
                        .violations = violations_,
                        .residuals = Array(size),
                        .low = bounds_.low(face) - dual_(face),
                        .high = bounds_.high(face) - dual_(face)};
    auto gram = problem.gram.view();
    rows_.compute_gram(face, gram, context);
    for (Index k = 0; k < size; ++k) {
      problem.residuals[k] = compute_residual(face[k]);
      auto column = gram.col(k).tail(size - k);
      column *= inverse_l2_;
      for (Index j = 0; j < basis_.rows(); ++j)
        column += basis_step_ * basis_(j, face[k]) * problem.constraints.col(j).tail(size - k);
    }

    const FaceStep result = compute_face_step(problem, context);
    for (Index k = 0; k < size; ++k) {
      const double step = result.step[k];
      const bool is_on_bound = step == problem.low[k] || step == problem.high[k];
      set_dual(face[k], is_on_bound ? std::copysign(kInf, step) : dual_[face[k]] + step);
    }
    multipliers_ += result.multipliers;
    return result.solve_count;
  }

 private:
  // Tuned: the curvature that the augmented Lagrangian adds to a row, relative to the median.
  static constexpr double kBasisCurvatureFraction = 0.05;
  // Tuned: the order is random, so a row is loaded this many updates ahead.
  static constexpr Index kPrefetchDistance = 3;
  static constexpr int kGeneratorBits = 31;

  bool is_free(Index i) const { return dual_[i] > bounds_.low[i] && dual_[i] < bounds_.high[i]; }

  double compute_residual(Index i) const {
    double score = rows_.multiply_row(i, weights_);
    for (Index k = 0; k < basis_.rows(); ++k)
      score += basis_(k, i) * (multipliers_[k] + basis_step_ * violations_[k]);
    return labels_[i] - score;
  }

  void add_row(Index i, double change) {
    rows_.add_row(i, inverse_l2_ * change, weights_);
    for (Index k = 0; k < basis_.rows(); ++k) violations_[k] += change * basis_(k, i);
  }

  // Clamps `value` to the box.
  void set_dual(Index i, double value) {
    const double previous = std::exchange(dual_[i], std::clamp(value, bounds_.low[i], bounds_.high[i]));
    add_row(i, dual_[i] - previous);
  }

  const Rows& rows_;
  const Array& labels_;
  GradientBounds bounds_;
  Matrix basis_;
  double inverse_l2_;
  double basis_step_ = 0;
  Array& dual_;
  Array weights_;
  Array multipliers_;
  Array violations_;
  Array inverse_curvatures_;
  Indices active_;
  Index free_count_ = 0;
  double shrinking_threshold_ = kInf;
  std::minstd_rand generator_;
};

}  // namespace riskcurve
