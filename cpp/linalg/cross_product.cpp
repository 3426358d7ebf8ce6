#include "linalg/cross_product.hpp"

#include "base/errors.hpp"
#include "base/simd.hpp"
#include "linalg/matrix_vector.hpp"

namespace riskcurve {
namespace {

using namespace simd;

constexpr Index kPacketSize = kLaneCount<double>;
constexpr Index kDoublesPerLine = 8;
// Derived: a tile's accumulators take three quarters of the registers, and its operands the rest.
constexpr Index kTileRows = 3 * kPacketSize;
constexpr Index kTileCols = kRegisterCount / 4;
// Tuned: the most columns and entries in a packed block of A, which must stay in the L2 cache.
constexpr Index kMaxPackedColumns = 8 * kTileRows;
constexpr Index kMaxPackedEntries = 256 * kMaxPackedColumns;
// Tuned: a task takes up to this many columns of B even if threads stay idle, to amortize packing A.
constexpr Index kMinColumnsPerTask = 256;
// Tuned: with this few columns in A most of a packet would be empty, and matrix-vector products are faster.
constexpr Index kMaxUnpackedColumns = kPacketSize / 4 + 1;
// Tuned: the columns in one cache-friendly strip when the lower triangle is copied to the upper.
constexpr Index kMirrorStripWidth = 16;

// Copies the rows [begin, end) of `column_count` columns to `packed`, in row-major order.
void pack_panel(const double* const* columns, Index column_count, Index begin, Index end, double* packed) {
  for (Index i = 0; i < column_count; i += kPacketSize) {
    for_each_packet<double>(begin, end, [&](Index p, auto load_packet) {
      store_transposed([&](int j) { return load_packet(columns[i + j] + p); },
                       packed + (p - begin) * column_count + i, column_count);
    });
  }
}

// out += panelᵀ·B(begin:end, :), for a panel of M packets per row and kTileCols columns of B. Meanwhile it
// prefetches the same rows of `next_columns`.
template <int M>
RISKCURVE_KERNEL void add_tile_product(const double* panel, const double* const* b, Index begin, Index end,
                                       std::span<const double* const> next_columns, MatrixRef out) {
  Packet<double> sums[M * kTileCols];
  Packet<double> left[M];
  const double* columns[kTileCols];
  unroll<M * kTileCols>([&](int t) { sums[t] = broadcast(0.0); });
  unroll<kTileCols>([&](int j) { columns[j] = b[j]; });
  for (Index line = begin; line < end; line += kDoublesPerLine) {
    for (const double* column : next_columns) prefetch(column + line);
    const Index line_end = std::min(end, line + kDoublesPerLine);
    for (Index p = line; p < line_end; ++p) {
      unroll<M>([&](int i) { left[i] = load<double>(panel + i * kPacketSize); });
      unroll<kTileCols>([&](int j) {
        const auto right = broadcast(columns[j][p]);
        unroll<M>([&](int i) { sums[j * M + i] = pmadd(left[i], right, sums[j * M + i]); });
      });
      panel += M * kPacketSize;
    }
  }
  Eigen::Matrix<double, M * kPacketSize, kTileCols> tile;
  unroll<M * kTileCols>([&](int t) { pstoreu(tile.data() + t * kPacketSize, sums[t]); });
  if (out.size() == tile.size()) {
    out.topLeftCorner<M * kPacketSize, kTileCols>() += tile;
  } else {
    out += tile.topLeftCorner(out.rows(), out.cols());
  }
}

// Returns the column pointers followed by `extra_count` copies of the last, so that partial tiles can be read
// whole.
std::vector<const double*> pad_columns(const ColumnSubset<double>& subset, Index extra_count) {
  std::vector<const double*> columns = subset.columns;
  columns.resize(subset.size() + extra_count, subset.columns.back());
  return columns;
}

// What the tasks of one product share.
struct CrossProductOperands {
  std::vector<const double*> a;
  std::vector<const double*> b;
  Index row_count;
  Index row_block_size;  // the rows of A that are packed at a time
  bool lower_only;
};

// Computes out(a_begin:a_end, b_begin:b_end).
void compute_output_block(const CrossProductOperands& operands, Index a_begin, Index a_end, Index b_begin,
                          Index b_end, MatrixRef out, const ExecutionContext& context) {
  constexpr std::array kTileKernels{add_tile_product<1>, add_tile_product<2>, add_tile_product<3>};
  const Index panel_count = ceil_div(a_end - a_begin, kTileRows);
  // The tiles of one group of columns of B divide the prefetching of the next group among them.
  const Index prefetches_per_tile = ceil_div(kTileCols, panel_count);
  const auto count_packets = [&](Index i) { return ceil_div(std::min(kTileRows, a_end - i), kPacketSize); };
  ColumnMatrix<double> panels(operands.row_block_size * kTileRows, panel_count, context);

  out.block(a_begin, b_begin, a_end - a_begin, b_end - b_begin).setZero();
  for (Index begin = 0; begin < operands.row_count; begin += operands.row_block_size) {
    const Index end = std::min(operands.row_count, begin + operands.row_block_size);
    for (Index k = 0; k < panel_count; ++k) {
      const Index i = a_begin + k * kTileRows;
      pack_panel(&operands.a[i], count_packets(i) * kPacketSize, begin, end, panels.data(k));
    }
    for (Index j = b_begin; j < b_end; j += kTileCols) {
      for (Index k = 0; k < panel_count; ++k) {
        const Index i = a_begin + k * kTileRows;
        if (operands.lower_only && i + kTileRows <= j) continue;
        const Index prefetched = std::min(k * prefetches_per_tile, kTileCols);
        const std::span next_columns(&operands.b[j + kTileCols] + prefetched,
                                     std::min(prefetches_per_tile, kTileCols - prefetched));
        kTileKernels[count_packets(i) - 1](
            panels.data(k), &operands.b[j], begin, end, next_columns,
            out.block(i, j, std::min(kTileRows, a_end - i), std::min(kTileCols, b_end - j)));
      }
    }
    context.throw_if_cancelled();
  }
}

}  // namespace

void compute_cross_product(const ColumnSubset<double>& a, const ColumnSubset<double>& b, MatrixRef out,
                           const ExecutionContext& context, OutputRegion region) {
  RISKCURVE_ASSERT(a.rows == b.rows && out.rows() == a.size() && out.cols() == b.size());
  if (out.size() == 0) return;
  if (a.size() <= kMaxUnpackedColumns) {
    for (Index i = 0; i < a.size(); ++i) {
      out.row(i) = multiply_transposed(b, Array::Map(a.columns[i], a.rows), context);
    }
    return;
  }

  const Index a_block_size = compute_block_size(a.size(), kMaxPackedColumns, kTileRows);
  const Index a_block_count = ceil_div(a.size(), a_block_size);
  // The partition of B depends on the thread count, but the order of each sum does not depend on that
  // partition.
  const Index b_block_size = compute_block_size(
      b.size(), std::max(kMinColumnsPerTask, b.size() * a_block_count / context.thread_count()), kTileCols);
  const CrossProductOperands operands{
      .a = pad_columns(a, kPacketSize),
      .b = pad_columns(b, 2 * kTileCols),
      .row_count = a.rows,
      .row_block_size = compute_block_size(a.rows, kMaxPackedEntries / a_block_size, kDoublesPerLine),
      .lower_only = region == OutputRegion::kLowerTriangle};

  const Index task_count = a_block_count * ceil_div(b.size(), b_block_size);
  context.parallel_for_blocks(task_count, 1, 2.0 * a.rows * out.size(), [&](Index task, Index) {
    // The last blocks of A come first, since in a triangle they are the largest tasks.
    const Index a_begin = (a_block_count - 1 - task % a_block_count) * a_block_size;
    const Index a_end = std::min(a.size(), a_begin + a_block_size);
    const Index b_begin = task / a_block_count * b_block_size;
    const Index b_end = std::min({b_begin + b_block_size, b.size(), operands.lower_only ? a_end : b.size()});
    if (b_begin < b_end) compute_output_block(operands, a_begin, a_end, b_begin, b_end, out, context);
  });
}

void compute_gram(const ColumnSubset<double>& a, MatrixRef out, const ExecutionContext& context) {
  compute_cross_product(a, a, out, context, OutputRegion::kLowerTriangle);
  for (Index first = 0; first < a.size(); first += kMirrorStripWidth) {
    for (Index i = first + 1; i < a.size(); ++i) {
      for (Index j = first; j < std::min(i, first + kMirrorStripWidth); ++j) out(j, i) = out(i, j);
    }
    context.throw_if_cancelled();
  }
}

}  // namespace riskcurve
