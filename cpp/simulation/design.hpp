// The distribution of the features within one trial.
//
// Each design has a Gaussian equivalent, in which the score of θ on a random row is xᵀθ/√m = gᵀ(Tθ) for a
// standard normal g. The whitening map T gives exact test errors, matrix-free fits and the auxiliary problem.
#pragma once

#include "linalg/linear_operator.hpp"
#include "random/lazy_gaussian.hpp"

namespace riskcurve {

enum class RowKind { kOriginal, kGaussianEquivalent };

struct DesignProperties {
  // A constructor rather than aggregate initialization, so that no field can be omitted.
  constexpr DesignProperties(bool is_gaussian, bool has_exact_covariance, bool is_diagonal)
      : is_gaussian(is_gaussian), has_exact_covariance(has_exact_covariance), is_diagonal(is_diagonal) {}

  bool is_gaussian;           // whether the original rows have the distribution of the Gaussian equivalent
  bool has_exact_covariance;  // whether they have mean zero and its covariance TᵀT
  bool is_diagonal;           // whether T is the diagonal matrix of its column norms
};

// As a linear operator, a design is its map T. If the features are functions of latent inputs, the last
// entries of Tθ correspond to those inputs.
class Design : public LinearOperator {
 public:
  virtual DesignProperties get_properties() const = 0;

  // Fills `x` with independent rows, divided by √m. If `latent_coef` is not empty, returns its inner product
  // with the latent inputs of each row, and otherwise an empty array.
  virtual Array sample_rows(RandomStream stream, RowKind kind, const Array& latent_coef, MatrixRef x,
                            const ExecutionContext& context) const = 0;
};

// The parameters of a design, shared by all trials and threads.
class DesignFactory {
 public:
  virtual ~DesignFactory() = default;

  // Samples the design's own random matrices, if it has any. They are lazy unless `lazy_budget` is null. The
  // design may refer to this factory and to the budget.
  virtual std::unique_ptr<Design> make_design(RandomStream stream, MemoryBudget* lazy_budget,
                                              const ExecutionContext& context) const = 0;
};

}  // namespace riskcurve
