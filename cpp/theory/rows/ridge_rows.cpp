#include "theory/rows/ridge_rows.hpp"

#include "base/errors.hpp"
#include "model/class_scores.hpp"
#include "numerics/anderson.hpp"
#include "numerics/conjugate_gradient.hpp"

namespace riskcurve {
namespace {

// Tuned: this change of log κ moves the errors by under 0.1%, except next to the interpolation threshold.
constexpr double kLogKappaTolerance = 1e-4;
constexpr int kMaxRidgeIterations = 100;
// Tuned: the most by which an extrapolation changes log κ.
constexpr double kMaxLogExtrapolation = 2;
// Derived: 1 − H has no correct digit below this.
constexpr double kMinRidgeLeverageComplement = 1e-15;
// Tuned: the relative residual of the variances' system, and its iteration limit.
constexpr double kVarianceTolerance = 1e-8;
constexpr Index kMaxVarianceIterations = 200;

// Returns the product of each pair of columns.
Array2D multiply_column_pairs(const Array2D& values) {
  Array2D products(values.rows(), get_pair_index(values.cols(), 0));
  for (Index a = 0; a < values.cols(); ++a) {
    for (Index b = 0; b <= a; ++b) products.col(get_pair_index(a, b)) = values.col(a) * values.col(b);
  }
  return products;
}

void set_binary_row_metrics(const RidgeRowTheory& theory, const ObservedRows& rows,
                            const HeldOutScores& scores, Metrics& metrics) {
  const auto compute_error_rate = [](double label, double mean, double deviation) {
    const bool is_zero = std::abs(mean) < kInterceptRoundoff && deviation < kHeldOutDeviationRoundoff;
    return summarize_normal_scores(label, is_zero ? 0 : mean, is_zero ? 0 : deviation).error_rate;
  };
  metrics.test_error = 0;
  metrics.train_error = 0;
  metrics.per_class = ClassMetrics(kBinaryClassCount);
  for (Index k = 0; k < kBinaryClassCount; ++k) {
    const RowStratum& stratum = rows.strata[k];
    const double row_probability = stratum.probability / stratum.rows.size();
    for (const Index i : stratum.rows) {
      const double label = rows.labels[i];
      const double mean = scores.means(i, 0);
      const double deviation = std::sqrt(scores.covariances(i, 0));
      const double kappa = theory.get_training_kappa(i);
      metrics.test_error += row_probability * compute_error_rate(label, mean, deviation);
      metrics.train_error +=
          row_probability * compute_error_rate(label, label - kappa * (label - mean), kappa * deviation);
    }
    std::tie(metrics.per_class.score_mean[k], metrics.per_class.score_std[k]) =
        scores.summarize(stratum.rows, 0);
  }
}

}  // namespace

std::pair<double, double> HeldOutScores::summarize(IndexSpan rows, Index output) const {
  const Array row_means = means.col(output)(rows);
  const double mean = row_means.mean();
  const double mean_variance = covariances.col(get_pair_index(output, output))(rows).mean();
  return {mean, std::sqrt((row_means - mean).square().mean() + mean_variance)};
}

RidgeRowTheory::RidgeRowTheory(const RowProblem& problem, Array2D labels, const ExecutionContext& context)
    : problem_(problem), labels_(std::move(labels)), probabilities_(labels_.rows()) {
  // Derived: the conjugate gradients keep about this many arrays with an entry for each row and pair.
  constexpr Index kPairArrayCount = 14;
  const Index pair_count = get_pair_index(labels_.cols(), 0);
  context.check_allocation(sizeof(double) * kPairArrayCount * labels_.rows() * pair_count);
  for (const RowStratum& stratum : problem.rows.strata) {
    probabilities_(IndexSpan(stratum.rows)) = stratum.training_count / std::ssize(stratum.rows);
  }
  solve_kappas(context);
  hat_->prepare_variances(pair_count, context);
}

ClassPrediction RidgeRowTheory::predict_output(const HeldOutScores& scores, Index output,
                                               const ExecutionContext& context) const {
  const Array squared_residuals = (labels_.col(output) - scores.means.col(output)).square() +
                                  scores.covariances.col(get_pair_index(output, output));
  ClassPrediction prediction;
  set_row_order_parameters(problem_.rows, kappas_, squared_residuals, prediction);
  prediction.order_parameters = {
      .kappa = dot(probabilities_, kappas_) / probabilities_.sum(),
      .q = std::sqrt(dot(probabilities_, squared_residuals) / probabilities_.sum())};
  Metrics& metrics = prediction.metrics;
  metrics.objective = dot(probabilities_, kappas_.square() * squared_residuals) / 2;
  if (!problem_.rows.is_classification()) {
    metrics.test_error = squared_residuals.mean();
    metrics.train_error = 2 * metrics.objective / probabilities_.sum();
  }
  add_coefficient_metrics(scores, output, prediction, context);
  return prediction;
}

// The intercept alone has no influence on a row's score, since the class counts are fixed.
double RidgeRowTheory::get_training_kappa(Index row) const {
  return std::min(1.0, kappas_[row] + square(hat_->get_intercept_direction()[row]) / probabilities_[row]);
}

Array RidgeRowTheory::get_complements() const {
  return (1 - hat_->get_leverages()).max(kMinRidgeLeverageComplement);
}

// Sets κ, and returns the next value of log κ.
Array RidgeRowTheory::update_kappas(ConstArrayRef log_kappas, const ExecutionContext& context) {
  kappas_ = log_kappas.min(0.0).exp();
  weights_ = compute_row_weights(probabilities_, kappas_);
  hat_.reset();
  hat_ = std::make_unique<HatMatrix>(problem_, weights_, context);
  return -(1 + hat_->get_leverages().max(0.0) / (weights_ * get_complements())).log();
}

void RidgeRowTheory::solve_kappas(const ExecutionContext& context) {
  Array log_kappas = update_kappas(Array::Zero(labels_.rows()), context);
  // With more degrees of freedom than samples κ is of the order of lam, and the iteration is slow from
  // above.
  if (hat_->get_leverages().sum() > probabilities_.sum()) {
    log_kappas = log_kappas.min(std::log(hat_->bound_kappa()));
  }
  AndersonAccelerator accelerator(kMaxLogExtrapolation);
  double change = kInf;
  for (int iteration = 0; iteration < kMaxRidgeIterations; ++iteration) {
    const Array residual = update_kappas(log_kappas, context) - log_kappas;
    change = std::sqrt(residual.square().mean());
    if (change <= kLogKappaTolerance) return;
    if (!std::isfinite(change)) break;
    log_kappas = accelerator.compute_next(log_kappas, residual);
    context.throw_if_cancelled();
  }
  throw ConvergenceError(
      "the change of log kappa is " + format_number(change) + " > " + format_number(kLogKappaTolerance),
      change);
}

// Returns the change of each held-out score when the labels of the other rows of `stratum` change.
Array2D RidgeRowTheory::compute_responses(const RowStratum& stratum, const Array2D& label_changes,
                                          const ExecutionContext& context) const {
  const IndexSpan members = stratum.rows;
  Array2D responses(labels_.rows(), labels_.cols());
  Array weighted = Array::Zero(labels_.rows());
  for (Index l = 0; l < labels_.cols(); ++l) {
    weighted(members) = weights_(members).sqrt() * label_changes.col(l)(members);
    responses.col(l) = hat_->multiply(weighted, context) - hat_->get_leverages() * weighted;
    context.throw_if_cancelled();
  }
  return responses.colwise() / Array(weights_.sqrt() * get_complements());
}

HeldOutScores RidgeRowTheory::compute_held_out_scores(const ExecutionContext& context) const {
  Array2D residuals(labels_.rows(), labels_.cols());
  for (Index l = 0; l < labels_.cols(); ++l) {
    const Array weighted_labels = weights_.sqrt() * labels_.col(l);
    residuals.col(l) =
        (weighted_labels - hat_->multiply(weighted_labels, context)) / (weights_.sqrt() * get_complements());
  }
  const Array noise_ratios = 1 / probabilities_ - 1;
  // This factor makes the correction of the means exact for the empty model.
  const Array correction_factors = 1 - hat_->get_intercept_direction().square();
  const Array2D corrected_residuals = residuals.colwise() * correction_factors;

  HeldOutScores scores{labels_ - residuals, {}, {}};
  const Array2D residual_products = multiply_column_pairs(residuals);
  Array2D removed = Array2D::Zero(residual_products.rows(), residual_products.cols());
  for (const RowStratum& stratum : problem_.rows.strata) {
    Array other_counts = Array::Constant(labels_.rows(), std::ssize(stratum.rows));
    other_counts(IndexSpan(stratum.rows)) -= 1;
    const Array2D shifts = compute_responses(stratum, corrected_residuals, context);
    for (const Index i : stratum.rows) scores.means.row(i) += shifts.row(i) / other_counts[i];
    const Array factors = noise_ratios[stratum.rows.front()] / other_counts;
    removed += multiply_column_pairs(compute_responses(stratum, residuals, context)).colwise() * factors;
  }
  scores.noise_covariances = solve_noise_covariances(residual_products - removed, context);
  const Array divisors = weights_ * get_complements().square();
  scores.covariances = sum_other_variances(scores.noise_covariances, context).colwise() / divisors - removed;
  for (Index l = 0; l < labels_.cols(); ++l) {
    auto variances = scores.covariances.col(get_pair_index(l, l));
    variances = variances.max(0.0);
  }
  return scores;
}

// Returns Σ Pᵢⱼ²·uⱼ over j ≠ i, for each column u.
Array2D RidgeRowTheory::sum_other_variances(const Array2D& variances, const ExecutionContext& context) const {
  const Array squared_leverages = hat_->get_leverages().square();
  return hat_->compute_score_variances(variances, context) - variances.colwise() * squared_leverages;
}

// Solves uᵢ = (1 − p)/p·(aᵢ·sourceᵢ + Σ Pᵢⱼ²·uⱼ/(1 − Hᵢ)²) for each column, as one block-diagonal system.
Array2D RidgeRowTheory::solve_noise_covariances(const Array2D& sources,
                                                const ExecutionContext& context) const {
  const auto to_columns = [&](const Array& u) {
    return Array2D::Map(u.data(), sources.rows(), sources.cols());
  };
  const auto to_vector = [](const Array2D& columns) -> Array {
    return Array::Map(columns.data(), columns.size());
  };
  const Array squared_complements = get_complements().square();
  const Array diagonal =
      Array(squared_complements * probabilities_ / (1 - probabilities_)).replicate(sources.cols(), 1);
  const auto multiply = [&](const Array& u) -> Array {
    return diagonal * u - to_vector(sum_other_variances(to_columns(u), context));
  };
  const Array2D rhs = sources.colwise() * Array(weights_ * squared_complements);
  const Array solution = solve_conjugate_gradient(multiply, to_vector(rhs), Array(1 / diagonal),
                                                  kVarianceTolerance, kMaxVarianceIterations, context);
  Array2D covariances = to_columns(solution);
  // The first column holds variances.
  if (!solution.allFinite() || (covariances.col(0).sum() < 0 && rhs.col(0).sum() > 0)) {
    throw ConvergenceError("the variance of the scores diverges", kInf);
  }
  return covariances;
}

// Each coefficient is normal.
void RidgeRowTheory::add_coefficient_metrics(const HeldOutScores& scores, Index output,
                                             ClassPrediction& prediction,
                                             const ExecutionContext& context) const {
  prediction.coef_mean = hat_->compute_coefficients(weights_.sqrt() * labels_.col(output), context);
  prediction.coef_std = hat_->compute_coefficient_variances(
                                scores.noise_covariances.col(get_pair_index(output, output)), context)
                            .max(0.0)
                            .sqrt();
  Array magnitudes = prediction.coef_mean.abs();
  for (const Index j : find_nonzeros(prediction.coef_std)) {
    const double ratio = magnitudes[j] / prediction.coef_std[j];
    magnitudes[j] += 2 * prediction.coef_std[j] * (normal_pdf(ratio) - ratio * normal_cdf(-ratio));
  }
  Metrics& metrics = prediction.metrics;
  metrics.l1_norm = magnitudes.mean();
  metrics.density = (magnitudes > 0).cast<double>().mean();
  if (problem_.lam == kInf) return;
  const Penalty& penalty = problem_.penalty;
  metrics.objective +=
      problem_.lam * (penalty.value(prediction.coef_mean) + penalty.value(prediction.coef_std)).sum();
}

ClassPrediction predict_ridge_rows(const RowProblem& problem, const ExecutionContext& context) {
  const RidgeRowTheory theory(problem, problem.rows.labels, context);
  const HeldOutScores scores = theory.compute_held_out_scores(context);
  ClassPrediction prediction = theory.predict_output(scores, 0, context);
  if (problem.rows.is_classification())
    set_binary_row_metrics(theory, problem.rows, scores, prediction.metrics);
  return prediction;
}

}  // namespace riskcurve
