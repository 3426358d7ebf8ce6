// The fixed point of two classes with covariances Cₖ = BₖᵀBₖ of their own, under the squared loss. It has no
// scalar channel, so each draw of standard normal vectors gₖ solves
//   (ω, b) = argmin Σₖ ½·nₖκₖ·(‖Bₖω − qₖgₖ/√nₖ‖² + (yₖ − μₖᵀω − b)²) + lam·Σ r(ωⱼ)
// and the equations, averaged over the draws, are
//   κₖ = 1 − (the leverage of the rows Bₖ)/nₖ      qₖ² = E (yₖ − test score)²
// The unknowns are the logarithms of κ₀, κ₁, q₀ and q₁, and x + residual is the fixed-point iteration.
// Invariant: the gₖ depend on the seed and the draw only.
#pragma once

#include "model/coefficient_statistics.hpp"
#include "theory/fixed_point/jackknife.hpp"
#include "theory/models/class_problem.hpp"
#include "theory/monte_carlo_fitter.hpp"

namespace riskcurve {

struct ClassMoments {
  Array mean;
  Matrix root;  // B
};

using BinaryMoments = std::array<ClassMoments, kBinaryClassCount>;

class SampledClassSystem {
 public:
  using Point = Eigen::Vector4d;

  // All fields are doubles, so that they can be averaged over draws.
  struct ClassOutcome {
    double leverage;
    double squared_error;
    ClassScores test_scores;
    double train_error;
  };
  struct DrawOutcome {
    std::array<ClassOutcome, kBinaryClassCount> classes;
    double penalty_sum;
    CoefficientStatistics coefficients;
  };
  struct State {
    ClassArray kappa = ClassArray::Ones();
    ClassArray q = ClassArray::Ones();
    DrawOutcome mean_outcome = {};
  };

  SampledClassSystem(const ClassProblem& problem, const BinaryMoments& classes, MonteCarloOptions options);

  // The lam at which the penalty begins to matter.
  double get_lam_scale() const { return lam_scale_; }
  // Each draw's coefficients at the last point evaluated.
  const std::vector<Array>& get_coefs() const { return coefs_; }
  double compute_rank(const ExecutionContext& context) const;

  static RootTolerances get_tolerances() { return kMonteCarloTolerances; }
  Point make_initial_guess(double lam, const ExecutionContext& context);
  SystemEvaluation<Point, State> evaluate(const Point& x, double lam, const ExecutionContext& context,
                                          Index omitted_draw = kNoOmittedDraw);
  ClassPrediction compute_prediction(const State& state, double lam) const;

  // Whether one κ is below the other by a factor of over exp(2·log_limit), and whether a q is over
  // exp(log_limit).
  static bool has_extreme_kappa_ratio(const State& state, double log_limit);
  static bool has_extreme_q(const State& state, double log_limit);
  static bool has_diverged(const State& state);

 private:
  ClassArray compute_class_weights(const State& state) const;
  // The intercept of the empty model.
  double compute_mean_label(const ClassArray& weights) const;
  DenseMatrix build_design(const ClassArray& weights, const ExecutionContext& context) const;
  Array build_response(Index draw, const State& state) const;
  DrawOutcome summarize_fit(ConstArrayRef coef, ConstArrayRef leverages, const State& state) const;
  void fit_draws(const State& state, double lam, const ExecutionContext& context);

  ClassProblem problem_;
  const BinaryMoments& classes_;
  uint64_t seed_;
  Index feature_count_;
  ClassArray class_counts_;
  double lam_scale_;
  std::vector<Array> coefs_;  // the next warm starts
  Point cached_point_ = Point::Constant(kNaN);
  double cached_lam_ = kNaN;
  JackknifeMean<DrawOutcome> cached_outcomes_;
};

}  // namespace riskcurve
