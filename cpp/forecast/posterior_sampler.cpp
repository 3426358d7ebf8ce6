#include "forecast/posterior_sampler.hpp"

#include "forecast/variate_sequence.hpp"

namespace riskcurve {
namespace {

// Tuned: the variances of the nonzero components, relative to v.
constexpr std::array<double, kPriorComponentCount - 1> kComponentVariances = {1e-3, 1e-2, 0.1, 1};
// Tuned: the scale and the degrees of freedom of the prior of √v. Collinear columns need its heavy tail.
constexpr double kPriorScale = 0.5;
constexpr double kPriorDof = 3;
// Tuned: without noise σ² tends to zero, and under this value no learning curve changes.
constexpr double kMinNoiseVariance = 1e-10;
// Tuned: the chains start with this fraction of the variance of y as noise, from 1 to this many nonzeros in
// the largest component, and with at most this probability on each nonzero component.
constexpr double kInitialNoiseVariance = 0.5;
constexpr double kMaxInitialCount = 30;
constexpr double kMaxInitialProbability = 0.2;

using NonzeroComponents = Eigen::Array<double, kPriorComponentCount - 1, 1>;

class GibbsChain {
 public:
  GibbsChain(const StandardizedMatrix& z, const Array& y, const PosteriorOptions& options, Index chain_index)
      : z_(z),
        y_(y),
        options_(options),
        variates_(RandomStream(options.seed, chain_index).make_substream(StreamId::kTeacher)),
        theta_(Array::Zero(z.cols())),
        residual_{y, y.sum()} {
    const double quantile =
        (static_cast<double>(chain_index) + 0.5) / static_cast<double>(options.chain_count);
    const auto column_count = static_cast<double>(z.cols());
    const NonzeroComponents nonzero =
        (std::pow(kMaxInitialCount, quantile) / column_count / ratios_.sqrt()).min(kMaxInitialProbability);
    probabilities_ << 1 - nonzero.sum(), nonzero;
    prior_variance_ = (1 - kInitialNoiseVariance) / (column_count * (nonzero * ratios_).sum());
  }

  void run_sweeps(Index count, const ExecutionContext& context) {
    for (Index sweep = 0; sweep < count; ++sweep) {
      context.throw_if_cancelled();
      counts_.setZero();
      scaled_square_sum_ = 0;
      for (Index j = 0; j < z_.cols(); ++j) draw_coefficient(j);
      draw_probabilities();
      draw_prior_variance();
      draw_noise_variance();
    }
  }

  const Array& get_coefficients() const { return theta_; }
  double get_noise_variance() const { return noise_variance_; }

 private:
  void draw_coefficient(Index j) {
    const auto row_count = static_cast<double>(z_.rows());
    const double row_precision = options_.row_weight / noise_variance_;
    const double evidence = row_precision * (z_.multiply_column(j, residual_) + row_count * theta_[j]);
    const NonzeroComponents priors = prior_variance_ * ratios_;
    const NonzeroComponents shrinkages = (1 + row_precision * row_count * priors).inverse();
    const NonzeroComponents variances = priors * shrinkages;
    // The last component has the largest exponent, which is subtracted from all.
    const NonzeroComponents shifted(0, variances[0], variances[1], variances[2]);
    const NonzeroComponents exponentials =
        (square(evidence) / 2 * (shifted - variances[3])).max(-kMaxExponent).exp();
    const NonzeroComponents weights = probabilities_.tail<4>() * shrinkages.sqrt() *
                                      NonzeroComponents(exponentials[1], exponentials[2], exponentials[3], 1);
    const double zero_weight = probabilities_[0] * exponentials[0];

    double remainder = variates_.draw_uniform() * (zero_weight + weights.sum()) - zero_weight;
    Index component = 0;
    while (remainder > 0 && component < weights.size()) remainder -= weights[component++];
    counts_[component] += 1;
    double value = 0;
    if (component > 0) {
      const double variance = variances[component - 1];
      value = variance * evidence + std::sqrt(variance) * variates_.draw_normal();
      scaled_square_sum_ += square(value) / ratios_[component - 1];
    }
    if (value != theta_[j]) z_.add_column(j, theta_[j] - value, residual_);
    theta_[j] = value;
  }

  void draw_probabilities() {
    for (Index c = 0; c < kPriorComponentCount; ++c) {
      probabilities_[c] = variates_.draw_gamma(options_.concentrations[c] + counts_[c]);
    }
    probabilities_ /= probabilities_.sum();
  }

  // The half-Student prior of √v is a half-normal one whose precision is a gamma variate.
  void draw_prior_variance() {
    const double scale_precision =
        2 * variates_.draw_gamma((kPriorDof + 1) / 2) / (kPriorDof * square(kPriorScale) + prior_variance_);
    const double nonzero_count = counts_.tail<4>().sum();
    if (nonzero_count > 1) {
      // A Metropolis step, whose proposal lacks only the exponential factor of the prior.
      const double proposal = scaled_square_sum_ / (2 * variates_.draw_gamma((nonzero_count - 1) / 2));
      if (std::log(variates_.draw_uniform()) < scale_precision * (prior_variance_ - proposal) / 2) {
        prior_variance_ = proposal;
      }
    }

    // Multiplies √v and θ by one factor, which is normal.
    const Array fit = compute_fit();
    const double row_precision = options_.row_weight / noise_variance_;
    const double precision = row_precision * dot(fit, fit) + scale_precision * prior_variance_;
    const double factor =
        row_precision * dot(fit, y_) / precision + variates_.draw_normal() / std::sqrt(precision);
    prior_variance_ *= square(factor);
    theta_ *= factor;
    residual_.values = y_ - factor * fit;
    residual_.sum = residual_.values.sum();
  }

  // Returns Zθ. It is not taken from the residual, whose roundoff each rescaling of θ would multiply.
  Array compute_fit() const {
    CenteredVector fit{Array::Zero(z_.rows())};
    for (const Index j : find_nonzeros(theta_)) z_.add_column(j, theta_[j], fit);
    return fit.evaluate();
  }

  void draw_noise_variance() {
    // The intercept takes one degree of freedom, and the flat prior two.
    const double dof = options_.row_weight * static_cast<double>(z_.rows()) - 3;
    const double square_sum = options_.row_weight * residual_.evaluate().square().sum();
    noise_variance_ = std::max(kMinNoiseVariance, square_sum / (2 * variates_.draw_gamma(dof / 2)));
  }

  const StandardizedMatrix& z_;
  const Array& y_;
  const PosteriorOptions& options_;
  const NonzeroComponents ratios_{kComponentVariances.data()};
  VariateSequence variates_;

  Array theta_;
  CenteredVector residual_;
  ComponentArray probabilities_;
  double prior_variance_;  // v
  double noise_variance_ = kInitialNoiseVariance;

  // Of the current sweep: the size of each component, and Σ θⱼ² over its variance at v = 1.
  ComponentArray counts_;
  double scaled_square_sum_ = 0;
};

}  // namespace

PosteriorDraws sample_posterior(const StandardizedMatrix& z, const Array& y, const PosteriorOptions& options,
                                std::atomic<Index>& finished_count, const ExecutionContext& context) {
  const Index draw_count = options.chain_count * options.draws_per_chain;
  context.check_allocation(sizeof(double) * z.cols() * draw_count);
  PosteriorDraws draws{Matrix(z.cols(), draw_count), Array(draw_count)};
  context.parallel_for(options.chain_count, [&](Index chain_index, const ExecutionContext& worker_context) {
    GibbsChain chain(z, y, options, chain_index);
    chain.run_sweeps(options.warmup_sweeps, worker_context);
    for (Index k = 0; k < options.draws_per_chain; ++k) {
      chain.run_sweeps(options.sweeps_per_draw, worker_context);
      const Index draw_index = chain_index * options.draws_per_chain + k;
      draws.coefficients.col(draw_index) = chain.get_coefficients();
      draws.noise_variances[draw_index] = chain.get_noise_variance();
      ++finished_count;
    }
  });
  return draws;
}

}  // namespace riskcurve
