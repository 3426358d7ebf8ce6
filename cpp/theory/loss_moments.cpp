#include "theory/loss_moments.hpp"

#include "losses/kinked_loss.hpp"
#include "numerics/normal.hpp"
#include "numerics/quadrature.hpp"
#include "theory/normal_expectation.hpp"

namespace riskcurve {
namespace {

// The integrands, in the order of the fields of LossMoments.
enum LossIntegrand : Index {
  kKappa,
  kSignal,
  kGradientSquared,
  kTrainLoss,
  kTrainError,
  kLossIntegrandCount
};
constexpr Index kEquationIntegrandCount = kTrainLoss;

enum class TrainErrorKind { kSquaredResidual, kMisclassification };

// Factors of the normal density: one for the signal's integrand, and one for all the others.
struct NodeWeights {
  Array probability;
  Array signal;
};

// The expectations for one label, over h = mean + standard_deviation·ξ.
struct LabelExpectation {
  const Loss& loss;
  double label;
  double mean;
  double standard_deviation;
  double v;
  TrainErrorKind error_kind;
  Breakpoints breakpoints;                                                 // the limits first
  std::function<NodeWeights(ConstArrayRef xi)> compute_weights = nullptr;  // 1 if not set
  double kink_slope = 0;             // −∂g/∂h on a kink, or zero if quadrature omits the kink
  bool is_smooth_integrand = false;  // whether the trapezoid rule is worth trying, given an analytic loss
};

// The ξ at which the training score ẑ equals `score`.
double invert_prox(const LabelExpectation& expectation, double score) {
  const double gradient =
      expectation.loss.negative_gradient(Array::Constant(1, expectation.label), Array::Constant(1, score))[0];
  return (score - expectation.v * gradient - expectation.mean) / expectation.standard_deviation;
}

// The ξ that the prox maps onto the kink.
struct KinkInterval {
  explicit KinkInterval(const LabelExpectation& expectation) {
    const auto [low, high] = compute_gradient_bounds(expectation.loss, Array::Constant(1, expectation.label));
    const double offset = expectation.label - expectation.mean;
    first = (offset - expectation.v * high[0]) / expectation.standard_deviation;
    last = (offset - expectation.v * low[0]) / expectation.standard_deviation;
    width_over_v = (high[0] - low[0]) / expectation.standard_deviation;
  }

  double first;
  double last;
  double width_over_v;
};

// Returns the kink's term of κ by the midpoint rule, if the interval is too narrow for quadrature. That
// includes V = 0.
std::optional<double> integrate_narrow_kink(const LabelExpectation& expectation, const KinkInterval& kink) {
  // Derived: the error of the rule and the roundoff of the width are then both about 1e-11.
  constexpr double kMaxNarrowWidth = 1e-5;
  if (expectation.standard_deviation == 0) return 0;
  if (expectation.v * kink.width_over_v > kMaxNarrowWidth) return std::nullopt;
  const Array midpoint = Array::Constant(1, std::midpoint(kink.first, kink.last));
  const double weight =
      expectation.compute_weights ? expectation.compute_weights(midpoint).probability[0] : 1;
  return kink.width_over_v * weight * Array(normal_pdf(midpoint))[0];
}

// With `boundary`, the ξ below which ẑ < 0, it includes the training metrics.
Array2D evaluate_loss_integrands(const LabelExpectation& expectation, ConstArrayRef xi,
                                 std::optional<double> boundary) {
  const Loss& loss = expectation.loss;
  const Array labels = Array::Constant(xi.size(), expectation.label);
  const Array h = expectation.mean + expectation.standard_deviation * xi;
  const LossProx prox = loss.prox(labels, h, Array::Constant(xi.size(), expectation.v));

  Array2D values(xi.size(), boundary ? Index{kLossIntegrandCount} : kEquationIntegrandCount);
  values.col(kKappa) =
      (prox.hessian < kInf).select(prox.hessian / (1 + expectation.v * prox.hessian), expectation.kink_slope);
  values.col(kSignal) = prox.negative_gradient;
  values.col(kGradientSquared) = prox.negative_gradient.square();
  if (boundary) {
    // Near interpolation y − ẑ cancels, and the gradient of a quadratic loss does not.
    if (loss.get_properties().is_quadratic()) {
      values.col(kTrainLoss) = 0.5 * prox.negative_gradient.square();
    } else {
      values.col(kTrainLoss) = loss.value(labels, prox.score);
    }
    if (expectation.error_kind == TrainErrorKind::kSquaredResidual) {
      values.col(kTrainError) = (labels - prox.score).square();
    } else {
      values.col(kTrainError) = (xi < *boundary).cast<double>();
    }
  }
  if (expectation.compute_weights) {
    const NodeWeights weights = expectation.compute_weights(xi);
    for (Index j = 0; j < values.cols(); ++j)
      values.col(j) *= j == kSignal ? weights.signal : weights.probability;
  }
  values.colwise() *= Array(normal_pdf(xi));
  return values;
}

// The least magnitude against which each integral's error is measured.
Array2D make_magnitude_floors(TrainErrorKind error_kind, Index integrand_count) {
  // Tuned: a classifier's training metrics can be exponentially small, and need absolute accuracy only.
  constexpr double kTrainLossFloor = 1e-6;
  constexpr double kErrorRateFloor = 1e-3;
  Array2D floors = Array2D::Zero(1, integrand_count);
  if (integrand_count == kLossIntegrandCount && error_kind == TrainErrorKind::kMisclassification) {
    floors(0, kTrainLoss) = kTrainLossFloor;
    floors(0, kTrainError) = kErrorRateFloor;
  }
  return floors;
}

LossMoments integrate_loss_moments(LabelExpectation expectation, MomentSet moment_set) {
  // Tuned: the trapezoid rule's limit, where the density is 5e-15.
  constexpr double kTrapezoidLimit = 8;
  // Tuned: keeps κ positive where every sample lies on a linear part of the loss.
  constexpr double kMinHessian = 1e-13;

  const bool is_analytic = expectation.loss.get_properties().smoothness == LossSmoothness::kAnalytic;
  std::optional<double> boundary;
  const auto integrand = [&](ConstArrayRef xi, IndexSpan /*integral_indices*/) {
    return evaluate_loss_integrands(expectation, xi, boundary);
  };
  std::optional<Array2D> integrals;
  Breakpoints& breakpoints = expectation.breakpoints;
  std::optional<double> narrow_kink_kappa;
  if (expectation.loss.get_properties().is_kinked()) {
    const KinkInterval kink(expectation);
    breakpoints.insert(breakpoints.end(), {kink.first, kink.last});
    narrow_kink_kappa = integrate_narrow_kink(expectation, kink);
    if (!narrow_kink_kappa) expectation.kink_slope = 1 / expectation.v;
  }
  if (moment_set == MomentSet::kWithTrainingMetrics) {
    boundary = invert_prox(expectation, 0);
    breakpoints.push_back(*boundary);
  } else if (expectation.is_smooth_integrand && is_analytic) {
    integrals = integrate_analytic(kTrapezoidLimit, integrand);
  }
  if (!integrals) {
    for (const double score : expectation.loss.get_breakpoints(expectation.label)) {
      breakpoints.push_back(invert_prox(expectation, score));
    }
    breakpoints.insert(breakpoints.end(), {-kNormalBulk, kNormalBulk});
    const Index integrand_count = boundary ? Index{kLossIntegrandCount} : kEquationIntegrandCount;
    integrals = integrate({breakpoints}, integrand,
                          {.target_error = kExpectationTolerance,
                           .min_scales = make_magnitude_floors(expectation.error_kind, integrand_count)});
  }

  const auto integral = integrals->row(0);
  LossMoments moments{integral[kKappa], integral[kSignal], integral[kGradientSquared]};
  moments.kappa += narrow_kink_kappa.value_or(0);
  if (!is_analytic) moments.kappa += kMinHessian / (1 + expectation.v);
  if (boundary) {
    moments.train_loss = integral[kTrainLoss];
    moments.train_error = integral[kTrainError];
  }
  return moments;
}

}  // namespace

bool is_flat_near_zero(const LossProperties& properties) {
  // Derived: the largest |y − z| for y = ±1 and |z| ≤ 1.
  constexpr double kMaxLabelResidual = 2;
  return properties.smoothness != LossSmoothness::kAnalytic &&
         properties.quadratic_radius < kMaxLabelResidual;
}

namespace {

// The loss depends on y − h alone, so take y = 0. The field `signal` is E g.
LossMoments integrate_noise_mixture(const Loss& loss, const Mixture& noise, double excess_risk, double v,
                                    MomentSet moment_set) {
  LossMoments sum{.train_loss = 0, .train_error = 0};
  for (const MixtureComponent& component : noise) {
    const LossMoments moments = integrate_loss_moments(
        {
            .loss = loss,
            .label = 0,
            .mean = -component.mean,
            .standard_deviation = std::sqrt(component.variance + excess_risk),
            .v = v,
            .error_kind = TrainErrorKind::kSquaredResidual,
            .breakpoints = {-kNormalLimit, kNormalLimit},
        },
        moment_set);
    sum.kappa += component.weight * moments.kappa;
    sum.signal += component.weight * moments.signal;
    sum.gradient_second_moment += component.weight * moments.gradient_second_moment;
    sum.train_loss += component.weight * moments.train_loss;
    sum.train_error += component.weight * moments.train_error;
  }
  return sum;
}

}  // namespace

LossMoments compute_regression_moments(const Loss& loss, const Mixture& noise, double excess_risk, double v,
                                       MomentSet moment_set) {
  LossMoments moments = integrate_noise_mixture(loss, noise, excess_risk, v, moment_set);
  moments.signal = moments.kappa;  // ∂g/∂z = −∂g/∂h for a loss of the residual
  return moments;
}

double compute_mean_gradient(const Loss& loss, const Mixture& noise, double excess_risk, double v) {
  return integrate_noise_mixture(loss, noise, excess_risk, v, MomentSet::kEquations).signal;
}

// The two labels are mirror images, so take y = +1 with twice its probability. Given h, z is normal with mean
// slope·ξ.
LossMoments compute_classification_moments(const Loss& loss, const Link& link, ScoreCovariance scores,
                                           double v, MomentSet moment_set) {
  // Tuned: scores at the level of roundoff would all fall on one side of a breakpoint at zero.
  constexpr double kMinPiecewiseSecondMoment = 1e-12;
  // Tuned: below this E h², the overlap has lost its digits to underflow.
  constexpr double kMinSecondMoment = 1e-280;
  // Derived: the roundoff of rho − slope².
  constexpr double kMinConditionalVarianceRatio = 1e-16;
  // Tuned: the link's probability goes from 0 to 1 within this many transition widths of ξ = 0.
  constexpr double kTransitionWidthCount = 8;
  // Tuned: outside these limits the trapezoid rule runs out of nodes.
  constexpr double kMinSmoothWidth = 0.4;
  constexpr double kMaxSmoothDeviation = 6;

  const bool needs_floor =
      loss.get_properties().smoothness != LossSmoothness::kAnalytic && moment_set == MomentSet::kEquations;
  const double deviation =
      std::sqrt(std::max(scores.second_moment, needs_floor ? kMinPiecewiseSecondMoment : 0));
  const double slope = scores.second_moment > kMinSecondMoment ? scores.overlap / deviation : 0;
  const double conditional_variance =
      std::max(scores.rho - slope * slope, kMinConditionalVarianceRatio * scores.rho);
  const double transition_width = std::sqrt(conditional_variance + link.get_noise_variance()) / slope;
  const double transition_limit = kTransitionWidthCount * transition_width;
  const auto compute_weights = [&](ConstArrayRef xi) {
    const PositiveProbability positive = link.compute_positive_probability(slope * xi, conditional_variance);
    return NodeWeights{2 * positive.value, 2 * positive.derivative};
  };
  LossMoments moments = integrate_loss_moments(
      {
          .loss = loss,
          .label = 1,
          .mean = 0,
          .standard_deviation = deviation,
          .v = v,
          .error_kind = TrainErrorKind::kMisclassification,
          .breakpoints = {-kNormalLimit, kNormalLimit, -transition_limit, transition_limit},
          .compute_weights = std::cref(compute_weights),
          .is_smooth_integrand = transition_width > kMinSmoothWidth && deviation < kMaxSmoothDeviation,
      },
      moment_set);
  if (deviation == 0) moments.train_error = 0.5;
  return moments;
}

LossMoments compute_class_moments(const Loss& loss, double mean, double standard_deviation, double v,
                                  MomentSet moment_set) {
  // Derived: the density here is 1e-282. Far from the boundary, the few samples on the wrong side carry all
  // of a margin loss, so that tail is integrated as far as doubles allow.
  constexpr double kMarginTailLimit = 36;
  // Tuned: beyond this the trapezoid rule runs out of nodes.
  constexpr double kMaxSmoothDeviation = 1;

  const double tail_limit =
      loss.get_properties().argument == LossArgument::kMargin ? kMarginTailLimit : kNormalLimit;
  return integrate_loss_moments(
      {
          .loss = loss,
          .label = 1,
          .mean = mean,
          .standard_deviation = standard_deviation,
          .v = v,
          .error_kind = TrainErrorKind::kMisclassification,
          .breakpoints = {-tail_limit, kNormalLimit, -kNormalLimit, -2 * kNormalLimit},
          .is_smooth_integrand = standard_deviation < kMaxSmoothDeviation,
      },
      moment_set);
}

}  // namespace riskcurve
