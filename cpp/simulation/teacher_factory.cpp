#include "simulation/teacher_factory.hpp"

#include "base/errors.hpp"

namespace riskcurve {

SampledTeacher FixedTeacherFactory::sample(const Design& design, RandomStream /*stream*/,
                                           const ExecutionContext& context) const {
  RISKCURVE_ASSERT(coef_.size() == design.cols());
  return {.on_features = make_teacher(coef_),
          .latent_coef = {},
          .whitened_coef = design.multiply(coef_, context)};
}

SampledTeacher MixtureTeacherFactory::sample(const Design& design, RandomStream stream,
                                             const ExecutionContext& context) const {
  const Array uniforms = stream.draw_uniform(design.cols());
  Teacher teacher{Array(design.cols()), Array(design.cols())};
  Index offset = 0;
  for (const TeacherGroup& group : groups_) {
    const Teacher group_teacher =
        sample_teacher(group.mixture, uniforms.segment(offset, group.size), context);
    teacher.coef.segment(offset, group.size) = group_teacher.coef;
    teacher.is_signal.segment(offset, group.size) = group_teacher.is_signal;
    offset += group.size;
  }
  RISKCURVE_ASSERT(offset == design.cols());
  Array whitened_coef = design.multiply(teacher.coef, context);
  return {.on_features = std::move(teacher), .latent_coef = {}, .whitened_coef = std::move(whitened_coef)};
}

SampledTeacher LatentTeacherFactory::sample(const Design& design, RandomStream stream,
                                            const ExecutionContext& /*context*/) const {
  Array latent_coef = stream.draw_normal(input_count_);
  latent_coef *= std::sqrt(variance_) / norm(latent_coef);
  Array whitened_coef = Array::Zero(design.rows());
  whitened_coef.tail(input_count_) = latent_coef;
  return {
      .on_features = {}, .latent_coef = std::move(latent_coef), .whitened_coef = std::move(whitened_coef)};
}

}  // namespace riskcurve
