#include "theory/iterates/state_evolution.hpp"

#include "numerics/quadrature.hpp"
#include "numerics/root_bracketing.hpp"
#include "penalties/elastic_net.hpp"
#include "theory/normal_expectation.hpp"
#include "theory/regime.hpp"
#include "theory/scalar_channel.hpp"
#include "theory/spectra/scalar_channel_model.hpp"

namespace riskcurve {
namespace {

// Two consecutive steps. Their inputs are θ* plus noises whose difference has variance `difference_variance`.
struct ChannelPair {
  ChannelParameters first;
  ChannelParameters second;
  double difference_variance;
};

// Returns E (θ₂ − θ₁)² over one component of the teacher. Given the first input, the second is a scalar
// channel. The terms are written in shrinkages, which do not cancel when the noise is small.
double integrate_squared_change(const MixtureComponent& component, const Penalty& penalty,
                                const ChannelPair& pair, const ExecutionContext& context) {
  // Tuned: relative to τ². An inner integral has only this accuracy if its prox is computed from values.
  constexpr double kTargetError = 1e-8;
  constexpr double kAcceptableError = 1e-2;
  constexpr Index kMaxIntervalCount = 8;
  // Derived: quadrature needs a positive variance, and this fraction of τ² changes the result as little.
  constexpr double kMinVarianceFraction = 1e-10;

  const double deviation = std::sqrt(component.variance + square(pair.first.tau));
  // The regression of the difference of the inputs on the standardized first input.
  const double slope =
      (square(pair.second.tau) - square(pair.first.tau) - pair.difference_variance) / (2 * deviation);
  const double variance =
      std::max(pair.difference_variance - square(slope), kMinVarianceFraction * square(pair.second.tau));
  const auto integrand = [&](ConstArrayRef xi, IndexSpan /*integral_indices*/) {
    const Array input = component.mean + deviation * xi;
    const Array offset =
        input - penalty.prox(input, Array::Constant(xi.size(), pair.first.step)) + slope * xi;
    Array2D values(xi.size(), 1);
    const auto make_input = [&](Index i) {
      return ChannelInput{input[i] + slope * xi[i], std::sqrt(variance), pair.second.step};
    };
    const auto store = [&](Index i, const ChannelMoments& output) {
      values(i, 0) =
          normal_pdf(xi[i]) * (offset[i] * (offset[i] - 2 * output.shrinkage_mean) +
                               output.shrinkage_second_moment + variance * (1 - 2 * output.slope_complement));
    };
    visit_channels(penalty, xi.size(), make_input, store, context);
    return values;
  };
  const auto [low, high] = penalty.get_subdifferential_at_zero();
  const Breakpoints breakpoints = {-kNormalLimit,
                                   kNormalLimit,
                                   -kNormalBulk,
                                   kNormalBulk,
                                   (pair.first.step * low - component.mean) / deviation,
                                   (pair.first.step * high - component.mean) / deviation};
  const double error_scale = square(pair.first.tau) + square(std::min(deviation, pair.first.step));
  return integrate({breakpoints}, integrand,
                   {.target_error = kTargetError,
                    .acceptable_error = kAcceptableError,
                    .max_subintervals = kMaxIntervalCount,
                    .min_scales = Array2D::Constant(1, 1, error_scale)})(0, 0);
}

class StateEvolution {
 public:
  explicit StateEvolution(const RegressionIterateProblem& problem)
      : problem_(problem), features_(problem.teacher, {}, 0, problem.penalty) {
    // Derived: its square is far above the smallest double.
    constexpr double kMinTau = 1e-100;
    metrics_.test_error = problem.noise_second_moment + features_.get_properties().rho;
    min_tau_ = std::max(features_.get_properties().tau_resolution * compute_tau(), kMinTau);
  }

  const Metrics& get_metrics() const { return metrics_; }

  void step(const ExecutionContext& context) {
    // Tuned: after a squared change under this fraction of the test error, no metric changes measurably.
    constexpr double kStationaryFraction = 1e-10;

    context.throw_if_cancelled();
    if (is_stationary_) return;
    const double tau = std::max(compute_tau(), min_tau_);
    const ChannelParameters channel{find_prox_step(tau, context), 1, tau};
    const FeatureMoments moments = features_.compute_moments(channel, kNoOmittedDraw, context);
    squared_change_ = channel_ ? compute_squared_change(*channel_, channel, context) : moments.second_moment;
    channel_ = channel;

    const double previous_error = metrics_.test_error;
    const double onsager = problem_.gamma * moments.dof;
    metrics_.excess_risk = moments.excess_risk;
    metrics_.test_error = problem_.noise_second_moment + moments.excess_risk;
    metrics_.train_error = std::max(
        (1 - onsager) * (metrics_.test_error - onsager * previous_error) + onsager * squared_change_, 0.0);
    metrics_.objective = metrics_.train_error / 2 + problem_.lam * moments.penalty_mean;
    set_coefficient_metrics(moments.coefficients, metrics_);
    is_stationary_ = squared_change_ <= kStationaryFraction * metrics_.test_error || tau == min_tau_;
  }

 private:
  double compute_tau() const { return std::sqrt(problem_.gamma * metrics_.test_error); }

  double find_prox_step(double tau, const ExecutionContext& context) {
    // Tuned: of the logarithm of the step.
    constexpr double kStepTolerance = 1e-12;
    constexpr double kMaxLogStep = 250;

    if (problem_.lam == 0 && problem_.gamma <= 1) return 0;
    const auto compute_residual = [&](double log_step) {
      const double step = std::exp(log_step);
      const double dof = features_.compute_moments({step, 1, tau}, kNoOmittedDraw, context).dof;
      return 1 - problem_.gamma * dof - problem_.lam / step;
    };
    const double low = std::max(std::log(problem_.lam), -kMaxLogStep);
    const double start = std::log(channel_ ? channel_->step : tau);
    const double root = find_increasing_root(compute_residual, start, low, kMaxLogStep, kStepTolerance);
    return std::exp(std::clamp(root, low, kMaxLogStep));
  }

  double compute_squared_change(const ChannelParameters& first, const ChannelParameters& second,
                                const ExecutionContext& context) const {
    const ChannelPair pair{first, second, problem_.gamma * squared_change_};
    // Without a penalty, the iterates are the inputs.
    if (second.step == 0) return pair.difference_variance;
    Array terms(std::ssize(problem_.teacher));
    context.parallel_for(terms.size(), [&](Index i, const ExecutionContext& worker_context) {
      const MixtureComponent& component = problem_.teacher[i];
      terms[i] =
          component.weight * integrate_squared_change(component, problem_.penalty, pair, worker_context);
    });
    return std::max(terms.sum(), 0.0);
  }

  const RegressionIterateProblem& problem_;
  ScalarChannelModel features_;
  double min_tau_;
  Metrics metrics_;
  std::optional<ChannelParameters> channel_;  // of the last step
  double squared_change_ = 0;                 // δ
  bool is_stationary_ = false;
};

}  // namespace

IterateHistory predict_message_passing(const RegressionIterateProblem& problem, IndexSpan iteration_counts,
                                       const ExecutionContext& context) {
  if (problem.lam > kInfiniteLam) {
    // Every coefficient is zero whatever the penalty, as under a large enough ℓ1 penalty.
    const ElasticNetPenalty lasso(1, 0);
    return predict_message_passing(
        {problem.teacher, problem.noise_second_moment, problem.gamma, lasso, kInfiniteLam}, iteration_counts,
        context);
  }
  StateEvolution evolution(problem);
  IterateHistory history{{}, Array(iteration_counts.back())};
  Index completed_count = 0;
  for (const Index count : iteration_counts) {
    for (; completed_count < count; ++completed_count) {
      evolution.step(context);
      history.trace[completed_count] = evolution.get_metrics().test_error;
    }
    history.summaries.push_back({evolution.get_metrics()});
  }
  return history;
}

}  // namespace riskcurve
