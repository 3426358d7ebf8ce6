// The metrics of each iterate of approximate message passing, by its state evolution. See Bayati and
// Montanari, "The Dynamics of Message Passing on Dense Graphs, with Applications to Compressed Sensing".
//
// From θ = 0, each step is a scalar channel:
//
// 1. τ² = γ·(σ² + E (θ − θ*)²)
// 2. θ_next = prox(θ* + τφ), at the step b that solves b·(1 − γD) = lam, where D is the mean slope.
// 3. The training residual is z_next − γD·z, where E z² = τ²/γ. Its variance needs E (z_next − z)², which is
//    δ = E (θ_next − θ)². That is an integral over two consecutive inputs, whose difference has variance γ
//    times the previous δ.
#pragma once

#include "base/execution_context.hpp"
#include "theory/iterates/iterate_problem.hpp"

namespace riskcurve {

// `iteration_counts` are positive and increasing.
IterateHistory predict_message_passing(const RegressionIterateProblem& problem, IndexSpan iteration_counts,
                                       const ExecutionContext& context);

}  // namespace riskcurve
