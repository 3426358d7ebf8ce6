#include "penalties/custom_penalty.hpp"

#include "base/errors.hpp"

namespace riskcurve {
namespace {

using ValueFunction = CustomPenalty::ValueFunction;

// Tuned: the |θ| that stands for infinity.
constexpr double kMaxCoefficient = 1e12;
// Tuned: the subdifferential at zero is a kink if its width exceeds both of these, the second times its
// slope. One-sided differences of a smooth function differ too.
constexpr double kMinKinkWidth = 1e-9;
constexpr double kMinRelativeKinkWidth = 1e-6;

// Derived: the fraction of a segment at which golden-section search samples it.
constexpr double kGoldenFraction = 2 - std::numbers::phi;
// Derived: this many steps shrink a bracket by 3e-13.
constexpr int kMinSearchSteps = 60;
// Tuned: the final width of the bracket, relative to max(|θ|, 1). It is also the accuracy of the prox.
constexpr double kSearchTolerance = 1e-11;
// Derived: about ε^(1/3) and ε^(1/4), the best relative steps of central first and second differences.
constexpr double kFirstDifferenceStep = 1e-5;
constexpr double kSecondDifferenceStep = 1e-4;
// Tuned: the second difference treats smaller |θ| as this size.
constexpr double kMinDifferenceScale = 1e-3;
// Derived: bounds on the roundoff in a first and a second difference of r, relative to |r|.
constexpr double kFirstDifferenceRoundoff = 4 * kEps;
constexpr double kSecondDifferenceRoundoff = 16 * kEps;

// Tuned: the bracket of the conjugate's maximizer starts at least this wide, and is expanded by a constant
// factor while the objective increases by more than roundoff.
constexpr double kMinBracketWidth = 1e-8;
constexpr double kBracketGrowth = 4;
constexpr int kMaxBracketExpansions = 40;
constexpr double kMinRelativeIncrease = 1e-13;

// Returns the one-sided derivative at zero, on the side of `sign`.
double estimate_slope_at_zero(const ValueFunction& value, double sign) {
  // Tuned: the tiny step is exact unless the increase is lost in roundoff. Then the other two must agree.
  constexpr double kTinyStep = 1e-100;
  constexpr double kSmallStep = 1e-9;
  constexpr double kLargeStep = 1e-7;
  constexpr double kAgreementTolerance = 1e-3;
  const Array x = sign * Eigen::Array4d(0, kTinyStep, kSmallStep, kLargeStep);
  const Array r = value(x);
  const Array slopes = (r - r[0]) / x;
  if (slopes[1] != 0) return slopes[1];
  return std::abs(slopes[2] - slopes[3]) < kAgreementTolerance * std::abs(slopes[3]) ? slopes[3] : 0;
}

double estimate_slope_at_infinity(const ValueFunction& value, double sign) {
  const Array r = value(sign * Eigen::Array2d(kMaxCoefficient, 2 * kMaxCoefficient));
  return std::isfinite(r[1]) ? sign * (r[1] - r[0]) / kMaxCoefficient : sign * kInf;
}

// Elementwise, minimize φ(θ) = r(θ) − slope·θ + curvature·(θ − end)²/2 between `start`, where r is finite,
// and `end`.
struct ScalarProblems {
  Array start;
  Array end;
  Array slope;
  Array curvature;

  // Returns φ(b) − φ(a) without forming either term, which would cancel.
  Array compute_difference(const Array& a, const Array& r_a, const Array& b, const Array& r_b) const {
    return r_b - r_a + (b - a) * (curvature * ((a + b) / 2 - end) - slope);
  }
};

// Takes one Newton step from θ by central differences. Comparing values locates a smooth minimum only to √ε,
// and this recovers further digits. The step is rejected where it increases φ, as on a kink.
Array refine_minimizer(const ValueFunction& value, const ScalarProblems& problems, const Array& theta,
                       const Array& r) {
  const Array h = kFirstDifferenceStep * theta.abs();
  const Array above = value(theta + h);
  const Array below = value(theta - h);
  const Array gradient =
      (above - below) / (2 * h) - problems.slope + problems.curvature * (theta - problems.end);
  const Array step = gradient / (problems.curvature + ((above + below - 2 * r) / h.square()).max(0.0));
  const Array trial = (step.abs() < h).select(theta - step, theta);
  const Array increase = problems.compute_difference(theta, r, trial, value(trial));
  return (increase <= kFirstDifferenceRoundoff * r.abs()).select(trial, theta);
}

// Invariant: the minimizer and `best` lie between `inner`, on the side of the start, and `outer`.
Array minimize_golden_section(const ValueFunction& value, const ScalarProblems& problems) {
  Array inner = problems.start;
  Array outer = problems.end;
  Array best = inner + kGoldenFraction * (outer - inner);
  Array r_best = value(best);
  Array trial;
  // After a huge prox step the minimizer can be far smaller than the first bracket, which takes further
  // steps.
  const auto is_resolved = [&] {
    return !((outer - inner).abs() > kSearchTolerance * best.abs().max(1.0)).any();
  };
  for (int i = 0; i < kMinSearchSteps || !is_resolved(); ++i) {
    trial = ((outer - best).abs() > (inner - best).abs())
                .select(best + kGoldenFraction * (outer - best), best + kGoldenFraction * (inner - best));
    const Array r_trial = value(trial);
    const Array increase = problems.compute_difference(best, r_best, trial, r_trial);
    for (Index j = 0; j < best.size(); ++j) {
      const bool is_outward = (trial[j] - best[j]) * (outer[j] - inner[j]) > 0;
      // Outside the domain of r, the minimizer is toward the start.
      const bool is_better = increase[j] < 0 || (r_best[j] == kInf && !is_outward);
      double& moved_end = is_outward == is_better ? inner[j] : outer[j];
      moved_end = is_better ? best[j] : trial[j];
      if (is_better) {
        best[j] = trial[j];
        r_best[j] = r_trial[j];
      }
    }
  }
  best = (r_best < kInf).select(best, problems.start);
  return refine_minimizer(value, problems, best, r_best);
}

double find_minimizer(const ValueFunction& value, Interval subdifferential_at_zero) {
  if (subdifferential_at_zero.low <= 0 && subdifferential_at_zero.high >= 0) return 0;
  const Array zero = Array::Zero(1);
  double end = subdifferential_at_zero.high < 0 ? 1 : -1;
  while (std::abs(end) < kMaxCoefficient && value(zero + end)[0] < value(zero + end / 2)[0]) end *= 2;
  if (std::abs(end) >= kMaxCoefficient) {
    throw std::invalid_argument(
        "the value of a CustomPenalty must have a minimum, but it is still decreasing at " +
        format_number(end / 2));
  }
  return minimize_golden_section(value,
                                 {.start = zero, .end = zero + end, .slope = zero, .curvature = zero})[0];
}

}  // namespace

CustomPenalty::CustomPenalty(ValueFunction value, ProxFunction prox)
    : value_(std::move(value)),
      prox_(std::move(prox)),
      subdifferential_at_zero_{estimate_slope_at_zero(value_, -1), estimate_slope_at_zero(value_, 1)},
      conjugate_domain_{estimate_slope_at_infinity(value_, -1), estimate_slope_at_infinity(value_, 1)},
      minimizer_(find_minimizer(value_, subdifferential_at_zero_)) {}

double CustomPenalty::get_prox_accuracy() const { return prox_ ? kEps : kSearchTolerance; }

// The prox lies between x and the minimizer of r. Exact zeros come from the subdifferential, without a
// search.
Array CustomPenalty::prox(ConstArrayRef x, ConstArrayRef step) const {
  if (prox_) return prox_(x, step);
  Array result = (step > 0).select(0.0, x);
  const Indices nonzero_indices = find_indices(x.size(), [&](Index j) {
    return step[j] > 0 &&
           (x[j] < step[j] * subdifferential_at_zero_.low || x[j] > step[j] * subdifferential_at_zero_.high);
  });
  if (nonzero_indices.empty()) return result;
  const IndexSpan nonzeros(nonzero_indices);
  const ScalarProblems problems{.start = Array::Constant(std::ssize(nonzeros), minimizer_),
                                .end = x(nonzeros),
                                .slope = Array::Zero(std::ssize(nonzeros)),
                                .curvature = 1 / step(nonzeros)};
  result(nonzeros) = minimize_golden_section(value_, problems);
  return result;
}

Array CustomPenalty::hessian(ConstArrayRef x) const {
  const auto [low, high] = subdifferential_at_zero_;
  const bool has_kink_at_zero = high - low > std::max(kMinKinkWidth, kMinRelativeKinkWidth * std::abs(high));
  Array h = kSecondDifferenceStep * x.abs().max(kMinDifferenceScale);
  if (has_kink_at_zero) h = (x == 0).select(h, h.min(x.abs() / 2));  // the stencil must not span the kink
  const Array r = value_(x);
  const Array difference = value_(x + h) + value_(x - h) - 2 * r;
  Array result = (difference > kSecondDifferenceRoundoff * r.abs()).select(difference / h.square(), 0.0);
  if (has_kink_at_zero) result = (x == 0).select(kInf, result);
  return result;
}

// The maximizer of v·θ − r(θ) lies on the side of the minimizer of r that has the sign of v.
Array CustomPenalty::conjugate(ConstArrayRef v, ConstArrayRef initial_guess) const {
  const auto compute_objective = [&](ConstArrayRef theta) -> Array { return v * theta - value_(theta); };
  const Array start = Array::Constant(v.size(), minimizer_);
  Array offset = v.sign() * (initial_guess - minimizer_).abs().max(kMinBracketWidth);
  Array max_objective = compute_objective(start);
  for (int i = 0; i < kMaxBracketExpansions; ++i) {
    const Array objective = compute_objective(start + offset);
    const Eigen::ArrayX<bool> is_increasing =
        objective > max_objective + kMinRelativeIncrease * (v * offset).abs();
    if (!is_increasing.any()) break;
    offset = is_increasing.select(kBracketGrowth * offset, offset);
    max_objective = max_objective.max(objective);
  }
  const ScalarProblems problems{
      .start = start, .end = start + offset, .slope = v, .curvature = Array::Zero(v.size())};
  return compute_objective(minimize_golden_section(value_, problems)).max(max_objective);
}

}  // namespace riskcurve
