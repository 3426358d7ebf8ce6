#include "solvers/convergence.hpp"

#include "base/errors.hpp"

namespace riskcurve {
namespace {

// Tuned: conditions (2) and (3) are this much looser than (1), so they bind only on badly scaled problems.
constexpr double kSecondaryToleranceFactor = 100;
// Derived: the roundoff in P₀ − P, relative to P₀.
constexpr double kDecreaseRoundoff = 1e-14;
// Tuned: the relative step that counts as small, as a multiple of tol and at least.
constexpr double kStepToleranceFactor = 10;
constexpr double kMinStepTolerance = 1e-9;

std::string get_solver_name(SolverKind solver) {
  constexpr std::array<const char*, kSolverKindCount> kNames = {"The closed form",
                                                                "The active-set method",
                                                                "The ridge solver",
                                                                "The proximal Newton method",
                                                                "The proximal gradient method",
                                                                "The augmented Lagrangian method",
                                                                "Dual coordinate ascent",
                                                                "The interior-point method",
                                                                "Newton's method"};
  return kNames[static_cast<int>(solver)];
}

std::string describe_cause(TerminationReason termination, const SolverOptions& options) {
  switch (termination) {
    case TerminationReason::kIterationLimit:
      return "It reached max_iter=" + std::to_string(options.max_iter);
    case TerminationReason::kInexactProx:
      return "A prox computed from values has about 11 digits: give the CustomPenalty its prox";
    case TerminationReason::kUnboundedCoefficients:
      return "The unpenalized columns make some samples separable, so their coefficients are unbounded";
    case TerminationReason::kIllConditioned:
      return "The columns are nearly dependent, so roundoff limits the gap at this penalty";
    case TerminationReason::kCostLimit:
      return "It reached its cost limit";
    default:
      return "The gap stopped decreasing";
  }
}

}  // namespace

double ConvergenceCriterion::compute_gap_tolerance(const Certificate& certificate) const {
  const double objective = std::abs(certificate.objective - min_penalty_);
  const double decrease = std::abs(null_objective_ - objective);
  const double secondary_tol = kSecondaryToleranceFactor * tol_;
  const double secondary_bound =
      std::min(secondary_tol * objective, secondary_tol * decrease + kDecreaseRoundoff * null_objective_);
  return std::min(tol_ * null_objective_, std::max(secondary_bound, certificate.gap_floor));
}

double ConvergenceCriterion::compute_relative_gap(const Certificate& certificate) const {
  if (std::isnan(certificate.gap) || std::isnan(certificate.objective)) return kInf;
  return certificate.gap == 0 ? 0 : certificate.gap / null_objective_;
}

bool ConvergenceCriterion::is_satisfied(const Certificate& certificate) const {
  return is_within_gap_bound(certificate) && certificate.gap <= compute_gap_tolerance(certificate) &&
         square(certificate.stationarity) <= kSecondaryToleranceFactor * tol_;
}

bool ConvergenceCriterion::is_step_small(ConstArrayRef previous, ConstArrayRef current) const {
  return norm(current - previous) <= std::max(kStepToleranceFactor * tol_, kMinStepTolerance) * norm(current);
}

SolverResult ConvergenceCriterion::make_result(SolverKind solver, Array coefficients,
                                               const Certificate& certificate, TerminationReason stop_reason,
                                               Index iteration_count) const {
  SolverResult result{.coefficients = std::move(coefficients), .termination = stop_reason, .solver = solver};
  result.iteration_counts[static_cast<int>(solver)] = iteration_count;
  recertify(result, certificate);
  return result;
}

void ConvergenceCriterion::recertify(SolverResult& result, const Certificate& certificate) const {
  result.certificate = certificate;
  result.relative_gap = compute_relative_gap(certificate);
  if (is_satisfied(certificate)) {
    result.termination = TerminationReason::kConverged;
  } else if (result.is_success() || result.termination == TerminationReason::kStalled) {
    result.termination =
        is_within_gap_bound(certificate) ? TerminationReason::kRoundoffLimit : TerminationReason::kStalled;
  }
}

std::string describe_termination(const SolverResult& result, const SolverOptions& options,
                                 const std::string& location) {
  const std::string gap = "relative duality gap " + format_number(result.relative_gap);
  const std::string tol = "tol=" + format_number(options.tol);
  const std::string violation = result.relative_gap <= options.tol
                                    ? gap + " is within " + tol + ", but one large value dominates its unit,"
                                    : gap + " > " + tol;
  return get_solver_name(result.solver) + " did not converge" + (location.empty() ? "" : " " + location) +
         ": " + violation + " after " + std::to_string(result.count_iterations()) + " iterations. " +
         describe_cause(result.termination, options);
}

void require_success(const SolverResult& result, const SolverOptions& options) {
  if (!result.is_success())
    throw ConvergenceError(describe_termination(result, options), result.relative_gap);
}

}  // namespace riskcurve
