#include "matrices/dense_matrix.hpp"

#include "linalg/copy.hpp"
#include "linalg/cross_product.hpp"
#include "linalg/matrix_vector.hpp"

namespace riskcurve {
namespace {

constexpr double kMaxQuantizedValue = std::numeric_limits<int16_t>::max();
// Tuned: with fewer entries, float64 products run from cache and quantized ones save nothing.
constexpr Index kMinQuantizedEntries = 1 << 15;
// Derived: half a quantization step, plus a margin for summation in float.
constexpr double kQuantizationErrorPerStep = 0.6;
// Tuned: the entries of a block that is loaded and quantized while in the L2 cache, and the cost of that.
constexpr Index kLoadBlockEntries = 64'000;
constexpr double kLoadFlopsPerEntry = 100;
// Tuned: the columns in one task of a copy, and its cost.
constexpr Index kCopyBlockColumns = 64;
constexpr double kCopyFlopsPerEntry = 40;
// Tuned: the cost of a coordinate update, for each row and in overhead, and that of a pass over an entry.
constexpr double kUpdateFlopsPerRow = 8;
constexpr double kUpdateOverheadFlops = 2000;
constexpr double kGradientFlopsPerRow = 10;

// Rounds to nearest by truncating a positive number, which vectorizes.
void quantize_column(const double* __restrict source, double scale, Index size, int16_t* __restrict result) {
  constexpr int32_t kOffset = 32768;
  for (Index i = 0; i < size; ++i) {
    result[i] = static_cast<int16_t>(static_cast<int32_t>(source[i] * scale + (kOffset + 0.5)) - kOffset);
  }
}

}  // namespace

DenseMatrix::DenseMatrix(ColumnMatrix<double> storage, const ExecutionContext& context,
                         const ColumnLoader& load)
    : storage_(std::move(storage)),
      quantized_(storage_.rows(), storage_.cols(), context),
      all_quantized_(quantized_.select_all()),
      quantization_scales_(storage_.cols()) {
  column_norms_.resize(storage_.cols());
  const auto load_block = [&](Index first, Index count) {
    if (load) load(storage_, first, count);
    for (Index j = first; j < first + count; ++j) {
      const auto column = storage_.col(j);
      column_norms_[j] = compute_checked_norm(column);
      quantization_scales_[j] = column.abs().maxCoeff() / kMaxQuantizedValue;
      quantize_column(column.data(), divide_or_zero(1, quantization_scales_[j]), rows(),
                      quantized_.initialize_column(j).data());
    }
  };
  const Index block_size = std::clamp<Index>(kLoadBlockEntries / rows() / 8 * 8, 32, 256);
  context.parallel_for_blocks(cols(), block_size, kLoadFlopsPerEntry * rows() * cols(), load_block);
}

bool DenseMatrix::uses_quantized(Precision precision) const {
  return precision == Precision::kQuantized && rows() * cols() >= kMinQuantizedEntries;
}

Array DenseMatrix::multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                                       Precision precision) const {
  if (!uses_quantized(precision)) return riskcurve::multiply_transposed(storage_.select_all(), u, context);
  return riskcurve::multiply_transposed<float>(all_quantized_, u, context) * quantization_scales_;
}

Array DenseMatrix::multiply_columns(IndexSpan columns, ConstArrayRef v, const ExecutionContext& context,
                                    Precision precision) const {
  if (!uses_quantized(precision)) return riskcurve::multiply(storage_.select_columns(columns), v, context);
  return riskcurve::multiply<float>(quantized_.select_columns(columns), v * quantization_scales_(columns),
                                    context);
}

Array DenseMatrix::multiply_columns_transposed(IndexSpan columns, ConstArrayRef u,
                                               const ExecutionContext& context, Precision precision) const {
  if (!uses_quantized(precision)) {
    return riskcurve::multiply_transposed(storage_.select_columns(columns), u, context);
  }
  return riskcurve::multiply_transposed<float>(quantized_.select_columns(columns), u, context) *
         quantization_scales_(columns);
}

Array DenseMatrix::bound_quantization_error(ConstArrayRef u) const {
  return quantization_scales_ * (kQuantizationErrorPerStep * u.abs().sum());
}

void DenseMatrix::compute_gram_block(IndexSpan left, IndexSpan right, MatrixRef out,
                                     const ExecutionContext& context) const {
  compute_cross_product(storage_.select_columns(left), storage_.select_columns(right), out, context);
}

void DenseMatrix::compute_scaled_gram(const ScaledSubmatrix& submatrix, GramSide side, MatrixRef out,
                                      const ExecutionContext& context) const {
  ColumnMatrix<double> scaled = copy_rows(submatrix, 0, rows(), context);
  if (side == GramSide::kRows) scaled = copy_transposed(scaled.view(), context);
  compute_cross_product(scaled.select_all(), scaled.select_all(), out, context, OutputRegion::kLowerTriangle);
}

void DenseMatrix::compute_full_gram(MatrixRef out, const ExecutionContext& context) const {
  compute_gram(storage_.select_all(), out, context);
}

ColumnMatrix<double> DenseMatrix::copy_rows(const ScaledSubmatrix& submatrix, Index first_row,
                                            Index row_count, const ExecutionContext& context) const {
  ColumnMatrix<double> result(row_count, std::ssize(submatrix.columns), context);
  const auto row_scales = submatrix.row_scales.segment(first_row, row_count);
  const auto copy_block = [&](Index first, Index count) {
    for (Index j = first; j < first + count; ++j) {
      const auto column = storage_.col(submatrix.columns[j]).segment(first_row, row_count);
      result.initialize_column(j) = column * row_scales * submatrix.column_scales[j];
    }
  };
  context.parallel_for_blocks(result.cols(), kCopyBlockColumns,
                              kCopyFlopsPerEntry * row_count * result.cols(), copy_block);
  return result;
}

std::unique_ptr<DesignMatrix> DenseMatrix::copy_scaled(const Indices& columns, ConstArrayRef scales,
                                                       const ExecutionContext& context) const {
  const ScaledSubmatrix submatrix{columns, scales, Array::Ones(rows())};
  return std::make_unique<DenseMatrix>(copy_rows(submatrix, 0, rows(), context), context);
}

ColumnView DenseMatrix::get_column_view(IndexSpan columns) const {
  return QuantizedColumnView{quantized_.select_columns(columns), quantization_scales_(columns)};
}

MatrixCosts DenseMatrix::get_costs() const {
  const double row_count = rows();
  return {.entries_per_column = row_count,
          .coordinate_update = kUpdateFlopsPerRow * row_count + kUpdateOverheadFlops,
          .gram_entry = row_count,
          .gradient_entry = kGradientFlopsPerRow * row_count};
}

}  // namespace riskcurve
