#include "theory/rows/ridge_multiclass.hpp"

#include "model/normal_argmax.hpp"
#include "model/one_vs_rest.hpp"
#include "theory/rows/ridge_rows.hpp"

namespace riskcurve {
namespace {

NormalScores get_row_scores(const HeldOutScores& held_out, Index row) {
  const Index output_count = held_out.means.cols();
  NormalScores scores{held_out.means.row(row), Matrix(output_count, output_count)};
  const auto is_constant = [&](Index l) {
    return held_out.covariances(row, get_pair_index(l, l)) < square(kHeldOutDeviationRoundoff);
  };
  for (Index a = 0; a < output_count; ++a) {
    for (Index b = 0; b < output_count; ++b) {
      scores.covariance(a, b) =
          is_constant(a) || is_constant(b) ? 0 : held_out.covariances(row, get_pair_index(a, b));
    }
  }
  return scores;
}

}  // namespace

MulticlassPrediction predict_ridge_multiclass(const RowProblem& problem, const ExecutionContext& context) {
  // Tuned: the nodes of all the rows together. Each row has its own shifts, so their errors average out.
  constexpr double kTotalNodeCount = 3e4;

  const Index class_count = std::ssize(problem.rows.strata);
  const Index row_count = problem.rows.labels.size();
  Array2D labels(row_count, class_count);
  for (Index l = 0; l < class_count; ++l) labels.col(l) = make_output_labels(problem.rows.labels, l);
  const RidgeRowTheory theory(problem, labels, context);
  const HeldOutScores held_out = theory.compute_held_out_scores(context);

  std::vector<ClassPrediction> outputs(class_count);
  for (Index l = 0; l < class_count; ++l) outputs[l] = theory.predict_output(held_out, l, context);
  MulticlassPrediction prediction = combine_outputs(outputs);

  std::vector<OutputScores> classes(class_count);
  Array proportions(class_count);
  Array train_errors = Array::Zero(class_count);
  context.parallel_for(class_count, [&](Index k, const ExecutionContext& worker_context) {
    const IndexSpan members = problem.rows.strata[k].rows;
    proportions[k] = problem.rows.strata[k].probability;
    classes[k] = {Array(class_count), Array(class_count), Array::Zero(class_count)};
    for (Index l = 0; l < class_count; ++l) {
      std::tie(classes[k].means[l], classes[k].standard_deviations[l]) = held_out.summarize(members, l);
    }
    for (const Index i : members) {
      const LatticeRule rule = LatticeRule::from_budget(kTotalNodeCount / row_count, RandomStream(0, i));
      NormalScores scores = get_row_scores(held_out, i);
      classes[k].win_probabilities += compute_win_probabilities(scores, k, rule);
      const double kappa = theory.get_training_kappa(i);
      scores.means += (1 - kappa) * (labels.row(i).transpose() - scores.means);
      scores.covariance *= square(kappa);
      train_errors[k] += (1 - compute_win_probability(scores, k, k, rule)) / members.size();
      worker_context.throw_if_cancelled();
    }
  });
  set_output_metrics(classes, proportions, prediction.metrics);
  prediction.metrics.train_error = dot(proportions, train_errors);
  return prediction;
}

}  // namespace riskcurve
