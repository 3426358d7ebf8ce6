// The limit of a data matrix with independent entries, as an operator on weighted particles.
//
// In the limit, each product with the matrix is a linear function of the earlier iterates, which is the
// memory, plus a Gaussian process. See Celentano, Cheng and Montanari, "The High-Dimensional Asymptotics of
// First Order Methods with Random Data". The iterates become collinear as they converge, so the covariance of
// that process is singular, and the response to it is ill-determined. This class writes both in orthonormal
// bases, where neither is inverted:
//
// - A vector of coefficients has an entry for each particle, and inner products use the particles' weights.
// - A vector of scores is a random variable, given by its coordinates in an orthonormal basis: first the
//   indicator of each class, and then independent standard normal variables. Its norm is its root mean
//   square.
//
// Let Z be the centered matrix, qₖ a basis of its past inputs, and pⱼ one of those of Zᵀ. For new ones:
//
//   Zq = Σ pⱼ·⟨Zᵀpⱼ, q⟩ + a new coordinate      Zᵀp = Σ qₖ·⟨Zqₖ, p⟩ + new normal noise on each particle
//
// The first sum is the response, by Stein's lemma, and the coordinates of an input in the pⱼ are a row of the
// Cholesky factor. An input that is nearly in the span of the qₖ adds no vector, so the cost of a step stops
// growing as the iterates converge.
#pragma once

#include "linalg/linear_operator.hpp"
#include "random/random_stream.hpp"

namespace riskcurve {

struct LimitDesign {
  Array weights;          // of the particles
  Matrix class_means;     // a row for each particle, and a column for each class
  Array class_roots;      // the square root of each class's proportion
  double noise_variance;  // of an entry of Zᵀp, for a unit p
  bool has_intercept;     // whether a last coefficient follows those of the particles
};

// Its products extend its bases, so one thread may use it at a time.
class LimitOperator final : public LinearOperator {
 public:
  // multiply() may be called `max_product_count` times.
  LimitOperator(LimitDesign design, Index max_product_count, RandomStream stream,
                const ExecutionContext& context);

  Array multiply(ConstArrayRef v, const ExecutionContext& context,
                 Precision precision = Precision::kFull) const override;
  // The adjoint in the weighted inner product.
  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                            Precision precision = Precision::kFull) const override;
  Index rows() const override { return row_count_; }

 private:
  // A list of vectors of one length.
  using Vectors = std::vector<Array>;

  double compute_weighted_norm(ConstArrayRef v) const { return std::sqrt(dot(design_.weights, v.square())); }
  Array multiply_centered(ConstArrayRef v, const ExecutionContext& context) const;
  Array multiply_centered_transposed(ConstArrayRef u, const ExecutionContext& context) const;
  void add_coefficient_vector(Array q, const ExecutionContext& context) const;
  void add_score_vector(Array p, const ExecutionContext& context) const;

  LimitDesign design_;
  Index row_count_;
  RandomStream stream_;
  mutable Vectors coefficient_basis_;   // qₖ
  mutable Vectors coefficient_images_;  // Zqₖ
  mutable Vectors score_basis_;         // pⱼ
  mutable Vectors score_images_;        // Zᵀpⱼ
  mutable double residual_norm_ = 0;    // of the last input of multiply_transposed()
};

}  // namespace riskcurve
