#include "theory/models/identity_class_system.hpp"

#include "theory/models/empty_support.hpp"
#include "theory/scalar_channel.hpp"

namespace riskcurve {

IdentityClassSystem::IdentityClassSystem(const ClassProblem& problem, const FeatureGroups& groups)
    : problem_(problem),
      groups_(groups),
      weight_scale_(
          1 / (1 + (groups.means.array().square().colwise() * groups.sizes).colwise().sum().maxCoeff())) {
  if (groups.spread) residual_solver_.emplace(problem, groups);
}

RootTolerances IdentityClassSystem::get_tolerances() const {
  return problem_.penalty.get_elastic_net_weights() ? kClosedFormTolerances : kQuadratureTolerances;
}

// The loss is symmetric under a change of sign of both label and score, so each class is mirrored to +1.
auto IdentityClassSystem::evaluate_loss_equations(const ClassArray& score_mean, double score_std,
                                                  double v) const -> LossEquations {
  double kappa = 0;
  double gradient_second_moment = 0;
  ClassArray weighted_gradients;
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    const double label = kBinaryLabels.at(k);
    const LossMoments moments =
        compute_class_moments(problem_.loss, label * score_mean[k], score_std, v, MomentSet::kEquations);
    kappa += problem_.proportions[k] * moments.kappa;
    gradient_second_moment += problem_.proportions[k] * moments.gradient_second_moment;
    weighted_gradients[k] = problem_.proportions[k] * label * moments.signal;
  }
  return {kappa, gradient_second_moment / kappa / kappa, weighted_gradients / kappa};
}

auto IdentityClassSystem::evaluate(const Point& x, double lam, const ExecutionContext& context) const
    -> SystemEvaluation<Point, State> {
  State state;
  state.tau = std::exp(x[1]);
  const double step = state.tau * std::exp(x[0]);
  const double q = state.tau * std::sqrt(problem_.sample_count);
  const double positive_weight = q * weight_scale_ * std::sinh(x[2]);
  const double negative_weight =
      problem_.has_intercept ? -positive_weight : q * weight_scale_ * std::sinh(x[3]);
  state.step = step;
  state.kappa = lam / (problem_.sample_count * step);
  state.intercept = problem_.has_intercept ? std::sinh(x[3]) : 0;

  const Array& sizes = groups_.sizes;
  state.coef_mean.resize(sizes.size());
  state.coef_second_moment.resize(sizes.size());
  state.nonzero_probability.resize(sizes.size());
  double dof = 0;
  double spread_variance = 0;
  if (residual_solver_) {
    MeanResidualSolver::Solution solution = residual_solver_->solve(state.tau, step, context);
    state.input_means = std::move(solution.input_means);
    spread_variance = solution.spread_variance;
  }
  const auto make_input = [&](Index j) {
    const double mean = residual_solver_
                            ? state.input_means[j]
                            : negative_weight * groups_.means(j, 0) + positive_weight * groups_.means(j, 1);
    return ChannelInput{mean, state.tau, step};
  };
  const auto accumulate = [&](Index j, const ChannelMoments& output) {
    state.coef_mean[j] = output.mean;
    state.coef_second_moment[j] = output.second_moment;
    state.nonzero_probability[j] = output.nonzero_probability;
    state.absolute_sum += sizes[j] * output.absolute_mean;
    state.penalty_sum += sizes[j] * output.penalty_mean;
    dof += sizes[j] * output.slope;
  };
  visit_channels(problem_.penalty, sizes.size(), make_input, accumulate, context);

  state.v = dof / (problem_.sample_count * state.kappa);
  state.score_std = std::sqrt(dot(sizes, state.coef_second_moment));
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    state.score_mean[k] = (sizes * state.coef_mean * groups_.means.col(k).array()).sum() + state.intercept;
  }
  if (residual_solver_ && problem_.has_intercept) {
    const double shift = dot(problem_.proportions, ClassArray::Map(kBinaryLabels.data()) - state.score_mean);
    state.intercept += shift;
    state.score_mean += shift;
  }
  const LossEquations implied = evaluate_loss_equations(state.score_mean, state.score_std, state.v);
  const double implied_q = std::sqrt(implied.q_squared + spread_variance);
  Point residual(std::log(implied.kappa / state.kappa), std::log(implied_q / q),
                 implied.mean_weights[0] / implied_q - negative_weight / q,
                 implied.mean_weights[1] / implied_q - positive_weight / q);
  if (residual_solver_) residual.tail<2>() = x.tail<2>();
  return {residual, std::move(state)};
}

double IdentityClassSystem::guess_intercept(double score_std) const {
  // Tuned: enough for an initial guess.
  constexpr double kInterceptTolerance = 1e-6;
  const auto compute_derivative = [&](double intercept) {
    return -evaluate_loss_equations(ClassArray::Constant(intercept), score_std, 0).mean_weights.sum();
  };
  return solve_intercept(problem_, compute_derivative, kInterceptTolerance);
}

// The fixed point if every coefficient is zero.
auto IdentityClassSystem::make_initial_guess(double lam, const ExecutionContext& context) const -> Point {
  // Tuned: beyond this lam per sample, the scores do stay at the intercept.
  constexpr double kEmptyModelAlpha = 100;
  // Tuned: typical degrees of freedom per sample when there are many features.
  constexpr double kDofPerSample = 0.5;

  const double sample_count = problem_.sample_count;
  const bool needs_deviation =
      is_flat_near_zero(problem_.loss.get_properties()) && lam < kEmptyModelAlpha * sample_count;
  const double score_std = needs_deviation ? kFlatLossScoreDeviation : 0;
  const double intercept = guess_intercept(score_std);
  const LossEquations empty = evaluate_loss_equations(ClassArray::Constant(intercept), score_std, 0);
  const double tau = std::sqrt(empty.q_squared / sample_count);
  const double step = lam / (sample_count * empty.kappa) +
                      tau * std::max(0.0, 1 - kDofPerSample * sample_count / groups_.sizes.sum());
  if (residual_solver_) return {std::log(step / tau), std::log(tau), 0, 0};
  const ClassArray weights = empty.mean_weights / (weight_scale_ * std::sqrt(empty.q_squared));
  const auto make_point = [&](double divisor) {
    return Point(std::log(step / tau), std::log(tau), std::asinh(weights[1] / divisor),
                 std::asinh(problem_.has_intercept ? intercept : weights[0] / divisor));
  };
  // Between distant means, the empty model's weights would carry the scores far past the labels.
  const State state = evaluate(make_point(1), lam, context).state;
  const ClassArray overshoot = (state.score_mean - state.intercept).abs();
  return make_point(std::max({1.0, overshoot[0], overshoot[1]}));
}

// Mixes the error rates of the null model with those given a nonempty support. `train_errors` are those of
// the unconditional scores.
void IdentityClassSystem::set_error_rates(const State& state, const ClassArray& train_errors,
                                          ClassPrediction& prediction) const {
  // Tuned: dividing by less would amplify the error of the root to the size of the scores.
  constexpr double kMinNonemptyProbability = 1e-9;

  const NullModel null_model = compute_null_model(problem_, groups_);
  const double nonempty = std::max(-std::expm1(compute_log_all_zero(groups_, state.nonzero_probability)),
                                   kMinNonemptyProbability);
  prediction.empty_support = {null_model.intercept, null_model.probability, nonempty};
  const double score_std = prediction.empty_support.condition_deviation(state.score_std);
  Metrics& metrics = prediction.metrics;
  metrics.test_error = 0;
  metrics.train_error = 0;
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    const double label = kBinaryLabels.at(k);
    const double score_mean = prediction.empty_support.condition_mean(state.score_mean[k]);
    const double test_error = summarize_normal_scores(label, score_mean, score_std).error_rate;
    double train_error = train_errors[k];
    if (nonempty < 1) {
      train_error = compute_class_moments(problem_.loss, label * score_mean, score_std, state.v / nonempty,
                                          MomentSet::kWithTrainingMetrics)
                        .train_error;
    }
    const double null_error =
        null_model.probability * summarize_normal_scores(label, null_model.intercept, 0).error_rate;
    metrics.test_error += problem_.proportions[k] * (null_error + (1 - null_model.probability) * test_error);
    metrics.train_error +=
        problem_.proportions[k] * (null_error + (1 - null_model.probability) * train_error);
  }
}

ClassPrediction IdentityClassSystem::compute_prediction(const State& state, double lam) const {
  ClassPrediction prediction;
  Metrics& metrics = prediction.metrics;
  ClassArray train_errors;
  double train_loss = 0;
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    const LossMoments moments =
        compute_class_moments(problem_.loss, kBinaryLabels.at(k) * state.score_mean[k], state.score_std,
                              state.v, MomentSet::kWithTrainingMetrics);
    train_errors[k] = moments.train_error;
    train_loss += problem_.proportions[k] * problem_.sample_count * moments.train_loss;
  }
  set_error_rates(state, train_errors, prediction);

  const double feature_count = groups_.sizes.sum();
  metrics.objective = train_loss + lam * state.penalty_sum;
  metrics.density = std::min(dot(groups_.sizes, state.nonzero_probability) / feature_count, 1.0);
  metrics.l1_norm = state.absolute_sum / feature_count;
  metrics.per_class.score_mean = state.score_mean;
  metrics.per_class.score_std = ClassArray::Constant(state.score_std);
  prediction.order_parameters = {.tau = state.tau,
                                 .kappa = state.kappa,
                                 .q = state.tau * std::sqrt(problem_.sample_count),
                                 .step = state.step};
  prediction.input_means = state.input_means;
  prediction.coef_mean = state.coef_mean;
  prediction.coef_std = (state.coef_second_moment - state.coef_mean.square()).max(0.0).sqrt();
  return prediction;
}

}  // namespace riskcurve
