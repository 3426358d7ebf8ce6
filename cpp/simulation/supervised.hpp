// Trials of regression and classification: rows from a design, and labels from the score of a teacher.
//
// The test error is exact wherever the whitening map determines it: on Gaussian rows, and for regression on
// any rows with the same covariance. Elsewhere it is an average over newly sampled rows.
#pragma once

#include "model/link.hpp"
#include "simulation/teacher_factory.hpp"
#include "simulation/trial.hpp"

namespace riskcurve {

struct SupervisedModel {
  Index sample_count;
  std::shared_ptr<const DesignFactory> design;
  // The fraction of the rows, training and test, that are replaced by the design's Gaussian equivalent.
  double gaussian_fraction;
  std::shared_ptr<const TeacherFactory> teacher;
  // With a link the labels are ±1. Without one they are the teacher's score plus `noise`.
  std::optional<LinkKind> link;
  Mixture noise;
};

class SupervisedTrialFactory final : public TrialFactory {
 public:
  explicit SupervisedTrialFactory(SupervisedModel model) : model_(std::move(model)) {}

  std::unique_ptr<Trial> make_trial(RandomStream stream, const SamplingOptions& options,
                                    const ExecutionContext& context) const override;

 private:
  SupervisedModel model_;
};

}  // namespace riskcurve
