#include "solvers/message_passing_solver.hpp"

#include "linalg/vector_blocks.hpp"
#include "solvers/matrix_free.hpp"
#include "solvers/message_passing.hpp"

namespace riskcurve {
namespace {

// Tuned: the window of the drift spans this many iterations, or all of them over kWindowDivisor if that is
// more.
constexpr Index kMinDriftWindow = 4;
constexpr Index kWindowDivisor = 4;
// Tuned: after this many iterations the transient has usually ended, and what remains is fluctuation.
constexpr Index kTransientIterations = 60;
// Tuned: at tol = 1e-3 this allows about a sixth of the standard deviation of one trial's test error.
constexpr double kFluctuationScale = 500;
// Tuned: a range above this multiple of the allowed trend is an oscillation, rather than a fluctuation.
constexpr double kMaxRangePerTrend = 6;
// Tuned: near interpolation, the largest singular value of a finite matrix can make the iteration oscillate.
// Damping prevents that, but changes the iterate's distribution, so it starts once the steps are small.
constexpr Index kUndampedIterations = 30;
constexpr double kDamping = 0.9;
// Tuned: the squared error of a quantized product, in units of tol·‖z‖².
constexpr double kProductErrorFraction = 0.01;
// Tuned: message passing stalls near this relative step, or never gets there in this many
// iterations.
constexpr double kStallStep = 3e-3;
constexpr Index kMaxIterationsBeforeFallback = 1000;

// `risks` has an entry for each iteration.
double compute_drift(std::span<const double> risks, Index size) {
  const Index iteration_count = std::ssize(risks);
  const Index window = std::max(kMinDriftWindow, iteration_count / kWindowDivisor);
  if (iteration_count <= window) return kInf;
  const auto [low, high] = std::ranges::minmax(risks.last(window + 1));
  if (high == low) return 0;
  if (iteration_count < kTransientIterations) return (high - low) / low;
  const auto last_half = Array::Map(risks.last(2 * window).data(), 2 * window);
  const double trend = std::abs(last_half.tail(window).mean() - last_half.head(window).mean());
  const double fluctuation_factor = std::max(1.0, kFluctuationScale / std::sqrt(size));
  return std::max(trend, (high - low) / kMaxRangePerTrend) / low / fluctuation_factor;
}

}  // namespace

MessagePassingResult solve_message_passing(const LinearOperator& x, ConstArrayRef y, const Penalty& penalty,
                                           double lambda, const MessagePassingOptions& options,
                                           const ExecutionContext& context) {
  MessagePassingIteration iteration(x, evaluate_in_blocks(y, context), penalty, lambda,
                                    evaluate_in_blocks(x.column_norms().square(), context),
                                    kProductErrorFraction * options.tol, context);
  const double squared_label_norm = iteration.get_squared_message_norm();
  std::vector<double> risks;
  const auto prefers_fallback = [&](Index iteration_count) {
    const bool has_stalled =
        iteration_count >= kTransientIterations && iteration.get_relative_step() < kStallStep;
    return options.has_fallback && (has_stalled || iteration_count >= kMaxIterationsBeforeFallback);
  };
  double drift = kInf;
  Index iteration_count = 0;
  while (iteration_count < options.max_iter && !prefers_fallback(iteration_count)) {
    if (!iteration.step(context, iteration_count < kUndampedIterations ? 1 : kDamping)) break;
    ++iteration_count;
    risks.push_back(options.measure_risk(iteration.coefficients()));
    drift = compute_drift(risks, std::min(x.rows(), x.cols()));
    if (lambda == 0) {
      const double squared_ratio = divide_or_zero(iteration.get_squared_message_norm(), squared_label_norm);
      drift = std::min(drift, kInterpolationMargin * std::sqrt(squared_ratio));
    }
    if (drift <= options.tol) break;
  }
  return {.coefficients = evaluate_in_blocks(iteration.coefficients(), context),
          .squared_residual_norm = iteration.estimate_squared_residual_norm(),
          .drift = drift,
          .iteration_count = iteration_count};
}

}  // namespace riskcurve
