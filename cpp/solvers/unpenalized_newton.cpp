#include "solvers/unpenalized_newton.hpp"

#include "numerics/root_bracketing.hpp"
#include "solvers/convergence.hpp"
#include "solvers/duality.hpp"

namespace riskcurve {
namespace {

// Tuned: a loss with linear parts needs iterations in proportion to the column count.
constexpr Index kBaseNewtonIterations = 200;
constexpr Index kNewtonIterationsPerColumn = 10;
// Tuned: the iterations without a decrease in the loss after which the method has stalled.
constexpr int kMaxNewtonStalls = 3;
// Derived: the roundoff of the gap, relative to the loss. Its square applies relative to the initial loss.
constexpr double kNewtonGapRoundoff = 1e-14;
// Tuned: the range and the tolerance of the logarithm of the step length.
constexpr double kMinNewtonLogLength = -40;
constexpr double kMaxNewtonLogLength = 2;
constexpr double kNewtonLogLengthTolerance = 1e-6;

double search_newton_length(const Objective& objective, ConstArrayRef scores, ConstArrayRef score_step) {
  const auto compute_slope = [&](double log_length) {
    return -dot(score_step, objective.compute_residuals(scores + std::exp(log_length) * score_step));
  };
  const double log_length = find_increasing_root(compute_slope, 0, kMinNewtonLogLength, kMaxNewtonLogLength,
                                                 kNewtonLogLengthTolerance);
  return std::exp(std::clamp(log_length, kMinNewtonLogLength, kMaxNewtonLogLength));
}

}  // namespace

void throw_if_separable(const Objective& objective, ConstArrayRef scores) {
  if (objective.loss_properties.attains_minimum || !(objective.labels * scores > 0).all()) return;
  throw std::invalid_argument(
      "the classes are separable without a penalty, so no finite coefficients minimize the " +
      std::string(objective.loss.get_name()) +
      " loss: alpha or lam must be positive, and y must hold both classes. loss=Hinge() gives the "
      "maximum-margin classifier");
}

SolverResult UnpenalizedNewtonSolver::solve(double /*lambda*/, ConstArrayRef start,
                                            const SolverOptions& options, const ExecutionContext& context) {
  require_loss_properties(objective_.loss, {.continuous_gradient = true}, "Newton's method");
  Array coefficients = start;
  Array scores = x_.multiply(start, context);
  const double initial_loss = objective_.compute_loss(scores);
  const Index max_iterations =
      std::min(options.max_iter, kBaseNewtonIterations + kNewtonIterationsPerColumn * std::ssize(columns_));

  // Each step decreases the loss, so the certificate from before it still holds after it.
  Certificate certificate;
  Index iteration_count = 0;
  for (int stall_count = 0; stall_count < kMaxNewtonStalls && iteration_count < max_iterations;
       ++iteration_count) {
    const NewtonStep newton =
        compute_newton_step(x_, objective_, columns_, scores, objective_.compute_residuals(scores), context);
    const double loss = objective_.compute_loss(scores);
    if (loss >= certificate.objective) ++stall_count;
    certificate = {loss, std::clamp(compute_loss_gap(objective_, scores, newton.residuals), 0.0, loss)};

    const Array score_step = x_.multiply_columns(columns_, newton.step, context);
    const double length = search_newton_length(objective_, scores, score_step);
    coefficients(IndexSpan(columns_)) += length * newton.step;
    scores += length * score_step;
    throw_if_separable(objective_, scores);
    if (certificate.gap <= kNewtonGapRoundoff * loss + square(kNewtonGapRoundoff) * initial_loss) break;
    context.throw_if_cancelled();
  }
  const auto stop_reason =
      iteration_count >= options.max_iter ? TerminationReason::kIterationLimit : TerminationReason::kStalled;
  return ConvergenceCriterion(objective_, 0, options.tol)
      .make_result(SolverKind::kUnpenalizedNewton, std::move(coefficients), certificate, stop_reason,
                   iteration_count);
}

}  // namespace riskcurve
