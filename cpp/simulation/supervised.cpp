#include "simulation/supervised.hpp"

#include "linalg/matrix_product.hpp"
#include "linalg/vector_blocks.hpp"

namespace riskcurve {
namespace {

// Tuned: a sampled test error takes about 2000 rows, in blocks that limit its memory.
constexpr Index kTestBlockCount = 4;
constexpr Index kTestBlockRows = 504;

// X = G·T, for a lazy standard normal G and the whitening map T of a design.
class LazyFeatureMatrix final : public LinearOperator {
 public:
  LazyFeatureMatrix(const Design& design, Index row_count, RandomStream stream, MemoryBudget& budget,
                    const ExecutionContext& context)
      : design_(design), whitened_rows_(row_count, design.rows(), stream, budget) {
    column_norms_ = evaluate_in_blocks(std::sqrt(row_count) * design.column_norms(), context);
  }

  Array multiply(ConstArrayRef v, const ExecutionContext& context, Precision precision) const override {
    return whitened_rows_.multiply(design_.multiply(v, context, precision), context, precision);
  }

  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                            Precision precision) const override {
    return design_.multiply_transposed(whitened_rows_.multiply_transposed(u, context, precision), context,
                                       precision);
  }

  Index rows() const override { return whitened_rows_.rows(); }
  const LazyGaussian& whitened_rows() const { return whitened_rows_; }

 private:
  const Design& design_;
  LazyGaussian whitened_rows_;  // G
};

// Expectations over test rows, for each fit. Here z is the teacher's score and h is the fit's.
struct TestMoments {
  explicit TestMoments(Index fit_count)
      : excess_risk(Array::Zero(fit_count)), mean_score_error(excess_risk), error_rate(excess_risk) {}

  Array excess_risk;       // E (h − z)²
  Array mean_score_error;  // E (h − z), which is nonzero only if the features have a mean
  Array error_rate;        // P(sign h ≠ y), for classification
};

class SupervisedTrial final : public Trial {
 public:
  SupervisedTrial(const SupervisedModel& model, RandomStream stream, const SamplingOptions& options,
                  const ExecutionContext& context)
      : model_(model),
        link_(model.link.has_value() ? &get_link(*model.link) : nullptr),
        stream_(stream),
        gaussian_fraction_(options.use_gaussian_equivalent ? 1 : model.gaussian_fraction),
        design_(model.design->make_design(stream, options.lazy_budget, context)),
        teacher_(model.teacher->sample(*design_, stream.make_substream(StreamId::kTeacher), context)) {}

  TrainingData sample_training_data(const ExecutionContext& context) const override {
    const Index gaussian_count = std::llround(gaussian_fraction_ * model_.sample_count);
    const Index original_count = model_.sample_count - gaussian_count;
    TrainingData data(model_.sample_count, design_->cols(), false, context);
    auto x = data.x.initialize_all(context);
    Array scores(model_.sample_count);
    if (gaussian_count > 0) {
      scores.head(gaussian_count) =
          sample_scored_rows(stream_.make_substream(StreamId::kSurrogate), RowKind::kGaussianEquivalent,
                             x.topRows(gaussian_count), context);
    }
    if (original_count > 0) {
      scores.tail(original_count) =
          sample_scored_rows(stream_.make_substream(StreamId::kDesign), RowKind::kOriginal,
                             x.bottomRows(original_count), context);
    }
    data.y = sample_labels(scores, context);
    return data;
  }

  MatrixFreeData sample_matrix_free_data(MemoryBudget& budget,
                                         const ExecutionContext& context) const override {
    RISKCURVE_ASSERT(gaussian_fraction_ == 1);
    auto x = std::make_unique<LazyFeatureMatrix>(*design_, model_.sample_count,
                                                 stream_.make_substream(StreamId::kDesign), budget, context);
    Array y = sample_labels(x->whitened_rows().multiply(teacher_.whitened_coef, context), context);
    const bool has_independent_columns =
        !is_classification() && design_->get_properties().is_diagonal && (design_->column_norms() > 0).all();
    return {.x = std::move(x),
            .y = std::move(y),
            .has_intercept = false,
            .has_independent_columns = has_independent_columns};
  }

  AuxiliaryProblem sample_auxiliary_problem() const override {
    RISKCURVE_ASSERT(gaussian_fraction_ == 1);
    if (is_classification()) throw UnsupportedError("the auxiliary problem is defined only for regression");
    return {.design = *design_,
            .whitened_teacher = teacher_.whitened_coef,
            .sample_count = model_.sample_count,
            .noise_second_moment = compute_second_moment(model_.noise),
            .g_norm = norm(stream_.make_substream(StreamId::kLabels).draw_normal(model_.sample_count)),
            .h = stream_.make_substream(StreamId::kNoise).draw_normal(design_->rows())};
  }

  std::unique_ptr<Trial> make_replica() const override {
    auto replica = std::make_unique<SupervisedTrial>(*this);
    // The test rows use the substreams below this index.
    replica->stream_ = stream_.make_substream(StreamId::kTest, kTestBlockCount);
    return replica;
  }

  void evaluate_test_metrics(std::span<const LinearModel> fits, std::span<Metrics> metrics,
                             const ExecutionContext& context) const override {
    const DesignProperties properties = design_->get_properties();
    const bool is_exact = properties.is_gaussian || (properties.has_exact_covariance && !is_classification());
    const double exact_fraction = is_exact ? 1 : gaussian_fraction_;
    TestMoments moments(std::ssize(fits));
    if (exact_fraction > 0) add_gaussian_moments(fits, exact_fraction, moments, context);
    if (exact_fraction < 1) add_sampled_moments(fits, 1 - exact_fraction, moments, context);

    double noise_mean = 0;
    for (const MixtureComponent& component : model_.noise) noise_mean += component.weight * component.mean;
    const Array mean_squared_error =
        compute_second_moment(model_.noise) + moments.excess_risk - 2 * noise_mean * moments.mean_score_error;
    for (Index i = 0; i < std::ssize(fits); ++i) {
      metrics[i].excess_risk = moments.excess_risk[i];
      metrics[i].test_error = is_classification() ? moments.error_rate[i] : mean_squared_error[i];
    }
  }

  const Teacher& get_teacher() const override { return teacher_.on_features; }
  const Array& get_reported_teacher_coef() const override {
    return has_latent_teacher() ? teacher_.latent_coef : teacher_.on_features.coef;
  }
  bool is_classification() const override { return link_ != nullptr; }
  bool is_noiseless() const override {
    return !is_classification() && compute_second_moment(model_.noise) == 0;
  }

 private:
  bool has_latent_teacher() const { return teacher_.latent_coef.size() > 0; }

  // Fills `x`, and returns the teacher's score on each row.
  Array sample_scored_rows(RandomStream stream, RowKind kind, MatrixRef x,
                           const ExecutionContext& context) const {
    Array scores = design_->sample_rows(stream, kind, teacher_.latent_coef, x, context);
    if (has_latent_teacher()) return scores;
    const Array& coef = teacher_.on_features.coef;
    scores = Array::Zero(x.rows());
    for (const Index j : find_nonzeros(coef)) scores += coef[j] * x.col(j).array();
    return scores;
  }

  Array compute_positive_probability(ConstArrayRef scores) const {
    if (link_->is_deterministic()) return (scores >= 0).cast<double>();
    return link_->compute_positive_probability(scores, 0).value;
  }

  Array sample_labels(ConstArrayRef scores, const ExecutionContext& context) const {
    const Array uniforms = stream_.make_substream(StreamId::kLabels).draw_uniform(scores.size());
    if (is_classification()) return 2 * (uniforms < compute_positive_probability(scores)).cast<double>() - 1;
    return scores + sample_teacher(model_.noise, uniforms, context).coef;
  }

  // Adds `weight` times the moments in the Gaussian equivalent, where z = gᵀt* and h = gᵀTθ.
  void add_gaussian_moments(std::span<const LinearModel> fits, double weight, TestMoments& moments,
                            const ExecutionContext& context) const {
    const Array& teacher = teacher_.whitened_coef;
    for (Index i = 0; i < std::ssize(fits); ++i) {
      const Array fit = design_->multiply(fits[i].coef, context);
      moments.excess_risk[i] += weight * sum_in_blocks((fit - teacher).square(), context);
      if (is_classification()) {
        moments.error_rate[i] +=
            weight * link_->compute_error_rate(teacher.square().sum(), dot(fit, teacher), fit.square().sum());
      }
    }
  }

  // Adds `weight` times the means over new original rows. It takes the expectation over the label of each
  // row, which has less variance than a sampled label.
  void add_sampled_moments(std::span<const LinearModel> fits, double weight, TestMoments& moments,
                           const ExecutionContext& context) const {
    const Index fit_count = std::ssize(fits);
    Matrix coef_rows(fit_count, design_->cols());
    for (Index i = 0; i < fit_count; ++i) coef_rows.row(i) = fits[i].coef.transpose();
    ColumnMatrix<double> x(kTestBlockRows, design_->cols(), context);
    Matrix fit_scores(kTestBlockRows, fit_count);
    const double block_weight = weight / kTestBlockCount;
    for (Index block = 0; block < kTestBlockCount; ++block) {
      const Array z = sample_scored_rows(stream_.make_substream(StreamId::kTest, block), RowKind::kOriginal,
                                         x.view(), context);
      compute_product_abt(x.view(), coef_rows, 1, fit_scores, context);
      const auto score_errors = fit_scores.array().colwise() - z;
      moments.excess_risk += block_weight * score_errors.square().colwise().mean().transpose();
      moments.mean_score_error += block_weight * score_errors.colwise().mean().transpose();
      if (!is_classification()) continue;
      const Array p = compute_positive_probability(z);
      for (Index i = 0; i < fit_count; ++i) {
        moments.error_rate[i] += block_weight * (fit_scores.col(i).array() >= 0).select(1 - p, p).mean();
      }
    }
  }

  const SupervisedModel& model_;
  const Link* link_;  // null for regression
  RandomStream stream_;
  double gaussian_fraction_;
  std::shared_ptr<const Design> design_;
  SampledTeacher teacher_;
};

}  // namespace

std::unique_ptr<Trial> SupervisedTrialFactory::make_trial(RandomStream stream, const SamplingOptions& options,
                                                          const ExecutionContext& context) const {
  return std::make_unique<SupervisedTrial>(model_, stream, options, context);
}

}  // namespace riskcurve
