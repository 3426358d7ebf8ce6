// Copies from a strided matrix into a ColumnMatrix.
#pragma once

#include "linalg/column_matrix.hpp"

namespace riskcurve {

// Sets destination(i, j) = source[i·row_stride + j·column_stride] for the `count` columns from `first`, and
// zeroes their padding. T is float or double.
template <class T>
void copy_columns(const T* source, Index row_stride, Index column_stride, ColumnMatrix<double>& destination,
                  Index first, Index count);

ColumnMatrix<double> copy_transposed(ConstMatrixRef matrix, const ExecutionContext& context);

}  // namespace riskcurve
