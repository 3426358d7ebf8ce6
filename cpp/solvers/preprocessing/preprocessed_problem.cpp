#include "solvers/preprocessing/preprocessed_problem.hpp"

#include "solvers/kinked/kinked_origin.hpp"
#include "solvers/unpenalized_newton.hpp"

namespace riskcurve {
namespace {

// Tuned: labels are clipped at this many median deviations from the median, or this many quadratic radii.
constexpr double kClippingRadius = 100;
// Tuned: a clipped label moves outward, by this factor, once its score has come this fraction of the way.
constexpr double kClippingGrowth = 1e3;
constexpr double kMaxClippedScoreFraction = 0.5;

}  // namespace

PreprocessedProblem::PreprocessedProblem(TrainingData data, const Loss& loss, const Penalty& penalty,
                                         const ExecutionContext& context)
    : PreprocessedProblem(
          std::make_shared<PreprocessedDesign>(data, loss.get_properties().is_quadratic(), context), data.y,
          loss, penalty, context) {}

PreprocessedProblem::PreprocessedProblem(std::shared_ptr<const PreprocessedDesign> design, Array labels,
                                         const Loss& loss, const Penalty& penalty,
                                         const ExecutionContext& context)
    : design_(std::move(design)),
      objective_(loss, penalty, std::move(labels), x().cols()),
      label_loadings_(Eigen::VectorXd::Zero(std::ssize(design_->basis_columns()))),
      score_offsets_(Array::Zero(x().rows())) {
  const LossProperties& properties = objective_.loss_properties;
  objective_.penalty_weights = design_->penalty_weights();
  objective_.max_rank = x().rows() - std::ssize(design_->basis_columns());
  if (!properties.is_quadratic()) {
    objective_.sample_weights = design_->sample_weights();
    objective_.unpenalized_columns = design_->basis_columns();
  }
  if (properties.is_translation_invariant()) {
    if (design_->has_intercept()) label_shift_ = objective_.labels[0];
    if (properties.max_gradient < kInf) clip_labels();
    project_labels();
  }
  fit_origin(context);
}

void PreprocessedProblem::clip_labels() {
  Array& labels = objective_.labels;
  if (design_->has_intercept()) label_shift_ = compute_median(labels);
  const double median_deviation = compute_median((labels - label_shift_).abs());
  const double radius =
      kClippingRadius * std::max(median_deviation, objective_.loss_properties.quadratic_radius);
  if (radius == 0) return;
  const Array clipped = labels.max(label_shift_ - radius).min(label_shift_ + radius);
  if ((clipped != labels).any()) clipped_amounts_ = labels - clipped;
  labels = clipped;
}

void PreprocessedProblem::project_labels() {
  Array& labels = objective_.labels;
  score_offsets_ = labels;
  design_->project(labels, label_shift_, label_loadings_);
  score_offsets_ -= labels / design_->row_scales();
  if (!objective_.loss_properties.is_quadratic()) labels /= design_->row_scales();
}

void PreprocessedProblem::fit_origin(const ExecutionContext& context) {
  if (objective_.loss_properties.is_kinked()) {
    fit_kinked_origin(x(), objective_, context);
  } else {
    if (!objective_.unpenalized_columns.empty()) {
      UnpenalizedNewtonSolver solver(x(), objective_, objective_.unpenalized_columns);
      objective_.origin = solver.solve(0, Array::Zero(x().cols()), {}, context).coefficients;
    }
    objective_.null_loss = objective_.compute_loss(x().multiply(objective_.origin, context));
  }
  if (objective_.penalty_excess > 0) {
    objective_.loss_at_penalty_minimizer =
        objective_.compute_loss(x().multiply(objective_.find_penalty_minimizer(), context));
  }
}

Array PreprocessedProblem::restore_scores(ConstArrayRef scores) const {
  if (objective_.loss_properties.is_quadratic()) return score_offsets_ + scores / design_->row_scales();
  return score_offsets_ + scores;
}

bool PreprocessedProblem::widen_clipping(ConstArrayRef coefficients, const ExecutionContext& context) {
  if (clipped_amounts_.size() == 0) return false;
  Array& labels = objective_.labels;
  const Array distances = (labels - x().multiply(coefficients, context)) * clipped_amounts_.sign();
  const Array radii = (labels + score_offsets_ - label_shift_).abs();
  const Indices rows = find_indices(labels.size(), [&](Index i) {
    return clipped_amounts_[i] != 0 && distances[i] < (1 - kMaxClippedScoreFraction) * radii[i];
  });
  if (rows.empty()) return false;
  for (const Index i : rows) {
    const double restored =
        std::clamp(clipped_amounts_[i], -kClippingGrowth * radii[i], kClippingGrowth * radii[i]);
    labels[i] += restored;
    clipped_amounts_[i] -= restored;
  }
  fit_origin(context);
  return true;
}

double PreprocessedProblem::get_clipped_loss() const {
  if (clipped_amounts_.size() == 0) return 0;
  return objective_.loss_properties.max_gradient * dot(objective_.sample_weights, clipped_amounts_.abs());
}

}  // namespace riskcurve
