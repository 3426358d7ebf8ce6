// The fixed point that joins any FeatureModel to the loss equations of loss_moments.hpp:
//   features: (step, c, τ) → (D, M, Q, s, γq²)      loss: (M, Q, V = γD/κ) → (κ, c, q²)      lam = step·κ·s
//
// The unknowns are the logarithms of step, τ, κ and c. With N = 5, log γq² is one too, and the feature model
// is given s and γq² as AuxiliaryUnknowns.
//
// For a loss that is flat near zero, κ vanishes with τ near the empty model. The unknowns then scale with
// powers of τ, and the equations are steep in what remains. So the point holds the logarithms with those
// powers divided out.
#pragma once

#include "theory/loss_moments.hpp"
#include "theory/spectra/feature_model.hpp"

namespace riskcurve {

// Labels come from the link if there is one, and otherwise are the teacher's score plus the noise.
struct LabelModel {
  const Link* link = nullptr;
  Mixture noise;
};

template <int N>
class GeneralLossSystem {
 public:
  using Point = Eigen::Vector<double, N>;
  struct State {
    double step = 0;
    double c = 0;
    double tau = 0;
    double kappa = 0;
    FeatureMoments moments;
  };

  GeneralLossSystem(FeatureModel& features, const Loss& loss, const LabelModel& labels, double gamma);

  const Loss& get_loss() const { return loss_; }
  Index get_draw_count() const { return properties_.draw_count; }
  RootTolerances get_tolerances() const { return properties_.tolerances; }
  // The lam at which the penalty begins to matter.
  double compute_lam_scale() const;

  Point make_initial_guess(double lam, const ExecutionContext& context);
  SystemEvaluation<Point, State> evaluate(const Point& x, double lam, const ExecutionContext& context,
                                          Index omitted_draw = kNoOmittedDraw);
  Prediction compute_prediction(const State& state, double lam) const;

 private:
  LossMoments compute_loss_moments(const FeatureMoments& moments, double v, MomentSet moment_set) const;
  // The fixed point if every coefficient is zero, and the loss has these moments.
  Point make_empty_model_guess(double lam, const LossMoments& loss_moments) const;

  FeatureModel& features_;
  const FeatureProperties& properties_;
  const Loss& loss_;
  const LabelModel& labels_;
  double gamma_;
  bool is_flat_;
  Point tau_powers_ = Point::Zero();
  LossMoments empty_moments_;  // for scores of zero
  LossMoments start_moments_;  // the same, or for a flat loss those for slightly random scores
};

extern template class GeneralLossSystem<4>;
extern template class GeneralLossSystem<5>;

}  // namespace riskcurve
