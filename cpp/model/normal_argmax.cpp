#include "model/normal_argmax.hpp"

#include <bit>

#include "model/one_vs_rest.hpp"

namespace riskcurve {
namespace {

// Tuned: the multiplier of a Korobov lattice. At each node count, its weighted P₂ error in 16 dimensions is
// within a factor of 1.4 of the best multiplier's.
constexpr Index kLatticeMultiplier = 651;
// Tuned: a variance under this fraction of its terms is zero. The roundoff of a pivot is about kEps over it.
constexpr double kMinVarianceFraction = 1e-8;

// offset + Σ loadings[i]·zᵢ > 0, for independent standard normals z. The last loading is not zero.
struct MarginConstraint {
  double offset;
  Array loadings;
};

// For each zᵢ, the constraints whose last loading is on it.
using MarginConstraints = std::vector<std::vector<MarginConstraint>>;

// Returns nullopt if a constant margin rules the winner out.
std::optional<MarginConstraints> factor_margins(const NormalScores& scores, Index winner, Index true_class) {
  // Derived: the variance of a difference of equal scores, relative to theirs.
  constexpr double kVarianceRoundoff = 16 * kEps;

  Indices rivals = make_index_range(scores.means.size());
  std::rotate(rivals.begin(), rivals.begin() + true_class, rivals.end());
  std::erase(rivals, winner);
  const Matrix& c = scores.covariance;
  const auto get_covariance = [&](Index a, Index b) {
    return (c(winner, winner) - c(winner, a)) + (c(a, b) - c(winner, b));
  };
  MarginConstraints constraints;
  Indices pivot_rivals;
  Array loadings(std::ssize(rivals));
  for (const Index rival : rivals) {
    const double offset = scores.means[winner] - scores.means[rival];
    const double variance = get_covariance(rival, rival);
    if (variance <= kVarianceRoundoff * (c(winner, winner) + c(rival, rival))) {
      if (!beats_rival(winner, rival, offset)) return std::nullopt;
      continue;
    }
    const Index rank = std::ssize(pivot_rivals);
    for (Index i = 0; i < rank; ++i) {
      const Array& pivot = constraints[i].front().loadings;
      loadings[i] =
          (get_covariance(rival, pivot_rivals[i]) - dot(pivot.head(i), loadings.head(i))) / pivot[i];
    }
    const double remainder = variance - loadings.head(rank).square().sum();
    Index last = rank;
    if (remainder > kMinVarianceFraction * variance) {
      loadings[rank] = std::sqrt(remainder);
      pivot_rivals.push_back(rival);
      constraints.emplace_back();
    } else {
      --last;
      while (last > 0 && square(loadings[last]) <= kMinVarianceFraction * variance) --last;
    }
    constraints[last].push_back({offset, loadings.head(last + 1)});
  }
  return constraints;
}

// Sets one coordinate of all the nodes, whose count is a power of two.
void fill_lattice_coordinate(Index generator, double shift, Array& coordinate) {
  const Index node_count = coordinate.size();
  const double spacing = 2.0 / static_cast<double>(node_count);
  for (Index i = 0; i < node_count; ++i) {
    coordinate[i] = spacing * static_cast<double>((i * generator) & (node_count - 1));
  }
  coordinate = ((coordinate + (2 * shift - 2)).abs() - 1).abs();
}

double integrate_constraints(const MarginConstraints& constraints, Index node_count, ConstArrayRef shifts) {
  // Derived: these keep the tail probabilities, and their products with a weight, normal doubles.
  constexpr double kMaxBound = 25;
  constexpr double kMinWeight = 1e-150;

  const Index rank = std::ssize(constraints);
  Matrix normals(node_count, rank);
  Array weights = Array::Ones(node_count);
  Array low(node_count);
  Array high(node_count);
  Array bounds(node_count);
  Array coordinate(node_count);
  Index generator = 1;
  for (Index i = 0; i < rank; ++i) {
    // These bound −zᵢ, since the distribution function is accurate in its lower tail.
    low.setConstant(-kMaxBound);
    high.setConstant(kMaxBound);
    bool has_lower_bound = false;
    for (const auto& [offset, loadings] : constraints[i]) {
      bounds.matrix().noalias() = normals.leftCols(i) * loadings.head(i).matrix();
      bounds = (bounds + offset) * (1 / loadings[i]);
      if (loadings[i] > 0) {
        high = high.min(bounds);
      } else {
        low = low.max(bounds);
        has_lower_bound = true;
      }
    }
    high = (high > -kMaxBound).select(normal_cdf(high.max(-kMaxBound)), 0.0);
    if (has_lower_bound) {
      low = normal_cdf(low.min(kMaxBound));
    } else {
      low.setZero();
    }
    weights *= (high - low).max(0.0);
    weights = (weights > kMinWeight).select(weights, 0.0);
    if (i + 1 == rank) break;
    fill_lattice_coordinate(generator, shifts[i], coordinate);
    normals.col(i) = -(low + coordinate * (high - low)).max(kMinWeight).min(1 - kEps).ndtri();
    generator = generator * kLatticeMultiplier % node_count;
  }
  return weights.mean();
}

}  // namespace

LatticeRule LatticeRule::from_budget(double node_count, RandomStream stream) {
  const auto bounded_count =
      static_cast<size_t>(std::clamp<double>(node_count, kMinNodeCount, kMaxNodeCount));
  return {static_cast<Index>(std::bit_floor(bounded_count)), stream};
}

double compute_win_probability(const NormalScores& scores, Index winner, Index true_class,
                               const LatticeRule& rule) {
  const std::optional<MarginConstraints> constraints = factor_margins(scores, winner, true_class);
  if (!constraints) return 0;
  const Index class_count = scores.means.size();
  const Array shifts = rule.stream.draw_uniform(class_count, true_class * class_count + winner);
  return integrate_constraints(*constraints, constraints->size() > 1 ? rule.node_count : 1, shifts);
}

Array compute_win_probabilities(const NormalScores& scores, Index true_class, const LatticeRule& rule) {
  Array probabilities(scores.means.size());
  for (Index winner = 0; winner < probabilities.size(); ++winner) {
    probabilities[winner] = compute_win_probability(scores, winner, true_class, rule);
  }
  return probabilities;
}

}  // namespace riskcurve
