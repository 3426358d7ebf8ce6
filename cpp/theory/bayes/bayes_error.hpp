// The least test error of any estimator on independent features, and that of approximate message passing
// (Barbier et al., "Optimal Errors and Phase Transitions in High-Dimensional Generalized Linear Models").
//
// With E(τ) the mmse of the PriorChannel, and J(E) and H(E) the Fisher information and the entropy of the
// LabelChannel, state evolution is the increasing map τ² → γ/J(E(τ)).
//
// 1. Scan log τ² downwards from the image of E = ρ. Where the map decreases τ², no fixed point lies between a
//    point and its image, so the scan steps to the image. Elsewhere it takes fixed steps.
// 2. Bracket each stable fixed point. Message passing ends at the first.
// 3. The Bayes error belongs to the one with the least potential, information − E/(2τ²) + H/γ.
#pragma once

#include "base/execution_context.hpp"
#include "model/link.hpp"
#include "model/mixture.hpp"

namespace riskcurve {

struct BayesProblem {
  Mixture teacher;
  const Link* link;       // null for regression
  double noise_variance;  // of a regression
  double gamma;           // features per sample
};

struct BayesErrors {
  double test_error;
  double message_passing_error;
};

BayesErrors compute_bayes_errors(const BayesProblem& problem, const ExecutionContext& context);

}  // namespace riskcurve
