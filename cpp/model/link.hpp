// The distribution of a binary label given the teacher's score z: y = sign(z + noise), where the noise is a
// mixture of centered normals. A sum of exactly zero gives +1.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve {

enum class LinkKind { kSign, kLogistic };

struct PositiveProbability {
  Array value;       // P(y = +1)
  Array derivative;  // its derivative in the mean of z
};

class Link {
 public:
  explicit Link(LinkKind kind);

  // Whether z alone decides the label.
  bool is_deterministic() const { return kind_ == LinkKind::kSign; }
  double get_noise_variance() const { return dot(weights_, variances_); }

  // For z ~ N(mean, variance), elementwise in `mean`.
  PositiveProbability compute_positive_probability(ConstArrayRef mean, double variance) const;

  // P(sign h ≠ y) for centered, jointly normal scores with E z² = rho, E zh = overlap and
  // E h² = second_moment.
  double compute_error_rate(double rho, double overlap, double second_moment) const;

 private:
  LinkKind kind_;
  Array weights_;
  Array variances_;
};

// A shared immutable instance, since the logistic mixture takes 960 exponentials to build.
const Link& get_link(LinkKind kind);

}  // namespace riskcurve
