// Trials of a mixture of classes, with a fixed number of training samples from each. The rows of the training
// data are in the order of the classes.
#pragma once

#include "simulation/class_distribution.hpp"
#include "simulation/trial.hpp"

namespace riskcurve {

struct ClassSpec {
  std::shared_ptr<const ClassDistribution> distribution;
  double label;  // the target of the fit, ±1, or the class index if the model is one-vs-rest
  Index training_count;
  double probability;  // the weight of the class in the test error
};

struct ClassModel {
  std::vector<ClassSpec> classes;
  bool has_intercept;
  bool is_one_vs_rest = false;  // which requires identity covariances
};

class ClassTrialFactory final : public TrialFactory {
 public:
  explicit ClassTrialFactory(ClassModel model) : model_(std::move(model)) {}

  Index get_output_count() const override { return model_.is_one_vs_rest ? std::ssize(model_.classes) : 1; }
  std::unique_ptr<Trial> make_trial(RandomStream stream, const SamplingOptions& options,
                                    const ExecutionContext& context) const override;

 private:
  ClassModel model_;
};

}  // namespace riskcurve
