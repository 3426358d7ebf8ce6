// Weighted particles that stand for the coefficients of a large problem.
//
// Each group of coefficients, such as a component of the teacher, gets particles of its own. Half of them are
// allocated by the groups' sizes and half by their signal, so a small group with a strong signal is resolved.
#pragma once

#include "base/execution_context.hpp"

namespace riskcurve {

// The particles of a group are consecutive.
class Particles {
 public:
  // `sizes` are positive, and `signals` are the squared signals of one member of each group. There are about
  // `target_count` particles, or more if `min_group_count` in each group needs that.
  Particles(ConstArrayRef sizes, ConstArrayRef signals, Index target_count, Index min_group_count);

  Index size() const { return weights_.size(); }
  // The weights of a group's particles are equal, and sum to its size.
  const Array& weights() const { return weights_; }
  Index get_first_index(Index group) const { return offsets_[group]; }
  Index count_in_group(Index group) const { return offsets_[group + 1] - offsets_[group]; }

  // Returns the value of its group for each particle.
  Array broadcast(ConstArrayRef group_values) const;
  Array compute_group_means(ConstArrayRef values) const;

 private:
  Indices offsets_ = {0};
  Array weights_;
};

}  // namespace riskcurve
