#include "forecast/learning_curve.hpp"

#include "penalties/elastic_net.hpp"
#include "random/random_stream.hpp"

namespace riskcurve {
namespace {

// Tuned: τ² falls by the first factor at each point up to this multiple of the first size, and then by the
// second.
constexpr double kNearVarianceRatio = 2.5;
constexpr double kFarVarianceRatio = 8;
constexpr double kNearSizeRatio = 16;
// Tuned: the curve ends when R is under this fraction of both the noise and the signal, or after this many
// points.
constexpr double kFinalRiskFraction = 0.1;
constexpr Index kMaxCurvePoints = 40;
// Tuned: the ratio of the lattice of λ/τ, on which the least R is within about 2% of the minimum.
constexpr double kThresholdRatio = 0.75;
// Tuned: the descent on the lattice ends when R has risen by this factor, or every λwⱼ/τ is under this value.
constexpr double kRiskRiseFactor = 1.03;
constexpr double kMinThreshold = 0.05;
// Tuned: coordinate descent ends when a sweep lowers the objective by under this fraction of R, or at this
// count.
constexpr double kSweepTolerance = 1e-3;
constexpr int kMaxChannelSweeps = 100;

// The minimizer for one draw of g = Lᵀg₁ + √d·g₂.
class FactorChannel {
 public:
  FactorChannel(const FactorCovariance& covariance, const Array& teacher, const Array& penalty_weights,
                const RandomStream& stream)
      : loadings_(covariance.loadings),
        residual_variance_(covariance.residual_variance),
        teacher_(teacher),
        penalty_weights_(penalty_weights),
        curvatures_(loadings_.colwise().squaredNorm().transpose().array() + residual_variance_),
        noise_(std::sqrt(residual_variance_) * stream.draw_normal(teacher.size(), 0)),
        theta_(Array::Zero(teacher.size())),
        factor_errors_(-loadings_ * teacher.matrix()) {
    noise_ += (loadings_.transpose() * stream.draw_normal(loadings_.rows(), 1).matrix()).array();
  }

  double compute_risk() const {
    return factor_errors_.squaredNorm() + residual_variance_ * (theta_ - teacher_).square().sum();
  }

  // Returns the λ above which θ = 0. Call it before the first solve.
  double compute_max_lambda(double tau) const {
    double max_lambda = 0;
    for (Index j = 0; j < theta_.size(); ++j) {
      max_lambda = std::max(max_lambda, std::abs(compute_gradient(j, tau)) / penalty_weights_[j]);
    }
    return max_lambda;
  }

  // Starts from the previous solution, and returns the risk.
  double solve(double tau, double lambda, const ExecutionContext& context) {
    for (int sweep = 0; sweep < kMaxChannelSweeps; ++sweep) {
      context.throw_if_cancelled();
      double decrease = 0;
      for (Index j = 0; j < theta_.size(); ++j) {
        const double target = curvatures_[j] * theta_[j] - compute_gradient(j, tau);
        const double scaled_value = soft_threshold(target, lambda * penalty_weights_[j]);
        if (scaled_value == 0 && theta_[j] == 0) continue;
        const double value = scaled_value / curvatures_[j];
        factor_errors_ += (value - theta_[j]) * loadings_.col(j);
        decrease += curvatures_[j] * square(value - theta_[j]) / 2;
        theta_[j] = value;
      }
      if (decrease <= kSweepTolerance * compute_risk()) break;
    }
    return compute_risk();
  }

 private:
  double compute_gradient(Index j, double tau) const {
    return loadings_.col(j).dot(factor_errors_) + residual_variance_ * (theta_[j] - teacher_[j]) -
           tau * noise_[j];
  }

  const Matrix& loadings_;
  double residual_variance_;
  const Array& teacher_;
  const Array& penalty_weights_;
  Array curvatures_;
  Array noise_;  // g
  Array theta_;
  Eigen::VectorXd factor_errors_;  // L(θ − θ*)
};

struct TunedRisk {
  double risk;
  double threshold;  // λ/τ
};

// Descends the lattice from `threshold`. It continues across a plateau, which columns in unequal units cause.
TunedRisk minimize_channel_risk(std::vector<FactorChannel>& channels, double tau, double threshold,
                                double min_threshold, const ExecutionContext& context) {
  TunedRisk best{kInf, threshold};
  while (true) {
    double risk = 0;
    for (FactorChannel& channel : channels) risk += channel.solve(tau, threshold * tau, context);
    risk /= static_cast<double>(channels.size());
    if (risk < best.risk) best = {risk, threshold};
    if (!(risk <= kRiskRiseFactor * best.risk && threshold > min_threshold)) return best;
    threshold *= kThresholdRatio;
  }
}

LearningCurve compute_learning_curve(const FactorCovariance& covariance, const Array& teacher,
                                     double noise_variance, const LearningCurveOptions& options,
                                     const RandomStream& stream, const ExecutionContext& context) {
  std::vector<FactorChannel> channels;
  channels.reserve(options.replicate_count);
  for (Index k = 0; k < options.replicate_count; ++k) {
    channels.emplace_back(covariance, teacher, options.penalty_weights,
                          stream.make_substream(StreamId::kNoise, k));
  }
  LearningCurve curve{channels.front().compute_risk(), {}, {}};
  const double final_risk = kFinalRiskFraction * std::min(noise_variance, curve.signal_variance);
  const double min_threshold = kMinThreshold / options.penalty_weights.maxCoeff();
  double tau = std::sqrt((noise_variance + curve.signal_variance) / options.first_size);
  double threshold = channels.front().compute_max_lambda(tau) / tau;
  while (std::ssize(curve.sizes) < kMaxCurvePoints) {
    const TunedRisk tuned = minimize_channel_risk(channels, tau, threshold, min_threshold, context);
    // λ = ∞ is always a candidate.
    const double risk = std::min(tuned.risk, curve.signal_variance);
    curve.sizes.push_back((noise_variance + risk) / square(tau));
    curve.excess_risks.push_back(risk);
    const bool is_far = curve.sizes.back() >= kNearSizeRatio * options.first_size;
    if (is_far && risk <= final_risk) break;
    tau /= std::sqrt(is_far ? kFarVarianceRatio : kNearVarianceRatio);
    threshold = tuned.threshold / kThresholdRatio;
  }
  return curve;
}

}  // namespace

std::vector<LearningCurve> compute_learning_curves(const FactorCovariance& covariance,
                                                   const PosteriorDraws& draws,
                                                   const LearningCurveOptions& options,
                                                   std::atomic<Index>& finished_count,
                                                   const ExecutionContext& context) {
  std::vector<LearningCurve> curves(draws.noise_variances.size());
  context.parallel_for(std::ssize(curves), [&](Index k, const ExecutionContext& worker_context) {
    const Array teacher = draws.coefficients.col(k);
    curves[k] = compute_learning_curve(covariance, teacher, draws.noise_variances[k], options,
                                       RandomStream(options.seed, k), worker_context);
    ++finished_count;
  });
  return curves;
}

}  // namespace riskcurve
