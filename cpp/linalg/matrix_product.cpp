#include "linalg/matrix_product.hpp"

namespace riskcurve {
namespace {

// Derived: a multiple of the height and the width of Eigen's register tile in every build.
constexpr Index kTileSideMultiple = 48;
// Tuned: the cost of writing one output entry and of its callback, as a number of extra terms in its sum.
constexpr Index kOutputOverheadTerms = 50;

// Tuned: a larger tile amortizes Eigen's packing, and a smaller one shortens the wait for a cancellation.
Index choose_max_tile_side(Index inner_size, Index output_size) {
  constexpr Index kLongInnerSize = 8000;
  constexpr Index kShortInnerSize = 3000;
  constexpr Index kLargeOutputSize = 10'000'000;
  if (inner_size > kLongInnerSize) return 10 * kTileSideMultiple;
  if (inner_size < kShortInnerSize && output_size > kLargeOutputSize) return 42 * kTileSideMultiple;
  return 21 * kTileSideMultiple;
}

// out = scale·AB
template <class Real, class Left, class Right>
void compute_tiled_product(const Left& a, const Right& b, Real scale, BlockRef<Real> out,
                           const ExecutionContext& context, const TileCallback<Real>& tile_callback) {
  if (out.size() == 0) return;
  const Index max_side = choose_max_tile_side(a.cols(), out.size());
  const Index tile_rows = compute_block_size(out.rows(), max_side, kTileSideMultiple);
  const Index tile_cols = compute_block_size(out.cols(), max_side, kTileSideMultiple);
  const Index tiles_per_column = ceil_div(out.rows(), tile_rows);
  const Index tile_count = tiles_per_column * ceil_div(out.cols(), tile_cols);
  const double flops = 2.0 * out.size() * (a.cols() + kOutputOverheadTerms);
  context.parallel_for_blocks(tile_count, 1, flops, [&](Index tile_index, Index) {
    const Index i = tile_index % tiles_per_column * tile_rows;
    const Index j = tile_index / tiles_per_column * tile_cols;
    auto tile = out.block(i, j, std::min(tile_rows, out.rows() - i), std::min(tile_cols, out.cols() - j));
    tile.noalias() = scale * a.middleRows(i, tile.rows()) * b.middleCols(j, tile.cols());
    if (tile_callback) tile_callback(tile);
  });
}

}  // namespace

void compute_product_abt(ConstMatrixRef a, ConstMatrixRef b, double scale, MatrixRef out,
                         const ExecutionContext& context, const TileCallback<double>& tile_callback) {
  compute_tiled_product<double>(a, b.transpose(), scale, out, context, tile_callback);
}

template <class Real>
void compute_product_atb(ConstBlockRef<Real> a, ConstBlockRef<Real> b, Real scale, BlockRef<Real> out,
                         const ExecutionContext& context, const TileCallback<Real>& tile_callback) {
  compute_tiled_product<Real>(a.transpose(), b, scale, out, context, tile_callback);
}

template void compute_product_atb<double>(ConstMatrixRef, ConstMatrixRef, double, MatrixRef,
                                          const ExecutionContext&, const TileCallback<double>&);
template void compute_product_atb<float>(ConstBlockRef<float>, ConstBlockRef<float>, float, BlockRef<float>,
                                         const ExecutionContext&, const TileCallback<float>&);

}  // namespace riskcurve
