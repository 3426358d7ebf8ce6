#include "solvers/kinked/kinked_origin.hpp"

#include "solvers/kinked/interior_point_solver.hpp"

namespace riskcurve {
namespace {

// Tuned: a slope under this fraction of its whole range is zero.
constexpr double kFlatSlopeFraction = 1e-12;
// Tuned: near the smallest gap that the interior-point method attains.
constexpr double kOriginTolerance = 1e-13;

// Returns the t that minimizes the loss of the scores t·column. Its slope rises at each yᵢ/columnᵢ.
double minimize_along_column(const Objective& objective, const Array& column) {
  const auto [low, high] = compute_dual_bounds(objective);
  const Array jumps = column.abs() * (high - low);
  std::vector<std::pair<double, double>> kinks;
  for (const Index i : find_nonzeros(column)) kinks.emplace_back(objective.labels[i] / column[i], jumps[i]);
  std::ranges::sort(kinks);
  const double tolerance = kFlatSlopeFraction * jumps.sum();
  double slope = -(column * high).max(column * low).sum();
  for (Index k = 0; k + 1 < std::ssize(kinks); ++k) {
    slope += kinks[k].second;
    if (slope > tolerance) return kinks[k].first;
    if (slope >= -tolerance) return std::midpoint(kinks[k].first, kinks[k + 1].first);
  }
  return kinks.back().first;
}

}  // namespace

void fit_kinked_origin(const DesignMatrix& x, Objective& objective, const ExecutionContext& context) {
  const Indices& columns = objective.unpenalized_columns;
  objective.origin.setZero();
  objective.null_loss = objective.compute_loss(Array::Zero(x.rows()));
  if (columns.empty() || objective.null_loss == 0) return;
  if (columns.size() == 1) {
    objective.origin[columns[0]] =
        minimize_along_column(objective, x.multiply_columns(columns, Array::Ones(1), context));
  } else {
    objective.origin =
        InteriorPointSolver(x, objective).minimize_loss(columns, {kOriginTolerance}, context).coefficients;
  }
  objective.null_loss = objective.compute_loss(
      round_to_kinks(x, objective, objective.origin, x.multiply(objective.origin, context)));
}

}  // namespace riskcurve
