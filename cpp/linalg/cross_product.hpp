// The cross product AᵀB of two column subsets.
//
// The blocking follows Goto and van de Geijn, "Anatomy of High-Performance Matrix Multiplication": a block of
// A is packed to stay in the L2 cache, and a register tile accumulates its product with a few columns of B.
// Unlike a BLAS, this reads B in place, because copying scattered columns together can cost more than
// multiplying them.
#pragma once

#include "linalg/column_matrix.hpp"

namespace riskcurve {

enum class OutputRegion {
  kFull,
  kLowerTriangle,  // the entries above the diagonal are left unspecified
};

// out = AᵀB
void compute_cross_product(const ColumnSubset<double>& a, const ColumnSubset<double>& b, MatrixRef out,
                           const ExecutionContext& context, OutputRegion region = OutputRegion::kFull);

// out = AᵀA, in both triangles.
void compute_gram(const ColumnSubset<double>& a, MatrixRef out, const ExecutionContext& context);

}  // namespace riskcurve
