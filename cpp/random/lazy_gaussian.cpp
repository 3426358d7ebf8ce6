#include "random/lazy_gaussian.hpp"

#include "base/errors.hpp"
#include "linalg/matrix_vector.hpp"
#include "linalg/vector_blocks.hpp"

namespace riskcurve {
namespace {

constexpr double kMaxInt16 = 32767;
// Derived: the fixed-point units per standard deviation of a draw, so that 16 bits span ±8 standard
// deviations.
constexpr double kDrawScale = 4096;
// Derived: an input with a smaller quantization step is taken as zero, since the reciprocal could overflow.
constexpr double kMinQuantizationStep = 1e-290;
// Tuned: an input extends the basis if its squared distance from it exceeds kMinOutsideFraction of its
// squared norm, plus kRoundoffMargin times the estimated roundoff in that distance.
constexpr double kMinOutsideFraction = 1e-11;
constexpr double kRoundoffMargin = 100;
// Derived: input number T adds a row to L and a column to K.
constexpr double kFactorBytesPerInput = 16;
// Tuned: the cost of one stored entry in a pass, and of drawing one.
constexpr double kFlopsPerStoredEntry = 4;
constexpr double kFlopsPerDraw = 150;

ColumnSubset<int16_t> select_rows(ColumnSubset<int16_t> subset, Index first, Index count) {
  for (const int16_t*& column : subset.columns) column += first;
  subset.rows = count;
  return subset;
}

// Writes the entries from `first`, and after the last entry the padding.
void store_block(ConstArrayRef values, Index first, ColumnMatrix<int16_t>& column) {
  if (first + values.size() == column.rows()) column.initialize_column(0);
  column.col(0).segment(first, values.size()) = values.cast<int32_t>().cast<int16_t>();
}

// Rounds v/step into `input`, and returns its products with the stored columns and then with itself.
Array round_and_multiply(ConstArrayRef v, double step, ColumnSubset<int16_t> stored,
                         ColumnMatrix<int16_t>& input, const ExecutionContext& context) {
  stored.columns.push_back(input.data());
  const auto round_block = [&](Index first, Index count, const ExecutionContext& worker_context) {
    const Array values = (v.segment(first, count) * (1 / step)).rint();
    store_block(values, first, input);
    return multiply_transposed_integer(select_rows(stored, first, count), values, worker_context);
  };
  return reduce_vector_blocks(v.size(), context, round_block, std::plus{},
                              kFlopsPerVectorEntry + kFlopsPerStoredEntry * stored.size());
}

}  // namespace

LazyGaussian::Side::Side(RandomStream stream, Index input_size, Index output_size)
    : stream(stream), inputs{{}, input_size}, draws{{}, output_size} {}

Array LazyGaussian::Side::compute_coordinates(Array input_products) const {
  Array coordinates = std::move(input_products);
  for (Index i = 0; i < coordinates.size(); ++i) {
    const Array& row = gram_factor_rows[i];
    coordinates[i] = (coordinates[i] - dot(row.head(i), coordinates.head(i))) / row[i];
  }
  return coordinates;
}

Array LazyGaussian::Side::compute_input_weights(Array coordinates) const {
  for (Index i = coordinates.size() - 1; i >= 0; --i) {
    const Array& row = gram_factor_rows[i];
    coordinates[i] /= row[i];
    coordinates.head(i) -= coordinates[i] * row.head(i);
  }
  return coordinates;
}

Array LazyGaussian::Side::multiply_correction(const Side& other, ConstArrayRef coordinates) const {
  Array product(other.inputs.size());
  for (Index i = 0; i < product.size(); ++i) {
    const Array& row = other.correction_columns[i];
    product[i] = dot(row, coordinates.head(row.size()));
  }
  for (Index j = 0; j < coordinates.size(); ++j) {
    const Array& column = correction_columns[j];
    product.head(column.size()) += coordinates[j] * column;
  }
  return product;
}

LazyGaussian::LazyGaussian(Index rows, Index cols, RandomStream stream, MemoryBudget& budget)
    : right_(stream.make_substream(StreamId::kRight), cols, rows),
      left_(stream.make_substream(StreamId::kLeft), rows, cols),
      budget_(budget) {
  column_norms_ = Array::Constant(cols, std::sqrt(rows));
}

Array LazyGaussian::multiply(ConstArrayRef v, const ExecutionContext& context, Precision precision) const {
  return multiply_side(right_, left_, v, precision, context);
}

Array LazyGaussian::multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                                        Precision precision) const {
  return multiply_side(left_, right_, u, precision, context);
}

// `coordinates` are those of `input` in the extended basis.
void LazyGaussian::extend_basis(Side& own, Side& other, ColumnMatrix<int16_t> input,
                                ConstArrayRef coordinates, const ExecutionContext& context) const {
  const Index count = coordinates.size();
  budget_.remaining_bytes -= kFactorBytesPerInput * count;
  if (budget_.remaining_bytes < 0) {
    throw MemoryLimitError("the matrix-free run would exceed the available memory after " +
                           std::to_string(count) +
                           " products: raise lam or tol, or lower n_samples or n_features");
  }
  ColumnMatrix<int16_t> draw(own.draws.rows, 1, context);
  const auto draw_block = [&](Index first, Index row_count, const ExecutionContext& worker_context) {
    Array values(row_count);
    own.stream.fill_column(EntryDistribution::kGaussian, count, values, first);
    values = (kDrawScale * values).rint().max(-kMaxInt16).min(kMaxInt16);
    store_block(values, first, draw);
    return multiply_transposed_integer(select_rows(other.inputs, first, row_count), values, worker_context);
  };
  const Array draw_products = reduce_vector_blocks(draw.rows(), context, draw_block, std::plus{},
                                                   kFlopsPerDraw + kFlopsPerStoredEntry * count);

  budget_.remaining_bytes -= input.allocated_bytes() + draw.allocated_bytes();
  own.inputs.columns.push_back(input.data());
  own.draws.columns.push_back(draw.data());
  own.storage.push_back(std::move(input));
  own.storage.push_back(std::move(draw));
  own.gram_factor_rows.emplace_back(coordinates);
  own.squared_norms.push_back(coordinates.square().sum());
  own.correction_columns.emplace_back(-other.compute_coordinates(draw_products) / kDrawScale);
}

Array LazyGaussian::multiply_side(Side& own, Side& other, ConstArrayRef v, Precision precision,
                                  const ExecutionContext& context) const {
  const double quantization_step = find_max_in_blocks(v.abs(), context) / kMaxInt16;
  if (quantization_step < kMinQuantizationStep) return Array::Zero(own.draws.rows);
  const Index own_count = own.inputs.size();
  const Index other_count = other.draws.size();
  const double flops_per_entry = kFlopsPerVectorEntry + kFlopsPerStoredEntry * (own_count + other_count);

  ColumnMatrix<int16_t> input(v.size(), 1, context);
  ColumnSubset<int16_t> stored = other.draws;
  stored.columns.insert(stored.columns.end(), own.inputs.columns.begin(), own.inputs.columns.end());
  const Array products = round_and_multiply(v, quantization_step, std::move(stored), input, context);

  Array output_coordinates = products.head(other_count) / kDrawScale;                     // Hᵀv
  Array coordinates = own.compute_coordinates(products.segment(other_count, own_count));  // Qᵀv
  const double squared_norm = products[other_count + own_count];
  const double squared_distance = squared_norm - coordinates.square().sum();
  const double roundoff = kRoundoffMargin * kEps *
                          dot(own.compute_input_weights(coordinates).square(),
                              Array::Map(own.squared_norms.data(), coordinates.size()));
  const bool is_new_direction =
      squared_distance > kMinOutsideFraction * squared_norm + roundoff && coordinates.size() < v.size();
  if (is_new_direction) {
    coordinates.conservativeResize(coordinates.size() + 1);
    coordinates[coordinates.size() - 1] = std::sqrt(squared_distance);
    extend_basis(own, other, std::move(input), coordinates, context);
  }

  output_coordinates += own.multiply_correction(other, coordinates);
  const Array input_weights = other.compute_input_weights(output_coordinates) * quantization_step;
  const Array draw_weights = coordinates * (quantization_step / kDrawScale);
  const bool is_quantized = precision == Precision::kQuantized;
  const auto compute_remainder = [&] {
    if (is_new_direction) {
      const auto rounded = Eigen::ArrayX<int16_t>::Map(own.inputs.columns.back(), v.size());
      return evaluate_in_blocks(v - quantization_step * rounded.cast<double>(), context);
    }
    const Array projection = riskcurve::multiply(own.inputs, own.compute_input_weights(coordinates), context);
    return evaluate_in_blocks(v - quantization_step * projection, context);
  };
  Array out = is_quantized ? allocate_vector(own.draws.rows)
                           : multiply_side(own, other, compute_remainder(), Precision::kQuantized, context);
  // The product with the remainder may have added a draw, which has no weight here.
  ColumnSubset<int16_t> draws = own.draws;
  draws.columns.resize(draw_weights.size());
  const auto combine_block = [&](Index first, Index count, const ExecutionContext& worker_context) {
    const Array from_inputs =
        riskcurve::multiply(select_rows(other.inputs, first, count), input_weights, worker_context);
    const ColumnSubset<int16_t> draw_rows = select_rows(draws, first, count);
    if (is_quantized) {
      // The draws are nearly orthogonal, so no digits cancel, and float is more accurate than the rounded
      // input.
      out.segment(first, count) =
          from_inputs + riskcurve::multiply<float>(draw_rows, draw_weights, worker_context);
    } else {
      out.segment(first, count) +=
          from_inputs + riskcurve::multiply<double>(draw_rows, draw_weights, worker_context);
    }
  };
  for_each_vector_block(out.size(), context, combine_block, flops_per_entry);
  return out;
}

}  // namespace riskcurve
