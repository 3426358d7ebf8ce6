#include "solvers/proximal_newton/proximal_newton_iteration.hpp"

namespace riskcurve {
namespace {

// Tuned: an old full gradient is reused while it leaves at most this fraction of the other columns in doubt.
constexpr double kMaxCandidateFraction = 0.125;
// Tuned: a projection that moves the residuals by more than this fraction is too far from feasible to use.
constexpr double kMaxProjectionFraction = 0.5;
// Tuned: a column joins the working set only if its gradient is above this fraction of its bound.
constexpr double kWorkingSetGradientFraction = 0.9;
// Tuned: the working set may always have this many columns, or this fraction of the row count.
constexpr Index kMinWorkingSetSize = 32;
constexpr double kWorkingSetRowFraction = 0.125;
// Tuned: a full gradient costs this fraction of a coordinate update for each column.
constexpr double kGradientUpdateFraction = 0.25;
// Tuned: in flops, the cost of an update on a Gram matrix, for each column and in overhead, and that of
// copying an entry of X to form the Gram matrix.
constexpr double kGramUpdateFlopsPerColumn = 6;
constexpr double kGramUpdateOverheadFlops = 400;
constexpr double kGramCopyFlops = 20;
// Tuned: the Hessian's damping, as a fraction of a typical Hessian, and its changes after a shortened step
// and after a full one.
constexpr double kInitialHessianDamping = 1e-3;
constexpr double kMinHessianDamping = 1e-9;
constexpr double kDampingIncrease = 10;
constexpr double kDampingDecrease = 5;
// Derived: the correction for the unpenalized columns is scaled by this, which keeps the model convex in
// spite of the kernels' reduced precision.
constexpr double kCorrectionScale = 1 - 1e-4;
// Tuned: backtracking divides the length by this, down to this.
constexpr double kBacktrackingDivisor = 4;
constexpr double kMinBacktrackingLength = 1e-6;
// Derived: the roundoff of the objective.
constexpr double kObjectiveRoundoff = 1e-14;

}  // namespace

ProximalNewtonIteration::ProximalNewtonIteration(const DesignMatrix& x, const Objective& objective,
                                                 double lambda, ConstArrayRef start,
                                                 const ExecutionContext& context)
    : x_(x),
      objective_(objective),
      lambda_(lambda),
      coefficients_(start),
      scores_(x.multiply(start, context)),
      precision_(x.has_quantized_copy() ? Precision::kQuantized : Precision::kFull),
      damping_(objective.loss_properties.is_quadratic() ? 0 : kInitialHessianDamping) {
  const ElasticNetWeights weights = objective.elastic_net.value_or(ElasticNetWeights{0, 0});
  l1_ = lambda * weights.l1 * objective.penalty_weights;
  l2_ = lambda * weights.l2 * objective.penalty_weights;
  if (const Indices& columns = objective.unpenalized_columns; !columns.empty()) {
    unpenalized_ =
        x.copy_rows({columns, Array::Ones(std::ssize(columns)), Array::Ones(x.rows())}, 0, x.rows(), context);
  }
}

void ProximalNewtonIteration::switch_to_full_precision(const ExecutionContext& context) {
  precision_ = Precision::kFull;
  scores_ = x_.multiply(coefficients_, context);
}

Certificate ProximalNewtonIteration::update_gradient(const ExecutionContext& context) {
  const bool is_dual_feasible = update_dual();
  PartialGradient candidates{screen_columns(context), {}};
  const IndexSpan columns = candidates.columns;
  gradient_ = full_gradient_;
  if (!is_quantized() && (x_.has_quantized_copy() || !is_full_gradient_current_)) {
    gradient_(columns) = x_.multiply_columns_transposed(columns, dual_, context);
  }
  candidates.values = gradient_(columns);
  const DualPoint dual{.gradient = candidates,
                       .norm = norm(dual_),
                       .roundoff = estimate_roundoff(x_, objective_, coefficients_),
                       .max_scale = find_max_dual_scale(objective_, dual_),
                       .compute_loss_gap = [&](double scale) {
                         return is_dual_feasible ? sum_loss_gaps(objective_, scores_, scale * dual_) : kInf;
                       }};
  return compute_certificate(x_, objective_, lambda_, coefficients_, objective_.compute_loss(scores_), dual);
}

// Returns whether dual_ is orthogonal to the unpenalized columns.
bool ProximalNewtonIteration::update_dual() {
  residuals_ = objective_.compute_residuals(scores_);
  hessian_ = objective_.loss.hessian(objective_.labels, scores_);
  dual_ = residuals_;
  if (unpenalized_.cols() == 0) return true;
  const UnpenalizedBlock block(unpenalized_, safeguard_hessian(objective_, hessian_, residuals_));
  Array projected = block.project_residuals(residuals_);
  if (!(norm(projected - residuals_) <= kMaxProjectionFraction * norm(residuals_))) return false;
  dual_ = std::move(projected);
  return true;
}

// Returns the columns that can add to the gap. Once the residuals barely move, the last full gradient still
// excludes most columns, by the Cauchy–Schwarz inequality.
Indices ProximalNewtonIteration::screen_columns(const ExecutionContext& context) {
  const auto find_candidates = [&] {
    const Array errors = x_.bound_quantization_error(full_gradient_dual_) +
                         norm(dual_ - full_gradient_dual_) * x_.column_norms();
    return find_kkt_candidates(objective_, lambda_, coefficients_, full_gradient_, errors);
  };
  is_full_gradient_current_ = false;
  if (!is_quantized() && full_gradient_.size() > 0) {
    Indices candidates = find_candidates();
    if (std::ssize(candidates) <= (coefficients_ != 0).count() + kMaxCandidateFraction * x_.cols())
      return candidates;
  }
  is_full_gradient_current_ = true;
  full_gradient_dual_ = dual_;
  full_gradient_ = x_.multiply_transposed(dual_, context, Precision::kQuantized);
  return find_candidates();
}

WorkingSet ProximalNewtonIteration::select_working_set() const {
  const Array& norms = x_.column_norms();
  const Array& penalty_weights = objective_.penalty_weights;
  const Index support_size = (coefficients_ != 0).count();
  const Array priorities = (coefficients_ != 0 || l1_ == 0).select(kInf, (gradient_.abs() - l1_) / norms);
  Indices columns = find_indices(x_.cols(), [&](Index j) {
    const bool is_near_bound = std::abs(gradient_[j]) >= kWorkingSetGradientFraction * l1_[j];
    return (norms[j] > 0) & (penalty_weights[j] > 0) & ((coefficients_[j] != 0) | is_near_bound);
  });
  const auto row_bound = static_cast<Index>(kWorkingSetRowFraction * x_.rows());
  keep_largest(columns,
               std::max({2 * support_size, row_bound, kMinWorkingSetSize, (l1_ == 0).count() + support_size}),
               priorities);
  std::ranges::sort(columns);
  return {std::move(columns), support_size, (priorities > 0 && priorities < kInf).count()};
}

std::optional<TerminationReason> ProximalNewtonIteration::take_step(const WorkingSet& working_set,
                                                                    const DescentLimits& limits,
                                                                    double current_objective,
                                                                    const ExecutionContext& context) {
  QuadraticModel model = build_model(working_set.columns);
  std::optional<UnpenalizedBlock> block;
  if (unpenalized_.cols() > 0)
    eliminate_unpenalized(block.emplace(unpenalized_, model.hessian), model, context);
  const std::unique_ptr<CoordinateDescent> descent = make_coordinate_descent(x_, model, uses_gram_, context);
  const std::optional<TerminationReason> stop_reason = minimize_model(*descent, model, limits, context);

  Indices columns = std::move(model.columns);
  Array target = descent->get_coefficients();
  Array score_step = x_.multiply_columns(columns, target - model.start, context, precision_);
  bool has_moved = (target != model.start).any();
  if (block) {
    const Indices& unpenalized_columns = objective_.unpenalized_columns;
    const Array step = block->compute_step(residuals_ - model.hessian * score_step);
    for (Index k = 0; k < step.size(); ++k) score_step += step[k] * unpenalized_.col(k);
    has_moved = has_moved || norm(score_step) > kObjectiveRoundoff * norm(scores_);
    columns.insert(columns.end(), unpenalized_columns.begin(), unpenalized_columns.end());
    target.conservativeResize(std::ssize(columns));
    target.tail(step.size()) = coefficients_(IndexSpan(unpenalized_columns)) + step;
  }
  if (!has_moved) return stop_reason.value_or(TerminationReason::kStalled);
  backtrack(columns, target, score_step, current_objective);
  return stop_reason;
}

// The damping is relative to a Hessian in proportion to the residuals, which is positive on the linear parts
// of a loss, and shrinks with the logistic loss's own Hessian as the classes separate.
QuadraticModel ProximalNewtonIteration::build_model(const Indices& columns) const {
  const IndexSpan view = columns;
  const LossProperties& properties = objective_.loss_properties;
  const double typical_hessian =
      std::max(hessian_.mean(), properties.max_hessian * residuals_.abs().mean() / properties.max_gradient);
  return {.columns = columns,
          .hessian = (objective_.sample_weights * (hessian_ + damping_ * typical_hessian)).max(kMinMagnitude),
          .is_hessian_uniform = properties.is_quadratic(),
          .gradient = gradient_(view),
          .start = coefficients_(view),
          .l1 = l1_(view),
          .l2 = l2_(view),
          .correction = Array2D(0, std::ssize(columns))};
}

void ProximalNewtonIteration::eliminate_unpenalized(const UnpenalizedBlock& block, QuadraticModel& model,
                                                    const ExecutionContext& context) const {
  const Array2D& basis = block.get_weighted_basis();
  model.correction.resize(basis.cols(), Eigen::NoChange);
  for (Index k = 0; k < basis.cols(); ++k) {
    model.correction.row(k) =
        kCorrectionScale *
        x_.multiply_columns_transposed(model.columns, basis.col(k), context, Precision::kQuantized);
  }
  // The dual point was projected under the undamped Hessian.
  const Array difference = block.project_residuals(residuals_) - dual_;
  model.gradient += x_.multiply_columns_transposed(model.columns, difference, context, Precision::kQuantized);
}

// If the sweeps come to cost more than the Gram matrix of the working set, it stops, and later steps use that
// matrix. A quadratic loss has the active-set method for that.
std::optional<TerminationReason> ProximalNewtonIteration::minimize_model(CoordinateDescent& descent,
                                                                         const QuadraticModel& model,
                                                                         const DescentLimits& limits,
                                                                         const ExecutionContext& context) {
  const MatrixCosts costs = x_.get_costs();
  const double size = model.columns.size();
  // Both are for each column, in updates on the data.
  const double gram_cost =
      (costs.gram_entry * size + kGramCopyFlops * costs.entries_per_column) / costs.coordinate_update;
  const double gram_update_cost =
      (kGramUpdateFlopsPerColumn * size + kGramUpdateOverheadFlops) / costs.coordinate_update;
  const bool can_switch = !uses_gram_ && !model.is_hessian_uniform && size <= costs.max_factor_size;
  update_count_ += kGradientUpdateFraction * x_.cols() + size * (uses_gram_ ? gram_cost : 1);

  double max_squared_step = 0;
  for (Index sweep = 1;; ++sweep) {
    const double squared_step = descent.sweep(context);
    max_squared_step = std::max(max_squared_step, squared_step);
    update_count_ += size * (uses_gram_ ? std::min(gram_update_cost, 1.0) : 1);
    ++sweep_count_;
    context.throw_if_cancelled();
    if (sweep_count_ >= limits.max_sweep_count) return TerminationReason::kIterationLimit;
    if (update_count_ > limits.max_update_count) return TerminationReason::kCostLimit;
    if (!(squared_step > limits.step_reduction * max_squared_step)) return std::nullopt;
    if (can_switch && sweep * (1 - gram_update_cost) > gram_cost + 1) {
      uses_gram_ = true;
      return std::nullopt;
    }
  }
}

void ProximalNewtonIteration::backtrack(const Indices& columns, ConstArrayRef target,
                                        ConstArrayRef score_step, double current_objective) {
  const IndexSpan view = columns;
  const Array start = coefficients_(view);
  coefficients_(view) = target;
  if (objective_.loss_properties.is_quadratic()) {
    scores_ += score_step;
    return;
  }
  double length = 1;
  while (length > kMinBacktrackingLength) {
    const double objective = objective_.compute_loss(scores_ + length * score_step) +
                             objective_.compute_penalty(lambda_, coefficients_);
    if (objective <= current_objective * (1 + kObjectiveRoundoff)) break;
    length /= kBacktrackingDivisor;
    coefficients_(view) = start + length * (target - start);
  }
  scores_ += length * score_step;
  damping_ = length < 1 ? std::min(1.0, kDampingIncrease * damping_)
                        : std::max(kMinHessianDamping, damping_ / kDampingDecrease);
}

}  // namespace riskcurve
