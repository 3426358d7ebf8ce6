#include "theory/iterates/particles.hpp"

namespace riskcurve {

Particles::Particles(ConstArrayRef sizes, ConstArrayRef signals, Index target_count, Index min_group_count) {
  Array shares = sizes / sizes.sum() + sizes * signals * divide_or_zero(1, dot(sizes, signals));
  shares /= shares.sum();
  Array group_weights(sizes.size());
  for (Index group = 0; group < sizes.size(); ++group) {
    const Index count = std::max<Index>(min_group_count, std::llround(shares[group] * target_count));
    offsets_.push_back(offsets_.back() + count);
    group_weights[group] = sizes[group] / static_cast<double>(count);
  }
  weights_ = broadcast(group_weights);
}

Array Particles::broadcast(ConstArrayRef group_values) const {
  Array values(offsets_.back());
  for (Index group = 0; group < group_values.size(); ++group) {
    values.segment(get_first_index(group), count_in_group(group)) = group_values[group];
  }
  return values;
}

Array Particles::compute_group_means(ConstArrayRef values) const {
  Array means(std::ssize(offsets_) - 1);
  for (Index group = 0; group < means.size(); ++group) {
    means[group] = values.segment(get_first_index(group), count_in_group(group)).mean();
  }
  return means;
}

}  // namespace riskcurve
