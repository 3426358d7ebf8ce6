#include "simulation/class_trial.hpp"

#include "model/normal_argmax.hpp"
#include "model/one_vs_rest.hpp"

namespace riskcurve {
namespace {

// The consecutive training rows of a Gaussian class with identity covariance.
struct IsotropicBlock {
  Index first_row;
  Index row_count;
  const Array& mean;
};

// A lazy standard normal matrix plus the class mean of each row, and then a column of ones if there is an
// intercept.
class LazyClassMatrix final : public LinearOperator {
 public:
  LazyClassMatrix(std::vector<IsotropicBlock> blocks, Index row_count, bool has_intercept,
                  RandomStream stream, MemoryBudget& budget)
      : blocks_(std::move(blocks)),
        has_intercept_(has_intercept),
        noise_(row_count, blocks_.front().mean.size(), stream, budget) {
    Array squared_norms = noise_.column_norms().square();
    for (const IsotropicBlock& block : blocks_) squared_norms += block.row_count * block.mean.square();
    column_norms_ = Array::Constant(noise_.cols() + (has_intercept ? 1 : 0), std::sqrt(row_count));
    column_norms_.head(noise_.cols()) = squared_norms.sqrt();
  }

  Array multiply(ConstArrayRef v, const ExecutionContext& context, Precision precision) const override {
    const auto coef = v.head(noise_.cols());
    const double intercept = has_intercept_ ? v[noise_.cols()] : 0;
    Array product = noise_.multiply(coef, context, precision);
    for (const IsotropicBlock& block : blocks_) {
      product.segment(block.first_row, block.row_count) += dot(block.mean, coef) + intercept;
    }
    return product;
  }

  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                            Precision precision) const override {
    Array product = Array::Constant(cols(), u.sum());
    auto feature_products = product.head(noise_.cols());
    feature_products = noise_.multiply_transposed(u, context, precision);
    for (const IsotropicBlock& block : blocks_) {
      feature_products += u.segment(block.first_row, block.row_count).sum() * block.mean;
    }
    return product;
  }

  Index rows() const override { return noise_.rows(); }

 private:
  std::vector<IsotropicBlock> blocks_;
  bool has_intercept_;
  LazyGaussian noise_;
};

class ClassTrial final : public Trial {
 public:
  ClassTrial(const ClassModel& model, RandomStream stream) : model_(model), stream_(stream) {
    for (const ClassSpec& spec : model.classes) {
      first_rows_.push_back(sample_count_);
      sample_count_ += spec.training_count;
    }
  }

  TrainingData sample_training_data(const ExecutionContext& context) const override {
    TrainingData data(sample_count_, get_feature_count(), model_.has_intercept, context);
    data.y = make_labels();
    auto x = data.x.initialize_all(context);
    for (Index k = 0; k < get_class_count(); ++k) {
      const ClassSpec& spec = model_.classes[k];
      spec.distribution->sample_rows(stream_.make_substream(StreamId::kDesign, k),
                                     x.block(first_rows_[k], 0, spec.training_count, get_feature_count()),
                                     context);
    }
    return data;
  }

  MatrixFreeData sample_matrix_free_data(MemoryBudget& budget,
                                         const ExecutionContext& /*context*/) const override {
    std::vector<IsotropicBlock> blocks;
    for (Index k = 0; k < get_class_count(); ++k) {
      const Array* mean = model_.classes[k].distribution->get_isotropic_mean();
      if (mean == nullptr) {
        throw UnsupportedError("matrix-free simulation requires Gaussian classes with identity covariance");
      }
      blocks.push_back({first_rows_[k], model_.classes[k].training_count, *mean});
    }
    return {.x = std::make_unique<LazyClassMatrix>(std::move(blocks), sample_count_, model_.has_intercept,
                                                   stream_.make_substream(StreamId::kDesign), budget),
            .y = make_labels(),
            .has_intercept = model_.has_intercept};
  }

  AuxiliaryProblem sample_auxiliary_problem() const override {
    throw UnsupportedError("the auxiliary problem is defined only for regression");
  }

  void evaluate_test_metrics(std::span<const LinearModel> fits, std::span<Metrics> metrics,
                             const ExecutionContext& context) const override {
    const Index fit_count = std::ssize(fits);
    Matrix coefs(get_feature_count(), fit_count);
    Array intercepts(fit_count);
    for (Index i = 0; i < fit_count; ++i) {
      coefs.col(i) = fits[i].coef;
      intercepts[i] = fits[i].intercept;
      metrics[i].test_error = 0;
      metrics[i].per_class = ClassMetrics(get_class_count());
    }
    for (Index k = 0; k < get_class_count(); ++k) {
      const ClassSpec& spec = model_.classes[k];
      const std::vector<ClassScores> scores =
          spec.distribution->evaluate_test_scores(spec.label, coefs, intercepts, context);
      for (Index i = 0; i < fit_count; ++i) {
        metrics[i].test_error += spec.probability * scores[i].error_rate;
        metrics[i].per_class.score_mean[k] = scores[i].mean;
        metrics[i].per_class.score_std[k] = scores[i].standard_deviation;
      }
    }
  }

  Metrics evaluate_outputs(const Matrix& coefs, const Array& intercepts,
                           const ExecutionContext& context) const override {
    // Tuned: the rule's error is then far below the variation between trials, which have independent shifts.
    constexpr double kTotalNodeCount = 2048;
    const LatticeRule rule = LatticeRule::from_budget(kTotalNodeCount / get_class_count(),
                                                      stream_.make_substream(StreamId::kTest));
    const Matrix covariance = coefs.transpose() * coefs;
    std::vector<OutputScores> classes;
    Array proportions(get_class_count());
    for (Index k = 0; k < get_class_count(); ++k) {
      const ClassSpec& spec = model_.classes[k];
      const Array* mean = spec.distribution->get_isotropic_mean();
      if (mean == nullptr) throw UnsupportedError("one-vs-rest fits require identity covariances");
      const Array means = (coefs.transpose() * mean->matrix()).array() + intercepts;
      classes.push_back({means, covariance.diagonal().cwiseSqrt(),
                         compute_win_probabilities({means, covariance}, k, rule)});
      proportions[k] = spec.probability;
      context.throw_if_cancelled();
    }
    Metrics metrics;
    set_output_metrics(classes, proportions, metrics);
    return metrics;
  }

  const Teacher& get_teacher() const override { return empty_teacher_; }
  const Array& get_reported_teacher_coef() const override { return empty_teacher_.coef; }
  bool is_classification() const override { return true; }
  bool is_noiseless() const override { return false; }

 private:
  Index get_class_count() const { return std::ssize(model_.classes); }
  Index get_feature_count() const { return model_.classes.front().distribution->get_feature_count(); }

  Array make_labels() const {
    Array labels(sample_count_);
    for (Index k = 0; k < get_class_count(); ++k) {
      labels.segment(first_rows_[k], model_.classes[k].training_count) = model_.classes[k].label;
    }
    return labels;
  }

  const ClassModel& model_;
  RandomStream stream_;
  Indices first_rows_;
  Index sample_count_ = 0;
  Teacher empty_teacher_;
};

}  // namespace

std::unique_ptr<Trial> ClassTrialFactory::make_trial(RandomStream stream, const SamplingOptions& /*options*/,
                                                     const ExecutionContext& /*context*/) const {
  return std::make_unique<ClassTrial>(model_, stream);
}

}  // namespace riskcurve
