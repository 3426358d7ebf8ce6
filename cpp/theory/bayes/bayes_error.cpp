#include "theory/bayes/bayes_error.hpp"

#include "numerics/root_bracketing.hpp"
#include "theory/bayes/label_channel.hpp"
#include "theory/bayes/prior_channel.hpp"

namespace riskcurve {
namespace {

struct BayesFixedPoint {
  double mmse;
  double potential;
};

class BayesStateEvolution {
 public:
  explicit BayesStateEvolution(const BayesProblem& problem)
      : rho_(compute_second_moment(problem.teacher)),
        gamma_(problem.gamma),
        prior_(problem.teacher),
        labels_(problem.link, problem.noise_variance, rho_) {}

  BayesErrors compute_errors(const ExecutionContext& context) const {
    if (prior_.find_min_squared_scale() == kInf) {
      return {labels_.compute_test_error(0), labels_.compute_test_error(0)};
    }
    const std::vector<BayesFixedPoint> points = find_stable_points(context);
    const double least_mmse =
        is_determined() ? 0 : std::ranges::min(points, {}, &BayesFixedPoint::potential).mmse;
    return {labels_.compute_test_error(least_mmse), labels_.compute_test_error(points.front().mmse)};
  }

 private:
  // Whether there are more exact equations than coefficients that take continuous values.
  bool is_determined() const {
    return labels_.is_identity() && gamma_ * prior_.compute_continuous_weight() < 1;
  }

  double compute_log_image(double mmse) const {
    return std::log(gamma_) + std::log(labels_.compute_moments(mmse).inverse_fisher_information);
  }

  // Returns the decrease of log τ² in one iteration.
  double compute_decrease(double log_tau_squared) const {
    // Derived: above the roundoff of the logarithms, so that a decrease that only tends to zero has no root.
    constexpr double kRoundoffMargin = 1e-13;
    const double mmse = prior_.compute_moments(std::exp(log_tau_squared)).mmse;
    return log_tau_squared - compute_log_image(mmse) + kRoundoffMargin;
  }

  BayesFixedPoint make_point(double tau_squared, PriorChannelMoments moments) const {
    const double entropy = labels_.compute_moments(moments.mmse).entropy;
    return {moments.mmse, moments.information - moments.mmse / (2 * tau_squared) + entropy / gamma_};
  }

  // Returns the log τ² at which the scan ends. Noisy labels have no fixed point below it.
  double find_scan_end(double start) const {
    // Tuned: the mmse is proportional to τ² this far below the prior's least scale, so no more roots follow.
    constexpr double kAsymptoticRatio = 1e-24;
    const double noise_floor = compute_log_image(0);
    if (noise_floor > -kInf) return noise_floor - 1;
    const double log_scale =
        std::min(start + std::min(std::log(gamma_), 0.0), std::log(prior_.find_min_squared_scale()));
    return std::max(log_scale + std::log(kAsymptoticRatio), -kMaxExponent);
  }

  // Returns at least one point, by decreasing mmse.
  std::vector<BayesFixedPoint> find_stable_points(const ExecutionContext& context) const {
    // Tuned: the least step locates the size at which a fixed point appears to about 1e-5. A pair of roots
    // within the fixed step has just appeared, and so does not have the least potential.
    constexpr double kMinStep = 0.01;
    constexpr double kFixedStep = 0.1;
    constexpr double kRootTolerance = 1e-13;

    const auto compute = [&](double x) { return compute_decrease(x); };
    double x = compute_log_image(rho_) + kMinStep;
    double decrease = compute(x);
    const double end = find_scan_end(x);
    std::vector<BayesFixedPoint> points;
    while (x > end && (points.empty() || !is_determined())) {
      const double next = std::max(end, x - (decrease > 0 ? std::max(decrease, kMinStep) : kFixedStep));
      const double next_decrease = compute(next);
      if (decrease > 0 && next_decrease <= 0) {
        const double tau_squared =
            std::exp(find_increasing_root(compute, next, next, x, kRootTolerance, 2 * (x - next)));
        points.push_back(make_point(tau_squared, prior_.compute_moments(tau_squared)));
      }
      x = next;
      decrease = next_decrease;
      context.throw_if_cancelled();
    }
    if (decrease > 0) {
      points.push_back(make_point(std::exp(x), {0, prior_.compute_moments(std::exp(x)).information}));
    }
    return points;
  }

  double rho_;
  double gamma_;
  PriorChannel prior_;
  LabelChannel labels_;
};

}  // namespace

BayesErrors compute_bayes_errors(const BayesProblem& problem, const ExecutionContext& context) {
  return BayesStateEvolution(problem).compute_errors(context);
}

}  // namespace riskcurve
