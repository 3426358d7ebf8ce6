// Column-major storage for the SIMD kernels.
//
// An owning matrix aligns each column to a cache line and pads it with zeros to a whole number of lines. A
// view of external memory has neither property.
#pragma once

#include "base/execution_context.hpp"
#include "base/huge_pages.hpp"

namespace riskcurve {

// Pointers to columns of equal length, which may belong to different matrices.
template <class T>
struct ColumnSubset {
  std::vector<const T*> columns;
  Index rows = 0;

  Index size() const { return std::ssize(columns); }
};

template <class T>
class ColumnMatrix {
 public:
  using Column = Eigen::ArrayX<T>;
  using View = Eigen::Map<Eigen::MatrixX<T>, 0, Eigen::OuterStride<>>;
  using ConstView = Eigen::Map<const Eigen::MatrixX<T>, 0, Eigen::OuterStride<>>;

  // Returns an odd number of cache lines, in entries, so that adjacent columns map to different cache sets.
  static Index compute_stride(Index rows) { return (ceil_div(rows, kEntriesPerLine) | 1) * kEntriesPerLine; }

  // Returns a view of the caller's column-major matrix. The view must not be written to.
  static ColumnMatrix make_view(const T* entries, Index rows, Index cols, Index stride) {
    ColumnMatrix view;
    view.rows_ = rows;
    view.cols_ = cols;
    view.stride_ = stride;
    view.data_ = const_cast<T*>(entries);
    return view;
  }

  ColumnMatrix() = default;

  // Leaves the entries and the padding uninitialized, so that the threads that write them share the page
  // faults.
  ColumnMatrix(Index rows, Index cols, const ExecutionContext& context)
      : rows_(rows), cols_(cols), stride_(compute_stride(rows)) {
    const size_t bytes = sizeof(T) * stride_ * cols;
    context.check_allocation(bytes);
    const size_t alignment = bytes >= kHugePageBytes / 2 ? kHugePageBytes : kCacheLineBytes;
    allocated_bytes_ = (bytes / alignment + 2) * alignment;
    memory_ = std::make_unique_for_overwrite<std::byte[]>(allocated_bytes_);
    void* start = memory_.get();
    size_t aligned_bytes = allocated_bytes_;
    data_ = static_cast<T*>(std::align(alignment, bytes, start, aligned_bytes));
    if (alignment == kHugePageBytes) request_huge_pages(data_, aligned_bytes);
  }

  // Zeroes the padding of column j, and returns the column for the caller to write.
  Eigen::Map<Column> initialize_column(Index j) {
    std::fill(data(j) + rows_, data(j) + stride_, T{0});
    return col(j);
  }

  // Zeroes the padding of every column, and returns the matrix for the caller to write.
  View initialize_all(const ExecutionContext& context) {
    // Tuned: the entries in one task, and the cost of their page faults in flops per entry.
    constexpr Index kEntriesPerTask = 1 << 20;
    constexpr double kFlopsPerEntry = 20;
    const auto initialize_block = [&](Index first, Index count) {
      for (Index j = first; j < first + count; ++j) initialize_column(j);
    };
    context.parallel_for_blocks(cols_, 1 + kEntriesPerTask / stride_, kFlopsPerEntry * rows_ * cols_,
                                initialize_block);
    return view();
  }

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  Index stride() const { return stride_; }
  size_t allocated_bytes() const { return allocated_bytes_; }
  T* data(Index j = 0) { return data_ + j * stride_; }
  const T* data(Index j = 0) const { return data_ + j * stride_; }
  Eigen::Map<Column> col(Index j) { return {data(j), rows_}; }
  Eigen::Map<const Column> col(Index j) const { return {data(j), rows_}; }
  View view() { return {data_, rows_, cols_, stride_}; }
  ConstView view() const { return {data_, rows_, cols_, stride_}; }

  ColumnSubset<T> select_columns(IndexSpan indices) const {
    ColumnSubset<T> subset{std::vector<const T*>(indices.size()), rows_};
    std::ranges::transform(indices, subset.columns.begin(), [&](Index j) { return data(j); });
    return subset;
  }
  ColumnSubset<T> select_all() const { return select_columns(make_index_range(cols_)); }

 private:
  static constexpr size_t kCacheLineBytes = 64;
  static constexpr Index kEntriesPerLine = kCacheLineBytes / sizeof(T);

  Index rows_ = 0;
  Index cols_ = 0;
  Index stride_ = 0;
  size_t allocated_bytes_ = 0;
  std::unique_ptr<std::byte[]> memory_;  // null for a view
  T* data_ = nullptr;
};

}  // namespace riskcurve
