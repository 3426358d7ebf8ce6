#include "simulation/fit_matrix_free.hpp"

#include "linalg/vector_blocks.hpp"
#include "simulation/test_error_recorder.hpp"
#include "solvers/matrix_free.hpp"
#include "solvers/message_passing_solver.hpp"

namespace riskcurve {
namespace {

// Tuned: with fewer rows or columns than this, message passing often oscillates.
constexpr Index kMinMessagePassingSize = 300;

// The state of one fit, which passes from message passing to FISTA.
class MatrixFreeFit {
 public:
  MatrixFreeFit(const Trial& trial, const SimulatedEstimator& estimator, double lam,
                const SimulationOptions& options, MemoryBudget& budget, const ExecutionContext& context)
      : trial_(trial),
        estimator_(estimator),
        lam_(lam),
        options_(options),
        data_(trial.sample_matrix_free_data(budget, context)),
        feature_count_(data_.x->cols() - (data_.has_intercept ? 1 : 0)) {}

  TrialFit run(const ExecutionContext& context) {
    if (!prefers_message_passing()) return run_fista(Array(), context);
    MessagePassingResult result = solve_message_passing(
        *data_.x, data_.y, estimator_.penalty, lam_,
        {.tol = options_.tol,
         .max_iter = options_.max_iter,
         .has_fallback = supports_fista(),
         .measure_risk = [&](ConstArrayRef coef) { return measure_risk(coef, context); }},
        context);
    if (result.drift <= options_.tol) return make_message_passing_fit(std::move(result), context);
    if (supports_fista()) return run_fista(result.coefficients, context);
    throw_not_converged(
        "message passing",
        "relative drift " + format_number(result.drift) + " > tol=" + format_number(options_.tol),
        result.iteration_count, result.drift);
  }

 private:
  // At lam = 0, FISTA finds the interpolator of least ℓ2 norm, whatever the penalty.
  bool supports_fista() const {
    const std::optional<ElasticNetWeights> weights = estimator_.penalty.get_elastic_net_weights();
    return lam_ > 0 || data_.x->cols() <= data_.x->rows() || (weights && weights->l1 == 0);
  }

  bool prefers_message_passing() const {
    if (!data_.has_independent_columns || !estimator_.loss.get_properties().is_quadratic() || lam_ == kInf) {
      return false;
    }
    return std::min(data_.x->rows(), data_.x->cols()) >= kMinMessagePassingSize || !supports_fista();
  }

  LinearModel split_intercept(ConstArrayRef coef) const {
    return {coef.head(feature_count_), data_.has_intercept ? coef[feature_count_] : 0};
  }

  // Returns the excess risk, and adds the test error to the trace.
  double measure_risk(ConstArrayRef coef, const ExecutionContext& context) {
    const LinearModel iterate{evaluate_in_blocks(coef, context)};
    Metrics metrics;
    trial_.evaluate_test_metrics({&iterate, 1}, {&metrics, 1}, context);
    if (options_.record_trace) trace_.push_back(metrics.test_error);
    return metrics.excess_risk;
  }

  TrialFit make_message_passing_fit(MessagePassingResult result, const ExecutionContext& context) {
    const auto sum_penalty = [&](Index first, Index count, const ExecutionContext&) {
      return estimator_.penalty.value(result.coefficients.segment(first, count)).sum();
    };
    const double penalty = reduce_vector_blocks(feature_count_, context, sum_penalty, std::plus{});
    return {.coefficients = {std::move(result.coefficients)},
            .train_error = result.squared_residual_norm / data_.y.size(),
            .objective = result.squared_residual_norm / 2 + lam_ * penalty,
            .trace = std::move(trace_)};
  }

  // Starts from zero if `start` is empty.
  TrialFit run_fista(const Array& start, const ExecutionContext& context) {
    if (!supports_fista()) {
      throw UnsupportedError("at lam=0 with more features than samples, FISTA covers only the ridge penalty");
    }
    Objective objective(estimator_.loss, estimator_.penalty, data_.y, data_.x->cols());
    if (data_.has_intercept) objective.penalty_weights[feature_count_] = 0;
    TestErrorRecorder recorder(trial_);
    IterationCallback record_iterate;
    if (options_.record_trace) {
      record_iterate = [&](ConstArrayRef coef, ConstArrayRef) {
        recorder.add_iterate(split_intercept(coef), context);
      };
    }
    // The interpolator of least norm is the limit only from a start in the row space.
    const bool is_warm = start.size() > 0 && lam_ > 0 && start.allFinite();
    SolverResult result =
        MatrixFreeSolver(*data_.x, objective, record_iterate)
            .solve(lam_, is_warm ? start : objective.origin, {options_.tol, options_.max_iter}, context);
    if (!result.is_success()) {
      const double stationarity = result.certificate.stationarity;
      const std::string cause = stationarity == kInf
                                    ? "more nonzeros than samples"
                                    : "relative gradient mapping " + format_number(stationarity) +
                                          " > tol=" + format_number(options_.tol);
      throw_not_converged("FISTA", cause, result.count_iterations(), stationarity);
    }
    std::ranges::copy(recorder.take_errors(context), std::back_inserter(trace_));

    Array& coef = result.coefficients;
    if (lam_ == kInf) coef.head(feature_count_) = 0;
    const Array scores = data_.x->multiply(coef, context);
    return {.coefficients = split_intercept(coef),
            .train_error = compute_train_error(trial_, data_.y, scores),
            .objective = objective.compute_loss(scores) + objective.compute_penalty(lam_, coef),
            .trace = std::move(trace_)};
  }

  [[noreturn]] static void throw_not_converged(const std::string& method, const std::string& cause,
                                               Index iteration_count, double reached) {
    throw ConvergenceError("matrix-free " + method + " did not converge: " + cause + " after " +
                               std::to_string(iteration_count) +
                               " iterations. Raise lam, or use method=\"auto\"",
                           reached);
  }

  const Trial& trial_;
  const SimulatedEstimator& estimator_;
  double lam_;
  const SimulationOptions& options_;
  MatrixFreeData data_;
  Index feature_count_;
  std::vector<double> trace_;
};

}  // namespace

TrialFit fit_matrix_free(const Trial& trial, const SimulatedEstimator& estimator, double lam,
                         const SimulationOptions& options, MemoryBudget& budget,
                         const ExecutionContext& context) {
  return MatrixFreeFit(trial, estimator, lam, options, budget, context).run(context);
}

}  // namespace riskcurve
