// What a theory returns. A value that the theory does not define is NaN, or an empty array.
#pragma once

#include "model/metrics.hpp"

namespace riskcurve {

// The fixed point itself. docs/theory.md defines the symbols.
struct OrderParameters {
  double c = kNaN;                   // the gain of the scalar channel
  double tau = kNaN;                 // τ, the standard deviation of its noise
  double kappa = kNaN;               // κ, the effective curvature of the loss
  double q = kNaN;                   // the effective standard deviation of the residuals
  double mse = kNaN;                 // E (θ̂ − cθ*)²
  double dof = kNaN;                 // D, the degrees of freedom per feature
  double effective_variance = kNaN;  // s(D)
  double step = kNaN;                // of the prox; internal, so kOrderParameterFields omits it
};

inline constexpr auto kOrderParameterFields = std::to_array<NamedField<OrderParameters>>({
    {"c", &OrderParameters::c},
    {"tau", &OrderParameters::tau},
    {"kappa", &OrderParameters::kappa},
    {"q", &OrderParameters::q},
    {"mse", &OrderParameters::mse},
    {"dof", &OrderParameters::dof},
    {"effective_variance", &OrderParameters::effective_variance},
});

struct Prediction {
  Metrics metrics;
  OrderParameters order_parameters;
  std::optional<Metrics> standard_errors;  // present if the theory is a Monte Carlo average
};

// The event that no coefficient is nonzero, so that every score equals the intercept.
struct EmptySupport {
  // The channels' moments include their own empty outcomes. These condition a score on the others.
  double condition_mean(double mean) const {
    return mean + (mean - intercept) * (1 / nonempty_probability - 1);
  }
  double condition_deviation(double deviation) const { return deviation / std::sqrt(nonempty_probability); }

  double intercept = 0;
  double probability = 0;           // exact
  double nonempty_probability = 1;  // according to the channels
};

struct ClassPrediction : Prediction {
  // For each class, if the classes have covariances of their own.
  Array class_kappa;
  Array class_q;
  // For each feature.
  Array coef_mean;
  Array coef_std;
  // For identity covariance: the mean input of each channel, for an output of a one-vs-rest model.
  Array input_means;
  EmptySupport empty_support;
};

// Classes that are fitted one against the rest.
struct MulticlassPrediction {
  Metrics metrics;
  // For each output.
  Array kappa;
  Array q;
  // A column for each output.
  Matrix coef_mean;
  Matrix coef_std;
};

// Sets all but the error rates and the class metrics. The scalar metrics are means over the outputs.
MulticlassPrediction combine_outputs(std::span<const ClassPrediction> outputs);

}  // namespace riskcurve
