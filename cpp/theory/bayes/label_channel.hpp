// What one label says about the teacher's score z ~ N(0, ρ), given an estimate h = E[z | training set] whose
// mean squared error is `mmse`. Then h ~ N(0, ρ − mmse), and Z(y, h) is the probability of the label y given
// h.
#pragma once

#include "model/link.hpp"

namespace riskcurve {

struct LabelChannelMoments {
  double inverse_fisher_information;  // 1/E (∂ log Z/∂h)²
  double entropy;                     // −E log Z, up to a constant
};

class LabelChannel {
 public:
  // Without a link, y = z + normal noise of variance `noise_variance`.
  LabelChannel(const Link* link, double noise_variance, double rho)
      : link_(link), noise_variance_(noise_variance), rho_(rho) {}

  // Whether y = z.
  bool is_identity() const { return link_ == nullptr && noise_variance_ == 0; }
  LabelChannelMoments compute_moments(double mmse) const;
  // The mean squared error of h, or the error rate of its sign.
  double compute_test_error(double mmse) const;

 private:
  const Link* link_;
  double noise_variance_;
  double rho_;
};

}  // namespace riskcurve
