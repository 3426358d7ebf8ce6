// The array types and index helpers of the core.
//
// To read or write a subset of an array, use Eigen's indexed view `x(IndexSpan(indices))`. The view stores
// its index argument by value, so indexing with an `Indices` copies the vector.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <numbers>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <unsupported/Eigen/SpecialFunctions>
#include <utility>
#include <vector>

namespace riskcurve {

using Index = Eigen::Index;
using Indices = std::vector<Index>;
using IndexSpan = std::span<const Index>;
using Array = Eigen::ArrayXd;
using Array2D = Eigen::ArrayXXd;
using Matrix = Eigen::MatrixXd;

// Parameter types. The const ones bind to contiguous storage without a copy, and evaluate any other
// expression into a temporary.
using ConstArrayRef = const Eigen::Ref<const Array>&;
using ArrayRef = Eigen::Ref<Array>;
// The stride is explicit because Clang mangles Eigen's default stride differently across translation units.
template <class Real>
using ConstBlockRef = const Eigen::Ref<const Eigen::MatrixX<Real>, 0, Eigen::OuterStride<>>&;
template <class Real>
using BlockRef = Eigen::Ref<Eigen::MatrixX<Real>, 0, Eigen::OuterStride<>>;
using ConstMatrixRef = ConstBlockRef<double>;
using MatrixRef = BlockRef<double>;

inline constexpr double kInf = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kEps = std::numeric_limits<double>::epsilon();
inline constexpr double kPi = std::numbers::pi;
// Derived: a floor for the argument of a logarithm or a divisor, 1e8 times the smallest normal double.
inline constexpr double kTiny = 1e-300;
// Derived: exp(x) and exp(−x) are both normal doubles for x up to 708.
inline constexpr double kMaxExponent = 700;

inline double square(double x) { return x * x; }
inline double dot(ConstArrayRef a, ConstArrayRef b) { return (a * b).sum(); }
inline double norm(ConstArrayRef a) { return std::sqrt(a.square().sum()); }

// Returns 0 unless `denominator` is positive.
inline double divide_or_zero(double numerator, double denominator) {
  return denominator > 0 ? numerator / denominator : 0;
}

inline Index ceil_div(Index numerator, Index denominator) {
  return (numerator + denominator - 1) / denominator;
}

// Returns the size that splits `size` into the fewest equal blocks of at most `max_block_size`, rounded up to
// a multiple of `multiple`.
inline Index compute_block_size(Index size, Index max_block_size, Index multiple) {
  const Index block_count = ceil_div(size, max_block_size);
  return ceil_div(ceil_div(size, block_count), multiple) * multiple;
}

// Returns 0, 1, ..., count − 1.
inline Indices make_index_range(Index count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

// Returns the indices below `count` that satisfy `predicate`, which is called once on each, in increasing
// order.
template <class Predicate>
Indices find_indices(Index count, Predicate predicate) {
  Indices indices(count);
  Index size = 0;
  // The store is unconditional, so the loop has no branch to mispredict.
  for (Index j = 0; j < count; ++j) {
    indices[size] = j;
    size += static_cast<bool>(predicate(j));
  }
  indices.resize(size);
  return indices;
}

inline Indices find_nonzeros(ConstArrayRef x) {
  return find_indices(x.size(), [&](Index j) { return x[j] != 0; });
}

// Keeps the `count` indices j with the largest scores[j], in unspecified order.
inline void keep_largest(Indices& indices, Index count, ConstArrayRef scores) {
  if (std::ssize(indices) <= count) return;
  std::ranges::nth_element(indices, indices.begin() + count, std::greater{},
                           [&](Index j) { return scores[j]; });
  indices.resize(count);
}

}  // namespace riskcurve
