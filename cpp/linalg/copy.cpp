#include "linalg/copy.hpp"

#include "base/simd.hpp"

namespace riskcurve {

template <class T>
RISKCURVE_KERNEL void copy_columns(const T* source, Index row_stride, Index column_stride,
                                   ColumnMatrix<double>& destination, Index first, Index count) {
  constexpr Index kSide = simd::kLaneCount<double>;
  // Tuned: the rows to prefetch ahead. The hardware prefetcher misses runs as short as one block of columns.
  constexpr Index kPrefetchRows = 16;

  // A row-major source is transposed in registers, one square block at a time.
  const Index rows = destination.rows();
  const Index blocked_rows = column_stride == 1 ? rows / kSide * kSide : 0;
  const Index blocked_end = first + count / kSide * kSide;
  for (Index i = 0; i < blocked_rows; i += kSide) {
    for (Index j = first; j < blocked_end; j += kSide) {
      for (Index row = i + kPrefetchRows; row < std::min(blocked_rows, i + kPrefetchRows + kSide); ++row) {
        simd::prefetch(source + row * row_stride + j);
      }
      const auto load_row = [&](int k) { return simd::load<double>(source + (i + k) * row_stride + j); };
      simd::store_transposed(load_row, destination.data(j) + i, destination.stride());
    }
  }
  for (Index j = first; j < first + count; ++j) {
    double* column = destination.initialize_column(j).data();
    for (Index i = j < blocked_end ? blocked_rows : 0; i < rows; ++i) {
      column[i] = source[i * row_stride + j * column_stride];
    }
  }
}

template void copy_columns(const float*, Index, Index, ColumnMatrix<double>&, Index, Index);
template void copy_columns(const double*, Index, Index, ColumnMatrix<double>&, Index, Index);

ColumnMatrix<double> copy_transposed(ConstMatrixRef matrix, const ExecutionContext& context) {
  // Tuned: the columns in one task, and the cost of copying an entry to new memory.
  constexpr Index kBlockSize = 64;
  constexpr double kFlopsPerEntry = 40;
  ColumnMatrix<double> result(matrix.cols(), matrix.rows(), context);
  const auto copy_block = [&](Index first, Index count) {
    copy_columns(matrix.data(), matrix.outerStride(), 1, result, first, count);
  };
  context.parallel_for_blocks(result.cols(), kBlockSize, kFlopsPerEntry * matrix.size(), copy_block);
  return result;
}

}  // namespace riskcurve
