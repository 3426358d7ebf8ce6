// The metrics of each iterate of ISTA and FISTA, in the limit where the sizes grow in proportion. Tiomoko et
// al., "Deciphering Lasso-based Classification Through a Large Dimensional Analysis of the Iterative
// Soft-Thresholding Algorithm", follow the mean and variance of the iterate. This follows its exact law.
//
// Steps: allocate particles to the groups of coefficients; run the recursion on their LimitOperator; take the
// metrics as weighted means. Each draw repeats that independently, which gives the standard errors.
#pragma once

#include "solvers/proximal_gradient_iteration.hpp"
#include "theory/iterates/iterate_problem.hpp"
#include "theory/models/identity_class_system.hpp"

namespace riskcurve {

struct ParticleOptions {
  Momentum momentum;
  double step_size;          // on the mean loss, with features of unit variance
  Indices iteration_counts;  // positive and increasing
  Index particle_count;      // in each draw
  Index min_group_count;     // the particles of each group, in each draw
  Index draw_count;
  uint64_t seed;
};

// Each returns a history for each draw.
std::vector<IterateHistory> predict_regression_iterates(const RegressionIterateProblem& problem,
                                                        const ParticleOptions& options,
                                                        const ExecutionContext& context);
std::vector<IterateHistory> predict_class_iterates(const ClassProblem& problem, const FeatureGroups& groups,
                                                   const ParticleOptions& options,
                                                   const ExecutionContext& context);

}  // namespace riskcurve
