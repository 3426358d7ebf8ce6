// Products of a column subset A with a vector. The columns are read in place.
//
// The instantiations are (Real, T) = (double, double) and (float, int16_t), and for multiply also (double,
// int16_t).
#pragma once

#include "linalg/column_matrix.hpp"

namespace riskcurve {

// Returns Av, accumulated in Real.
template <class Real = double, class T>
Array multiply(const ColumnSubset<T>& a, ConstArrayRef v, const ExecutionContext& context);

// Returns Aᵀv, accumulated in Real.
template <class Real = double, class T>
Array multiply_transposed(const ColumnSubset<T>& a, ConstArrayRef v, const ExecutionContext& context);

// Returns Aᵀv in integer arithmetic. The entries of A and v must be integers in [−32767, 32767].
Array multiply_transposed_integer(const ColumnSubset<int16_t>& a, ConstArrayRef v,
                                  const ExecutionContext& context);

}  // namespace riskcurve
