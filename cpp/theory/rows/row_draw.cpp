#include "theory/rows/row_draw.hpp"

#include "losses/squared.hpp"
#include "model/class_scores.hpp"
#include "model/coefficient_statistics.hpp"
#include "model_selection/leverage.hpp"
#include "solvers/auto_solver.hpp"
#include "solvers/convergence.hpp"
#include "solvers/preprocessing/preprocessed_problem.hpp"

namespace riskcurve {
namespace {

// Tuned: the error of the scores at this relative duality gap is far below their variation between draws.
constexpr double kRowGapTolerance = 1e-6;

// Sets the pool, its probabilities and the held-out rows. Returns s.
Array draw_pool(const ObservedRows& rows, IndexSpan pool_sizes, RandomStream stream, RowDraw& draw) {
  const Index total_size = std::accumulate(pool_sizes.begin(), pool_sizes.end(), Index{0});
  draw.probabilities.resize(total_size);
  Array selections = Array::Zero(total_size);
  for (Index k = 0; k < std::ssize(pool_sizes); ++k) {
    const Indices order = rows.shuffle_stratum(k, stream);
    const double training_count = rows.strata[k].training_count;
    const Index first = std::ssize(draw.pool);
    draw.probabilities.segment(first, pool_sizes[k]) = training_count / pool_sizes[k];
    selections.segment(first, static_cast<Index>(training_count)) = 1;
    draw.pool.insert(draw.pool.end(), order.begin(), order.begin() + pool_sizes[k]);
    draw.held_out_rows.insert(draw.held_out_rows.end(), order.begin() + pool_sizes[k], order.end());
  }
  return selections;
}

// Sets the coefficients, and the leverages and residuals of the pool. Returns the intercept.
double fit_pool(const RowProblem& problem, ConstArrayRef weights, ConstArrayRef noise, RowDraw& draw,
                const ExecutionContext& context) {
  TrainingData data = select_weighted_rows(problem, draw.pool, weights, context);
  data.y += noise;
  const Array labels = data.y;
  const SquaredLoss loss;
  const PreprocessedProblem weighted(std::move(data), loss, problem.penalty, context);
  const DesignMatrix& x = weighted.x();
  const double lambda = problem.lam / weights.mean();
  const SolverOptions options{.tol = kRowGapTolerance};
  const SolverResult result =
      AutoSolver(x, weighted.objective(), 1).solve(lambda, weighted.objective().origin, options, context);
  require_success(result, options);

  draw.leverages = weighted.design().compute_basis_leverages();
  if (lambda < kInf) {
    const Array hessians = lambda * problem.penalty.hessian(result.coefficients);
    draw.leverages += compute_leverages(x, Array::Ones(x.rows()), hessians, context);
  }
  draw.pool_residuals =
      weights * (labels - weighted.restore_scores(x.multiply(result.coefficients, context)));
  LinearModel model = weighted.restore_model(result.coefficients);
  draw.coef = std::move(model.coef);
  return model.intercept;
}

void set_draw_class_metrics(const ObservedRows& rows, IndexSpan pool_sizes, ConstArrayRef scores,
                            ConstArrayRef kappas, RowDraw& draw) {
  Metrics& metrics = draw.metrics;
  metrics.test_error = 0;
  metrics.train_error = 0;
  metrics.per_class = ClassMetrics(kBinaryClassCount);
  // The class counts are fixed, so the empty model gives training rows and test rows the same score.
  Array training_scores = scores;
  if ((draw.coef != 0).any()) {
    training_scores += (1 - kappas(IndexSpan(draw.held_out_rows))) * draw.held_out_residuals;
  }
  Index first = 0;
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    const RowStratum& stratum = rows.strata[k];
    const Index count = std::ssize(stratum.rows) - pool_sizes[k];
    const double label = kBinaryLabels.at(k);
    const ClassScores summary = summarize_observed_scores(label, scores.segment(first, count));
    metrics.test_error += stratum.probability * summary.error_rate;
    metrics.train_error += stratum.probability *
                           summarize_observed_scores(label, training_scores.segment(first, count)).error_rate;
    metrics.per_class.score_mean[k] = summary.mean;
    metrics.per_class.score_std[k] = summary.standard_deviation;
    first += count;
  }
}

}  // namespace

RowDraw fit_row_draw(const RowProblem& problem, IndexSpan pool_sizes, const RowParameters& parameters,
                     RandomStream stream, const ExecutionContext& context) {
  RowDraw draw;
  const Array selections = draw_pool(problem.rows, pool_sizes, stream, draw);
  const IndexSpan pool = draw.pool;
  const Array weights = compute_row_weights(draw.probabilities, parameters.kappas(pool));
  const Array noise = (selections / draw.probabilities - 1) * parameters.residual_scales(pool);
  const double intercept = fit_pool(problem, weights, noise, draw, context);

  const Array scores = problem.x.multiply_rows(draw.held_out_rows, draw.coef.matrix()).array() + intercept;
  draw.held_out_residuals = problem.rows.labels(IndexSpan(draw.held_out_rows)) - scores;

  // The pool's weighted residuals have the expected sum of squares of a training set's residuals.
  const double residual_sum = draw.pool_residuals.square().sum();
  Metrics& metrics = draw.metrics;
  metrics.objective = residual_sum / 2;
  if (problem.lam < kInf) metrics.objective += problem.lam * problem.penalty.value(draw.coef).sum();
  set_coefficient_metrics(compute_coefficient_statistics(draw.coef, {}), metrics);
  if (problem.rows.is_classification()) {
    set_draw_class_metrics(problem.rows, pool_sizes, scores, parameters.kappas, draw);
  } else {
    metrics.test_error = draw.held_out_residuals.square().mean();
    metrics.train_error = residual_sum / selections.sum();
  }
  return draw;
}

}  // namespace riskcurve
