#include "solvers/solver_selection.hpp"

namespace riskcurve {
namespace {

// Tuned: the augmented Lagrangian method costs about twice this many factorizations, and is never started
// before this many sweeps.
constexpr double kAugmentedLagrangianFactorizations = 10;
constexpr double kMinSweepLimit = 100;
// Tuned: coordinate descent rarely converges in fewer sweeps, so a lower limit skips it.
constexpr double kMinUsefulSweeps = 25;
// Tuned: the expected support of a Lasso, as a fraction of the rank.
constexpr double kExpectedRankFraction = 2.0 / 3;
// Tuned: while the support is small, this fraction of the cost at its expected size may be spent.
constexpr double kEarlyCostFraction = 0.1;
// Tuned: the sweeps before a method that needs conjugate gradients, for ridge and for any other penalty.
constexpr double kIterativeRidgeSweeps = 200;
constexpr double kIterativeNewtonSweeps = 5000;
// Tuned: the iterations of the interior-point method, and their passes over the matrix and cost for each row.
constexpr double kInteriorIterations = 15;
constexpr double kInteriorPasses = 15;
constexpr double kInteriorRowFlops = 3000;
// Tuned: the passes over the matrix in one such iteration, if it needs conjugate gradients.
constexpr double kIterativeInteriorPasses = 5000;

// Whether the ridge solver or the active-set method applies.
bool has_direct_solver(const ProblemTraits& traits) {
  return traits.elastic_net && traits.is_loss_quadratic && !traits.has_active_set_failed;
}

bool is_ridge(const ProblemTraits& traits) { return traits.elastic_net && traits.elastic_net->l1 == 0; }
bool is_lasso(const ProblemTraits& traits) { return traits.elastic_net && traits.elastic_net->l2 == 0; }

Index estimate_final_support_size(const ProblemTraits& traits) {
  if (is_ridge(traits)) return traits.column_count;
  if (!is_lasso(traits) && traits.support_size > 0) return traits.support_size;
  return static_cast<Index>(kExpectedRankFraction * std::min(traits.row_count, traits.column_count));
}

// Returns half the cost of the second-order method on this support, in sweeps. The multiples are tuned.
double count_break_even_sweeps(const ProblemTraits& traits, Index support_size) {
  const double size = std::max<Index>(support_size, 1);
  const double rank = std::min<double>(traits.row_count, size);
  const double gram = traits.costs.gram_entry * size * rank;
  const double factorization = rank * rank * rank / 3;
  const double sweep = size * traits.costs.coordinate_update;
  if (rank > traits.costs.max_factor_size)
    return is_ridge(traits) ? kIterativeRidgeSweeps : kIterativeNewtonSweeps;
  if (!has_direct_solver(traits)) {
    return kMinSweepLimit + kAugmentedLagrangianFactorizations * (gram + factorization) / sweep;
  }
  if (is_ridge(traits)) return (gram / traits.expected_solve_count + factorization) / sweep / 2;
  // The Lasso's factor is updated along the whole path. A new l2 needs a new factor.
  const double shared_cost = (2 * gram + 3 * factorization) / traits.expected_solve_count;
  const double cost_per_solve = is_lasso(traits) ? 0 : 2 * factorization + gram / 2;
  return (shared_cost + cost_per_solve) / sweep / 2;
}

}  // namespace

std::vector<SolverKind> select_solvers(const ProblemTraits& traits) {
  using enum SolverKind;
  if (traits.is_loss_kinked) {
    if (!traits.elastic_net) return {kAugmentedLagrangian};
    if (!is_ridge(traits) || traits.has_dual_coordinate_failed) return {kInteriorPoint, kAugmentedLagrangian};
    return {kDualCoordinate, kInteriorPoint, kAugmentedLagrangian};
  }
  if (!traits.elastic_net) return {kProximalGradient, kAugmentedLagrangian};
  if (!has_direct_solver(traits)) return {kProximalNewton, kAugmentedLagrangian};

  std::vector<SolverKind> solvers;
  if (!traits.has_proximal_newton_failed &&
      count_break_even_sweeps(traits, estimate_final_support_size(traits)) >= kMinUsefulSweeps) {
    solvers.push_back(kProximalNewton);
  }
  solvers.push_back(is_ridge(traits) ? kRidge : kActiveSet);
  // The active set stops if its factor outgrows a sparse matrix, or if an elastic net's support outgrows the
  // rows.
  if (!is_ridge(traits) && (!is_lasso(traits) || traits.costs.max_factor_size < traits.row_count))
    solvers.push_back(kProximalNewton);
  solvers.push_back(kAugmentedLagrangian);
  return solvers;
}

double estimate_sweep_limit(const ProblemTraits& traits, Index support_size) {
  if (!traits.elastic_net) return 2 * kMinSweepLimit + count_break_even_sweeps(traits, traits.column_count);
  const Index final_size = estimate_final_support_size(traits);
  const double early_update_count =
      kEarlyCostFraction * count_break_even_sweeps(traits, final_size) * final_size;
  return std::max(count_break_even_sweeps(traits, support_size), early_update_count / (support_size + 1.0));
}

double estimate_dual_cost_limit(const ProblemTraits& traits) {
  const double rank = std::min(traits.row_count, traits.column_count);
  const double pass = traits.costs.gradient_entry * traits.column_count;
  if (rank > traits.costs.max_factor_size) return kInteriorIterations * kIterativeInteriorPasses * pass;
  const double factorization = traits.costs.gram_entry * traits.column_count * rank + rank * rank * rank / 3;
  return kInteriorIterations *
         (factorization + kInteriorPasses * pass + kInteriorRowFlops * traits.row_count) / 2;
}

}  // namespace riskcurve
