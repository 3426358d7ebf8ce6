#include "theory/models/identity_multiclass.hpp"

#include "losses/squared.hpp"
#include "model/normal_argmax.hpp"
#include "model/one_vs_rest.hpp"
#include "theory/models/identity_classes.hpp"
#include "theory/models/output_covariance.hpp"

namespace riskcurve {
namespace {

// Pools the classes other than `output`, one at a time. Each adds a column to the spread.
FeatureGroups pool_other_classes(const MulticlassProblem& problem, Index output) {
  Indices others = make_index_range(problem.proportions.size());
  std::erase(others, output);
  const Index group_count = problem.group_sizes.size();
  Matrix means(group_count, kBinaryClassCount);
  means << problem.means.col(others.front()), problem.means.col(output);
  Matrix spread(group_count, std::ssize(others) - 1);
  double pooled_proportion = problem.proportions[others.front()];
  for (Index i = 1; i < std::ssize(others); ++i) {
    const double proportion = problem.proportions[others[i]];
    const double fraction = proportion / (pooled_proportion + proportion);
    const Eigen::VectorXd difference = problem.means.col(others[i]) - means.col(0);
    spread.col(i - 1) = std::sqrt(pooled_proportion * fraction) * difference;
    means.col(0) += fraction * difference;
    pooled_proportion += proportion;
  }
  return {std::move(means), problem.group_sizes, std::move(spread)};
}

ClassPrediction negate_output(ClassPrediction output) {
  output.coef_mean = -output.coef_mean;
  output.metrics.per_class.score_mean = -output.metrics.per_class.score_mean.reverse().eval();
  output.empty_support.intercept = -output.empty_support.intercept;
  return output;
}

std::vector<ClassPrediction> predict_outputs(const MulticlassProblem& problem,
                                             const ExecutionContext& context) {
  const SquaredLoss squared;
  const Index class_count = problem.proportions.size();
  std::vector<ClassPrediction> outputs(class_count);
  const auto predict = [&](Index l, IdentityClassTheory& theory, const ExecutionContext& worker_context) {
    const ClassArray proportions(1 - problem.proportions[l], problem.proportions[l]);
    outputs[l] = theory.predict(
        {squared, problem.penalty, problem.sample_count, proportions, problem.lam, problem.has_intercept},
        pool_other_classes(problem, l), worker_context);
  };
  IdentityClassTheory last_theory;
  predict(class_count - 1, last_theory, context);
  if (get_first_fitted_output(class_count) > 0) {
    outputs.front() = negate_output(outputs.back());
    return outputs;
  }
  // Every output starts from the root of the last one, so that the order of the tasks does not matter.
  context.parallel_for(class_count - 1, [&](Index l, const ExecutionContext& worker_context) {
    IdentityClassTheory theory = last_theory;
    predict(l, theory, worker_context);
  });
  return outputs;
}

// The joint distribution of the outputs' scores.
class MulticlassScores {
 public:
  MulticlassScores(const MulticlassProblem& problem, std::span<const ClassPrediction> outputs,
                   const ExecutionContext& context)
      : outputs_(outputs),
        proportions_(problem.proportions),
        labels_(2 * Matrix::Identity(class_count(), class_count()).array() - 1),
        means_(class_count(), class_count()) {
    for (Index l = 0; l < class_count(); ++l) {
      const Eigen::VectorXd coef_sums = problem.group_sizes * outputs[l].coef_mean;
      means_.col(l) = ((problem.means.colwise() - problem.means.col(l)).transpose() * coef_sums).array() +
                      outputs[l].metrics.per_class.score_mean[1];
    }
    if (get_first_fitted_output(class_count()) > 0) {
      covariance_ = square(outputs.back().metrics.per_class.score_std[0]) * labels_;
      return;
    }
    const Matrix residuals = (labels_ - means_).colwise() * proportions_.sqrt();
    covariance_ = compute_output_covariance(problem.penalty, outputs, problem.group_sizes,
                                            residuals.transpose() * residuals, context);
  }

  // With `is_pure_noise`, the test scores have a variance so large that their means do not matter.
  void set_metrics(bool is_pure_noise, Metrics& metrics, const ExecutionContext& context) const {
    std::vector<OutputScores> classes(class_count());
    Array train_errors = Array::Zero(class_count());
    const auto evaluate_class = [&](Index k, const ExecutionContext& worker_context) {
      classes[k] = {means_.row(k), covariance_.diagonal().cwiseSqrt(), Array::Zero(class_count())};
      if (is_pure_noise) classes[k].standard_deviations = kInf;
      for (const auto& [weight, is_empty] : list_support_cases()) {
        const LatticeRule rule = make_rule(weight);
        NormalScores scores = make_test_scores(k, is_empty);
        train_errors[k] +=
            weight * (1 - compute_win_probability(make_training_scores(k, scores), k, k, rule));
        if (is_pure_noise) scores.means = 0;
        classes[k].win_probabilities += weight * compute_win_probabilities(scores, k, rule);
        worker_context.throw_if_cancelled();
      }
    };
    context.parallel_for(class_count(), evaluate_class);
    set_output_metrics(classes, proportions_, metrics);
    metrics.train_error = dot(proportions_, train_errors);
  }

 private:
  struct SupportCase {
    double weight;
    std::vector<bool> is_empty;  // for each output
  };

  Index class_count() const { return std::ssize(outputs_); }

  LatticeRule make_rule(double weight) const {
    // Tuned: the nodes times K³, which the time is proportional to. Many classes average out more error.
    constexpr double kLatticeBudget = 1e6;
    constexpr double kMinLatticeNodeCount = 128;
    // Tuned: a case of lower weight takes the fewest nodes.
    constexpr double kMinResolvedWeight = 1e-3;
    const double node_count = std::max(kLatticeBudget / std::pow(class_count(), 3), kMinLatticeNodeCount);
    return LatticeRule::from_budget(weight < kMinResolvedWeight ? 0 : node_count, RandomStream(0, 0));
  }

  // The outputs become empty in decreasing order of their probabilities.
  std::vector<SupportCase> list_support_cases() const {
    // Tuned: a case of lower weight is under the accuracy of the fixed point.
    constexpr double kMinCaseWeight = 1e-14;
    const auto get_probability = [&](Index l) { return outputs_[l].empty_support.probability; };
    Indices order = make_index_range(class_count());
    std::ranges::sort(order, std::greater{}, get_probability);
    std::vector<SupportCase> cases;
    std::vector<bool> is_empty(class_count());
    double remaining_weight = 1;
    for (const Index l : order) {
      cases.push_back({remaining_weight - get_probability(l), is_empty});
      remaining_weight = get_probability(l);
      is_empty[l] = true;
    }
    cases.push_back({remaining_weight, is_empty});
    std::erase_if(cases, [](const SupportCase& support) { return support.weight < kMinCaseWeight; });
    return cases;
  }

  NormalScores make_test_scores(Index k, const std::vector<bool>& is_empty) const {
    Array means(class_count());
    Eigen::VectorXd scales(class_count());
    for (Index l = 0; l < class_count(); ++l) {
      const EmptySupport& support = outputs_[l].empty_support;
      means[l] = is_empty[l] ? support.intercept : support.condition_mean(means_(k, l));
      scales[l] = is_empty[l] ? 0 : support.condition_deviation(1);
    }
    return {means, scales.asDiagonal() * covariance_ * scales.asDiagonal()};
  }

  // A training residual is κ = 1/(1 + V) times a test residual. An output without variance has V = 0.
  NormalScores make_training_scores(Index k, const NormalScores& test_scores) const {
    Array means = test_scores.means;
    Eigen::VectorXd kappas = Eigen::VectorXd::Ones(class_count());
    for (Index l = 0; l < class_count(); ++l) {
      if (test_scores.covariance(l, l) == 0) continue;
      const double v = std::max(1 / outputs_[l].order_parameters.kappa - 1, 0.0) /
                       outputs_[l].empty_support.nonempty_probability;
      kappas[l] = 1 / (1 + v);
      means[l] += v * kappas[l] * (labels_(k, l) - means[l]);
    }
    return {means, kappas.asDiagonal() * test_scores.covariance * kappas.asDiagonal()};
  }

  std::span<const ClassPrediction> outputs_;
  Array proportions_;
  // A row for each class, and a column for each output.
  Array2D labels_;
  Array2D means_;
  Matrix covariance_;
};

}  // namespace

MulticlassPrediction predict_identity_multiclass(const MulticlassProblem& problem,
                                                 const ExecutionContext& context) {
  // Tuned: the correlations of the scores this far from the interpolation threshold are those on it.
  constexpr double kCorrelationSampleMargin = 1e-4;

  std::vector<ClassPrediction> outputs = predict_outputs(problem, context);
  MulticlassPrediction prediction = combine_outputs(outputs);
  const bool is_on_threshold = outputs.back().order_parameters.q == kInf;
  if (is_on_threshold) {
    MulticlassProblem larger = problem;
    larger.sample_count *= 1 + kCorrelationSampleMargin;
    outputs = predict_outputs(larger, context);
  }
  MulticlassScores(problem, outputs, context).set_metrics(is_on_threshold, prediction.metrics, context);
  if (is_on_threshold) prediction.metrics.train_error = 0;
  return prediction;
}

}  // namespace riskcurve
