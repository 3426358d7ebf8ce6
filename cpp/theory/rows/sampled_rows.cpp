#include "theory/rows/sampled_rows.hpp"

#include "base/errors.hpp"
#include "theory/rows/row_draw.hpp"

namespace riskcurve {
namespace {

// Tuned: the draws that share their parameters and so run in parallel, and the batches that are discarded.
constexpr Index kRowBatchSize = 4;
constexpr Index kBurnInBatchCount = 2;
// Tuned: the step of log κᵢ for each draw, its limit in one batch, and the step that all rows share during
// the discarded batches.
constexpr double kRowLogStep = 0.3;
constexpr double kMaxRowLogStep = 1;
constexpr double kSharedLogStep = 0.5;
// Tuned: the held-out residuals in the moving averages of a row.
constexpr double kResidualWindow = 8;
// Derived: keeps the weights positive if the first draws interpolate to roundoff.
constexpr double kMinInitialKappa = 1e-14;

// Welford's running mean and variance of vectors.
class RunningMoments {
 public:
  void add(ConstArrayRef values) {
    if (count_ == 0) {
      mean_ = Array::Zero(values.size());
      squared_deviations_ = mean_;
    }
    ++count_;
    const Array deviations = values - mean_;
    mean_ += deviations / count_;
    squared_deviations_ += deviations * (values - mean_);
  }

  Index get_count() const { return count_; }
  const Array& get_mean() const { return mean_; }
  Array compute_deviation() const { return (squared_deviations_ / (count_ - 1)).sqrt(); }

 private:
  Index count_ = 0;
  Array mean_;
  Array squared_deviations_;
};

class SampledRowTheory {
 public:
  SampledRowTheory(const RowProblem& problem, uint64_t seed)
      : problem_(problem),
        seed_(seed),
        kappas_(Array::Ones(problem.rows.labels.size())),
        mean_residuals_(Array::Zero(kappas_.size())),
        squared_residuals_(mean_residuals_),
        held_out_counts_(mean_residuals_) {}

  std::vector<RowDraw> fit_batch(IndexSpan pool_sizes, Index count, const ExecutionContext& context) {
    const Array magnitudes = squared_residuals_.sqrt();
    const RowParameters parameters{kappas_, (mean_residuals_ < 0).select(-magnitudes, magnitudes)};
    std::vector<RowDraw> draws(count);
    context.parallel_for(count, [&](Index i, const ExecutionContext& worker_context) {
      // The substream makes the pools independent of the training sets of a simulation with this seed.
      const RandomStream stream = RandomStream(seed_, next_draw_ + i).make_substream(StreamId::kNoise);
      draws[i] = fit_row_draw(problem_, pool_sizes, parameters, stream, worker_context);
    });
    next_draw_ += count;
    for (const RowDraw& draw : draws) add_held_out_residuals(draw);
    return draws;
  }

  // Mean absolute values limit the influence of an outlier on the rows that have not been held out yet.
  void initialize_parameters(const std::vector<RowDraw>& draws) {
    double training_scale = 0;
    double held_out_scale = 0;
    for (const RowDraw& draw : draws) {
      training_scale += draw.pool_residuals.abs().mean() / draws.size();
      held_out_scale += draw.held_out_residuals.abs().mean() / draws.size();
    }
    kappas_ =
        training_scale < held_out_scale ? std::max(training_scale / held_out_scale, kMinInitialKappa) : 1;
    mean_residuals_ = (held_out_counts_ > 0).select(mean_residuals_, problem_.rows.labels);
    squared_residuals_ = (held_out_counts_ > 0).select(squared_residuals_, square(held_out_scale));
  }

  void update_kappas(const std::vector<RowDraw>& draws, double shared_step) {
    Array steps = Array::Zero(kappas_.size());
    double mean_residual = 0;
    for (const RowDraw& draw : draws) {
      const IndexSpan pool = draw.pool;
      const Array residuals = 1 - kappas_(pool) - draw.leverages / draw.probabilities;
      steps(pool) += kRowLogStep * residuals;
      mean_residual += residuals.mean() / draws.size();
    }
    steps = steps.max(-kMaxRowLogStep).min(kMaxRowLogStep) + shared_step * mean_residual;
    kappas_ = (kappas_ * steps.exp()).min(1.0);
  }

  void set_order_parameters(ClassPrediction& prediction) const {
    set_row_order_parameters(problem_.rows, kappas_, squared_residuals_, prediction);
  }

 private:
  void add_held_out_residuals(const RowDraw& draw) {
    for (Index position = 0; position < draw.held_out_residuals.size(); ++position) {
      const Index i = draw.held_out_rows[position];
      const double residual = draw.held_out_residuals[position];
      held_out_counts_[i] = std::min(held_out_counts_[i] + 1, kResidualWindow);
      mean_residuals_[i] += (residual - mean_residuals_[i]) / held_out_counts_[i];
      squared_residuals_[i] += (square(residual) - squared_residuals_[i]) / held_out_counts_[i];
    }
  }

  RowProblem problem_;
  uint64_t seed_;
  Index next_draw_ = 0;
  Array kappas_;
  Array mean_residuals_;
  Array squared_residuals_;
  Array held_out_counts_;
};

// Averages the draws that step 3 keeps.
class RowDrawAverage {
 public:
  void add(const RowDraw& draw) {
    class_count_ = draw.metrics.per_class.class_count();
    Array values(count_metric_values(class_count_));
    flatten_metrics(draw.metrics, values);
    metrics_.add(values);
    coefs_.add(draw.coef);
  }

  Index count_draws() const { return metrics_.get_count(); }

  bool is_finished(const RowSamplingOptions& options) const {
    if (count_draws() < options.min_draw_count) return false;
    const double tolerance =
        std::max(options.absolute_tolerance, options.relative_tolerance * get_means().test_error);
    return count_draws() >= options.max_draw_count || compute_standard_errors().test_error <= tolerance;
  }

  ClassPrediction make_prediction() const {
    ClassPrediction prediction;
    prediction.metrics = get_means();
    prediction.standard_errors = compute_standard_errors();
    prediction.coef_mean = coefs_.get_mean();
    prediction.coef_std = coefs_.compute_deviation();
    return prediction;
  }

 private:
  Metrics get_means() const { return unflatten_metrics(metrics_.get_mean(), class_count_); }
  Metrics compute_standard_errors() const {
    return unflatten_metrics(metrics_.compute_deviation() / std::sqrt(count_draws()), class_count_);
  }

  Index class_count_ = 0;
  RunningMoments metrics_;
  RunningMoments coefs_;
};

}  // namespace

SampledRowPrediction predict_sampled_rows(const RowProblem& problem, const RowSamplingOptions& options,
                                          const ExecutionContext& context) {
  Indices training_counts;
  Indices pool_sizes;
  for (const RowStratum& stratum : problem.rows.strata) {
    const auto count = static_cast<Index>(stratum.training_count);
    training_counts.push_back(count);
    pool_sizes.push_back(count + std::min(count, (std::ssize(stratum.rows) - count) / 2));
  }
  if (pool_sizes == training_counts) {
    throw UnsupportedError("theory does not cover this penalty with only one test row; simulate does");
  }

  SampledRowTheory theory(problem, options.seed);
  theory.initialize_parameters(theory.fit_batch(training_counts, kRowBatchSize, context));
  for (Index batch = 0; batch < kBurnInBatchCount; ++batch) {
    theory.update_kappas(theory.fit_batch(pool_sizes, kRowBatchSize, context), kSharedLogStep);
  }
  RowDrawAverage average;
  while (!average.is_finished(options)) {
    const Index count = std::min(kRowBatchSize, options.max_draw_count - average.count_draws());
    const std::vector<RowDraw> draws = theory.fit_batch(pool_sizes, count, context);
    theory.update_kappas(draws, 0);
    for (const RowDraw& draw : draws) average.add(draw);
    context.throw_if_cancelled();
  }
  SampledRowPrediction result{average.make_prediction(), average.count_draws()};
  theory.set_order_parameters(result.prediction);
  return result;
}

}  // namespace riskcurve
