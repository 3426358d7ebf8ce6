#include "theory/iterates/proximal_gradient_theory.hpp"

#include "losses/squared.hpp"
#include "model/coefficient_statistics.hpp"
#include "model/divergence.hpp"
#include "solvers/fixed_step_iteration.hpp"
#include "theory/iterates/limit_operator.hpp"
#include "theory/iterates/particles.hpp"
#include "theory/models/empty_support.hpp"

namespace riskcurve {
namespace {

// Returns lam·Σ wᵢ·r(θᵢ), which is zero at both ends of the range of lam.
double compute_weighted_penalty(const Penalty& penalty, double lam, ConstArrayRef weights,
                                ConstArrayRef coef) {
  return lam > 0 && lam < kInf ? lam * dot(weights, penalty.value(coef)) : 0;
}

// One draw of regression. The noise of the labels is the indicator of a single class, whose mean is zero.
class RegressionDraw {
 public:
  static constexpr bool kIsClassification = false;

  RegressionDraw(const RegressionIterateProblem& problem, const Particles& particles, RandomStream stream)
      : problem_(problem), weights_(particles.weights()) {
    // Each particle of a component takes its coefficient from another of its equally probable intervals.
    const Array uniforms = stream.make_substream(StreamId::kTeacher).draw_uniform(particles.size());
    teacher_ = {Array(particles.size()), Array(particles.size())};
    for (Index group = 0; group < std::ssize(problem.teacher); ++group) {
      const Index first = particles.get_first_index(group);
      const Index count = particles.count_in_group(group);
      const Array strata = Array::LinSpaced(count, 0, static_cast<double>(count - 1));
      const Teacher sample =
          sample_teacher({problem.teacher[group]}, (strata + uniforms.segment(first, count)) / count);
      teacher_.coef.segment(first, count) = sample.coef;
      teacher_.is_signal.segment(first, count) = sample.is_signal;
    }
  }

  LimitDesign make_design() const {
    return {weights_, Matrix::Zero(weights_.size(), 1), Array::Ones(1), problem_.gamma, false};
  }

  Array make_labels(const LimitOperator& x, const ExecutionContext& context) const {
    Array labels = x.multiply(teacher_.coef, context);
    labels[0] += std::sqrt(problem_.noise_second_moment);
    return labels;
  }

  double compute_test_error(ConstArrayRef coef) const {
    return problem_.noise_second_moment + compute_excess_risk(coef);
  }

  IterateSummary summarize(ConstArrayRef coef, ConstArrayRef scores, ConstArrayRef labels) const {
    const Array nonzero_weights = (coef != 0).select(weights_, 0.0);
    Metrics metrics;
    metrics.test_error = compute_test_error(coef);
    metrics.excess_risk = compute_excess_risk(coef);
    metrics.train_error = (labels - scores).square().sum();
    metrics.objective =
        metrics.train_error / 2 + compute_weighted_penalty(problem_.penalty, problem_.lam, weights_, coef);
    set_coefficient_metrics({.density = nonzero_weights.sum(),
                             .l1_norm = dot(weights_, coef.abs()),
                             .estimation_error = metrics.excess_risk,
                             .signal_fraction = dot(weights_, teacher_.is_signal),
                             .true_positive_fraction = dot(nonzero_weights, teacher_.is_signal)},
                            metrics);
    return {metrics};
  }

 private:
  double compute_excess_risk(ConstArrayRef coef) const {
    return (weights_ * (coef - teacher_.coef).square()).sum();
  }

  const RegressionIterateProblem& problem_;
  const Array& weights_;
  Teacher teacher_;
};

// The draws of two classes, which differ only in their operator's noise.
class ClassDraw {
 public:
  static constexpr bool kIsClassification = true;

  ClassDraw(const ClassProblem& problem, const FeatureGroups& groups, const Particles& particles)
      : problem_(problem), groups_(groups), particles_(particles) {
    if (problem.has_intercept) return;
    ClassProblem finite_problem = problem;
    finite_problem.lam = std::min(problem.lam, kInfiniteLam);
    null_probability_ = compute_null_model(finite_problem, groups).probability;
  }

  LimitDesign make_design() const {
    Matrix means(particles_.size(), kBinaryClassCount);
    for (Index k = 0; k < kBinaryClassCount; ++k) {
      means.col(k) = particles_.broadcast(groups_.means.col(k).array());
    }
    return {particles_.weights(), std::move(means), problem_.proportions.sqrt(), 1 / problem_.sample_count,
            problem_.has_intercept};
  }

  Array make_labels(const LimitOperator& x, const ExecutionContext& /*context*/) const {
    Array labels = Array::Zero(x.rows());
    labels.head<kBinaryClassCount>() = problem_.proportions.sqrt() * ClassArray(kBinaryLabels.data());
    return labels;
  }

  double compute_test_error(ConstArrayRef coef) const {
    const Moments moments = compute_moments(coef);
    return compute_error_rate(moments, moments.score_mean, moments.score_std);
  }

  IterateSummary summarize(ConstArrayRef coef, ConstArrayRef scores, ConstArrayRef labels) const {
    const Moments moments = compute_moments(coef);
    const auto particle_coef = coef.head(particles_.size());
    const double feature_count = groups_.sizes.sum();
    Metrics metrics;
    metrics.test_error = compute_error_rate(moments, moments.score_mean, moments.score_std);
    metrics.train_error =
        compute_error_rate(moments, scores.head<kBinaryClassCount>() / problem_.proportions.sqrt(),
                           norm(scores.tail(scores.size() - kBinaryClassCount)));
    metrics.objective =
        problem_.sample_count * (labels - scores).square().sum() / 2 +
        compute_weighted_penalty(problem_.penalty, problem_.lam, particles_.weights(), particle_coef);
    metrics.density = std::min(dot(groups_.sizes, moments.nonzero_probability) / feature_count, 1.0);
    metrics.l1_norm = dot(particles_.weights(), particle_coef.abs()) / feature_count;
    metrics.per_class.score_mean = moments.score_mean;
    metrics.per_class.score_std = ClassArray::Constant(moments.score_std);
    return {metrics, moments.coef_mean, particles_.compute_group_means(particle_coef.square())};
  }

 private:
  struct Moments {
    double intercept;
    ClassArray score_mean;
    double score_std;
    // For each group.
    Array coef_mean;
    Array nonzero_probability;
  };

  Moments compute_moments(ConstArrayRef coef) const {
    const auto particle_coef = coef.head(particles_.size());
    const double intercept = problem_.has_intercept ? coef[particles_.size()] : 0;
    const Array coef_mean = particles_.compute_group_means(particle_coef);
    const Array coef_sums = groups_.sizes * coef_mean;
    return {intercept, (groups_.means.array().colwise() * coef_sums).colwise().sum().transpose() + intercept,
            std::sqrt(dot(particles_.weights(), particle_coef.square())), coef_mean,
            particles_.compute_group_means((particle_coef != 0).cast<double>())};
  }

  // The moments include the outcomes in which every coefficient is zero. As in IdentityClassSystem, this
  // mixes the error of the intercept alone with that of scores conditioned on the other outcomes.
  double compute_error_rate(const Moments& moments, const ClassArray& score_mean, double score_std) const {
    const double nonempty = -std::expm1(compute_log_all_zero(groups_, moments.nonzero_probability));
    const double scale = divide_or_zero(1, nonempty);
    const double null_probability = null_probability_.value_or(1 - nonempty);
    double error_rate = 0;
    for (Index k = 0; k < kBinaryClassCount; ++k) {
      const double label = kBinaryLabels.at(k);
      const double mean = moments.intercept + (score_mean[k] - moments.intercept) * scale;
      const double null_error = summarize_normal_scores(label, moments.intercept, 0).error_rate;
      const double error = summarize_normal_scores(label, mean, score_std * std::sqrt(scale)).error_rate;
      error_rate += problem_.proportions[k] * (error + null_probability * (null_error - error));
    }
    return error_rate;
  }

  const ClassProblem& problem_;
  const FeatureGroups& groups_;
  const Particles& particles_;
  // Without an intercept, the iterate stays at zero exactly if zero is the minimizer, with this probability.
  std::optional<double> null_probability_;
};

// `lambda` weighs the penalty of one coefficient against the mean loss.
template <class Draw>
IterateHistory iterate_particles(const Draw& draw, const Penalty& penalty, double lambda,
                                 const ParticleOptions& options, RandomStream stream,
                                 const ExecutionContext& context) {
  const Index max_count = options.iteration_counts.back();
  LimitDesign design = draw.make_design();
  const Index particle_count = design.weights.size();
  // The labels may take one product.
  const LimitOperator x(std::move(design), max_count + 1, stream.make_substream(StreamId::kDesign), context);
  const SquaredLoss loss;
  Objective objective(loss, penalty, draw.make_labels(x, context), x.cols());
  objective.penalty_weights.tail(x.cols() - particle_count) = 0;

  FixedStepIteration iteration(x, objective, lambda, options.step_size, options.momentum);
  IterateHistory history{{}, Array(max_count)};
  Index completed_count = 0;
  for (const Index count : options.iteration_counts) {
    for (; completed_count < count; ++completed_count) {
      iteration.step(context);
      history.trace[completed_count] = iteration.has_diverged()
                                           ? get_diverged_error(Draw::kIsClassification)
                                           : draw.compute_test_error(iteration.coefficients());
    }
    IterateSummary& summary = history.summaries.emplace_back(
        draw.summarize(iteration.coefficients(), iteration.scores(), objective.labels));
    if (iteration.has_diverged()) {
      set_diverged_metrics(Draw::kIsClassification, summary.metrics);
      summary.coef_mean = kInf;
      summary.coef_second_moment = kInf;
    }
  }
  return history;
}

template <class MakeDraw>
std::vector<IterateHistory> iterate_draws(MakeDraw make_draw, const Penalty& penalty, double lambda,
                                          const ParticleOptions& options, const ExecutionContext& context) {
  std::vector<IterateHistory> histories(options.draw_count);
  context.parallel_for(options.draw_count, [&](Index index, const ExecutionContext& worker_context) {
    const RandomStream stream = RandomStream(options.seed, index).make_substream(StreamId::kSurrogate);
    histories[index] = iterate_particles(make_draw(stream), penalty, lambda, options, stream, worker_context);
  });
  return histories;
}

}  // namespace

std::vector<IterateHistory> predict_regression_iterates(const RegressionIterateProblem& problem,
                                                        const ParticleOptions& options,
                                                        const ExecutionContext& context) {
  RegressionIterateProblem reduced = problem;
  std::erase_if(reduced.teacher, [](const MixtureComponent& component) { return component.weight == 0; });
  Array sizes(std::ssize(reduced.teacher));
  Array signals(sizes.size());
  for (Index group = 0; group < sizes.size(); ++group) {
    sizes[group] = reduced.teacher[group].weight;
    signals[group] = reduced.teacher[group].second_moment();
  }
  const Particles particles(sizes, signals, options.particle_count, options.min_group_count);
  const auto make_draw = [&](RandomStream stream) { return RegressionDraw(reduced, particles, stream); };
  return iterate_draws(make_draw, problem.penalty, problem.lam, options, context);
}

std::vector<IterateHistory> predict_class_iterates(const ClassProblem& problem, const FeatureGroups& groups,
                                                   const ParticleOptions& options,
                                                   const ExecutionContext& context) {
  const Particles particles(groups.sizes, groups.means.array().square().rowwise().sum(),
                            options.particle_count, options.min_group_count);
  const auto make_draw = [&](RandomStream /*stream*/) { return ClassDraw(problem, groups, particles); };
  return iterate_draws(make_draw, problem.penalty, problem.lam / problem.sample_count, options, context);
}

}  // namespace riskcurve
