// The parameters and components at each point of a sweep, so that one call computes all of its points.
//
// A column or a table has either one row, which all points share, or one row for each point. A single
// prediction is a sweep of one point. Indexing past the last row throws std::out_of_range.
#pragma once

#include <variant>

#include "bindings/module.hpp"
#include "losses/loss.hpp"
#include "model/mixture.hpp"
#include "penalties/penalty.hpp"

namespace riskcurve {

// In Python, a float or an array.
using Column = std::variant<double, Array>;

inline Index count_rows(const Column& column) {
  const Array* values = std::get_if<Array>(&column);
  return values == nullptr ? 1 : values->size();
}

inline Index find_row(Index point, Index row_count) {
  if (row_count == 1) return 0;
  if (point < 0 || point >= row_count) {
    throw std::out_of_range("point " + std::to_string(point) + " is outside a table of " +
                            std::to_string(row_count) + " rows");
  }
  return point;
}

inline double get_value(const Column& column, Index point) {
  const Array* values = std::get_if<Array>(&column);
  return values == nullptr ? std::get<double>(column) : (*values)[find_row(point, values->size())];
}

// Immutable instances of subclasses of Base.
template <class Base>
class ComponentTable {
 public:
  explicit ComponentTable(std::vector<std::shared_ptr<const Base>> rows) : rows_(std::move(rows)) {}

  const Base& operator[](Index point) const { return *rows_[find_row(point, std::ssize(rows_))]; }

 private:
  std::vector<std::shared_ptr<const Base>> rows_;
};

using LossTable = ComponentTable<Loss>;
using PenaltyTable = ComponentTable<Penalty>;

// Mixtures with equal numbers of components. They are stored by column, because a mixture may have a
// component for each feature.
class MixtureTable {
 public:
  // Each argument has a column for each component. A nonzero `is_signal` means true.
  MixtureTable(std::vector<Column> weights, std::vector<Column> means, std::vector<Column> variances,
               std::vector<Column> is_signal, std::vector<Column> feature_variances);

  // The same mixture at every point, from an array entry for each component.
  static MixtureTable from_arrays(const Array& weights, const Array& means, const Array& variances,
                                  const Array& is_signal, const Array& feature_variances);

  Mixture get(Index point) const;
  // Changes a mixture from get() into that at `point`, without allocating.
  void update(Index point, Mixture& mixture) const;

 private:
  MixtureComponent get_component(size_t index, Index point) const;

  std::vector<Column> weights_;
  std::vector<Column> means_;
  std::vector<Column> variances_;
  std::vector<Column> is_signal_;
  std::vector<Column> feature_variances_;
  std::vector<size_t> varying_indices_;  // the components that differ between points
};

}  // namespace riskcurve
