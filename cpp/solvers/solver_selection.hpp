// Which solvers the default method runs at a positive λ, and for how long. These are pure functions.
//
// A first-order method is cheap for each sweep, but its sweep count is unknown. A second-order method has a
// known cost. So a first-order method runs until it has spent half of that cost, and then hands over.
#pragma once

#include "matrices/design_matrix.hpp"
#include "penalties/penalty.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

struct ProblemTraits {
  std::optional<ElasticNetWeights> elastic_net;
  bool is_loss_quadratic;
  Index row_count;
  Index column_count;
  MatrixCosts costs;
  Index expected_solve_count;  // on this matrix, over which a factorization is amortized
  bool is_loss_kinked = false;

  // These change along a path.
  Index support_size = 0;  // of the start
  bool has_proximal_newton_failed = false;
  bool has_active_set_failed = false;
  bool has_dual_coordinate_failed = false;
};

// Returns the solvers to try in order, until one succeeds.
std::vector<SolverKind> select_solvers(const ProblemTraits& traits);

// Returns the sweeps over a support of this size that a first-order method may take.
double estimate_sweep_limit(const ProblemTraits& traits, Index support_size);

// Returns the flops that dual coordinate ascent may take.
double estimate_dual_cost_limit(const ProblemTraits& traits);

}  // namespace riskcurve
