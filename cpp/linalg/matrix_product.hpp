// Eigen's general matrix product, split into output tiles so that it runs on threads and can be cancelled.
#pragma once

#include "base/execution_context.hpp"

namespace riskcurve {

// Runs on each finished tile of the output while the tile is in cache, possibly on several threads at once.
template <class Real>
using TileCallback = std::function<void(BlockRef<Real>)>;

// out = scale·ABᵀ
void compute_product_abt(ConstMatrixRef a, ConstMatrixRef b, double scale, MatrixRef out,
                         const ExecutionContext& context, const TileCallback<double>& tile_callback = {});

// out = scale·AᵀB, for float or double.
template <class Real>
void compute_product_atb(ConstBlockRef<Real> a, ConstBlockRef<Real> b, Real scale, BlockRef<Real> out,
                         const ExecutionContext& context, const TileCallback<Real>& tile_callback = {});

}  // namespace riskcurve
