// The probability that one of several jointly normal scores is the largest, which is an orthant probability
// of its margins over the others. Their covariance may be singular.
//
// 1. Factor the covariance of the margins as LLᵀ, so that margin j bounds the j-th of some independent
//    normals, given the earlier ones (Genz, "Numerical Computation of Multivariate Normal Probabilities").
// 2. A margin without a pivot bounds the last normal on which it depends (Genz and Kwong, "Numerical
//    Evaluation of Singular Multivariate Normal Distributions"). A constant margin is decided by beats_rival.
// 3. Average the product of the intervals' probabilities over a shifted lattice rule, folded by the tent map.
//
// The nodes and the order of the margins are fixed, so the result is a smooth function of the moments. The
// margin over the true class comes first and is integrated exactly, so a small error rate keeps its relative
// accuracy. With two scores the result is exact.
#pragma once

#include "random/random_stream.hpp"

namespace riskcurve {

struct NormalScores {
  Array means;
  Matrix covariance;
};

struct LatticeRule {
  // Tuned: the generator of the lattice is chosen for the powers of two in this range.
  static constexpr Index kMinNodeCount = 16;
  static constexpr Index kMaxNodeCount = 2048;

  // Returns the largest rule with at most `node_count` nodes, within that range.
  static LatticeRule from_budget(double node_count, RandomStream stream);

  Index node_count;
  RandomStream stream;  // of the shifts, over which the result is unbiased
};

double compute_win_probability(const NormalScores& scores, Index winner, Index true_class,
                               const LatticeRule& rule);

// Returns the probability of each winner. Their sum is 1 up to the error of the rule.
Array compute_win_probabilities(const NormalScores& scores, Index true_class, const LatticeRule& rule);

}  // namespace riskcurve
