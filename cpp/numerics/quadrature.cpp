#include "numerics/quadrature.hpp"

#include "base/errors.hpp"

namespace riskcurve {
namespace {

// Tuned: the degree of the interpolant on each subinterval.
constexpr int kRuleOrder = 32;
constexpr int kNodeCount = kRuleOrder + 1;
// Derived: after this many bisections the nodes of a subinterval are a few units in the last place apart.
constexpr int kMaxDepth = 48;
// Tuned: the end nodes move inward by this fraction, so that a jump at a breakpoint is sampled on one side
// only.
constexpr double kEndNodeInset = 1e-12;
// Derived: a floor on the scale, so that the relative error of an integrand that underflows is zero.
constexpr double kMinScale = 1e-290;
// Tuned: a subinterval above acceptable_error is bisected until this multiple of max_subintervals.
constexpr Index kSubintervalLimitFactor = 20;

// Tuned: the nodes of the first trapezoidal sum.
constexpr Index kTrapezoidNodeCount = 64;
// Derived: if the sum on half of the nodes has this relative error, the sum on all has about its square.
constexpr double kHalfSumTolerance = 1e-7;

using NodeArray = Eigen::Array<double, kNodeCount, 1>;

// The rule on [−1, 1].
struct ClenshawCurtisRule {
  NodeArray nodes;
  NodeArray weights;
  // The weights that give the last two Chebyshev coefficients of the interpolant.
  NodeArray last_coefficient;
  NodeArray second_last_coefficient;
};

ClenshawCurtisRule make_clenshaw_curtis_rule() {
  const NodeArray angles = NodeArray::LinSpaced(0, kPi);
  const auto compute_coefficient_weights = [&](int k) {
    NodeArray weights = (k * angles).cos() * (k % kRuleOrder == 0 ? 1.0 : 2.0) / kRuleOrder;
    weights[0] /= 2;
    weights[kRuleOrder] /= 2;
    return weights;
  };
  ClenshawCurtisRule rule{.nodes = angles.cos().max(-1 + kEndNodeInset).min(1 - kEndNodeInset),
                          .weights = NodeArray::Zero(),
                          .last_coefficient = compute_coefficient_weights(kRuleOrder),
                          .second_last_coefficient = compute_coefficient_weights(kRuleOrder - 1)};
  // ∫ Tₖ = 2/(1 − k²) for even k, and 0 for odd k.
  for (int k = 0; k <= kRuleOrder; k += 2) rule.weights += compute_coefficient_weights(k) * 2 / (1 - k * k);
  return rule;
}

const ClenshawCurtisRule& get_rule() {
  static const ClenshawCurtisRule rule = make_clenshaw_curtis_rule();
  return rule;
}

struct Subinterval {
  double low;
  double high;
  Index integral_index;

  double midpoint() const { return (low + high) / 2; }
  double half_width() const { return (high - low) / 2; }
};

std::vector<Subinterval> split_at_breakpoints(const std::vector<Breakpoints>& breakpoints) {
  std::vector<Subinterval> subintervals;
  for (Index i = 0; i < std::ssize(breakpoints); ++i) {
    Breakpoints points = breakpoints[i];
    std::erase_if(points, [&](double x) { return !(x >= breakpoints[i][0] && x <= breakpoints[i][1]); });
    std::ranges::sort(points);
    for (size_t p = 1; p < points.size(); ++p) {
      if (points[p] > points[p - 1]) subintervals.push_back({points[p - 1], points[p], i});
    }
  }
  return subintervals;
}

// Returns the integrand at the nodes of each subinterval in turn.
Array2D evaluate_integrand(const Integrand& integrand, const std::vector<Subinterval>& subintervals) {
  const NodeArray& unit_nodes = get_rule().nodes;
  Array nodes(std::ssize(subintervals) * kNodeCount);
  Indices integral_indices(nodes.size());
  for (Index p = 0; p < std::ssize(subintervals); ++p) {
    const Subinterval& subinterval = subintervals[p];
    nodes.segment<kNodeCount>(p * kNodeCount) =
        subinterval.midpoint() + subinterval.half_width() * unit_nodes;
    std::fill_n(&integral_indices[p * kNodeCount], kNodeCount, subinterval.integral_index);
  }
  return integrand(nodes, integral_indices);
}

auto get_node_values(const Array2D& values, Index subinterval_index, Index component) {
  return values.col(component).segment<kNodeCount>(subinterval_index * kNodeCount);
}

// Estimates ∫|f| from the sums of the converged subintervals and the values on the others.
Array2D estimate_scales(const Array2D& sums, const std::vector<Subinterval>& subintervals,
                        const Array2D& values, bool use_common_scale) {
  const NodeArray& weights = get_rule().weights;
  Array2D scales = sums.abs();
  for (Index component = 0; component < values.cols(); ++component) {
    for (Index p = 0; p < std::ssize(subintervals); ++p) {
      scales(subintervals[p].integral_index, component) +=
          subintervals[p].half_width() * (get_node_values(values, p, component).abs() * weights).sum();
    }
  }
  if (use_common_scale) scales.colwise() = scales.rowwise().maxCoeff().eval();
  return scales;
}

// Returns the largest relative error among the components on subinterval p.
double estimate_error(const Subinterval& subinterval, Index p, const Array2D& values, const Array2D& scales) {
  const ClenshawCurtisRule& rule = get_rule();
  double error = 0;
  for (Index component = 0; component < values.cols(); ++component) {
    const auto node_values = get_node_values(values, p, component);
    const double tail = std::abs((node_values * rule.last_coefficient).sum()) +
                        std::abs((node_values * rule.second_last_coefficient).sum());
    error = std::max(error, subinterval.half_width() * tail / scales(subinterval.integral_index, component));
  }
  return error;
}

[[noreturn]] void throw_quadrature_failure(const Subinterval& subinterval, double error, double tolerance,
                                           int depth) {
  throw ConvergenceError("quadrature did not converge on [" + format_number(subinterval.low) + ", " +
                             format_number(subinterval.high) + "]: relative error " + format_number(error) +
                             " > " + format_number(tolerance) + " at depth " + std::to_string(depth) +
                             "; the integrand is discontinuous or oscillates on a very small scale",
                         error);
}

}  // namespace

Array2D integrate(const std::vector<Breakpoints>& breakpoints, const Integrand& integrand,
                  const QuadratureOptions& options) {
  const NodeArray& weights = get_rule().weights;
  std::vector<Subinterval> subintervals = split_at_breakpoints(breakpoints);
  Array2D sums;
  Array2D scales;
  for (int depth = 0; !subintervals.empty(); ++depth) {
    const Array2D values = evaluate_integrand(integrand, subintervals);
    if (depth == 0) {
      sums = Array2D::Zero(std::ssize(breakpoints), values.cols());
      scales = options.min_scales.size() > 0 ? options.min_scales : sums;
    }
    scales = scales.max(estimate_scales(sums, subintervals, values, options.use_common_scale)).max(kMinScale);
    Indices unconverged_counts(breakpoints.size());
    for (const Subinterval& subinterval : subintervals) ++unconverged_counts[subinterval.integral_index];

    std::vector<Subinterval> halves;
    for (Index p = 0; p < std::ssize(subintervals); ++p) {
      const Subinterval& subinterval = subintervals[p];
      const Index integral_index = subinterval.integral_index;
      const double error = estimate_error(subinterval, p, values, scales);
      const bool is_unacceptable = error > options.acceptable_error;
      const Index max_count = options.max_subintervals * (is_unacceptable ? kSubintervalLimitFactor : 1);
      if (error > options.target_error && depth < kMaxDepth &&
          unconverged_counts[integral_index] <= max_count) {
        halves.push_back({subinterval.low, subinterval.midpoint(), integral_index});
        halves.push_back({subinterval.midpoint(), subinterval.high, integral_index});
        continue;
      }
      if (is_unacceptable) throw_quadrature_failure(subinterval, error, options.acceptable_error, depth);
      for (Index component = 0; component < values.cols(); ++component) {
        sums(integral_index, component) +=
            subinterval.half_width() * (get_node_values(values, p, component) * weights).sum();
      }
    }
    subintervals = std::move(halves);
  }
  return sums;
}

std::optional<Array2D> integrate_analytic(double limit, const Integrand& integrand) {
  const double step = 2 * limit / kTrapezoidNodeCount;
  const Array nodes = Array::LinSpaced(kTrapezoidNodeCount, -limit, limit - step);
  const Array2D values = integrand(nodes, {});
  const Array2D tolerances = kHalfSumTolerance * values.abs().colwise().sum();
  const Array2D sums = values.colwise().sum();
  const Array2D even_node_sums =
      values(Eigen::seqN(0, kTrapezoidNodeCount / 2, 2), Eigen::placeholders::all).colwise().sum();
  if (((2 * even_node_sums - sums).abs() <= tolerances).all()) return step * sums;

  const Array2D midpoint_sums = integrand(nodes + step / 2, {}).colwise().sum();
  if (((midpoint_sums - sums).abs() <= tolerances).all()) return step / 2 * (sums + midpoint_sums);
  return std::nullopt;
}

}  // namespace riskcurve
