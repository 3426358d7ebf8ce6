// Two fits to independent training sets with one teacher and one design. Their scalar channels share the
// teacher and a part of the noise, and the product of their errors is the squared bias.
//
// Steps: given the shared part of the input, the two estimates are independent, so the product is the square
// of a conditional mean. The scalar channel gives that mean, and quadrature averages its square.
#pragma once

#include "model/mixture.hpp"
#include "theory/scalar_channel.hpp"

namespace riskcurve {

struct ReplicaChannel {
  double step;             // of the prox
  double noise_variance;   // τ²
  double shared_variance;  // the part of τ² that the two fits have in common
};

// The mean of r·(θ̂₁ − θ*)·(θ̂₂ − θ*) over the teacher's components, for the gain c = 1.
double compute_error_overlap(const Mixture& teacher, const Penalty& penalty, ReplicaChannel channel,
                             const ExecutionContext& context);

}  // namespace riskcurve
