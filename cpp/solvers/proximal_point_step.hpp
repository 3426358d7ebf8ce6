// Step 1 of augmented_lagrangian.hpp: one proximal point step, found by Newton's method on its multiplier.
#pragma once

#include "matrices/design_matrix.hpp"
#include "solvers/objective.hpp"

namespace riskcurve {

// The multiplier u of the constraint Xθ = z. It persists from one proximal point step to the next.
struct Multiplier {
  Array values;
  Array gradient;  // Xᵀu. It is updated and never recomputed, so that its roundoff stays fixed.
  double damping;  // of Newton's system, for where both proxes are flat
};

struct PrimalPoint {
  Array coefficients;  // θ
  Array scores;        // z, which equals Xθ only in the limit
};

class ProximalPointStep {
 public:
  // `sigma` is σ, and `score_sigmas` is σ_z for each sample.
  ProximalPointStep(const DesignMatrix& x, const Objective& objective, double lambda,
                    const PrimalPoint& center, double sigma, Array score_sigmas);

  // Updates the multiplier until the step is accurate enough, or ‖Xθ − z‖ is under `residual_roundoff`.
  // Returns the number of Newton steps.
  Index solve(Multiplier& multiplier, double residual_roundoff, Index max_steps,
              const ExecutionContext& context);

  // After solve(): θ(u) and z(u), Xθ(u), and −ℓ′ at z(u).
  const PrimalPoint& point() const { return point_; }
  const Array& exact_scores() const { return exact_scores_; }
  const Array& negative_gradient() const { return loss_prox_.negative_gradient; }

 private:
  void evaluate(ConstArrayRef multiplier, ConstArrayRef gradient);
  bool is_accurate(ConstArrayRef constraint_residual) const;
  Array compute_direction(ConstArrayRef constraint_residual, double damping,
                          const ExecutionContext& context) const;
  void search_line(Multiplier& multiplier, ConstArrayRef direction, double initial_slope,
                   const ExecutionContext& context);

  const DesignMatrix& x_;
  const Objective& objective_;
  const PrimalPoint& center_;
  double sigma_;
  Array score_sigmas_;
  Array coefficient_sigmas_;  // σ/‖xⱼ‖²
  Array penalty_steps_;
  Array loss_steps_;

  PrimalPoint point_;
  LossProx loss_prox_;
  Array exact_scores_;
};

}  // namespace riskcurve
