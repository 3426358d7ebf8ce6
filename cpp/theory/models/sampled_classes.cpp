#include "theory/models/sampled_classes.hpp"

#include "theory/fixed_point/strategies.hpp"

namespace riskcurve {
namespace {

using SampledResult = FixedPointResult<SampledClassSystem::Point, SampledClassSystem::State>;

// Names the cause of a failure, if the last state shows one.
[[noreturn]] void throw_sampled_failure(const SampledResult& result, double lam) {
  // Tuned: a search that fails beyond this is on its way to divergence.
  constexpr double kLogLimit = 2;

  if (result.cause) throw_not_converged(result, lam);
  if (SampledClassSystem::has_extreme_kappa_ratio(result.state, kLogLimit)) {
    std::ostringstream message;
    message << "at lam=" << lam << " one class is fitted far more closely than the other (kappa is "
            << result.state.kappa[0] << " and " << result.state.kappa[1]
            << "), as when a covariance is singular, and the ratio is too large to resolve: raise lam";
    throw ConvergenceError(message.str(), kInf);
  }
  if (SampledClassSystem::has_extreme_q(result.state, kLogLimit)) throw_near_threshold(lam);
  throw_not_converged(result, lam);
}

// Returns the root at `lam` if the scores there are those at a larger lam, and so those of the limit at zero.
template <class SolveAt>
std::optional<SampledResult> find_resolved_limit(SampledClassSystem& system, SolveAt solve_at, double lam) {
  // Tuned: the ratio of the two values of lam, and the relative change of the scores that counts as none.
  constexpr double kLamFactor = 100;
  constexpr double kScoreTolerance = 1e-2;

  const SampledResult larger = solve_at(kLamFactor * lam);
  if (larger.status != FixedPointStatus::kConverged) return std::nullopt;
  const ClassMetrics expected = system.compute_prediction(larger.state, 0).metrics.per_class;
  SampledResult result = solve_at(lam);
  if (result.status != FixedPointStatus::kConverged) return std::nullopt;
  const ClassMetrics actual = system.compute_prediction(result.state, 0).metrics.per_class;
  const Array changes =
      (actual.score_mean - expected.score_mean).abs() + (actual.score_std - expected.score_std).abs();
  if (!(changes <= kScoreTolerance * (actual.score_mean.abs() + actual.score_std)).all()) return std::nullopt;
  return result;
}

void set_coefficient_moments(const std::vector<Array>& coefs, ClassPrediction& prediction) {
  const auto draw_count = static_cast<double>(coefs.size());
  Array mean = Array::Zero(coefs.front().size());
  for (const Array& coef : coefs) mean += coef / draw_count;
  Array variance = Array::Zero(mean.size());
  for (const Array& coef : coefs) variance += (coef - mean).square() / (draw_count - 1);
  prediction.coef_mean = mean;
  prediction.coef_std = variance.sqrt();
}

}  // namespace

ClassPrediction SampledClassTheory::predict(const ClassProblem& problem, const BinaryMoments& classes,
                                            MonteCarloOptions options, const ExecutionContext& context) {
  // Tuned: far enough from the threshold for the noise in the draws not to hide the root.
  constexpr double kThresholdSampleMargin = 0.2;
  // Tuned: beyond this many iterations, pseudo-transient continuation is faster.
  constexpr int kMaxNewtonIterations = 20;
  // Tuned: at this lam over its scale, doubles resolve both classes even if a covariance is singular.
  constexpr double kResolvedLamRatio = 1e-7;

  require_loss_properties(problem.loss, {.quadratic = true}, "the theory of two classes with covariances");
  SampledClassSystem system(problem, classes, options);
  // The rank costs a factorization, and cannot affect the regime at a positive lam.
  const double rank = problem.lam > 0 ? kNaN : system.compute_rank(context);
  if (classify_class_regime(problem, rank) == Regime::kThreshold) {
    return predict_on_threshold(problem, kThresholdSampleMargin, [&](const ClassProblem& larger) {
      return SampledClassTheory().predict(larger, classes, options, context);
    });
  }

  const auto solve_at = [&](double lam) {
    return solve_fixed_point(system, lam, history_, context, WarmStartStrategy{},
                             NewtonStrategy{.max_iterations = kMaxNewtonIterations},
                             PseudoTransientStrategy{});
  };
  double solved_lam = std::max(problem.lam, kVanishingRatio * system.get_lam_scale());
  SampledResult result = solve_at(solved_lam);
  if (result.status != FixedPointStatus::kConverged && problem.lam == 0) {
    solved_lam = kResolvedLamRatio * system.get_lam_scale();
    if (auto limit = find_resolved_limit(system, solve_at, solved_lam)) result = std::move(*limit);
  }
  if (result.status != FixedPointStatus::kConverged) throw_sampled_failure(result, problem.lam);

  ClassPrediction prediction = system.compute_prediction(result.state, problem.lam);
  set_coefficient_moments(system.get_coefs(), prediction);
  prediction.standard_errors =
      compute_standard_errors(system, result.root, solved_lam, problem.lam, options.draw_count, context);
  return prediction;
}

}  // namespace riskcurve
