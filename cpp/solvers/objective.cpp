#include "solvers/objective.hpp"

namespace riskcurve {
namespace {

// Tuned: the prox tends to a minimizer as its step grows, and a numerical prox still resolves this step.
constexpr double kMinimizerProxStep = 1e12;

}  // namespace

Objective::Objective(const Loss& loss, const Penalty& penalty, Array y, Index column_count)
    : loss(loss),
      penalty(penalty),
      loss_properties(loss.get_properties()),
      elastic_net(penalty.get_elastic_net_weights()),
      labels(std::move(y)),
      sample_weights(Array::Ones(labels.size())),
      penalty_weights(Array::Ones(column_count)),
      max_rank(labels.size()),
      origin(Array::Zero(column_count)),
      null_loss(loss.value(labels, Array::Zero(labels.size())).sum()) {
  if (elastic_net) return;
  const Array zero = Array::Zero(1);
  min_penalty = -penalty.conjugate(zero, zero)[0];
  penalty_excess = std::max(0.0, penalty.value(zero)[0] - min_penalty);
}

double Objective::compute_min_penalty(double lambda) const {
  return min_penalty == 0 || lambda == kInf ? 0 : lambda * min_penalty * penalty_weights.sum();
}

double Objective::compute_null_objective(double lambda) const {
  if (penalty_excess == 0 || lambda == kInf) return null_loss;
  // At λ = 0 the penalty still selects the solution, so the loss at its minimizer is a scale of the problem.
  if (lambda == 0) return std::max(null_loss, loss_at_penalty_minimizer);
  return null_loss + lambda * penalty_excess * penalty_weights.sum();
}

Array Objective::find_penalty_minimizer() const {
  if (penalty_excess == 0) return Array::Zero(penalty_weights.size());
  const Array minimizer = penalty.prox(Array::Zero(1), Array::Constant(1, kMinimizerProxStep));
  return Array::Constant(penalty_weights.size(), minimizer[0]);
}

double compute_median(Array values) {
  const Index middle = (values.size() - 1) / 2;
  std::ranges::nth_element(values, values.begin() + middle);
  return values[middle];
}

}  // namespace riskcurve
