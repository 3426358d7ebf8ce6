// Draws (θ, σ²) from the posterior of y = b + Zθ + noise, by Gibbs sweeps. The labels have mean 0 and
// variance 1.
//
// θⱼ is normal with variance v·(0, 0.001, 0.01, 0.1, 1)[c], where the component c has probabilities π. π is
// Dirichlet, √v is half-Student, and b and σ² have flat priors. A sweep draws:
//
// 1. Each (c, θⱼ), as in Moser et al., "Simultaneous Discovery, Estimation and Prediction Analysis of Complex
//    Traits Using a Bayesian Mixture Model".
// 2. π.
// 3. v given θ, and then given θ/√v. The second draw moves v quickly when θ has more nonzeros than Z has
//    rows. See Yu and Meng, "To Center or Not to Center: That Is Not the Question".
// 4. σ².
//
// The chains start from different sparsities, and run for a fixed number of sweeps.
#pragma once

#include "forecast/standardized_matrix.hpp"

namespace riskcurve {

inline constexpr int kPriorComponentCount = 5;
using ComponentArray = Eigen::Array<double, kPriorComponentCount, 1>;

struct PosteriorOptions {
  ComponentArray concentrations;  // of π
  // The power of the likelihood, which is under 1 if rows are dependent. It must exceed 3 over the row count.
  double row_weight;
  Index chain_count;
  Index draws_per_chain;
  Index warmup_sweeps;
  Index sweeps_per_draw;
  uint64_t seed;
};

struct PosteriorDraws {
  Matrix coefficients;  // a column for each draw
  Array noise_variances;
};

// Increments `finished_count` after each draw.
PosteriorDraws sample_posterior(const StandardizedMatrix& z, const Array& y, const PosteriorOptions& options,
                                std::atomic<Index>& finished_count, const ExecutionContext& context);

}  // namespace riskcurve
