#include "theory/models/sampled_class_system.hpp"

#include "random/random_stream.hpp"

namespace riskcurve {
namespace {

Array multiply_on_support(const Matrix& matrix, ConstArrayRef coef, IndexSpan support) {
  Array product = Array::Zero(matrix.rows());
  for (const Index j : support) product += coef[j] * matrix.col(j).array();
  return product;
}

// The design has the rows of each class's root, and then a row for each class's mean. This is the first row
// of a root, or for class_index = kBinaryClassCount, the first row of the means.
Index get_row_offset(const BinaryMoments& classes, Index class_index) {
  Index offset = 0;
  for (Index k = 0; k < class_index; ++k) offset += classes.at(k).root.rows();
  return offset;
}

double compute_class_lam_scale(const BinaryMoments& classes, double sample_count) {
  // Derived: keeps the scale positive if every feature is constant.
  constexpr double kMinLamScale = 1e-100;
  double total_variance = 0;
  for (const ClassMoments& moments : classes) total_variance += moments.root.squaredNorm();
  const double mean_variance =
      total_variance / static_cast<double>(kBinaryClassCount * classes[0].mean.size());
  return std::sqrt(sample_count * mean_variance) + kMinLamScale;
}

}  // namespace

SampledClassSystem::SampledClassSystem(const ClassProblem& problem, const BinaryMoments& classes,
                                       MonteCarloOptions options)
    : problem_(problem),
      classes_(classes),
      seed_(options.seed),
      feature_count_(classes[0].mean.size()),
      class_counts_(problem.sample_count * problem.proportions),
      lam_scale_(compute_class_lam_scale(classes, problem.sample_count)),
      coefs_(options.draw_count, Array::Zero(feature_count_)) {}

double SampledClassSystem::compute_rank(const ExecutionContext& context) const {
  return compute_numerical_rank(build_design(class_counts_ / problem_.sample_count, context), context);
}

// Beyond the rank of the data κ falls with lam, and short of it κ stays near 1 − rank/n. Fixed-point
// iteration then refines that, since it is stable from further away than Newton's method.
auto SampledClassSystem::make_initial_guess(double lam, const ExecutionContext& context) -> Point {
  // Tuned: the relative lam at which κ is one half; the κ below which the rank matters; a typical log q.
  constexpr double kHalfKappaLamRatio = 0.5;
  constexpr double kSmallKappa = 0.1;
  constexpr double kLogQ = -0.2;
  // Tuned: Newton's method takes over at this residual norm, or after this many iterations.
  constexpr double kResidualTolerance = 0.1;
  constexpr int kMaxIterations = 25;

  double kappa = lam / (lam + kHalfKappaLamRatio * lam_scale_);
  if (kappa < kSmallKappa) kappa = std::max(kappa, 1 - compute_rank(context) / problem_.sample_count);
  Point x(std::log(kappa), std::log(kappa), kLogQ, kLogQ);
  Point residual = evaluate(x, lam, context).residual;
  for (int i = 0; i < kMaxIterations && residual.norm() > kResidualTolerance; ++i) {
    x += residual;
    residual = evaluate(x, lam, context).residual;
  }
  return x;
}

auto SampledClassSystem::evaluate(const Point& x, double lam, const ExecutionContext& context,
                                  Index omitted_draw) -> SystemEvaluation<Point, State> {
  // Tuned: keeps log q finite if the features determine the labels.
  constexpr double kMinSquaredError = 1e-12;

  State state;
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    state.kappa[k] = std::exp(x[k]);
    state.q[k] = std::exp(x[kBinaryClassCount + k]);
  }
  if (x != cached_point_ || lam != cached_lam_) {
    cached_lam_ = kNaN;  // a fit that throws leaves coefs_ partly overwritten
    fit_draws(state, lam, context);
    cached_point_ = x;
    cached_lam_ = lam;
  }
  state.mean_outcome = cached_outcomes_.compute_mean(omitted_draw);

  Point residual;
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    const ClassOutcome& outcome = state.mean_outcome.classes.at(k);
    const Index q_index = kBinaryClassCount + k;
    residual[k] = -std::log(state.kappa[k] + outcome.leverage / class_counts_[k]);
    residual[q_index] = 0.5 * std::log(outcome.squared_error + kMinSquaredError) - x[q_index];
  }
  return {residual, state};
}

ClassPrediction SampledClassSystem::compute_prediction(const State& state, double lam) const {
  ClassPrediction prediction;
  Metrics& metrics = prediction.metrics;
  set_coefficient_metrics(state.mean_outcome.coefficients, metrics);
  metrics.test_error = 0;
  metrics.train_error = 0;
  metrics.objective = lam * state.mean_outcome.penalty_sum;
  metrics.per_class = ClassMetrics(kBinaryClassCount);
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    const ClassOutcome& outcome = state.mean_outcome.classes.at(k);
    metrics.test_error += problem_.proportions[k] * outcome.test_scores.error_rate;
    metrics.train_error += problem_.proportions[k] * outcome.train_error;
    metrics.objective += class_counts_[k] * square(state.kappa[k]) * outcome.squared_error / 2;
    metrics.per_class.score_mean[k] = outcome.test_scores.mean;
    metrics.per_class.score_std[k] = outcome.test_scores.standard_deviation;
  }
  prediction.class_kappa = state.kappa;
  prediction.class_q = state.q;
  return prediction;
}

bool SampledClassSystem::has_extreme_kappa_ratio(const State& state, double log_limit) {
  return state.kappa.maxCoeff() > std::exp(2 * log_limit) * state.kappa.minCoeff();
}

bool SampledClassSystem::has_extreme_q(const State& state, double log_limit) {
  return state.q.maxCoeff() > std::exp(log_limit);
}

bool SampledClassSystem::has_diverged(const State& state) {
  // Tuned: beyond this, the fits no longer resolve the terms of both classes.
  constexpr double kLogLimit = 9;
  return has_extreme_kappa_ratio(state, kLogLimit) || has_extreme_q(state, kLogLimit);
}

ClassArray SampledClassSystem::compute_class_weights(const State& state) const {
  const ClassArray curvatures = class_counts_ * state.kappa;
  return curvatures / curvatures.sum();
}

double SampledClassSystem::compute_mean_label(const ClassArray& weights) const {
  return problem_.has_intercept ? (weights * ClassArray::Map(kBinaryLabels.data())).sum() : 0;
}

// Each row is scaled by the square root of its class's weight. Centering the means eliminates the intercept.
DenseMatrix SampledClassSystem::build_design(const ClassArray& weights,
                                             const ExecutionContext& context) const {
  Array center = Array::Zero(feature_count_);
  if (problem_.has_intercept) center = weights[0] * classes_[0].mean + weights[1] * classes_[1].mean;

  const Index mean_offset = get_row_offset(classes_, kBinaryClassCount);
  ColumnMatrix<double> design(mean_offset + kBinaryClassCount, feature_count_, context);
  auto rows = design.initialize_all(context);
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    const ClassMoments& moments = classes_.at(k);
    rows.middleRows(get_row_offset(classes_, k), moments.root.rows()) = std::sqrt(weights[k]) * moments.root;
    rows.row(mean_offset + k) = std::sqrt(weights[k]) * (moments.mean - center).transpose();
  }
  return DenseMatrix(std::move(design), context);
}

// Each gₖ is scaled to its expected norm.
Array SampledClassSystem::build_response(Index draw, const State& state) const {
  const ClassArray weights = compute_class_weights(state);
  const double mean_label = compute_mean_label(weights);
  const Index mean_offset = get_row_offset(classes_, kBinaryClassCount);
  Array response(mean_offset + kBinaryClassCount);
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    const ClassMoments& moments = classes_.at(k);
    response[mean_offset + k] = std::sqrt(weights[k]) * (kBinaryLabels.at(k) - mean_label);
    if (moments.root.rows() == 0) continue;
    const Array noise =
        RandomStream(seed_, draw).make_substream(StreamId::kNoise, k).draw_normal(moments.root.rows());
    const double variance = 1 / class_counts_[k];
    response.segment(get_row_offset(classes_, k), noise.size()) =
        state.q[k] * std::sqrt(weights[k] * variance / noise.square().mean()) * noise;
  }
  return response;
}

auto SampledClassSystem::summarize_fit(ConstArrayRef coef, ConstArrayRef leverages, const State& state) const
    -> DrawOutcome {
  const ClassArray weights = compute_class_weights(state);
  const ClassArray projected_means(dot(classes_[0].mean, coef), dot(classes_[1].mean, coef));
  double intercept =
      problem_.has_intercept ? compute_mean_label(weights) - (weights * projected_means).sum() : 0;
  if (std::abs(intercept) < kInterceptRoundoff) intercept = 0;

  const Indices support = find_nonzeros(coef);
  DrawOutcome outcome{{}, problem_.penalty.value(coef).sum(), compute_coefficient_statistics(coef, {})};
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    const ClassMoments& moments = classes_.at(k);
    const double label = kBinaryLabels.at(k);
    const double deviation = norm(multiply_on_support(moments.root, coef, support));
    const auto summarize_scores = [&](double margin) {
      return summarize_normal_scores(label, projected_means[k] + intercept, deviation, margin);
    };
    const ClassScores test_scores = summarize_scores(0);
    const double squared_error = square(label - test_scores.mean) + square(test_scores.standard_deviation);
    // A training score is y − κ(y − h), so it is an error only if h is 1/κ − 1 beyond the boundary.
    const double train_margin = support.empty() ? 0 : std::max(0.0, 1 / state.kappa[k] - 1);
    outcome.classes.at(k) = {
        .leverage = leverages.segment(get_row_offset(classes_, k), moments.root.rows()).sum(),
        .squared_error = squared_error,
        .test_scores = test_scores,
        .train_error = summarize_scores(train_margin).error_rate,
    };
  }
  return outcome;
}

void SampledClassSystem::fit_draws(const State& state, double lam, const ExecutionContext& context) {
  double step = lam / (class_counts_ * state.kappa).sum();
  if (step * problem_.sample_count < kZeroStepRatio * lam_scale_) step = 0;

  const Index draw_count = std::ssize(coefs_);
  std::vector<DrawOutcome> outcomes(draw_count);
  const DenseMatrix design = build_design(compute_class_weights(state), context);
  const MonteCarloFitter fitter(design, problem_.penalty, step, draw_count, context);
  context.parallel_for(draw_count, [&](Index draw, const ExecutionContext& worker_context) {
    Array& coef = coefs_[draw];
    fitter.fit_response(build_response(draw, state), coef, worker_context);
    outcomes[draw] = summarize_fit(coef, fitter.compute_leverages(coef, worker_context), state);
  });
  cached_outcomes_.assign(outcomes);
}

}  // namespace riskcurve
