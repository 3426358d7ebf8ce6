#include "solvers/augmented_lagrangian.hpp"

#include "solvers/convergence.hpp"
#include "solvers/kinked/kinked_duality.hpp"
#include "solvers/proximal_point_step.hpp"

namespace riskcurve {
namespace {

// All of these are tuned on random ill-conditioned problems.
constexpr int kMaxOuterIterations = 300;
constexpr Index kMaxInnerSteps = 60;
constexpr double kInitialMultiplierDamping = 1e-4;
// An outer iteration makes progress if it scales the gap, or the objective, by less than these.
constexpr double kGapProgressRatio = 0.7;
constexpr double kObjectiveProgressRatio = 1 - 1e-3;
// The method has stalled after this many iterations without progress, with σ within this factor of its cap.
constexpr int kMaxOuterStalls = 12;
constexpr double kSigmaCapFraction = 0.1;
// Along the difference of two nearly equal columns the steps can be too short at that cap. So it is raised
// during these stalls, and the later ones remove the roundoff that this adds.
constexpr int kFirstRaisedStall = 2;
constexpr int kLastRaisedStall = 7;
constexpr double kRaisedCapFactor = 1e4;
// The converged iterations after which it no longer waits for a small step.
constexpr int kMaxConvergedIterations = 3;
// The smallest initial σ, and the smallest cap on σ.
constexpr double kMinInitialSigma = 10;
constexpr double kMinSigmaCap = 1e3;
// The cap keeps σ·‖u‖ under this many score norms, and σ·‖Xᵀu‖ under this many over √(prox accuracy).
constexpr double kMaxMultiplierRatio = 1e11;
constexpr double kMaxGradientRatio = 1e-2;
// σ_z·|uᵢ| is at most 10ᵏ typical scores, where k grows from the first to the second with the stall count.
constexpr int kMinScoreStepExponent = 3;
constexpr int kMaxScoreStepExponent = 7;
// Under a margin loss, the multiplier is a feasible dual point only within this fraction of the residuals.
constexpr double kMaxMultiplierDeviation = 0.5;

// Tuned: σ grows fastest when Newton's method needed few steps, and shrinks when it failed.
double get_sigma_growth(Index inner_step_count) {
  if (inner_step_count == kMaxInnerSteps) return 0.1;
  if (inner_step_count <= 5) return 10;
  return inner_step_count <= 15 ? 3 : 1.2;
}

// The step sizes σ and σ_z. Their caps keep the roundoff of σ·Xᵀu and σ_z·u small beside the scores.
class StepSizeRule {
 public:
  StepSizeRule(const DesignMatrix& x, const Objective& objective, double score_norm)
      : x_(x), objective_(objective), score_norm_(score_norm) {}

  double compute_initial_sigma(double lambda, const PrimalPoint& start, const Multiplier& multiplier) const {
    const double balanced_sigma =
        divide_or_zero(start.scores.square().sum(), objective_.compute_penalty(lambda, start.coefficients));
    return std::max(kMinInitialSigma, std::min(balanced_sigma, divide_score_norm(norm(multiplier.values))));
  }

  double compute_max_sigma(const PrimalPoint& center, const Multiplier& multiplier) const {
    const double cancellation = 1 + norm(center.coefficients * x_.column_norms()) / score_norm_;
    const double gradient_cap = kMaxGradientRatio / std::sqrt(objective_.penalty.get_prox_accuracy()) *
                                divide_score_norm(compute_gradient_norm(multiplier)) * cancellation;
    const double multiplier_cap = kMaxMultiplierRatio * divide_score_norm(norm(multiplier.values));
    return std::max(kMinSigmaCap, std::min(gradient_cap, multiplier_cap));
  }

  Array compute_score_sigmas(double sigma, const PrimalPoint& center, const Multiplier& multiplier,
                             int stall_count) const {
    const int exponent = std::min(kMinScoreStepExponent + stall_count, kMaxScoreStepExponent);
    const double max_score_step = std::pow(10, exponent) * score_norm_ / std::sqrt(x_.rows());
    const Array residual_sizes = multiplier.values.abs() + objective_.compute_residuals(center.scores).abs();
    return (max_score_step / residual_sizes).min(sigma);
  }

  // Returns the roundoff in ‖Xθ(u) − z(u)‖.
  double estimate_residual_roundoff(double sigma, ConstArrayRef score_sigmas,
                                    const Multiplier& multiplier) const {
    return 4 * kEps * (score_norm_ + norm(score_sigmas * multiplier.values)) +
           objective_.penalty.get_prox_accuracy() * sigma * compute_gradient_norm(multiplier);
  }

 private:
  double divide_score_norm(double divisor) const {
    constexpr double kMinRelativeDivisor = 1e-30;
    return score_norm_ / (divisor + kMinRelativeDivisor * score_norm_);
  }
  double compute_gradient_norm(const Multiplier& multiplier) const {
    return norm((x_.column_norms() > 0).select(multiplier.gradient / x_.column_norms(), 0.0));
  }

  const DesignMatrix& x_;
  const Objective& objective_;
  double score_norm_;
};

struct StepCertificates {
  Certificate best;
  Certificate from_residuals;
};

// The multiplier certifies a tiny λ, where the residuals are all roundoff. The residuals are what a user
// checks.
StepCertificates certify_step(const DesignMatrix& x, const Objective& objective, double lambda,
                              const ProximalPointStep& step, const Multiplier& multiplier,
                              const ExecutionContext& context) {
  const Array& coefficients = step.point().coefficients;
  Array dual = multiplier.values;
  // On a kink the residuals are the subgradients that the prox chose.
  if (objective.loss_properties.is_kinked()) {
    const Certificate best = std::ranges::min(
        {compute_kinked_certificate(x, objective, lambda, coefficients, dual, context),
         compute_kinked_certificate(x, objective, lambda, coefficients,
                                    objective.sample_weights * step.negative_gradient(), context)},
        {}, &Certificate::gap);
    return {best, best};
  }
  if (objective.loss_properties.argument == LossArgument::kMargin) {
    const Array residuals = objective.sample_weights * step.negative_gradient();
    dual = ((dual - residuals).abs() < kMaxMultiplierDeviation * residuals.abs()).select(dual, residuals);
  }
  const Certificate from_multiplier =
      compute_certificate(x, objective, lambda, coefficients, step.exact_scores(), context, &dual);
  const Certificate from_residuals =
      compute_certificate(x, objective, lambda, coefficients, step.exact_scores(), context);
  return {from_multiplier.gap < from_residuals.gap ? from_multiplier : from_residuals, from_residuals};
}

}  // namespace

SolverResult AugmentedLagrangianSolver::solve(double lambda, ConstArrayRef start,
                                              const SolverOptions& options, const ExecutionContext& context) {
  const ConvergenceCriterion criterion(objective_, lambda, options.tol);
  PrimalPoint center{start, x_.multiply(start, context)};
  const Array residuals = objective_.compute_residuals(center.scores);
  Multiplier multiplier{residuals, x_.multiply_transposed(residuals, context), kInitialMultiplierDamping};
  const double score_norm = norm(objective_.labels) + norm(center.scores) +
                            norm(x_.multiply(objective_.find_penalty_minimizer(), context));
  const StepSizeRule rule(x_, objective_, score_norm);
  double sigma = rule.compute_initial_sigma(lambda, center, multiplier);

  Array best_coefficients = start;
  Certificate best_certificate;
  Index step_count = 0;
  int stall_count = 0;
  int converged_count = 0;
  for (int outer = 0;
       outer < kMaxOuterIterations && stall_count < kMaxOuterStalls && step_count < options.max_iter;
       ++outer) {
    const Array score_sigmas = rule.compute_score_sigmas(sigma, center, multiplier, stall_count);
    ProximalPointStep step(x_, objective_, lambda, center, sigma, score_sigmas);
    const double residual_roundoff = rule.estimate_residual_roundoff(sigma, score_sigmas, multiplier);
    const Index inner_step_count = step.solve(
        multiplier, residual_roundoff, std::min(kMaxInnerSteps, options.max_iter - step_count), context);
    step_count += inner_step_count;

    const auto [certificate, residual_certificate] =
        certify_step(x_, objective_, lambda, step, multiplier, context);
    const bool has_converged =
        criterion.is_satisfied(certificate) && criterion.is_within_gap_bound(residual_certificate);
    const double max_sigma = rule.compute_max_sigma(center, multiplier);
    const bool has_inner_failed = inner_step_count == kMaxInnerSteps;
    if (certificate.gap < kGapProgressRatio * best_certificate.gap ||
        certificate.objective < kObjectiveProgressRatio * best_certificate.objective) {
      stall_count = 0;
    } else if (has_inner_failed || sigma >= kSigmaCapFraction * max_sigma) {
      ++stall_count;
    }
    if (has_converged || (converged_count == 0 && certificate.gap < best_certificate.gap)) {
      best_certificate = certificate;
      best_coefficients = step.point().coefficients;
    }
    if (has_converged) {
      ++converged_count;
      if (converged_count == kMaxConvergedIterations) break;
      if (criterion.is_step_small(center.coefficients, best_coefficients)) break;
    }

    if (!has_inner_failed || certificate.objective <= best_certificate.objective) center = step.point();
    const bool is_cap_raised = stall_count >= kFirstRaisedStall && stall_count <= kLastRaisedStall;
    sigma = std::min((is_cap_raised ? kRaisedCapFactor : 1) * max_sigma,
                     sigma * get_sigma_growth(inner_step_count));
  }
  const auto stop_reason =
      step_count >= options.max_iter ? TerminationReason::kIterationLimit : TerminationReason::kStalled;
  return criterion.make_result(SolverKind::kAugmentedLagrangian, std::move(best_coefficients),
                               best_certificate, stop_reason, step_count);
}

}  // namespace riskcurve
