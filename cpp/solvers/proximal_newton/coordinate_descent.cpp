#include "solvers/proximal_newton/coordinate_descent.hpp"

#include <Eigen/Cholesky>

#include "penalties/elastic_net.hpp"
#include "solvers/proximal_newton/gram_kernel.hpp"
#include "solvers/proximal_newton/quantized_kernel.hpp"
#include "solvers/proximal_newton/sparse_kernel.hpp"

namespace riskcurve {
namespace {

// Tuned: the iterates from which one extrapolation is made.
constexpr int kAndersonIterates = 6;
constexpr int kAndersonSteps = kAndersonIterates - 1;
// Tuned: the relative shift that keeps the Gram matrix of the steps invertible.
constexpr double kAndersonShift = 1e-6;
// Tuned: a floor on what the correction leaves of a diagonal entry, above the error of the kernels.
constexpr double kMinCorrectedFraction = 1e-4;
// Derived: a block's step lowers the model if its curvature is under twice that of the diagonal alone.
constexpr double kMaxBlockCurvature = 1.75;

// Returns the weights, which sum to one, of the combination of `steps` with the smallest norm.
Eigen::Vector<double, kAndersonSteps> compute_anderson_weights(
    const Eigen::Matrix<double, Eigen::Dynamic, kAndersonSteps>& steps) {
  Eigen::Matrix<double, kAndersonSteps, kAndersonSteps> gram = steps.transpose().lazyProduct(steps);
  gram.diagonal() *= 1 + kAndersonShift;
  const Eigen::Vector<double, kAndersonSteps> weights =
      gram.ldlt().solve(Eigen::Vector<double, kAndersonSteps>::Ones());
  return weights / weights.sum();
}

// A Kernel applies XᵀHX one coordinate at a time; see QuantizedKernel for its methods.
template <class Kernel>
class AcceleratedCoordinateDescent final : public CoordinateDescent {
 public:
  AcceleratedCoordinateDescent(Kernel kernel, const QuadraticModel& model)
      : kernel_(std::move(kernel)),
        model_(model),
        diagonal_((kernel_.diagonal() - model.correction.square().colwise().sum().transpose())
                      .max(kMinCorrectedFraction * kernel_.diagonal())),
        inverse_curvatures_(1 / (diagonal_ + model.l2)),
        correction_(Array::Zero(model.correction.rows())),
        coefficients_(model.start),
        past_coefficients_(model.start.size(), kAndersonIterates) {}

  const Array& get_coefficients() const override { return coefficients_; }

  double sweep(const ExecutionContext& context) override {
    const Index size = coefficients_.size();
    double squared_step_sum = 0;
    Index first = 0;
    if constexpr (std::is_same_v<Kernel, QuantizedKernel>) {
      const Index max_block_size = correction_.size() == 0 ? kernel_.get_max_block_size() : 0;
      while (uses_blocks_ && max_block_size > 0 && size - first >= max_block_size) {
        const std::optional<double> block_sum = update_block(first, max_block_size, context);
        uses_blocks_ = block_sum.has_value();
        if (!uses_blocks_) break;
        squared_step_sum += *block_sum;
        first += max_block_size;
      }
    }
    for (Index j = first; j < size; ++j) squared_step_sum += update_coordinate(j);
    past_coefficients_.col(past_count_) = coefficients_;
    past_states_[past_count_] = kernel_.state();
    past_count_ = (past_count_ + 1) % kAndersonIterates;
    if (past_count_ == 0) extrapolate();
    return squared_step_sum;
  }

 private:
  using State = typename Kernel::State;

  // Returns the squared step, weighted by the diagonal.
  double update_coordinate(Index j) {
    const Index rank = correction_.size();
    double product = kernel_.compute_hessian_product(j);
    for (Index k = 0; k < rank; ++k) product -= model_.correction(k, j) * correction_[k];
    const double target = model_.gradient[j] - product + diagonal_[j] * coefficients_[j];
    const double next = soft_threshold(target, model_.l1[j]) * inverse_curvatures_[j];
    const double step = next - coefficients_[j];
    if (step == 0) return 0;
    coefficients_[j] = next;
    kernel_.add_step(j, step);
    for (Index k = 0; k < rank; ++k) correction_[k] += step * model_.correction(k, j);
    return diagonal_[j] * step * step;
  }

  // Updates a block of coordinates at once, each as if the others stayed, so that threads can share the
  // products. See Bradley, Kyrola, Bickson and Guestrin, "Parallel Coordinate Descent for L1-Regularized Loss
  // Minimization". Returns the sum of the weighted squared steps, or nothing if the columns are too
  // correlated.
  std::optional<double> update_block(Index first, Index count, const ExecutionContext& context) {
    const auto diagonal = diagonal_.segment(first, count);
    auto coefficients = coefficients_.segment(first, count);
    const Array targets = model_.gradient.segment(first, count) + diagonal * coefficients -
                          kernel_.compute_hessian_products(first, count, context);
    const Array next =
        soft_threshold(targets, model_.l1.segment(first, count)) * inverse_curvatures_.segment(first, count);
    const Array steps = next - coefficients;
    const double squared_step_sum = dot(diagonal, steps.square());
    if (!kernel_.try_add_steps(first, steps, kMaxBlockCurvature * squared_step_sum, context))
      return std::nullopt;
    coefficients = next;
    return squared_step_sum;
  }

  Array compute_correction(ConstArrayRef coefficients) const {
    return model_.correction.matrix().lazyProduct((coefficients - model_.start).matrix());
  }

  double evaluate_model(ConstArrayRef coefficients, const State& state) const {
    const Array& start = model_.start;
    return 0.5 * (kernel_.compute_quadratic_form(state) - compute_correction(coefficients).square().sum()) +
           dot(model_.l1, coefficients.abs() - start.abs()) +
           dot(coefficients - start, 0.5 * model_.l2 * (coefficients + start) - model_.gradient);
  }

  // Moves to Anderson's combination of the last iterates, if that lowers the model.
  void extrapolate() {
    const auto steps =
        past_coefficients_.rightCols<kAndersonSteps>() - past_coefficients_.leftCols<kAndersonSteps>();
    const auto weights = compute_anderson_weights(diagonal_.sqrt().matrix().asDiagonal() * steps);
    Array coefficients = coefficients_;
    State state = kernel_.state();
    for (int i = 0; i + 1 < kAndersonSteps; ++i) {
      coefficients += weights[i] * (past_coefficients_.col(i + 1).array() - coefficients_);
      state += static_cast<typename State::Scalar>(weights[i]) * (past_states_[i + 1] - kernel_.state());
    }
    if (evaluate_model(coefficients, state) < evaluate_model(coefficients_, kernel_.state())) {
      coefficients_ = std::move(coefficients);
      kernel_.state() = std::move(state);
      correction_ = compute_correction(coefficients_);
    }
  }

  Kernel kernel_;
  const QuadraticModel& model_;
  Array diagonal_;
  Array inverse_curvatures_;
  Array correction_;  // CΔ
  Array coefficients_;
  Matrix past_coefficients_;
  std::array<State, kAndersonIterates> past_states_;
  int past_count_ = 0;
  bool uses_blocks_ = true;
};

QuantizedKernel make_kernel(QuantizedColumnView view, const DesignMatrix& x, const QuadraticModel& model) {
  return {std::move(view), x, model};
}

SparseKernel make_kernel(const SparseColumnView& view, const DesignMatrix& /*x*/,
                         const QuadraticModel& model) {
  return {view, model};
}

}  // namespace

std::unique_ptr<CoordinateDescent> make_coordinate_descent(const DesignMatrix& x, const QuadraticModel& model,
                                                           bool uses_gram, const ExecutionContext& context) {
  const auto make_descent = [&](auto kernel) -> std::unique_ptr<CoordinateDescent> {
    return std::make_unique<AcceleratedCoordinateDescent<decltype(kernel)>>(std::move(kernel), model);
  };
  if (uses_gram || model.columns.empty()) return make_descent(GramKernel(x, model, context));
  return std::visit([&](auto view) { return make_descent(make_kernel(std::move(view), x, model)); },
                    x.get_column_view(model.columns));
}

}  // namespace riskcurve
