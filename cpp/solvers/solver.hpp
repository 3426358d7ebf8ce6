// The interface of every solver.
//
// A solver is constructed for one matrix and one Objective, which must outlive it. It throws UnsupportedError
// for a loss or a penalty that it does not cover. It does not throw on a missed tolerance, but reports why it
// stopped; see convergence.hpp.
#pragma once

#include "base/execution_context.hpp"

namespace riskcurve {

// An expected number of solves so large that any work shared between them counts as free.
inline constexpr Index kUnlimitedSolveCount = Index{1} << 30;

struct SolverOptions {
  double tol = 1e-8;
  Index max_iter = 1'000'000;
};

enum class SolverKind {
  kClosedForm,
  kActiveSet,
  kRidge,
  kProximalNewton,
  kProximalGradient,
  kAugmentedLagrangian,
  kDualCoordinate,
  kInteriorPoint,
  kUnpenalizedNewton,
};
inline constexpr int kSolverKindCount = static_cast<int>(SolverKind::kUnpenalizedNewton) + 1;

enum class TerminationReason {
  kConverged,              // the ConvergenceCriterion is satisfied
  kRoundoffLimit,          // no further progress is possible, and the relative gap is within tol
  kIterationLimit,         // max_iter was reached
  kCostLimit,              // another solver is expected to finish sooner
  kStalled,                // no further progress is possible, and the relative gap is above tol
  kInexactProx,            // stalled, with a prox that is computed numerically
  kUnboundedCoefficients,  // stalled, because the unpenalized columns separate some samples
  kIllConditioned,         // stalled, with coefficients whose contributions to the scores cancel
};

// The evidence that a point is optimal.
struct Certificate {
  double objective = kInf;
  double gap = kInf;        // the duality gap, an upper bound on the distance to the minimum
  double gap_floor = 0;     // a gap under this is roundoff, or negligible beside the median coefficient
  double stationarity = 0;  // the violation of the optimality conditions, over the norm of the residuals
};

struct SolverResult {
  bool is_success() const {
    return termination == TerminationReason::kConverged || termination == TerminationReason::kRoundoffLimit;
  }
  Index count_iterations() const {
    return std::accumulate(iteration_counts.begin(), iteration_counts.end(), Index{0});
  }
  // Accounts for the work of a solver that ran before this one.
  void add_iterations(const SolverResult& earlier) {
    for (int kind = 0; kind < kSolverKindCount; ++kind)
      iteration_counts[kind] += earlier.iteration_counts[kind];
  }

  Array coefficients;
  Certificate certificate = {};
  double relative_gap = kInf;  // the gap over the null objective
  TerminationReason termination = TerminationReason::kStalled;
  SolverKind solver = SolverKind::kClosedForm;                // the last one that ran
  std::array<Index, kSolverKindCount> iteration_counts = {};  // indexed by SolverKind
};

class Solver {
 public:
  virtual ~Solver() = default;

  // Minimizes the objective at `lambda`, from `start`. A solver may keep factorizations between calls, so
  // a path is cheapest in decreasing order of lambda, with each solution as the next start.
  virtual SolverResult solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                             const ExecutionContext& context) = 0;
};

}  // namespace riskcurve
