// One step of the primal–dual interior-point method, for a loss with a kink and an elastic net.
//
// Both nonsmooth terms are support functions of a box: the loss is max uᵀ(y − Xθ) over low ≤ u ≤ high, and
// the ℓ1 term is max vᵀθ over |v| ≤ l1. At the minimum Xᵀu = v + l2∘θ.
//
// 1. Eliminate the slacks from Newton's equations. What remains is a ridge system with a weight for each row
//    and each column, which is factored on its smaller side.
// 2. Solve it for the affine direction, whose progress sets the barrier parameter.
// 3. Solve it again with the second-order correction, and step almost to the boundary.
//
// See Mehrotra, "On the Implementation of a Primal-Dual Interior Point Method", and Portnoy and Koenker, "The
// Gaussian Hare and the Laplacian Tortoise". The start need not be feasible.
#pragma once

#include "solvers/kinked/kinked_duality.hpp"

namespace riskcurve {

// A dual vector strictly inside its box, and the primal vector as a difference of positive parts. At the
// minimum positive∘upper_slack = negative∘lower_slack = 0. A step has the same fields.
struct BoxVariables {
  Array dual;
  Array lower_slack;
  Array upper_slack;
  Array positive;
  Array negative;
};

// The term that keeps Newton's system definite on unpenalized columns. The weak one allows long moves along
// an edge, and the strong one amplifies less roundoff if the columns are dependent.
enum class ProximalTerm { kWeak, kStrong };

class InteriorPointIteration {
 public:
  // Only `columns` have nonzero coefficients, and none may be a column of zeros. `l1` and `l2` have an entry
  // for each, and include λ.
  InteriorPointIteration(const DesignMatrix& x, const Objective& objective, Indices columns, const Array& l1,
                         Array l2, ProximalTerm proximal_term = ProximalTerm::kWeak);

  // Returns false, and changes nothing, if the step is not finite.
  bool take_step(const ExecutionContext& context);

  // Both have an entry for each column of X. The second is zero where the last step shows that the
  // coefficient tends to zero, by the indicator of El-Bakry, Tapia and Zhang, "A Study of Indicators for
  // Identifying Zero Variables in Interior-Point Methods".
  Array get_coefficients() const;
  Array get_sparse_coefficients() const;
  const Array& dual() const { return samples_.dual; }
  double compute_objective() const;
  // Returns the duality gap that a feasible point with these slacks would have.
  double compute_complementarity() const;

 private:
  struct Step {
    Array coefficients;
    BoxVariables samples;
    BoxVariables penalty;
  };
  class NewtonSystem;

  Array compute_column_curvatures(ConstArrayRef row_compliances) const;
  Step compute_step(const NewtonSystem& system, ConstArrayRef dual_residual, double barrier,
                    const Step* affine, const ExecutionContext& context) const;

  const DesignMatrix& x_;
  const Objective& objective_;
  Indices columns_;
  Indices l1_positions_;  // the indices into columns_ with a positive l1
  Array l1_;              // at those positions
  Array l2_;
  ProximalTerm proximal_term_;
  Array coefficients_;
  Array scores_;
  BoxVariables samples_;  // u, and y − Xθ
  BoxVariables penalty_;  // v, and θ at l1_positions_
  Indices zero_columns_;
};

}  // namespace riskcurve
