// Compressed sparse column storage. Within a column the row indices are distinct, in any order.
#pragma once

#include "base/execution_context.hpp"
#include "base/simd.hpp"

namespace riskcurve {

// Starts loading `count` entries into the cache.
template <class T>
void prefetch_entries(const T* entries, Index count) {
  constexpr Index kEntriesPerCacheLine = 64 / sizeof(T);
  for (Index k = 0; k < count; k += kEntriesPerCacheLine) simd::prefetch(entries + k);
}

class CompressedColumns {
 public:
  using RowIndex = int32_t;

  // Starts with no columns, and reserves `entry_count` entries.
  CompressedColumns(Index row_count, Index entry_count, const ExecutionContext& context);

  // Adds an entry to the column that finish_column() will end. A zero is not stored.
  void add_entry(Index row, double value) {
    if (value == 0) return;
    indices_.push_back(static_cast<RowIndex>(row));
    values_.push_back(value);
  }
  void finish_column() { offsets_.push_back(std::ssize(values_)); }

  Index rows() const { return row_count_; }
  Index cols() const { return std::ssize(offsets_) - 1; }
  Index count_entries() const { return offsets_.back(); }
  Index count_entries(Index j) const { return offsets_[j + 1] - offsets_[j]; }
  Eigen::Map<const Array> values(Index j) const { return {values_.data() + offsets_[j], count_entries(j)}; }

  // Calls visit(row, value) for each entry of column j.
  template <class Visitor>
  void for_each_entry(Index j, Visitor visit) const {
    const RowIndex* indices = indices_.data();
    const double* values = values_.data();
    for (Index entry = offsets_[j], end = offsets_[j + 1]; entry < end; ++entry)
      visit(indices[entry], values[entry]);
  }

  double multiply_column(Index j, const double* u) const {
    return compute_sparse_dot(indices_.data() + offsets_[j], values_.data() + offsets_[j], count_entries(j),
                              u);
  }
  Array expand_column(Index j) const;
  void prefetch_column(Index j, Index max_count) const {
    const Index count = std::min(count_entries(j), max_count);
    prefetch_entries(indices_.data() + offsets_[j], count);
    prefetch_entries(values_.data() + offsets_[j], count);
  }

  // The row indices of the result are sorted.
  CompressedColumns transpose(const ExecutionContext& context) const;
  // `columns` may repeat a column.
  CompressedColumns select_columns(IndexSpan columns, const ExecutionContext& context) const;

  // Returns Σ values[k]·u[indices[k]]. Two accumulators hide the latency of the additions.
  template <class Real>
  static double compute_sparse_dot(const RowIndex* indices, const Real* values, Index count,
                                   const double* u) {
    double even_sum = 0;
    double odd_sum = 0;
    Index k = 0;
    for (; k + 1 < count; k += 2) {
      even_sum += values[k] * u[indices[k]];
      odd_sum += values[k + 1] * u[indices[k + 1]];
    }
    if (k < count) even_sum += values[k] * u[indices[k]];
    return even_sum + odd_sum;
  }

 private:
  Index row_count_;
  Indices offsets_ = {0};
  std::vector<RowIndex> indices_;
  std::vector<double> values_;
};

}  // namespace riskcurve
