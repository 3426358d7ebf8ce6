#include "theory/models/output_covariance.hpp"

#include "numerics/root_bracketing.hpp"
#include "theory/normal_expectation.hpp"

namespace riskcurve {
namespace {

// Returns Heₚ(z)·φ(z)/√p! for p < count, with a column for each p.
Matrix compute_hermite_functions(ConstArrayRef z, Index count) {
  // Derived: beyond this they are all under 1e-60, and their products could be subnormal.
  constexpr double kMaxArgument = 24;
  const Array x = z.max(-kMaxArgument).min(kMaxArgument);
  Matrix values(z.size(), count);
  values.col(0) = (z.abs() < kMaxArgument).select(normal_pdf(x), 0.0);
  values.col(1) = x * values.col(0).array();
  for (Index p = 2; p < count; ++p) {
    values.col(p) =
        (x * values.col(p - 1).array() - std::sqrt(p - 1) * values.col(p - 2).array()) * (1 / std::sqrt(p));
  }
  return values;
}

// Computes h₁ to h at `order`, with a row for each channel.
class HermiteExpansion {
 public:
  HermiteExpansion(const Penalty& penalty, Index order) : penalty_(penalty), order_(order) {
    // Tuned: with these nodes, the trapezoidal rule has an error of about 1e-5 at a kink of the prox.
    constexpr Index kExpansionNodeCount = 512;
    if (penalty.get_elastic_net_weights()) return;
    nodes_ = Array::LinSpaced(kExpansionNodeCount, -kNormalLimit, kNormalLimit);
    node_weights_ = (nodes_[1] - nodes_[0]) * compute_hermite_functions(nodes_, order + 1).rightCols(order);
  }

  Matrix compute_coefficients(ConstArrayRef input_means, double tau, double step) const {
    if (const auto weights = penalty_.get_elastic_net_weights()) {
      const double threshold = step * weights->l1;
      return tau / (1 + step * weights->l2) *
             expand_soft_threshold((-threshold - input_means) / tau, (threshold - input_means) / tau);
    }
    const Array inputs =
        ((tau * nodes_).replicate(1, input_means.size()).rowwise() + input_means.transpose()).reshaped();
    const Array estimates = penalty_.prox(inputs, Array::Constant(inputs.size(), step));
    return Matrix::Map(estimates.data(), nodes_.size(), input_means.size()).transpose() * node_weights_;
  }

 private:
  // hₚ is the mean p-th derivative over √p!, and the second derivative is δ(ξ − high) − δ(ξ − low).
  Matrix expand_soft_threshold(const Array& low, const Array& high) const {
    Matrix coefficients(low.size(), order_);
    coefficients.col(0) = normal_cdf(low) + normal_cdf(-high);
    coefficients.rightCols(order_ - 1) =
        compute_hermite_functions(high, order_ - 1) - compute_hermite_functions(low, order_ - 1);
    for (Index p = 2; p <= order_; ++p) coefficients.col(p - 1) *= 1 / std::sqrt(p * (p - 1));
    return coefficients;
  }

  const Penalty& penalty_;
  Index order_;
  Array nodes_;
  Matrix node_weights_;
};

// Returns the K × K matrix Σⱼ hₚ·h′ₚ for each p from 0 to `order`.
std::vector<Matrix> sum_hermite_products(const Penalty& penalty, std::span<const ClassPrediction> outputs,
                                         ConstArrayRef group_sizes, Index order,
                                         const ExecutionContext& context) {
  // Tuned: the coefficients of this many groups stay in the cache.
  constexpr Index kGroupsPerBlock = 64;

  const Index output_count = std::ssize(outputs);
  const HermiteExpansion expansion(penalty, order);
  std::vector<Matrix> products(order + 1, Matrix::Zero(output_count, output_count));
  for (Index first = 0; first < group_sizes.size(); first += kGroupsPerBlock) {
    const Index count = std::min(kGroupsPerBlock, group_sizes.size() - first);
    // A column for each output, which holds each order in turn.
    Matrix coefficients(count * (order + 1), output_count);
    for (Index l = 0; l < output_count; ++l) {
      const OrderParameters& parameters = outputs[l].order_parameters;
      auto by_order = Matrix::Map(coefficients.col(l).data(), count, order + 1);
      by_order.col(0) = outputs[l].coef_mean.segment(first, count);
      by_order.rightCols(order) = expansion.compute_coefficients(outputs[l].input_means.segment(first, count),
                                                                 parameters.tau, parameters.step);
      by_order.array().colwise() *= Array(group_sizes.segment(first, count).sqrt());
    }
    for (Index p = 0; p <= order; ++p) {
      const auto block = coefficients.middleRows(p * count, count);
      products[p].noalias() += block.transpose() * block;
    }
    context.throw_if_cancelled();
  }
  return products;
}

}  // namespace

Matrix compute_output_covariance(const Penalty& penalty, std::span<const ClassPrediction> outputs,
                                 ConstArrayRef group_sizes, const Matrix& residual_products,
                                 const ExecutionContext& context) {
  // Tuned: the orders to try, and the remainder that is negligible in a correlation of the scores.
  constexpr std::array<Index, 4> kSeriesOrders = {12, 48, 160, 512};
  constexpr double kSeriesTolerance = 1e-7;
  constexpr double kCorrelationTolerance = 1e-15;

  const Index output_count = std::ssize(outputs);
  Matrix covariance(output_count, output_count);
  for (Index l = 0; l < output_count; ++l)
    covariance(l, l) = square(outputs[l].metrics.per_class.score_std[0]);
  // Unlike the solver's q, this one matches R and C to roundoff, which matters where C is far above R.
  const Array q = (residual_products.diagonal() + covariance.diagonal()).array().sqrt();
  for (const Index order : kSeriesOrders) {
    const std::vector<Matrix> products = sum_hermite_products(penalty, outputs, group_sizes, order, context);
    const auto sum_series = [&](Index a, Index b, double correlation) {
      double sum = 0;
      for (Index p = order; p >= 0; --p) sum = sum * correlation + products[p](a, b);
      return sum;
    };
    const auto get_omitted_fraction = [&](Index l) {
      return divide_or_zero(std::abs(covariance(l, l) - sum_series(l, l, 1)), covariance(l, l));
    };
    double max_remainder = 0;
    for (Index a = 0; a < output_count; ++a) {
      for (Index b = 0; b < a; ++b) {
        const auto compute_residual = [&](double correlation) {
          return correlation * q[a] * q[b] - residual_products(a, b) - sum_series(a, b, correlation);
        };
        const double correlation =
            std::clamp(find_increasing_root(compute_residual, 0, -1, 1, kCorrelationTolerance), -1.0, 1.0);
        covariance(a, b) = sum_series(a, b, correlation);
        covariance(b, a) = covariance(a, b);
        max_remainder =
            std::max(max_remainder, std::pow(std::abs(correlation), order + 1) *
                                        std::sqrt(get_omitted_fraction(a) * get_omitted_fraction(b)));
      }
    }
    if (max_remainder <= kSeriesTolerance) break;
  }
  return covariance;
}

}  // namespace riskcurve
