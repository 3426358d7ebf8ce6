// Distributions of teacher coefficients and of noise, as mixtures of normals and point masses.
#pragma once

#include "base/arrays.hpp"

namespace riskcurve {

struct MixtureComponent {
  double weight;
  double mean;
  double variance;          // 0 for a point mass
  bool is_signal;           // whether its coefficients count as nonzero in tpp and fdp
  double feature_variance;  // of the features that its coefficients multiply; 1 for noise

  double second_moment() const { return square(mean) + variance; }
};

using Mixture = std::vector<MixtureComponent>;

// The second moment weighted by the feature variances: E z² for a teacher's score z, or E noise².
inline double compute_second_moment(const Mixture& mixture) {
  double sum = 0;
  for (const MixtureComponent& component : mixture) {
    sum += component.weight * component.feature_variance * component.second_moment();
  }
  return sum;
}

}  // namespace riskcurve
