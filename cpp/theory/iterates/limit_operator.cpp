#include "theory/iterates/limit_operator.hpp"

#include "base/errors.hpp"
#include "linalg/matrix_vector.hpp"

namespace riskcurve {
namespace {

// Tuned: the part of the coefficients outside the basis is ignored while it is under this fraction of both
// their norm and that of the residuals. That changes the metrics by less than this fraction.
constexpr double kBasisTolerance = 3e-4;
// Derived: a remainder under this fraction of its vector is the roundoff of the projection.
constexpr double kRemainderRoundoff = 1e-12;

ColumnSubset<double> view_vectors(const std::vector<Array>& vectors, Index length) {
  ColumnSubset<double> view{{}, length};
  for (const Array& vector : vectors) view.columns.push_back(vector.data());
  return view;
}

Array compute_inner_products(const std::vector<Array>& vectors, ConstArrayRef v,
                             const ExecutionContext& context) {
  if (vectors.empty()) return {};
  return multiply_transposed(view_vectors(vectors, v.size()), v, context);
}

Array combine_vectors(const std::vector<Array>& vectors, ConstArrayRef coordinates, Index length,
                      const ExecutionContext& context) {
  if (vectors.empty()) return Array::Zero(length);
  return multiply(view_vectors(vectors, length), coordinates, context);
}

// Subtracts from `v` its projection on a basis that is orthonormal under `weights`. Returns its coordinates.
Array subtract_projection(const std::vector<Array>& basis, ConstArrayRef weights, Array& v,
                          const ExecutionContext& context) {
  Array coordinates = compute_inner_products(basis, weights * v, context);
  v -= combine_vectors(basis, coordinates, v.size(), context);
  return coordinates;
}

// Returns the coordinates of `v` in `basis`. If the norm of the remainder exceeds `tolerance`, it first calls
// extend_basis(direction of the remainder).
template <class ExtendBasis>
Array expand_in_basis(const std::vector<Array>& basis, ConstArrayRef weights, Array v, double tolerance,
                      ExtendBasis extend_basis, const ExecutionContext& context) {
  Array coordinates = subtract_projection(basis, weights, v, context);
  if (dot(weights, v.square()) <= square(tolerance)) return coordinates;
  // The second projection removes the roundoff of the first.
  coordinates += subtract_projection(basis, weights, v, context);
  const double remainder_norm = std::sqrt(dot(weights, v.square()));
  extend_basis(v / remainder_norm);
  coordinates.conservativeResize(coordinates.size() + 1);
  coordinates.tail<1>() = remainder_norm;
  return coordinates;
}

}  // namespace

LimitOperator::LimitOperator(LimitDesign design, Index max_product_count, RandomStream stream,
                             const ExecutionContext& context)
    : design_(std::move(design)),
      row_count_(2 * design_.class_roots.size() + max_product_count),
      stream_(stream) {
  column_norms_ = Array::Ones(design_.weights.size() + (design_.has_intercept ? 1 : 0));
  // The noise is orthogonal to the basis. With the means in it, the class scores have less sampling error.
  for (Index k = 0; k < design_.class_means.cols(); ++k) {
    multiply_centered(design_.class_means.col(k).array(), context);
  }
}

Array LimitOperator::multiply(ConstArrayRef v, const ExecutionContext& context,
                              Precision /*precision*/) const {
  const auto coef = v.head(design_.weights.size());
  const double intercept = design_.has_intercept ? v[coef.size()] : 0;
  Array scores = multiply_centered(coef, context);
  for (Index k = 0; k < design_.class_roots.size(); ++k) {
    const double class_score = (design_.weights * coef * design_.class_means.col(k).array()).sum();
    scores[k] += design_.class_roots[k] * (class_score + intercept);
  }
  return scores;
}

Array LimitOperator::multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                                         Precision /*precision*/) const {
  const Array class_sums = design_.class_roots * u.head(design_.class_roots.size());
  Array product = Array::Constant(cols(), class_sums.sum());
  auto particle_products = product.head(design_.weights.size());
  particle_products = multiply_centered_transposed(u, context);
  for (Index k = 0; k < class_sums.size(); ++k) {
    particle_products += class_sums[k] * design_.class_means.col(k).array();
  }
  return product;
}

Array LimitOperator::multiply_centered(ConstArrayRef v, const ExecutionContext& context) const {
  const double input_norm = compute_weighted_norm(v);
  const double tolerance =
      std::max(kBasisTolerance * std::min(input_norm, residual_norm_), kRemainderRoundoff * input_norm);
  const auto extend_basis = [&](Array q) { add_coefficient_vector(std::move(q), context); };
  const Array coordinates =
      expand_in_basis(coefficient_basis_, design_.weights, v, tolerance, extend_basis, context);
  return combine_vectors(coefficient_images_, coordinates, row_count_, context);
}

Array LimitOperator::multiply_centered_transposed(ConstArrayRef u, const ExecutionContext& context) const {
  residual_norm_ = norm(u);
  const auto extend_basis = [&](Array p) { add_score_vector(std::move(p), context); };
  const Array coordinates = expand_in_basis(score_basis_, Array::Ones(row_count_), u,
                                            kRemainderRoundoff * residual_norm_, extend_basis, context);
  return combine_vectors(score_images_, coordinates, design_.weights.size(), context);
}

void LimitOperator::add_coefficient_vector(Array q, const ExecutionContext& context) const {
  const Array weighted = design_.weights * q;
  const Array response = compute_inner_products(score_images_, weighted, context);
  Array image = combine_vectors(score_basis_, response, row_count_, context);
  // The sampling error of the response adds this variance, so the new coordinate has that much less.
  const double response_variance =
      static_cast<double>(response.size()) * design_.noise_variance * weighted.square().sum();
  const Index new_coordinate = design_.class_roots.size() + std::ssize(coefficient_basis_);
  RISKCURVE_ASSERT(new_coordinate < row_count_);
  image[new_coordinate] = std::sqrt(std::max(1 - response_variance, 0.0));
  coefficient_basis_.push_back(std::move(q));
  coefficient_images_.push_back(std::move(image));
}

void LimitOperator::add_score_vector(Array p, const ExecutionContext& context) const {
  // Tuned: each vector is too small for a check of its own, so this many pairs are checked together.
  constexpr size_t kPairsPerCheck = 32;
  const Index particle_count = design_.weights.size();
  if (score_basis_.size() % kPairsPerCheck == 0) {
    context.check_allocation(2 * kPairsPerCheck * sizeof(double) * particle_count);
  }
  Array image = stream_.draw_normal(particle_count, std::ssize(score_basis_));
  // The norm of the noise is set to its limit, which removes a part of the sampling error.
  image *= std::sqrt(design_.noise_variance * design_.weights.sum()) / compute_weighted_norm(image);
  const Array coordinates = compute_inner_products(coefficient_images_, p, context) -
                            compute_inner_products(coefficient_basis_, design_.weights * image, context);
  image += combine_vectors(coefficient_basis_, coordinates, particle_count, context);
  score_basis_.push_back(std::move(p));
  score_images_.push_back(std::move(image));
}

}  // namespace riskcurve
