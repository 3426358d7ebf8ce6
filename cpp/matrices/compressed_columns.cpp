#include "matrices/compressed_columns.hpp"

namespace riskcurve {

CompressedColumns::CompressedColumns(Index row_count, Index entry_count, const ExecutionContext& context)
    : row_count_(row_count) {
  if (row_count > std::numeric_limits<RowIndex>::max()) {
    throw std::invalid_argument("a sparse X must have fewer than 2**31 rows and columns");
  }
  context.check_allocation(entry_count * (sizeof(RowIndex) + sizeof(double)));
  indices_.reserve(entry_count);
  values_.reserve(entry_count);
}

Array CompressedColumns::expand_column(Index j) const {
  Array column = Array::Zero(row_count_);
  for_each_entry(j, [&](Index row, double value) { column[row] = value; });
  return column;
}

// A counting sort by row.
CompressedColumns CompressedColumns::transpose(const ExecutionContext& context) const {
  CompressedColumns result(cols(), count_entries(), context);
  result.indices_.resize(count_entries());
  result.values_.resize(count_entries());
  result.offsets_.assign(row_count_ + 1, 0);
  for (const RowIndex row : indices_) ++result.offsets_[row + 1];
  std::partial_sum(result.offsets_.begin(), result.offsets_.end(), result.offsets_.begin());
  Indices next_positions = result.offsets_;
  for (Index j = 0; j < cols(); ++j) {
    for_each_entry(j, [&](Index row, double value) {
      const Index position = next_positions[row]++;
      result.indices_[position] = static_cast<RowIndex>(j);
      result.values_[position] = value;
    });
  }
  context.throw_if_cancelled();
  return result;
}

CompressedColumns CompressedColumns::select_columns(IndexSpan columns,
                                                    const ExecutionContext& context) const {
  Index entry_count = 0;
  for (const Index j : columns) entry_count += count_entries(j);
  CompressedColumns result(row_count_, entry_count, context);
  for (const Index j : columns) {
    result.indices_.insert(result.indices_.end(), indices_.begin() + offsets_[j],
                           indices_.begin() + offsets_[j + 1]);
    result.values_.insert(result.values_.end(), values_.begin() + offsets_[j],
                          values_.begin() + offsets_[j + 1]);
    result.finish_column();
  }
  return result;
}

}  // namespace riskcurve
