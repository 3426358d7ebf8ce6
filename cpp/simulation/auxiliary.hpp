// The auxiliary problem of the convex Gaussian min-max theorem, at finite size. See Thrampoulidis, Oymak and
// Hassibi, "Regularized Linear Regression: A Precise Analysis of the Estimation Error". With e = Tθ − t*, R =
// √(σ² + ‖e‖²), and standard normal vectors g ∈ ℝⁿ and h, it is
//   min ½·[‖g‖·R − hᵀe]₊² + lam·Σ r(θⱼ).
//
// Write R as the minimum over q of q/2 + R²/(2q), and ½[a]₊² as the maximum over β ≥ 0 of β·a − β²/2. For
// fixed q and β,
//   θ = argmin ½‖Tθ − t* − h·q/‖g‖‖² + step·Σ r(θⱼ),   with step = lam·q/(β‖g‖).
// What remains is concave in β and convex in q, so two nested bracketing searches solve it: the inner one for
// the step at which β = ‖g‖·(q/2 + R²/(2q)) − hᵀe, and the outer one for q = R.
#pragma once

#include "penalties/penalty.hpp"
#include "simulation/design.hpp"
#include "solvers/solver.hpp"

namespace riskcurve {

struct AuxiliaryProblem {
  const Design& design;           // T
  const Array& whitened_teacher;  // t*
  Index sample_count;
  double noise_second_moment;  // σ²
  double g_norm;
  Array h;
};

struct AuxiliarySolution {
  Array coef;
  double train_error;  // the mean squared residual that the problem predicts
  double objective;
};

AuxiliarySolution solve_auxiliary_problem(const AuxiliaryProblem& problem, const Penalty& penalty, double lam,
                                          const SolverOptions& solver_options,
                                          const ExecutionContext& context);

}  // namespace riskcurve
