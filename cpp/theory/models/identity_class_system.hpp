// The fixed point of two Gaussian classes with identity covariance (Tiomoko et al., "Deciphering Lasso-based
// Classification Through a Large Dimensional Analysis of the Iterative Soft-Thresholding Algorithm").
//
// Class k has proportion cₖ and mean μₖ, and its test scores are N(μₖᵀE ω + b, E‖ω‖²). With the loss moments
// of each class at V = (Σ E prox′)/(nκ), and the mean weights aₖ = cₖ·E gₖ/κ, each coefficient is
//   ωⱼ = prox(a₀μ₀ⱼ + a₁μ₁ⱼ + τφ),  at step lam/(nκ) and with τ = q/√n.
//
// The unknowns are log(step/τ), log τ, and the asinh of a₁/q and a₀/q in units of weight_scale_. An intercept
// forces a₀ = −a₁, and asinh b replaces the last unknown. Far in the tail the equations are steep in these
// ratios and well-conditioned in τ, so the two are kept apart.
//
// For an output of a one-vs-rest model, MeanResidualSolver gives the inputs of the channels, and b follows
// from them. The last two unknowns then stay at zero.
#pragma once

#include "theory/fixed_point/system.hpp"
#include "theory/loss_moments.hpp"
#include "theory/models/class_problem.hpp"
#include "theory/models/mean_residuals.hpp"

namespace riskcurve {

class IdentityClassSystem {
 public:
  using Point = Eigen::Vector4d;
  struct State {
    double kappa = 0;
    double tau = 0;
    double step = 0;
    double intercept = 0;
    double v = 0;
    ClassArray score_mean = ClassArray::Zero();
    double score_std = 0;
    // Sums over the features.
    double absolute_sum = 0;
    double penalty_sum = 0;
    // For each group.
    Array input_means;  // empty without a spread
    Array coef_mean;
    Array coef_second_moment;
    Array nonzero_probability;
  };

  // With an intercept, the means must be centered on their midpoint.
  IdentityClassSystem(const ClassProblem& problem, const FeatureGroups& groups);

  RootTolerances get_tolerances() const;
  Point make_initial_guess(double lam, const ExecutionContext& context) const;
  SystemEvaluation<Point, State> evaluate(const Point& x, double lam, const ExecutionContext& context) const;
  ClassPrediction compute_prediction(const State& state, double lam) const;

 private:
  struct LossEquations {
    double kappa;
    double q_squared;
    ClassArray mean_weights;
  };

  LossEquations evaluate_loss_equations(const ClassArray& score_mean, double score_std, double v) const;
  // Solves Σ cₖ·E gₖ = 0 for scores N(b, score_std²).
  double guess_intercept(double score_std) const;
  void set_error_rates(const State& state, const ClassArray& train_errors, ClassPrediction& prediction) const;

  ClassProblem problem_;
  const FeatureGroups& groups_;
  double weight_scale_;  // 1/(1 + max ‖μₖ‖²), the size of aₖ/q that gives scores of order 1
  mutable std::optional<MeanResidualSolver> residual_solver_;  // present if the groups have a spread
};

}  // namespace riskcurve
