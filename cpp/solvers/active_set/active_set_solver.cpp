#include "solvers/active_set/active_set_solver.hpp"

#include "base/errors.hpp"
#include "solvers/convergence.hpp"

namespace riskcurve {
namespace {

// Tuned: the ratio between the stages of continuation, at which few variables enter only to leave again.
constexpr double kContinuationRatio = 0.4;
// Tuned: roundoff_lambda_ over lambda_max_, and the same for min_lambda_ on columns of equal norm.
constexpr double kRoundoffLambdaFraction = 1e-7;
constexpr double kMinLambdaFraction = 1e-22;
// Tuned: above this fraction of lambda_max_ the support is rarely final, so that is not tested.
constexpr double kMaxFinalSupportFraction = 1e-2;
// Tuned: after this many iterations at one λ, drop one variable per step, so that the method cannot cycle.
constexpr Index kMaxBatchIterations = 40;
// Tuned: safeguards against cycling by roundoff.
constexpr Index kMaxIterationsPerRank = 20;
constexpr int kMaxActiveSetStalls = 3;
// Tuned: the refinements at one λ, which happen while the gap is above this fraction of its bound.
constexpr int kMaxActiveSetRefinements = 3;
constexpr double kRefinementGapFraction = 1e-3;
// Tuned: at a tiny λ, a contribution to the scores under this multiple of the roundoff is zero.
constexpr double kZeroContributionMargin = 100;
// Derived: the relative error of a quantized gradient entry.
constexpr double kQuantizedGradientError = 1e-4;
// Tuned: a batch of new variables is this large, or the support's size over this divisor.
constexpr Index kMinEnteringBatch = 16;
constexpr Index kEnteringBatchDivisor = 6;
// Tuned: beyond this many variables for each row, plus a few, other solvers are faster on an elastic net.
constexpr double kMaxSupportPerRow = 1.25;
constexpr Index kExtraSupport = 50;

}  // namespace

ActiveSetSolver::ActiveSetSolver(const DesignMatrix& x, const Objective& objective,
                                 Index expected_solve_count)
    : x_(x),
      objective_(objective),
      expected_solve_count_(expected_solve_count),
      term_(x, objective),
      support_(x, objective, term_),
      screening_(x, objective) {}

SolverResult ActiveSetSolver::solve(double lambda, ConstArrayRef start, const SolverOptions& options,
                                    const ExecutionContext& context) {
  const bool is_synchronized = is_initialized_ && (start == support_.expand_values()).all();
  if (!is_initialized_) initialize(context);
  if (!is_synchronized) restart(lambda, start, context);
  options_ = options;
  l2_ = lambda * weights_.l2;
  iteration_count_ = 0;
  // At λ = 0 no other solver can take over.
  max_support_size_ = lambda > 0 ? x_.get_costs().max_factor_size : kInf;
  if (l2_ > 0) max_support_size_ = std::min(max_support_size_, kMaxSupportPerRow * x_.rows() + kExtraSupport);

  const TerminationReason stop_reason = follow_continuation(lambda, context);
  Array coefficients = support_.expand_values();
  if (stop_reason != TerminationReason::kStalled) {
    certificate_ = compute_certificate(x_, objective_, lambda, coefficients, context);
    // At λ = 0 the gap ignores the penalty, so it cannot vouch for an unfinished continuation.
    if (lambda == 0) certificate_.stationarity = kInf;
  }
  return ConvergenceCriterion(objective_, lambda, options.tol)
      .make_result(SolverKind::kActiveSet, std::move(coefficients), certificate_, stop_reason,
                   iteration_count_);
}

void ActiveSetSolver::initialize(const ExecutionContext& context) {
  require_loss_properties(objective_.loss, {.quadratic = true}, "the active-set method");
  weights_ = objective_.elastic_net.value_or(weights_);
  if (weights_.l1 == 0) throw UnsupportedError("the active-set method needs an elastic net with l1 > 0");
  term_.initialize(expected_solve_count_, context);
  const Array gradient = term_.estimate_full_gradient(context).values;
  screening_.reset(gradient, objective_.labels);

  lambda_max_ =
      (gradient != 0).select(gradient.abs() / objective_.penalty_weights, 0.0).maxCoeff() / weights_.l1;
  roundoff_lambda_ = kRoundoffLambdaFraction * lambda_max_;
  const Indices columns = find_nonzeros(x_.column_norms());
  if (!columns.empty()) {
    const Array scales = (x_.column_norms() / objective_.penalty_weights)(IndexSpan(columns));
    min_lambda_ = kMinLambdaFraction * lambda_max_ * scales.minCoeff() / scales.maxCoeff();
  }
  is_initialized_ = true;
}

void ActiveSetSolver::restart(double lambda, ConstArrayRef start, const ExecutionContext& context) {
  const bool is_cold = lambda < roundoff_lambda_ || (start == 0).all();
  current_lambda_ = is_cold ? lambda_max_ : lambda;
  const Array coefficients = is_cold ? Array::Zero(start.size()) : Array(start);
  support_.reset(coefficients, {lambda * weights_.l1, lambda * weights_.l2}, context);
}

// Like solve_at_lambda(), returns kStalled when there is nothing left to improve.
TerminationReason ActiveSetSolver::follow_continuation(double lambda, const ExecutionContext& context) {
  const bool is_under_roundoff = lambda < roundoff_lambda_ && weights_.l2 == 0;
  while (kContinuationRatio * current_lambda_ > lambda) {
    if (is_under_roundoff && is_support_optimal(lambda, context)) {
      finish_on_support(lambda, context);
      return TerminationReason::kStalled;
    }
    current_lambda_ *= kContinuationRatio;
    const KktCheck final_check = is_under_roundoff ? KktCheck::kFull : KktCheck::kScreened;
    const TerminationReason stop_reason = solve_at_lambda(current_lambda_, final_check, context);
    if (stop_reason != TerminationReason::kStalled) return stop_reason;
  }
  current_lambda_ = lambda;
  return solve_at_lambda(lambda, KktCheck::kFull, context);
}

// On one support the Lasso is linear in λ, so conditions that hold at both ends hold between them.
bool ActiveSetSolver::is_support_optimal(double lambda, const ExecutionContext& context) {
  if (current_lambda_ < min_lambda_) return true;
  if (current_lambda_ >= kMaxFinalSupportFraction * lambda_max_) return false;
  const std::optional<Array> values = support_.solve_with_same_signs(lambda * weights_.l1, context);
  return values && check_kkt(lambda, *values, context).columns.empty();
}

void ActiveSetSolver::finish_on_support(double lambda, const ExecutionContext& context) {
  support_.set_weights({lambda * weights_.l1, 0}, context);
  support_.refine(-kInf, context);
  for (int refinement = 1; refinement < kMaxActiveSetRefinements; ++refinement) {
    support_.refine(kZeroContributionMargin * estimate_roundoff(x_, objective_, support_.expand_values()),
                    context);
  }
  certificate_ = compute_certificate(x_, objective_, lambda, support_.expand_values(), context);
}

TerminationReason ActiveSetSolver::solve_at_lambda(double lambda, KktCheck final_check,
                                                   const ExecutionContext& context) {
  support_.set_weights({lambda * weights_.l1, l2_}, context);
  const double refinement_gap = kRefinementGapFraction * options_.tol * objective_.null_loss;
  int stall_count = 0;
  int refinement_count = 0;
  for (Index iteration = 0; iteration_count_ < options_.max_iter; ++iteration) {
    ++iteration_count_;
    const bool is_batched = iteration < kMaxBatchIterations && stall_count == 0;
    const bool has_new_variable =
        support_.minimize(is_batched ? DropRule::kBatch : DropRule::kOneAtATime, context);
    const bool made_progress = has_new_variable || iteration == 0;

    if (made_progress && is_batched && !term_.uses_gram_gradient()) {
      const PartialGradient violators = screen_violations(lambda, context);
      if (add_violators(violators, context)) continue;
      if (final_check == KktCheck::kScreened && violators.columns.empty() &&
          screening_.tracks_all_columns()) {
        return TerminationReason::kStalled;
      }
    }

    PartialGradient violators = check_kkt(lambda, support_.values(), context);
    if (violators.columns.empty() && certificate_.gap > refinement_gap &&
        refinement_count < kMaxActiveSetRefinements) {
      ++refinement_count;
      support_.refine(0, context);
      violators = check_kkt(lambda, support_.values(), context);
    }
    if (violators.columns.empty()) return TerminationReason::kStalled;
    if (is_support_too_large()) return TerminationReason::kCostLimit;

    if (!made_progress) ++stall_count;
    const bool is_cycling = stall_count > kMaxActiveSetStalls ||
                            iteration > kMaxBatchIterations + kMaxIterationsPerRank * objective_.max_rank;
    if (is_cycling) return TerminationReason::kStalled;
    if (!add_violators(violators, context) && !pivot_violator(lambda, violators, context)) {
      return TerminationReason::kStalled;
    }
  }
  return TerminationReason::kIterationLimit;
}

PartialGradient ActiveSetSolver::screen_violations(double lambda, const ExecutionContext& context) {
  term_.set_coefficients(support_.columns(), support_.values(), Precision::kQuantized, context);
  PartialGradient gradient{screening_.select_candidates(lambda * weights_.l1, term_.residuals()), {}};
  std::erase_if(gradient.columns, [&](Index j) { return support_.contains(j); });
  gradient.values = term_.compute_gradient(gradient.columns, Precision::kQuantized, context);
  screening_.record_gradient(gradient);
  return select_largest_violations(lambda, gradient, kQuantizedGradientError * gradient.values.abs());
}

// Checks every column at these values of the support, and sets certificate_.
PartialGradient ActiveSetSolver::check_kkt(double lambda, ConstArrayRef values,
                                           const ExecutionContext& context) {
  term_.set_coefficients(support_.columns(), values, Precision::kFull, context);
  const Array& coefficients = term_.coefficients();
  const auto [estimate, error_bounds] = term_.estimate_full_gradient(context);
  PartialGradient gradient{find_kkt_candidates(objective_, lambda, coefficients, estimate, error_bounds), {}};
  gradient.values = term_.compute_gradient(gradient.columns, Precision::kFull, context);
  if (!term_.uses_gram_gradient()) screening_.reset(estimate, term_.residuals());

  const double loss = term_.compute_value();
  const DualPoint dual{.gradient = gradient,
                       .norm = std::sqrt(2 * loss),
                       .roundoff = estimate_roundoff(x_, objective_, coefficients),
                       .max_scale = 1,
                       .compute_loss_gap = [loss](double scale) { return square(1 - scale) * loss; }};
  certificate_ = compute_certificate(x_, objective_, lambda, coefficients, loss, dual);
  return select_largest_violations(lambda, gradient,
                                   dual.roundoff * x_.column_norms()(IndexSpan(gradient.columns)));
}

// Returns the columns outside the support with the largest violations, in decreasing order. The batch shrinks
// as the support nears the rank, where each new variable forces another one out.
PartialGradient ActiveSetSolver::select_largest_violations(double lambda, const PartialGradient& gradient,
                                                           ConstArrayRef gradient_errors) const {
  const IndexSpan columns = gradient.columns;
  const Array bounds = lambda * weights_.l1 * objective_.penalty_weights(columns);
  const Array violations = (gradient.values.abs() - gradient_errors - bounds) / x_.column_norms()(columns);
  Indices selected = find_indices(
      violations.size(), [&](Index i) { return violations[i] > 0 && !support_.contains(columns[i]); });
  Index max_count = std::max(kMinEnteringBatch, support_.size() / kEnteringBatchDivisor);
  if (x_.cols() > objective_.max_rank && l2_ == 0) {
    max_count = std::clamp<Index>((objective_.max_rank - support_.size()) / 2, 1, max_count);
  }
  keep_largest(selected, max_count, violations);
  std::ranges::sort(selected, std::greater{}, [&](Index i) { return violations[i]; });
  PartialGradient violators{selected, gradient.values(IndexSpan(selected))};
  for (Index& index : violators.columns) index = columns[index];
  return violators;
}

bool ActiveSetSolver::add_violators(const PartialGradient& violators, const ExecutionContext& context) {
  return !violators.columns.empty() && !is_support_too_large() &&
         support_.add_columns(violators, context) > 0;
}

// For violators that all depend on the support. Returns whether one of them entered.
bool ActiveSetSolver::pivot_violator(double lambda, const PartialGradient& violators,
                                     const ExecutionContext& context) {
  for (Index i = 0; i < violators.values.size(); ++i) {
    const Index column = violators.columns[i];
    const double gradient = violators.values[i];
    const double violation = std::abs(gradient) - lambda * weights_.l1 * objective_.penalty_weights[column];
    if (support_.pivot_column(column, gradient > 0 ? 1 : -1, violation, context)) return true;
  }
  return false;
}

bool ActiveSetSolver::is_support_too_large() const { return support_.size() > max_support_size_; }

}  // namespace riskcurve
