#include "simulation/row_trial.hpp"

#include "model/one_vs_rest.hpp"

namespace riskcurve {
namespace {

class RowTrial final : public Trial {
 public:
  RowTrial(const InputMatrix& x, const ObservedRows& rows, RandomStream stream) : x_(x), rows_(rows) {
    for (Index k = 0; k < std::ssize(rows.strata); ++k) {
      const Indices order = rows.shuffle_stratum(k, stream);
      const auto training_count = static_cast<Index>(rows.strata[k].training_count);
      RISKCURVE_ASSERT(training_count < std::ssize(order));
      training_rows_.insert(training_rows_.end(), order.begin(), order.begin() + training_count);
      test_rows_.emplace_back(order.begin() + training_count, order.end());
    }
  }

  const Indices& get_training_rows() const { return training_rows_; }

  TrainingData sample_training_data(const ExecutionContext& context) const override {
    TrainingData data = x_.select_rows(training_rows_, rows_.has_intercept, context);
    data.y = rows_.labels(IndexSpan(training_rows_));
    return data;
  }

  MatrixFreeData sample_matrix_free_data(MemoryBudget& /*budget*/,
                                         const ExecutionContext& /*context*/) const override {
    throw UnsupportedError("matrix-free simulation does not cover real rows");
  }

  AuxiliaryProblem sample_auxiliary_problem() const override {
    throw UnsupportedError("the auxiliary problem does not cover real rows");
  }

  void evaluate_test_metrics(std::span<const LinearModel> fits, std::span<Metrics> metrics,
                             const ExecutionContext& context) const override {
    const Index fit_count = std::ssize(fits);
    const Index stratum_count = std::ssize(rows_.strata);
    Matrix coefs(fits.front().coef.size(), fit_count);
    for (Index i = 0; i < fit_count; ++i) {
      coefs.col(i) = fits[i].coef;
      metrics[i].test_error = 0;
      if (is_classification()) metrics[i].per_class = ClassMetrics(stratum_count);
    }
    for (Index k = 0; k < stratum_count; ++k) {
      const Matrix products = x_.multiply_rows(test_rows_[k], coefs);
      for (Index i = 0; i < fit_count; ++i) {
        add_stratum_metrics(k, products.col(i).array() + fits[i].intercept, metrics[i]);
      }
      context.throw_if_cancelled();
    }
  }

  Metrics evaluate_outputs(const Matrix& coefs, const Array& intercepts,
                           const ExecutionContext& context) const override {
    const Index class_count = std::ssize(rows_.strata);
    std::vector<OutputScores> classes(class_count,
                                      {Array(class_count), Array(class_count), Array(class_count)});
    Array proportions(class_count);
    for (Index k = 0; k < class_count; ++k) {
      const Matrix scores =
          x_.multiply_rows(test_rows_[k], coefs).rowwise() + intercepts.matrix().transpose();
      const Array predicted_classes = predict_classes(scores);
      for (Index l = 0; l < class_count; ++l) {
        const ClassScores summary = summarize_observed_scores(1, scores.col(l).array());
        classes[k].means[l] = summary.mean;
        classes[k].standard_deviations[l] = summary.standard_deviation;
        classes[k].win_probabilities[l] = (predicted_classes == static_cast<double>(l)).count();
      }
      proportions[k] = rows_.strata[k].probability;
      context.throw_if_cancelled();
    }
    Metrics metrics;
    set_output_metrics(classes, proportions, metrics);
    return metrics;
  }

  const Teacher& get_teacher() const override { return empty_teacher_; }
  const Array& get_reported_teacher_coef() const override { return empty_teacher_.coef; }
  bool is_classification() const override { return rows_.is_classification(); }
  bool is_noiseless() const override { return false; }

 private:
  void add_stratum_metrics(Index k, ConstArrayRef scores, Metrics& metrics) const {
    const double probability = rows_.strata[k].probability;
    if (!is_classification()) {
      metrics.test_error += probability * (rows_.labels(IndexSpan(test_rows_[k])) - scores).square().mean();
      return;
    }
    const ClassScores summary = summarize_observed_scores(kBinaryLabels.at(k), scores);
    metrics.test_error += probability * summary.error_rate;
    metrics.per_class.score_mean[k] = summary.mean;
    metrics.per_class.score_std[k] = summary.standard_deviation;
  }

  const InputMatrix& x_;
  const ObservedRows& rows_;
  Indices training_rows_;
  std::vector<Indices> test_rows_;  // of each stratum
  Teacher empty_teacher_;
};

}  // namespace

std::unique_ptr<Trial> RowTrialFactory::make_trial(RandomStream stream, const SamplingOptions& /*options*/,
                                                   const ExecutionContext& /*context*/) const {
  return std::make_unique<RowTrial>(x_, rows_, stream);
}

Indices RowTrialFactory::draw_training_rows(RandomStream stream) const {
  return RowTrial(x_, rows_, stream).get_training_rows();
}

}  // namespace riskcurve
