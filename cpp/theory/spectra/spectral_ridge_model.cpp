#include "theory/spectra/spectral_ridge_model.hpp"

namespace riskcurve {

SpectralRidgeModel::SpectralRidgeModel(const RidgeSpectrum& spectrum, double l2)
    : spectrum_(spectrum), l2_(l2), inverse_eigenvalues_(spectrum.eigenvalues.inverse()) {
  // Tuned: the least relative τ at which the sums still resolve the shrinkage.
  constexpr double kTauResolution = 1e-13;
  // Derived: this exceeds the roundoff in a sum of 10⁶ fractions, and is below a single one of them.
  constexpr double kRankTolerance = 1e-10;

  const double rank_ratio = spectrum.fractions.sum();
  properties_.rho = spectrum.energies.sum() + spectrum.residual_variance;
  properties_.rank_ratio = rank_ratio > 1 - kRankTolerance ? 1 : rank_ratio;
  properties_.is_realizable = spectrum.residual_variance == 0;
  properties_.tau_resolution = kTauResolution;
}

double SpectralRidgeModel::compute_shrinkage(double step) const {
  // Derived: the square of a gain underflows to zero here, and r + k is still finite.
  constexpr double kMaxShrinkage = 1e280;
  return step > 0 ? std::min(step * l2_, kMaxShrinkage) : 0;
}

FeatureMoments SpectralRidgeModel::compute_moments(const ChannelParameters& channel, Index /*omitted_draw*/,
                                                   const ExecutionContext& context) {
  // Tuned: the temporaries of a block stay in the L1 cache.
  constexpr Index kBlockSize = 512;
  using Block = Eigen::Array<double, Eigen::Dynamic, 1, Eigen::ColMajor, kBlockSize, 1>;

  const double c = channel.c;
  const double tau_squared = square(channel.tau);
  const double shrinkage = compute_shrinkage(channel.step);
  FeatureMoments moments{.noise_variance = tau_squared,
                         .rho = properties_.rho,
                         .excess_risk = spectrum_.residual_variance,
                         .coefficients = {.estimation_error = spectrum_.null_second_moment}};
  double coef_second_moment = 0;
  const Index size = spectrum_.eigenvalues.size();
  for (Index first = 0; first < size; first += kBlockSize) {
    const Index count = std::min(kBlockSize, size - first);
    const auto eigenvalues = spectrum_.eigenvalues.segment(first, count);
    const auto inverse_eigenvalues = inverse_eigenvalues_.segment(first, count);
    const auto fractions = spectrum_.fractions.segment(first, count);
    const auto energies = spectrum_.energies.segment(first, count);
    const Block resolvent = (eigenvalues + shrinkage).inverse();
    const Block gain = eigenvalues * resolvent;
    const Block noise = tau_squared * fractions * gain.square();
    const Block fitted = energies * (c * gain).square() + noise;
    const Block error = energies * (shrinkage * resolvent + (1 - c) * gain).square() + noise;
    moments.dof += (fractions * gain).sum();
    moments.overlap += c * (energies * gain).sum();
    moments.second_moment += fitted.sum();
    moments.excess_risk += error.sum();
    moments.mse += (energies * (c * shrinkage * resolvent).square() + noise).sum();
    moments.coefficients.estimation_error += (error * inverse_eigenvalues).sum();
    coef_second_moment += (fitted * inverse_eigenvalues).sum();
  }
  if (size > kBlockSize) context.throw_if_cancelled();
  moments.penalty_mean = l2_ < kInf ? l2_ * coef_second_moment / 2 : 0;
  return moments;
}

double SpectralRidgeModel::compute_bias(const ChannelParameters& channel, const ExecutionContext& context) {
  return compute_moments({channel.step, channel.c, 0}, kNoOmittedDraw, context).excess_risk;
}

}  // namespace riskcurve
