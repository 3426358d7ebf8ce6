#include "theory/models/empty_support.hpp"

#include "numerics/root_bracketing.hpp"

namespace riskcurve {

double solve_intercept(const ClassProblem& problem, const std::function<double(double)>& compute_derivative,
                       double tolerance) {
  if (!problem.has_intercept || problem.proportions[0] == problem.proportions[1]) return 0;
  return find_increasing_root(compute_derivative, 0, -kMaxExponent, kMaxExponent, tolerance);
}

NullModel compute_null_model(const ClassProblem& problem, const FeatureGroups& groups) {
  // Tuned: the gradient is amplified by √n times the means, so the intercept is found nearly to roundoff.
  constexpr double kInterceptTolerance = 1e-13;

  const auto compute_negative_gradients = [&](double intercept) {
    return problem.loss.negative_gradient(ClassArray::Map(kBinaryLabels.data()),
                                          ClassArray::Constant(intercept));
  };
  const auto compute_derivative = [&](double intercept) {
    return -dot(problem.proportions, compute_negative_gradients(intercept));
  };
  const double intercept = solve_intercept(problem, compute_derivative, kInterceptTolerance);

  // The distribution of each feature's negative gradient, divided by the sample count.
  Array class_gradients = compute_negative_gradients(intercept);
  if (problem.has_intercept && problem.loss.get_properties().is_kinked()) {
    // The larger class is on the kink, with the subgradient that balances the other.
    const Index larger = problem.proportions[1] > problem.proportions[0] ? 1 : 0;
    class_gradients[larger] =
        -class_gradients[1 - larger] * problem.proportions[1 - larger] / problem.proportions[larger];
  }
  const ClassArray weights = problem.proportions * class_gradients;
  const Array mean = groups.means.lazyProduct(weights.matrix());
  const double deviation = std::sqrt(dot(weights, class_gradients) / problem.sample_count);

  const auto [low, high] = problem.penalty.get_subdifferential_at_zero();
  const double alpha = problem.lam / problem.sample_count;
  const Array violation_probability = normal_cdf(Array((alpha * low - mean) / deviation)) +
                                      normal_cdf(Array((mean - alpha * high) / deviation));
  return {intercept, std::exp(compute_log_all_zero(groups, violation_probability))};
}

}  // namespace riskcurve
