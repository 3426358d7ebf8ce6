// Scalar draws in sequence from a RandomStream, for algorithms that use a variable number of them.
//
// Gamma variates follow Marsaglia and Tsang, "A Simple Method for Generating Gamma Variables".
#pragma once

#include "random/random_stream.hpp"

namespace riskcurve {

class VariateSequence {
 public:
  explicit VariateSequence(RandomStream stream) : stream_(stream) {}

  double draw_normal() {
    if (normal_count_ == 0) {
      normals_ = stream_.draw_normal(kBufferSize, column_index_++);
      normal_count_ = kBufferSize;
    }
    return normals_[--normal_count_];
  }

  double draw_uniform() {
    if (uniform_count_ == 0) {
      uniforms_ = stream_.draw_uniform(kBufferSize, column_index_++);
      uniform_count_ = kBufferSize;
    }
    return uniforms_[--uniform_count_];
  }

  // Of scale 1.
  double draw_gamma(double shape) {
    const bool is_small = shape < 1;
    const double factor = is_small ? std::pow(draw_uniform(), 1 / shape) : 1;
    const double d = (is_small ? shape + 1 : shape) - 1.0 / 3;
    while (true) {
      const double x = draw_normal();
      const double v = std::pow(1 + x / std::sqrt(9 * d), 3);
      if (v > 0 && std::log(draw_uniform()) < x * x / 2 + d * (1 - v + std::log(v))) return factor * d * v;
    }
  }

 private:
  // Tuned: amortizes the allocation of a buffer.
  static constexpr Index kBufferSize = 1024;

  RandomStream stream_;
  Index column_index_ = 0;
  Array normals_;
  Array uniforms_;
  Index normal_count_ = 0;
  Index uniform_count_ = 0;
};

}  // namespace riskcurve
