// A matrix X that is known only through its products, so that stored and matrix-free problems share solvers.
#pragma once

#include "base/execution_context.hpp"

namespace riskcurve {

enum class Precision {
  kFull,
  // Allows the operator to round X or the vector to 16 bits. The product then has about four significant
  // digits, and is several times cheaper.
  kQuantized,
};

class LinearOperator {
 public:
  virtual ~LinearOperator() = default;

  // Returns Xv.
  virtual Array multiply(ConstArrayRef v, const ExecutionContext& context,
                         Precision precision = Precision::kFull) const = 0;
  // Returns Xᵀu.
  virtual Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                                    Precision precision = Precision::kFull) const = 0;

  virtual Index rows() const = 0;
  Index cols() const { return column_norms_.size(); }
  // The Euclidean norms of the columns, or their expected values if X is random and not stored.
  const Array& column_norms() const { return column_norms_; }

 protected:
  Array column_norms_;  // set by the constructor of each subclass
};

}  // namespace riskcurve
