// One random instance of a model: it provides training data, and measures the test error of fits to them.
#pragma once

#include "base/errors.hpp"
#include "model/metrics.hpp"
#include "model/teacher.hpp"
#include "simulation/auxiliary.hpp"
#include "solvers/preprocessing/training_data.hpp"

namespace riskcurve {

// Training data whose matrix is never formed. It refers to the trial that made it.
struct MatrixFreeData {
  std::unique_ptr<LinearOperator> x;
  Array y;
  bool has_intercept;  // whether the last column of x is all ones
  // Whether the entries of x are independent with mean zero and positive variances, and y is not a class.
  bool has_independent_columns = false;
};

// Every method is a deterministic function of the trial's stream, so a repeated call repeats the same data.
class Trial {
 public:
  virtual ~Trial() = default;

  virtual TrainingData sample_training_data(const ExecutionContext& context) const = 0;
  // These two require SamplingOptions::use_gaussian_equivalent, and throw UnsupportedError for a model that
  // has no such form.
  virtual MatrixFreeData sample_matrix_free_data(MemoryBudget& budget,
                                                 const ExecutionContext& context) const = 0;
  virtual AuxiliaryProblem sample_auxiliary_problem() const = 0;

  // A trial with the same teacher and design, and independent training data.
  virtual std::unique_ptr<Trial> make_replica() const {
    throw UnsupportedError("bias and variance are defined only for a model with a teacher");
  }

  // Sets test_error in metrics[i] for fits[i], and excess_risk or the class metrics if the model has them.
  virtual void evaluate_test_metrics(std::span<const LinearModel> fits, std::span<Metrics> metrics,
                                     const ExecutionContext& context) const = 0;

  // Returns the test error and the class metrics of a classifier with a column of `coefs` for each class.
  virtual Metrics evaluate_outputs(const Matrix& /*coefs*/, const Array& /*intercepts*/,
                                   const ExecutionContext& /*context*/) const {
    throw UnsupportedError("one-vs-rest fits are defined only for a mixture of classes");
  }

  // The true coefficients on the features. Empty if there are none.
  virtual const Teacher& get_teacher() const = 0;
  // The true coefficients as users see them: on the features, on the latent inputs, or else empty.
  virtual const Array& get_reported_teacher_coef() const = 0;
  virtual bool is_classification() const = 0;
  // Whether the labels equal the teacher's scores.
  virtual bool is_noiseless() const = 0;
};

struct SamplingOptions {
  // Whether to replace every row, training and test, by the design's Gaussian equivalent.
  bool use_gaussian_equivalent = false;
  // If it is not null, the design's own random matrices are lazy, and sample_training_data() is unavailable.
  MemoryBudget* lazy_budget = nullptr;
};

// The parameters of a model, shared by all trials and threads.
class TrialFactory {
 public:
  virtual ~TrialFactory() = default;

  // More than one if the labels are class indices, which are fitted one against the rest.
  virtual Index get_output_count() const { return 1; }

  // The trial may refer to this factory and to options.lazy_budget.
  virtual std::unique_ptr<Trial> make_trial(RandomStream stream, const SamplingOptions& options,
                                            const ExecutionContext& context) const = 0;
};

}  // namespace riskcurve
