#include "solvers/kinked/interior_point_iteration.hpp"

#include "solvers/ridge_system.hpp"

namespace riskcurve {
namespace {

// Tuned: the fraction of the distance to the boundary that a step covers.
constexpr double kBoundaryFraction = 0.995;
// Tuned: an unpenalized column gets a proximal term, which keeps Newton's system definite. Its inverse is
// these multiples of the smallest row compliance, and of the mean diagonal entry of X·H⁻¹·Xᵀ.
constexpr double kRowComplianceMultiple = 1e13;
constexpr double kColumnComplianceMultiple = 1e6;
// Tuned: in a tall system that inverse is at least this many mean labels. The smallest compliance tends to
// zero, and the term would otherwise stop a long move along an edge.
constexpr double kLabelComplianceMultiple = 1e10;

// Returns the derivative of the primal vector in the dual one, along the central path.
Array compute_compliances(const BoxVariables& box) {
  return box.positive / box.upper_slack + box.negative / box.lower_slack;
}

double sum_products(const BoxVariables& box) {
  return dot(box.positive, box.upper_slack) + dot(box.negative, box.lower_slack);
}

// The values of the positive and negative parts that Newton's equations give if the dual does not move.
struct PartTargets {
  PartTargets(const BoxVariables& box, double barrier, const BoxVariables* affine)
      : positive(barrier / box.upper_slack), negative(barrier / box.lower_slack) {
    if (affine == nullptr) return;
    positive -= affine->positive * affine->upper_slack / box.upper_slack;
    negative -= affine->negative * affine->lower_slack / box.lower_slack;
  }

  BoxVariables complete_step(const BoxVariables& box, const Array& dual_step) const {
    return {.dual = dual_step,
            .lower_slack = dual_step,
            .upper_slack = -dual_step,
            .positive = positive - box.positive + box.positive / box.upper_slack * dual_step,
            .negative = negative - box.negative - box.negative / box.lower_slack * dual_step};
  }

  Array positive;
  Array negative;
};

struct StepLengths {
  double primal;
  double dual;
};

// Returns the inverse of the longest step that keeps `values` nonnegative.
double compute_max_decrease(const Array& values, const Array& step) {
  return values.size() == 0 ? 0 : (-step / values).maxCoeff();
}

// Shortens `lengths` to `fraction` of the distance to the boundary.
void limit_lengths(const BoxVariables& box, const BoxVariables& step, double fraction, StepLengths& lengths) {
  lengths.primal =
      1 / std::max({1 / lengths.primal, compute_max_decrease(box.positive, step.positive) / fraction,
                    compute_max_decrease(box.negative, step.negative) / fraction});
  lengths.dual =
      1 / std::max({1 / lengths.dual, compute_max_decrease(box.lower_slack, step.lower_slack) / fraction,
                    compute_max_decrease(box.upper_slack, step.upper_slack) / fraction});
}

BoxVariables add_step(const BoxVariables& box, const BoxVariables& step, StepLengths lengths) {
  return {.dual = box.dual + lengths.dual * step.dual,
          .lower_slack = box.lower_slack + lengths.dual * step.lower_slack,
          .upper_slack = box.upper_slack + lengths.dual * step.upper_slack,
          .positive = box.positive + lengths.primal * step.positive,
          .negative = box.negative + lengths.primal * step.negative};
}

}  // namespace

// X·Δθ + E∘Δu = a and H∘Δθ − XᵀΔu = b, for the row compliances E and the column curvatures H.
class InteriorPointIteration::NewtonSystem {
 public:
  struct Solution {
    Array coefficients;
    Array dual;
  };

  NewtonSystem(const DesignMatrix& x, const Indices& columns, ConstArrayRef compliances,
               ConstArrayRef curvatures, const ExecutionContext& context)
      : system_(x, {columns, curvatures.rsqrt(), compliances.rsqrt()}, context) {
    system_.factor(1, context);
  }

  // Elimination satisfies one of the two equations exactly. With `refine`, the other is solved again.
  Solution solve(ConstArrayRef a, ConstArrayRef b, bool refine, const ExecutionContext& context) const {
    const ScaledSubmatrix& scales = system_.submatrix();
    const Array row_rhs = scales.row_scales * a;
    const Array column_rhs = scales.column_scales * b;
    Array theta = system_.is_wide() ? column_rhs : Array::Zero(b.size());
    Array u = system_.is_wide() ? Array::Zero(a.size()) : row_rhs;
    for (int pass = 0; pass < (refine ? 2 : 1); ++pass) {
      if (system_.is_wide()) {
        const Array change = system_.solve_gram(row_rhs - u - system_.multiply(theta, context), context);
        u += change;
        theta += system_.multiply_transposed(change, context);
      } else {
        const Array change =
            system_.solve_gram(column_rhs - theta + system_.multiply_transposed(u, context), context);
        theta += change;
        u -= system_.multiply(change, context);
      }
    }
    return {scales.column_scales * theta, scales.row_scales * u};
  }

 private:
  RidgeSystem system_;
};

// Each dual starts at the center of its box, and θ at zero.
InteriorPointIteration::InteriorPointIteration(const DesignMatrix& x, const Objective& objective,
                                               Indices columns, const Array& l1, Array l2,
                                               ProximalTerm proximal_term)
    : x_(x),
      objective_(objective),
      columns_(std::move(columns)),
      l1_positions_(find_nonzeros(l1)),
      l1_(l1(IndexSpan(l1_positions_))),
      l2_(std::move(l2)),
      proximal_term_(proximal_term),
      coefficients_(Array::Zero(l2_.size())),
      scores_(Array::Zero(x.rows())) {
  const auto [low, high] = compute_dual_bounds(objective);
  const Array& labels = objective.labels;
  const Array radii = (high - low) / 2;
  const double barrier = (radii * labels.abs()).mean() + kMinMagnitude;
  samples_ = {(low + high) / 2, radii, radii, labels.max(0.0) + barrier / radii,
              (-labels).max(0.0) + barrier / radii};
  penalty_ = {Array::Zero(l1_.size()), l1_, l1_, barrier / l1_, barrier / l1_};
}

Array InteriorPointIteration::compute_column_curvatures(ConstArrayRef row_compliances) const {
  Array curvatures = l2_;
  curvatures(IndexSpan(l1_positions_)) += 1 / compute_compliances(penalty_);
  const Array squared_norms = x_.column_norms()(IndexSpan(columns_)).square();
  const double mean_diagonal = (curvatures > 0).select(squared_norms / curvatures, 0.0).sum() / x_.rows();
  const double compliance =
      kRowComplianceMultiple * row_compliances.minCoeff() + kColumnComplianceMultiple * mean_diagonal;
  const double min_compliance = proximal_term_ == ProximalTerm::kWeak && curvatures.size() <= x_.rows()
                                    ? kLabelComplianceMultiple * objective_.labels.abs().mean()
                                    : 0;
  return (curvatures > 0).select(curvatures, squared_norms / std::max(compliance, min_compliance));
}

auto InteriorPointIteration::compute_step(const NewtonSystem& system, ConstArrayRef dual_residual,
                                          double barrier, const Step* affine,
                                          const ExecutionContext& context) const -> Step {
  const IndexSpan positions = l1_positions_;
  const PartTargets sample_targets(samples_, barrier, affine ? &affine->samples : nullptr);
  const PartTargets penalty_targets(penalty_, barrier, affine ? &affine->penalty : nullptr);
  const Array penalty_compliances = compute_compliances(penalty_);
  const Array penalty_offsets =
      penalty_targets.positive - penalty_targets.negative - coefficients_(positions);
  Array column_rhs = dual_residual;
  column_rhs(positions) += penalty_offsets / penalty_compliances;
  const Array row_rhs = objective_.labels - scores_ - sample_targets.positive + sample_targets.negative;

  const auto [coefficient_step, dual_step] = system.solve(row_rhs, column_rhs, affine != nullptr, context);
  const Array penalty_step = (coefficient_step(positions) - penalty_offsets) / penalty_compliances;
  return {coefficient_step, sample_targets.complete_step(samples_, dual_step),
          penalty_targets.complete_step(penalty_, penalty_step)};
}

bool InteriorPointIteration::take_step(const ExecutionContext& context) {
  const Array compliances = compute_compliances(samples_);
  const NewtonSystem system(x_, columns_, compliances, compute_column_curvatures(compliances), context);
  Array dual_residual = x_.multiply_columns_transposed(columns_, dual(), context) - l2_ * coefficients_;
  dual_residual(IndexSpan(l1_positions_)) -= penalty_.dual;
  const auto find_lengths = [&](const Step& step, double fraction) {
    StepLengths lengths{1, 1};
    limit_lengths(samples_, step.samples, fraction, lengths);
    limit_lengths(penalty_, step.penalty, fraction, lengths);
    // An ℓ2 term couples the primal and the dual equations.
    if ((l2_ > 0).any()) lengths.primal = lengths.dual = std::min(lengths.primal, lengths.dual);
    return lengths;
  };

  const Step affine = compute_step(system, dual_residual, 0, nullptr, context);
  const StepLengths affine_lengths = find_lengths(affine, 1);
  const double complementarity = compute_complementarity();
  const double affine_complementarity = sum_products(add_step(samples_, affine.samples, affine_lengths)) +
                                        sum_products(add_step(penalty_, affine.penalty, affine_lengths));
  const double centering = std::pow(std::clamp(affine_complementarity / complementarity, 0.0, 1.0), 3);
  const double barrier = centering * complementarity / (2.0 * (x_.rows() + l1_.size()));

  const Step step = compute_step(system, dual_residual, barrier, &affine, context);
  const StepLengths lengths = find_lengths(step, kBoundaryFraction);
  BoxVariables samples = add_step(samples_, step.samples, lengths);
  BoxVariables penalty = add_step(penalty_, step.penalty, lengths);
  if (!std::isfinite(sum_products(samples) + sum_products(penalty) + step.coefficients.sum())) return false;

  coefficients_ += lengths.primal * step.coefficients;
  scores_ = x_.multiply_columns(columns_, coefficients_, context);
  zero_columns_.clear();
  for (Index k = 0; k < l1_.size(); ++k) {
    const bool is_positive = coefficients_[l1_positions_[k]] > 0;
    const auto part = is_positive ? &BoxVariables::positive : &BoxVariables::negative;
    const auto slack = is_positive ? &BoxVariables::upper_slack : &BoxVariables::lower_slack;
    if ((penalty.*part)[k] / (penalty_.*part)[k] < (penalty.*slack)[k] / (penalty_.*slack)[k])
      zero_columns_.push_back(columns_[l1_positions_[k]]);
  }
  samples_ = std::move(samples);
  penalty_ = std::move(penalty);
  return true;
}

Array InteriorPointIteration::get_coefficients() const {
  Array coefficients = Array::Zero(x_.cols());
  coefficients(IndexSpan(columns_)) = coefficients_;
  return coefficients;
}

Array InteriorPointIteration::get_sparse_coefficients() const {
  Array coefficients = get_coefficients();
  coefficients(IndexSpan(zero_columns_)) = 0;
  return coefficients;
}

double InteriorPointIteration::compute_objective() const {
  return objective_.compute_loss(scores_) + dot(l1_, coefficients_(IndexSpan(l1_positions_)).abs()) +
         dot(l2_, coefficients_.square()) / 2;
}

double InteriorPointIteration::compute_complementarity() const {
  return sum_products(samples_) + sum_products(penalty_);
}

}  // namespace riskcurve
