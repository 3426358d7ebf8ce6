// The operations that the solvers need from a stored matrix X.
//
// Each operation covers a block of columns, so there is one virtual call for each block and the kernels
// behind it are monomorphic. No solver reads the storage, except through the views of get_column_view().
#pragma once

#include <mutex>
#include <variant>

#include "linalg/column_matrix.hpp"
#include "linalg/linear_operator.hpp"
#include "matrices/compressed_columns.hpp"

namespace riskcurve {

// B = diag(row_scales)·X(:, columns)·diag(column_scales)
struct ScaledSubmatrix {
  Indices columns;
  Array column_scales;
  Array row_scales;
};

enum class GramSide {
  kColumns,  // BᵀB
  kRows,     // BBᵀ
};

// Costs in flops of a dense matrix product, from which solvers are selected.
struct MatrixCosts {
  double entries_per_column;  // stored ones, on average
  double coordinate_update;   // of one coordinate descent step
  double gram_entry;          // of one entry of XᵀX
  double gradient_entry;      // of one entry of Xᵀu
  // The order of the largest dense matrix whose memory is in proportion to that of X.
  double max_factor_size = kInf;
};

// Column j is scales[j] times a column of 16-bit integers, to within half of scales[j].
struct QuantizedColumnView {
  ColumnSubset<int16_t> columns;
  Array scales;
};

// Column j is column j of `storage`, less basis·(row j of `loadings`) if there is a basis.
struct SparseColumnView {
  const CompressedColumns& storage;
  Indices columns;
  const Matrix* basis = nullptr;
  const Matrix* loadings = nullptr;
};

// Some columns, in a form that coordinate descent has a kernel for.
using ColumnView = std::variant<QuantizedColumnView, SparseColumnView>;

class DesignMatrix : public LinearOperator {
 public:
  // Reads only the columns at which v is nonzero.
  Array multiply(ConstArrayRef v, const ExecutionContext& context,
                 Precision precision = Precision::kFull) const final;

  // Returns X(:, columns)·v.
  virtual Array multiply_columns(IndexSpan columns, ConstArrayRef v, const ExecutionContext& context,
                                 Precision precision = Precision::kFull) const = 0;
  // Returns X(:, columns)ᵀu.
  virtual Array multiply_columns_transposed(IndexSpan columns, ConstArrayRef u,
                                            const ExecutionContext& context,
                                            Precision precision = Precision::kFull) const = 0;
  // Whether Precision::kQuantized can differ from Precision::kFull.
  virtual bool has_quantized_copy() const = 0;
  // Returns a bound on the error of each entry of Xᵀu at Precision::kQuantized.
  virtual Array bound_quantization_error(ConstArrayRef u) const = 0;

  // out = X(:, left)ᵀX(:, right)
  virtual void compute_gram_block(IndexSpan left, IndexSpan right, MatrixRef out,
                                  const ExecutionContext& context) const = 0;
  // Sets the lower triangle of `out` to that of BᵀB or BBᵀ.
  virtual void compute_scaled_gram(const ScaledSubmatrix& submatrix, GramSide side, MatrixRef out,
                                   const ExecutionContext& context) const = 0;
  // Returns XᵀX, which is computed on first use. Safe to call from several threads.
  const ColumnMatrix<double>& get_gram(const ExecutionContext& context) const;

  // Returns `row_count` rows of B from `first_row`, as a dense matrix.
  virtual ColumnMatrix<double> copy_rows(const ScaledSubmatrix& submatrix, Index first_row, Index row_count,
                                         const ExecutionContext& context) const = 0;
  // Returns X(:, columns)·diag(scales), in the same kind of storage.
  virtual std::unique_ptr<DesignMatrix> copy_scaled(const Indices& columns, ConstArrayRef scales,
                                                    const ExecutionContext& context) const = 0;

  virtual ColumnView get_column_view(IndexSpan columns) const = 0;
  virtual MatrixCosts get_costs() const = 0;

 protected:
  // out = XᵀX, in both triangles.
  virtual void compute_full_gram(MatrixRef out, const ExecutionContext& context) const;

 private:
  mutable std::mutex gram_mutex_;
  mutable ColumnMatrix<double> gram_;
};

// Bθ and Bᵀu.
Array multiply_submatrix(const DesignMatrix& x, const ScaledSubmatrix& submatrix, ConstArrayRef theta,
                         const ExecutionContext& context);
Array multiply_submatrix_transposed(const DesignMatrix& x, const ScaledSubmatrix& submatrix, ConstArrayRef u,
                                    const ExecutionContext& context);

// Derived: sums of squares of values between these bounds neither overflow nor underflow.
inline constexpr double kMinMagnitude = 1e-100;
inline constexpr double kMaxMagnitude = 1e100;

// Returns the norm of a column's entries. Throws std::invalid_argument if it is outside those bounds.
double compute_checked_norm(ConstArrayRef entries);

}  // namespace riskcurve
