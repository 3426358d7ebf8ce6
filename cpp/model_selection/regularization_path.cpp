#include "model_selection/regularization_path.hpp"

#include "model_selection/leverage.hpp"
#include "solvers/preprocessing/standardization.hpp"

namespace riskcurve {
namespace {

// Tuned: the alphas of a typical search, over which the solvers amortize their factorizations.
constexpr Index kExpectedAlphaCount = 30;

}  // namespace

void RegularizationPath::prepare(const ExecutionContext& context) {
  if (design_) return;
  const IndexSpan rows = rows_;
  const LossProperties properties = dataset_.loss.get_properties();
  TrainingData data = dataset_.x.select_rows(rows_, dataset_.has_intercept, context);
  data.penalty_weights = dataset_.penalty_weights;
  if (dataset_.sample_weights.size() > 0) {
    data.sample_weights = dataset_.sample_weights(rows) / dataset_.sample_weights(rows).mean();
  }
  feature_scales_.setOnes(data.feature_count);
  if (dataset_.is_standardized) standardize_features(data, feature_scales_, context);
  auto design = std::make_shared<PreprocessedDesign>(data, properties.is_quadratic(), context);

  outputs_.resize(dataset_.labels.cols());
  for (Index k = 0; k < dataset_.labels.cols(); ++k) {
    Array labels = dataset_.labels.col(k)(rows);
    if (dataset_.has_intercept && !properties.attains_minimum && (labels == labels[0]).all()) continue;
    Output& output = outputs_[k];
    output.problem = std::make_unique<PreprocessedProblem>(design, std::move(labels), dataset_.loss,
                                                           dataset_.penalty, context);
    output.solver =
        std::make_unique<AutoSolver>(design->x(), output.problem->objective(), kExpectedAlphaCount);
  }
  design_ = std::move(design);
}

void RegularizationPath::release() {
  for (Output& output : outputs_) {
    output.solver.reset();
    output.problem.reset();
  }
  design_.reset();
}

// A fold whose labels are all one class predicts it with the log odds of the Krichevsky–Trofimov estimate.
double RegularizationPath::get_constant_score(Index output_index) const {
  return dataset_.labels(rows_[0], output_index) * std::log(2.0 * rows_.size() + 1);
}

Array RegularizationPath::find_start(const Output& output, double alpha) {
  const Array& origin = output.problem->objective().origin;
  const auto nearest = output.solutions.lower_bound(alpha);
  if (nearest == output.solutions.end()) return origin;
  Array start = Array::Zero(origin.size());
  start(IndexSpan(nearest->second.support)) = nearest->second.values;
  return start;
}

SolverResult RegularizationPath::solve_output(Output& output, double alpha, const SolverOptions& options,
                                              const ExecutionContext& context) const {
  Array start = find_start(output, alpha);
  // The ridge solver depends on neither the start nor the tolerance, so it would repeat its result.
  const auto stored = output.solutions.find(alpha);
  if (stored != output.solutions.end() && stored->second.solver == SolverKind::kRidge &&
      stored->second.relative_gap <= options.tol) {
    return {.coefficients = std::move(start),
            .relative_gap = stored->second.relative_gap,
            .solver = SolverKind::kRidge};
  }
  return output.solver->solve(lambda_, start, options, context);
}

PathPoint RegularizationPath::solve(double alpha, const SolverOptions& options,
                                    const ExecutionContext& context) {
  prepare(context);
  lambda_ = alpha * rows_.size();
  const Index output_count = std::ssize(outputs_);
  PathPoint point{Matrix::Zero(design_->x().cols() - dataset_.has_intercept, output_count),
                  Array(output_count), 0};
  Array relative_gaps = Array::Zero(output_count);
  context.parallel_for(output_count, [&](Index k, const ExecutionContext& worker_context) {
    Output& output = outputs_[k];
    if (!output.problem) {
      point.intercepts[k] = get_constant_score(k);
      return;
    }
    SolverResult result = solve_output(output, alpha, options, worker_context);
    const LinearModel model = output.problem->restore_model(result.coefficients);
    point.coefficients.col(k) = model.coef * feature_scales_;
    point.intercepts[k] = model.intercept;
    relative_gaps[k] = result.relative_gap;

    const Indices support = find_nonzeros(result.coefficients);
    output.solutions[alpha] = {support, result.coefficients(IndexSpan(support)), result.solver,
                               result.relative_gap};
    output.coefficients = std::move(result.coefficients);
    output.scores.resize(0);
  });
  point.max_relative_gap = relative_gaps.maxCoeff();
  return point;
}

const Array& RegularizationPath::get_scores(Output& output, const ExecutionContext& context) {
  if (output.scores.size() == 0) output.scores = design_->x().multiply(output.coefficients, context);
  return output.scores;
}

Array RegularizationPath::compute_null_gradient(const ExecutionContext& context) {
  prepare(context);
  const DesignMatrix& x = design_->x();
  Array gradient = Array::Zero(x.cols());
  for (const Output& output : outputs_) {
    if (!output.problem) continue;
    const Objective& objective = output.problem->objective();
    const Array residuals = objective.compute_residuals(x.multiply(objective.origin, context));
    gradient = gradient.max(x.multiply_transposed(residuals, context).abs());
  }
  return gradient;
}

Array RegularizationPath::get_column_norms(const ExecutionContext& context) {
  prepare(context);
  return design_->x().column_norms();
}

Array RegularizationPath::compute_max_leverages(const ExecutionContext& context) {
  require_loss_properties(dataset_.loss, {.quadratic = true}, "the bound on the leverages");
  prepare(context);
  const DesignMatrix& x = design_->x();
  return design_->compute_basis_leverages() +
         riskcurve::compute_leverages(x, Array::Ones(x.rows()), Array::Zero(x.cols()), context);
}

Index RegularizationPath::count_support() const {
  Index max_count = 0;
  for (const Output& output : outputs_) {
    if (!output.problem) continue;
    const Array& weights = output.problem->objective().penalty_weights;
    max_count = std::max(max_count, (output.coefficients != 0 && weights > 0).count());
  }
  return max_count;
}

double RegularizationPath::compute_loss_fraction(const ExecutionContext& context) {
  prepare(context);
  double loss = 0;
  double null_loss = 0;
  for (Output& output : outputs_) {
    if (!output.problem) continue;
    loss += output.problem->objective().compute_loss(get_scores(output, context));
    null_loss += output.problem->objective().null_loss;
  }
  return divide_or_zero(loss, null_loss);
}

Array RegularizationPath::compute_output_leverages(Output& output, const ExecutionContext& context) {
  const Objective& objective = output.problem->objective();
  RidgeSolver& ridge_solver = output.solver->get_ridge_solver();
  const bool is_ridge = objective.elastic_net && objective.elastic_net->l1 == 0;
  if (is_ridge && objective.loss_properties.is_quadratic() && ridge_solver.can_copy_dense()) {
    return ridge_solver.compute_leverages(lambda_ * objective.elastic_net->l2, context);
  }
  const Array& weights = objective.penalty_weights;
  const Array penalty_hessians =
      (weights > 0).select(lambda_ * weights * objective.penalty.hessian(output.coefficients), 0.0);
  const Array sample_hessians = compute_sample_hessians(objective, get_scores(output, context));
  return riskcurve::compute_leverages(design_->x(), sample_hessians, penalty_hessians, context);
}

Array2D RegularizationPath::compute_leverages(const ExecutionContext& context) {
  prepare(context);
  Array2D leverages = Array2D::Zero(std::ssize(rows_), std::ssize(outputs_));
  for (Index k = 0; k < leverages.cols(); ++k) {
    Output& output = outputs_[k];
    if (!output.problem) continue;
    const Objective& objective = output.problem->objective();
    leverages.col(k) = compute_output_leverages(output, context);
    // A quadratic loss has its unpenalized columns projected out of the matrix.
    if (objective.loss_properties.is_quadratic()) leverages.col(k) += design_->compute_basis_leverages();
  }
  return leverages;
}

Array2D RegularizationPath::compute_held_out_scores(const Array2D& leverages,
                                                    const ExecutionContext& context) {
  prepare(context);
  Array2D scores(leverages.rows(), leverages.cols());
  for (Index k = 0; k < scores.cols(); ++k) {
    Output& output = outputs_[k];
    if (!output.problem) {
      scores.col(k) = get_constant_score(k);
      continue;
    }
    scores.col(k) = output.problem->restore_scores(riskcurve::compute_held_out_scores(
        output.problem->objective(), get_scores(output, context), leverages.col(k)));
  }
  return scores;
}

}  // namespace riskcurve
