#include "model/teacher.hpp"

#include "linalg/vector_blocks.hpp"

namespace riskcurve {

Teacher sample_teacher(const Mixture& mixture, ConstArrayRef uniforms) {
  double total_weight = 0;
  for (const MixtureComponent& component : mixture) total_weight += component.weight;

  const Index size = uniforms.size();
  Array mean(size);
  Array standard_deviation(size);
  Array probability(size);
  Array is_signal(size);
  for (Index j = 0; j < size; ++j) {
    double remainder = uniforms[j] * total_weight;
    auto component = mixture.begin();
    while (remainder >= component->weight && component + 1 != mixture.end()) {
      remainder -= component->weight;
      ++component;
    }
    probability[j] = std::clamp(divide_or_zero(remainder, component->weight), kEps, 1 - kEps);
    mean[j] = component->mean;
    standard_deviation[j] = std::sqrt(component->variance);
    is_signal[j] = component->is_signal ? 1 : 0;
  }
  return {mean + standard_deviation * probability.ndtri(), is_signal};
}

Teacher sample_teacher(const Mixture& mixture, ConstArrayRef uniforms, const ExecutionContext& context) {
  Teacher teacher{allocate_vector(uniforms.size()), allocate_vector(uniforms.size())};
  for_each_vector_block(uniforms.size(), context, [&](Index first, Index count, const ExecutionContext&) {
    const Teacher block = sample_teacher(mixture, uniforms.segment(first, count));
    teacher.coef.segment(first, count) = block.coef;
    teacher.is_signal.segment(first, count) = block.is_signal;
  });
  return teacher;
}

}  // namespace riskcurve
