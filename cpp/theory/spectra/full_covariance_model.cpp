#include "theory/spectra/full_covariance_model.hpp"

#include "linalg/matrix_product.hpp"
#include "random/random_stream.hpp"
#include "theory/regime.hpp"

namespace riskcurve {
namespace {

// One value from each of `size` equally probable strata, in random order.
Teacher sample_stratified_teacher(const Mixture& mixture, Index size, const RandomStream& stream) {
  const Indices strata = stream.draw_permutation(size, 1);
  Array uniforms = stream.draw_uniform(size);
  for (Index j = 0; j < size; ++j) uniforms[j] += static_cast<double>(strata[j]);
  return sample_teacher(mixture, uniforms / static_cast<double>(size));
}

double get_fitted_step(const ChannelParameters& channel) {
  return channel.step < kZeroStepRatio * channel.tau ? 0 : channel.step;
}

}  // namespace

// Teachers are stratified, and each g is scaled to its expected norm. Neither changes the limit, and together
// they remove most of the Monte Carlo error.
FullCovarianceModel::FullCovarianceModel(const FactoredCovariance& covariance, const Mixture& teacher_mixture,
                                         const std::optional<FixedTarget>& target, const Penalty& penalty,
                                         MonteCarloOptions options, const ExecutionContext& context)
    : root_(covariance.get_root()),
      penalty_(penalty),
      residual_variance_(target ? target->residual_variance : 0) {
  // Tuned: the least relative τ that the fits resolve at their tolerance.
  constexpr double kTauResolution = 1e-5;

  const Index feature_count = root_.cols();
  for (Index draw = 0; draw < options.draw_count; ++draw) {
    const RandomStream stream(options.seed, draw);
    Teacher teacher = target ? target->teacher
                             : sample_stratified_teacher(teacher_mixture, feature_count,
                                                         stream.make_substream(StreamId::kTeacher));
    Array teacher_scores = target ? target->scores : root_.multiply(teacher.coef, context);
    Array noise = stream.make_substream(StreamId::kNoise).draw_normal(root_.rows());
    noise /= std::sqrt(noise.square().mean());
    properties_.rho +=
        teacher_scores.square().sum() / static_cast<double>(feature_count * options.draw_count);
    draws_.push_back(
        {std::move(teacher), std::move(teacher_scores), std::move(noise), Array::Zero(feature_count)});
  }
  properties_.rho += residual_variance_;
  properties_.is_realizable = residual_variance_ == 0;
  properties_.rank_ratio = static_cast<double>(root_.rows()) / static_cast<double>(feature_count);
  properties_.tau_resolution = kTauResolution;
  properties_.draw_count = options.draw_count;
  properties_.tolerances = kMonteCarloTolerances;
  // The scores of a fixed target need not be those of its teacher, which a batch requires.
  const bool has_teacher_scores =
      !target || (target->teacher.coef.size() > 0 &&
                  target->scores.isApprox(root_.multiply(target->teacher.coef, context)));
  if (has_teacher_scores) make_batches(covariance, options.seed, context);
}

void FullCovarianceModel::make_batches(const FactoredCovariance& covariance, uint64_t seed,
                                       const ExecutionContext& context) {
  // Tuned: with fewer features, exact fits and traces are cheap.
  constexpr Index kMinBatchedFeatureCount = 100;
  // Tuned: a larger batch amortizes the packing of the resolvent, and a smaller one stays in cache.
  constexpr Index kMaxBatchSize = 32;
  constexpr Index kBatchSizeMultiple = 4;

  const Index feature_count = root_.cols();
  const Index draw_count = std::ssize(draws_);
  if (feature_count < kMinBatchedFeatureCount) return;
  batch_size_ = compute_block_size(draw_count, kMaxBatchSize, kBatchSizeMultiple);
  for (Index first = 0; first < draw_count; first += batch_size_) {
    const Index count = std::min(batch_size_, draw_count - first);
    Array2D teachers(feature_count, count);
    Matrix noise(root_.rows(), count);
    Eigen::ArrayXXf signs(feature_count, count);
    for (Index k = 0; k < count; ++k) {
      const Draw& draw = draws_[first + k];
      teachers.col(k) = draw.teacher.coef;
      noise.col(k) = draw.noise;
      const RandomStream stream = RandomStream(seed, first + k).make_substream(StreamId::kNoise, 1);
      signs.col(k) = 2 * (stream.draw_uniform(feature_count) < 0.5).cast<float>() - 1;
    }
    batches_.emplace_back(covariance, penalty_, std::move(teachers), noise, std::move(signs), context);
  }
}

FeatureMoments FullCovarianceModel::compute_moments(const ChannelParameters& channel, Index omitted_draw,
                                                    const ExecutionContext& context) {
  // Tuned: one failure may be that of a trial point far from the root.
  constexpr Index kMaxFailedEvaluations = 2;

  const std::array key{channel.step, channel.c, channel.tau};
  if (key != cached_channel_) {
    std::vector<FeatureMoments> moments(draws_.size());
    Indices remaining = make_index_range(std::ssize(draws_));
    Array2D controls;
    if (!batches_.empty() && channel.tau > 0 && get_fitted_step(channel) > 0) {
      controls = compute_controls(channel);
      Eigen::ArrayX<bool> is_fitted(std::ssize(batches_));
      context.parallel_for(is_fitted.size(), [&](Index batch, const ExecutionContext& worker_context) {
        is_fitted[batch] = failed_evaluation_count_ < kMaxFailedEvaluations &&
                           fit_batch(batch, channel, moments, worker_context);
      });
      std::erase_if(remaining, [&](Index draw) { return is_fitted[draw / batch_size_]; });
      if (!remaining.empty()) ++failed_evaluation_count_;
    }
    if (!remaining.empty()) fit_singly(remaining, channel, moments, context);
    cached_moments_.assign(moments, controls);
    cached_channel_ = key;
  }
  return cached_moments_.compute_mean(omitted_draw);
}

MeanFit FullCovarianceModel::compute_mean_fit(const Prediction& root, const ExecutionContext& context) {
  const ChannelParameters channel = get_fitted_channel(root.order_parameters);
  if (channel.tau == 0 || channel.tau == kInf) return {draws_.front().teacher_scores, residual_variance_, 0};

  const MonteCarloFitter fitter(root_, penalty_, get_fitted_step(channel), std::nullopt, context);
  const Index draw_count = std::ssize(draws_);
  Array2D scores(root_.rows(), draw_count);
  Array products(draw_count);
  context.parallel_for(draw_count, [&](Index index, const ExecutionContext& worker_context) {
    const Draw& draw = draws_[index];
    Array coef = draw.coef;
    const auto fit_scores = [&](const Array& noise) {
      fitter.fit_response(draw.teacher_scores + channel.tau * noise, coef, worker_context);
      return root_.multiply(coef, worker_context);
    };
    scores.col(index) = fit_scores(draw.noise);
    const Array replica_error = fit_scores(draws_[(index + 1) % draw_count].noise) - draw.teacher_scores;
    products[index] = ((scores.col(index) - draw.teacher_scores) * replica_error).sum();
  });
  products /= static_cast<double>(root_.cols());
  const double mean_product = products.mean();
  const double variance_of_mean =
      (products - mean_product).square().mean() / static_cast<double>(draw_count - 1);
  return {scores.rowwise().mean(), mean_product + residual_variance_, std::sqrt(variance_of_mean)};
}

Array2D FullCovarianceModel::compute_controls(const ChannelParameters& channel) const {
  // Tuned: with fewer draws, the error of the regression cancels much of its gain.
  constexpr Index kMinDrawCount = 16;

  const auto weights = penalty_.get_elastic_net_weights();
  if (!weights || std::ssize(draws_) < kMinDrawCount) return {};
  Array2D controls(BatchFitter::kControlCount, std::ssize(draws_));
  for (Index batch = 0; batch < std::ssize(batches_); ++batch) {
    const Array2D batch_controls = batches_[batch].compute_controls(channel, *weights);
    controls.middleCols(batch * batch_size_, batch_controls.cols()) = batch_controls;
  }
  return controls;
}

bool FullCovarianceModel::fit_batch(Index batch, const ChannelParameters& channel,
                                    std::span<FeatureMoments> moments, const ExecutionContext& context) {
  // Tuned: closer to the rank of a singular covariance, the support needs exact fits.
  constexpr double kMaxRankFraction = 0.9;

  const std::optional<Array2D> coefs = batches_[batch].fit_coefficients(channel, context);
  if (!coefs) return false;
  const std::optional<Array> dofs = is_lasso_penalty(penalty_)
                                        ? Array((*coefs != 0).cast<double>().colwise().sum().transpose())
                                        : batches_[batch].estimate_dofs(*coefs, channel.step, context);
  const bool is_singular = root_.rows() < root_.cols();
  if (!dofs || (is_singular && dofs->mean() > kMaxRankFraction * root_.rows())) return false;

  Matrix scores(root_.rows(), coefs->cols());
  compute_product_abt(root_.storage().view(), coefs->matrix().transpose(), 1, scores, context);
  for (Index k = 0; k < coefs->cols(); ++k) {
    const Index index = batch * batch_size_ + k;
    draws_[index].coef = coefs->col(k);
    const double dof = std::min<double>((*dofs)[k], root_.rows());
    moments[index] = summarize_draw(draws_[index], scores.col(k).array(), dof, channel);
  }
  return true;
}

void FullCovarianceModel::fit_singly(IndexSpan draw_indices, const ChannelParameters& channel,
                                     std::span<FeatureMoments> moments, const ExecutionContext& context) {
  const MonteCarloFitter fitter(root_, penalty_, get_fitted_step(channel), std::nullopt, context);
  context.parallel_for(std::ssize(draw_indices), [&](Index i, const ExecutionContext& worker_context) {
    Draw& draw = draws_[draw_indices[i]];
    if (channel.tau > 0) {
      fitter.fit_response(channel.c * draw.teacher_scores + channel.tau * draw.noise, draw.coef,
                          worker_context);
    } else if (draw.teacher.coef.size() > 0) {
      draw.coef = draw.teacher.coef;
    }
    moments[draw_indices[i]] = summarize_draw(draw, root_.multiply(draw.coef, worker_context),
                                              fitter.compute_dof(draw.coef, worker_context), channel);
  });
}

FeatureMoments FullCovarianceModel::summarize_draw(const Draw& draw, ConstArrayRef scores, double dof,
                                                   const ChannelParameters& channel) const {
  const Array& teacher_scores = draw.teacher_scores;
  const auto feature_count = static_cast<double>(root_.cols());
  return {
      .dof = dof / feature_count,
      .effective_variance = 1,
      .noise_variance = channel.tau * channel.tau,
      .rho = teacher_scores.square().sum() / feature_count + residual_variance_,
      .overlap = dot(teacher_scores, scores) / feature_count,
      .second_moment = scores.square().sum() / feature_count,
      .excess_risk = (scores - teacher_scores).square().sum() / feature_count + residual_variance_,
      .mse = (scores - channel.c * teacher_scores).square().sum() / feature_count,
      .penalty_mean = penalty_.value(draw.coef).mean(),
      .coefficients = compute_coefficient_statistics(draw.coef, draw.teacher),
  };
}

}  // namespace riskcurve
