// What a simulation fits to each trial, and what it records.
#pragma once

#include "losses/loss.hpp"
#include "penalties/penalty.hpp"

namespace riskcurve {

enum class SimulationMethod { kAuto, kIsta, kFista, kAmp, kMatrixFree, kAuxiliary };

// The estimator minimizes Σᵢ ℓ(yᵢ, xᵢᵀθ) + lam·Σⱼ r(θⱼ), at each of `lams`.
struct SimulatedEstimator {
  const Loss& loss;
  const Penalty& penalty;
  Array lams;
};

struct SimulationOptions {
  SimulationMethod method;
  // Bounds the relative duality gap, or for kMatrixFree the relative norm of the gradient mapping.
  double tol;
  Index max_iter;
  // Whether to record the test error after each iteration, for any method but kAuto and kAuxiliary.
  bool record_trace;
  uint64_t seed;
  Index max_concurrent_trials;
  // The bytes that the lazy matrices of one trial may hold.
  double lazy_budget_bytes;
  // Whether to fit a second training set in each trial, and set the metric `bias`.
  bool measure_bias = false;
  // If it is not empty, kIsta, kFista and kAmp run at one lam with no stopping rule, and give a fit after
  // each of these increasing numbers of iterations. kAmp needs it.
  Indices iteration_counts = {};
  // The step of those iterations on the summed loss. By default, one over each trial's largest curvature.
  std::optional<double> step_size = std::nullopt;
};

}  // namespace riskcurve
