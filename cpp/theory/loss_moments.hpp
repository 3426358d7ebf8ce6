// The loss equations: the half of a fixed point that depends on the loss and the labels, and not on the
// features (Loureiro et al., "Learning Curves of Generic Features Maps for Realistic Datasets with a
// Teacher-Student Model").
//
// A test score is h, a training score is ẑ = argmin (u − h)²/(2V) + ℓ(y, u), and g = (ẑ − h)/V. Each function
// reduces the expectation over (y, h) to one integral, and evaluates it through the loss's prox: by the
// trapezoid rule where the integrand is analytic, and otherwise adaptively, split at the loss's breakpoints.
//
// −∂g/∂h is ℓ″/(1 + Vℓ″). On a kink that is 1/V, so the kink adds its probability over V to κ.
#pragma once

#include "losses/loss.hpp"
#include "model/link.hpp"
#include "model/mixture.hpp"

namespace riskcurve {

struct LossMoments {
  double kappa = 0;                   // −E ∂g/∂h
  double signal = 0;                  // E ∂g/∂z for a teacher's score z, or E g within one class
  double gradient_second_moment = 0;  // E g²
  double train_loss = kNaN;           // E ℓ(y, ẑ)
  double train_error = kNaN;          // the mean squared residual, or the error rate

  double q_squared() const { return gradient_second_moment / kappa / kappa; }
};

// The equations do not need train_loss and train_error, which cost more than the other moments.
enum class MomentSet { kEquations, kWithTrainingMetrics };

// The second moments of the teacher's score z and the test score h, which are centered and jointly normal.
struct ScoreCovariance {
  double rho;            // E z²
  double overlap;        // E zh
  double second_moment;  // E h²
};

// Whether the Hessian vanishes at a label ±1 for some score in [−1, 1], as Huber's does for delta < 2 and
// that of any loss with a kink. Then κ can vanish near the empty model.
bool is_flat_near_zero(const LossProperties& properties);

// Tuned: scores with this standard deviation reach the curved part of such a loss, for an initial guess.
inline constexpr double kFlatLossScoreDeviation = 0.5;

// y = z + noise, where z − h has variance `excess_risk`. The loss must be one of the residual.
LossMoments compute_regression_moments(const Loss& loss, const Mixture& noise, double excess_risk, double v,
                                       MomentSet moment_set);

// E g in the same setting, which is zero at the best intercept.
double compute_mean_gradient(const Loss& loss, const Mixture& noise, double excess_risk, double v);

// y follows the link.
LossMoments compute_classification_moments(const Loss& loss, const Link& link, ScoreCovariance scores,
                                           double v, MomentSet moment_set);

// y = +1, and h ~ N(mean, standard_deviation²).
LossMoments compute_class_moments(const Loss& loss, double mean, double standard_deviation, double v,
                                  MomentSet moment_set);

}  // namespace riskcurve
