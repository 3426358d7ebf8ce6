#include "simulation/fit_iterates.hpp"

#include "matrices/sparse_matrix.hpp"
#include "model/divergence.hpp"
#include "simulation/test_error_recorder.hpp"
#include "solvers/fixed_step_iteration.hpp"
#include "solvers/message_passing.hpp"

namespace riskcurve {
namespace {

// Takes the matrix out of `data`, with a last column of ones if there is an intercept.
std::unique_ptr<DesignMatrix> take_matrix(TrainingData& data, const ExecutionContext& context) {
  if (data.sparse_x) {
    if (data.has_intercept) {
      for (Index row = 0; row < data.sparse_x->rows(); ++row) data.sparse_x->add_entry(row, 1);
      data.sparse_x->finish_column();
    }
    return std::make_unique<SparseMatrix>(std::move(*data.sparse_x));
  }
  if (data.load) data.load(data.x, 0, data.feature_count);
  if (data.has_intercept) data.x.initialize_column(data.feature_count).setOnes();
  return std::make_unique<DenseMatrix>(std::move(data.x), context);
}

// Returns the largest eigenvalue of XᵀX by power iteration.
double estimate_squared_spectral_norm(const LinearOperator& x, const ExecutionContext& context) {
  // Tuned: the estimate is then within a few percent, and FISTA diverges only if it is 25% too low.
  constexpr int kPowerIterations = 50;
  Array v = RandomStream(0, 0).draw_normal(x.cols());
  double eigenvalue = norm(v);
  for (int i = 0; i < kPowerIterations && eigenvalue > 0; ++i) {
    v = x.multiply_transposed(x.multiply(v / eigenvalue, context), context);
    eigenvalue = v.matrix().stableNorm();
    context.throw_if_cancelled();
  }
  return eigenvalue;
}

// Message passing on independent features of unit variance, with the interface of FixedStepIteration.
class MessagePassingRecursion {
 public:
  MessagePassingRecursion(const LinearOperator& x, const Objective& objective, double lambda,
                          const ExecutionContext& context)
      : x_(x),
        iteration_(x, objective.labels, objective.penalty, lambda,
                   Array::Constant(x.cols(), static_cast<double>(x.rows()) / static_cast<double>(x.cols())),
                   0, context),
        coefficients_(iteration_.coefficients()),
        scores_(Array::Zero(x.rows())) {}

  const Array& coefficients() const { return coefficients_; }
  const Array& scores() const { return scores_; }
  bool has_diverged() const { return has_diverged_; }

  void step(const ExecutionContext& context) {
    if (has_diverged_) return;
    if (!iteration_.step(context)) {
      throw UnsupportedError("message passing has no threshold for this penalty; use method=\"fista\"");
    }
    has_diverged_ = !is_bounded(iteration_.coefficients());
    if (has_diverged_) return;
    coefficients_ = iteration_.coefficients();
    scores_ = x_.multiply(coefficients_, context);
  }

 private:
  const LinearOperator& x_;
  MessagePassingIteration iteration_;
  Array coefficients_;
  Array scores_;
  bool has_diverged_ = false;
};

template <class Iteration>
std::vector<TrialFit> record_iterates(Iteration iteration, const Trial& trial, const Objective& objective,
                                      Index feature_count, double lam, const SimulationOptions& options,
                                      const ExecutionContext& context) {
  const auto get_model = [&] {
    const Array& coef = iteration.coefficients();
    return LinearModel{coef.head(feature_count), coef.size() > feature_count ? coef[feature_count] : 0};
  };
  TestErrorRecorder recorder(trial);
  std::vector<TrialFit> fits;
  Index completed_count = 0;
  for (const Index count : options.iteration_counts) {
    for (; completed_count < count && !iteration.has_diverged(); ++completed_count) {
      iteration.step(context);
      if (options.record_trace && !iteration.has_diverged()) recorder.add_iterate(get_model(), context);
    }
    const double penalty = lam > 0 ? objective.compute_penalty(lam, iteration.coefficients()) : 0;
    fits.push_back({.coefficients = get_model(),
                    .train_error = compute_train_error(trial, objective.labels, iteration.scores()),
                    .objective = objective.compute_loss(iteration.scores()) + penalty,
                    .has_diverged = iteration.has_diverged()});
  }
  if (!options.record_trace) return fits;
  std::vector<double> trace = recorder.take_errors(context);
  trace.resize(options.iteration_counts.back(), get_diverged_error(trial.is_classification()));
  for (size_t i = 0; i < fits.size(); ++i) {
    fits[i].trace.assign(trace.begin(), trace.begin() + options.iteration_counts[i]);
  }
  return fits;
}

}  // namespace

std::vector<TrialFit> fit_iterates(const Trial& trial, const SimulatedEstimator& estimator,
                                   const SimulationOptions& options, const ExecutionContext& context) {
  RISKCURVE_ASSERT(estimator.lams.size() == 1);
  const double lam = estimator.lams[0];
  TrainingData data = trial.sample_training_data(context);
  const std::unique_ptr<DesignMatrix> x = take_matrix(data, context);
  Objective objective(estimator.loss, estimator.penalty, data.y, x->cols());
  if (data.has_intercept) objective.penalty_weights[data.feature_count] = 0;

  // At an infinite lam, every method keeps the coefficients at zero.
  if (options.method == SimulationMethod::kAmp && lam < kInf) {
    return record_iterates(MessagePassingRecursion(*x, objective, lam, context), trial, objective,
                           data.feature_count, lam, options, context);
  }
  const double step_size = options.step_size
                               ? *options.step_size
                               : divide_or_zero(1, objective.loss_properties.max_hessian *
                                                       estimate_squared_spectral_norm(*x, context));
  const Momentum momentum =
      options.method == SimulationMethod::kFista ? Momentum::kNesterov : Momentum::kNone;
  return record_iterates(FixedStepIteration(*x, objective, lam, step_size, momentum), trial, objective,
                         data.feature_count, lam, options, context);
}

}  // namespace riskcurve
