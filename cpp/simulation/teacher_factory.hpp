// The ways in which a trial of regression or classification gets its teacher.
#pragma once

#include "model/teacher.hpp"
#include "simulation/design.hpp"

namespace riskcurve {

struct SampledTeacher {
  // The coefficients on the features. Empty for a latent teacher.
  Teacher on_features;
  // The coefficients on the latent inputs of the design. Empty for any other teacher.
  Array latent_coef;
  // t*, such that the teacher's score in the Gaussian equivalent is gᵀt*.
  Array whitened_coef;
};

class TeacherFactory {
 public:
  virtual ~TeacherFactory() = default;

  virtual SampledTeacher sample(const Design& design, RandomStream stream,
                                const ExecutionContext& context) const = 0;
};

// The same coefficients in every trial.
class FixedTeacherFactory final : public TeacherFactory {
 public:
  explicit FixedTeacherFactory(Array coef) : coef_(std::move(coef)) {}

  SampledTeacher sample(const Design& design, RandomStream stream,
                        const ExecutionContext& context) const override;

 private:
  Array coef_;
};

// Consecutive features whose coefficients are independent draws from one mixture.
struct TeacherGroup {
  Index size;
  Mixture mixture;
};

class MixtureTeacherFactory final : public TeacherFactory {
 public:
  // The sizes of the groups must sum to the feature count.
  explicit MixtureTeacherFactory(std::vector<TeacherGroup> groups) : groups_(std::move(groups)) {}

  SampledTeacher sample(const Design& design, RandomStream stream,
                        const ExecutionContext& context) const override;

 private:
  std::vector<TeacherGroup> groups_;
};

// A uniformly random direction on the latent inputs of the design, scaled so that its score has the given
// variance.
class LatentTeacherFactory final : public TeacherFactory {
 public:
  LatentTeacherFactory(Index input_count, double variance) : input_count_(input_count), variance_(variance) {}

  SampledTeacher sample(const Design& design, RandomStream stream,
                        const ExecutionContext& context) const override;

 private:
  Index input_count_;
  double variance_;
};

}  // namespace riskcurve
