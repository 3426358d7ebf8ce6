#include "solvers/message_passing.hpp"

#include "linalg/vector_blocks.hpp"
#include "numerics/root_bracketing.hpp"

namespace riskcurve {
namespace {

// Derived: rounding to 16 bits adds this variance to each entry, in units of the largest squared entry.
constexpr double kQuantizationVariance = 1 / (12 * 32767.0 * 32767.0);
// Tuned: the accuracy of log b. An error in b moves no fixed point, and the next iterate by as little.
constexpr double kLogThresholdTolerance = 1e-6;
// Tuned: the smallest first step of the search for log b.
constexpr double kMinLogThresholdStep = 1e-4;
// Derived: the product of two numbers with logarithms up to this is finite.
constexpr double kMaxLogThreshold = kMaxExponent / 2;

// Returns the sum of the derivatives of the prox at u.
double sum_prox_slopes(const Penalty& penalty, ConstArrayRef u, double threshold,
                       ConstArrayRef column_steps) {
  const std::optional<ElasticNetWeights> weights = penalty.get_elastic_net_weights();
  if (!weights) {
    const Array steps = threshold * column_steps;
    return (1 / (1 + steps * penalty.hessian(penalty.prox(u, steps)))).sum();
  }
  const double l1_threshold = threshold * weights->l1;
  if (weights->l2 == 0) {
    Index count = 0;
    for (Index j = 0; j < u.size(); ++j) count += std::abs(u[j]) > l1_threshold * column_steps[j] ? 1 : 0;
    return count;
  }
  return (u.abs() >= l1_threshold * column_steps)
      .select(1 / (1 + threshold * weights->l2 * column_steps), 0)
      .sum();
}

}  // namespace

MessagePassingIteration::MessagePassingIteration(const LinearOperator& x, Array y, const Penalty& penalty,
                                                 double lambda, ConstArrayRef column_curvatures,
                                                 double max_product_error, const ExecutionContext& context)
    : x_(x),
      penalty_(penalty),
      y_(std::move(y)),
      lambda_(lambda),
      column_steps_(evaluate_in_blocks(column_curvatures.inverse(), context)),
      max_product_error_(max_product_error),
      coefficients_(evaluate_in_blocks(Array::Zero(x.cols()), context)),
      scores_(evaluate_in_blocks(Array::Zero(x.rows()), context)),
      messages_(evaluate_in_blocks(y_, context)),
      squared_message_norm_(sum_in_blocks(y_.square(), context)) {}

double MessagePassingIteration::compute_onsager(ConstArrayRef u, double threshold,
                                                const ExecutionContext& context) const {
  const auto sum_block = [&](Index first, Index count, const ExecutionContext&) {
    return sum_prox_slopes(penalty_, u.segment(first, count), threshold, column_steps_.segment(first, count));
  };
  return reduce_vector_blocks(u.size(), context, sum_block, std::plus{}) / x_.rows();
}

// Returns −∞ for b = 0, and ∞ if there is no solution.
double MessagePassingIteration::find_log_threshold(ConstArrayRef u, const ExecutionContext& context) const {
  if (lambda_ == 0 && x_.cols() <= x_.rows()) return -kInf;
  // The slopes of a Lasso are a step function of b. The point that the search returns is kept on the side of
  // the step that has fewer nonzeros than rows.
  double smallest_feasible = kInf;
  const auto compute_balance = [&](double log_threshold) {
    const double threshold = std::exp(log_threshold);
    const double balance = 1 - lambda_ / threshold - compute_onsager(u, threshold, context);
    if (balance >= 0) smallest_feasible = std::min(smallest_feasible, log_threshold);
    return balance;
  };
  const double low = std::max(std::log(lambda_), -kMaxLogThreshold);
  const double start =
      std::isfinite(log_threshold_) ? log_threshold_ : std::log(squared_message_norm_ + kTiny) / 2;
  find_increasing_root(compute_balance, start, low, std::max(low + 1, kMaxLogThreshold),
                       kLogThresholdTolerance, log_threshold_step_);
  return smallest_feasible;
}

// The error of a quantized product shrinks with the step, so Xθ is updated until the errors add up.
void MessagePassingIteration::update_scores(ConstArrayRef coefficient_step, const ExecutionContext& context) {
  squared_score_error_ += kQuantizationVariance * x_.cols() *
                          find_max_in_blocks(coefficient_step.square() / column_steps_, context);
  if (squared_score_error_ >= get_max_squared_error()) {
    scores_ = x_.multiply(coefficients_, context);
    squared_score_error_ = 0;
    return;
  }
  const Array score_step = x_.multiply(coefficient_step, context, Precision::kQuantized);
  for_each_vector_block(scores_.size(), context, [&](Index first, Index count, const ExecutionContext&) {
    scores_.segment(first, count) += score_step.segment(first, count);
  });
}

bool MessagePassingIteration::step(const ExecutionContext& context, double damping) {
  if (!std::isfinite(squared_message_norm_)) return false;
  const double squared_error =
      kQuantizationVariance * x_.rows() * find_max_in_blocks(messages_.square(), context);
  Array u = x_.multiply_transposed(
      messages_, context, squared_error < get_max_squared_error() ? Precision::kQuantized : Precision::kFull);
  for_each_vector_block(u.size(), context, [&](Index first, Index count, const ExecutionContext&) {
    auto block = u.segment(first, count);
    block = coefficients_.segment(first, count) + column_steps_.segment(first, count) * block;
  });

  const double log_threshold = find_log_threshold(u, context);
  if (log_threshold == kInf) return false;
  if (std::isfinite(log_threshold - log_threshold_)) {
    log_threshold_step_ = std::max(std::abs(log_threshold - log_threshold_), kMinLogThresholdStep);
  }
  log_threshold_ = log_threshold;
  const double threshold = std::exp(log_threshold);
  // This form of ω makes every fixed point a minimizer, whatever the error of b.
  onsager_ = threshold > 0 ? 1 - lambda_ / threshold : static_cast<double>(x_.cols()) / x_.rows();

  // This replaces u by the change of θ.
  for_each_vector_block(u.size(), context, [&](Index first, Index count, const ExecutionContext&) {
    const Array next =
        penalty_.prox(u.segment(first, count), threshold * column_steps_.segment(first, count));
    u.segment(first, count) = next - coefficients_.segment(first, count);
    coefficients_.segment(first, count) = next;
  });
  update_scores(u, context);

  const auto update_block = [&](Index first, Index count, const ExecutionContext&) {
    auto block = messages_.segment(first, count);
    const Array change = damping * ((y_ - scores_).segment(first, count) - (1 - onsager_) * block);
    block += change;
    return Eigen::Array2d(block.square().sum(), change.square().sum());
  };
  const Eigen::Array2d squared_norms = reduce_vector_blocks(y_.size(), context, update_block, std::plus{});
  squared_message_norm_ = squared_norms[0];
  relative_step_ = std::sqrt(divide_or_zero(squared_norms[1], squared_norms[0]));
  context.throw_if_cancelled();
  return true;
}

}  // namespace riskcurve
