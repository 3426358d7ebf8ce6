// A matrix X of independent standard normal entries that is sampled only along the vectors that it
// multiplies. After T products it stores O(T) vectors. See Lu, "Householder Dice: A Matrix-Free Algorithm for
// Simulating Dynamics on Gaussian and Random Orthogonal Ensembles".
//
// Let Q and P be orthonormal bases of the past right and left inputs, and let G and H hold one normal vector
// for each of their columns. On those inputs,
//   X = G·Qᵀ + P·Hᵀ + P·K·Qᵀ,
// where K(i, j) cancels whichever of pᵢᵀgⱼ and hᵢᵀqⱼ was drawn later. A product with v takes these steps:
//
// 1. Round v to 16 bits, and compute its coordinates in Q.
// 2. If v has a component outside Q, extend Q, G and K.
// 3. Evaluate the formula. At full precision, add the product with the part of v that step 1 or 2 omitted.
//
// Unlike the paper, this stores the inputs and draws in 16 bits, and each basis only as the Cholesky factor
// of the Gram matrix of its inputs. The rounding keeps that matrix well conditioned.
#pragma once

#include "linalg/column_matrix.hpp"
#include "linalg/linear_operator.hpp"
#include "random/random_stream.hpp"

namespace riskcurve {

// The bytes that the lazy matrices of one trial may still allocate.
struct MemoryBudget {
  double remaining_bytes;
};

// Products change the internal state, so one matrix and its budget must not be used by two threads at once.
// They throw MemoryLimitError when the budget is exhausted.
class LazyGaussian final : public LinearOperator {
 public:
  // `budget` must outlive the matrix.
  LazyGaussian(Index rows, Index cols, RandomStream stream, MemoryBudget& budget);

  Array multiply(ConstArrayRef v, const ExecutionContext& context,
                 Precision precision = Precision::kFull) const override;
  Array multiply_transposed(ConstArrayRef u, const ExecutionContext& context,
                            Precision precision = Precision::kFull) const override;
  Index rows() const override { return left_.inputs.rows; }

 private:
  // The state of the products from one side. The comments use the symbols of the right side.
  struct Side {
    Side(RandomStream stream, Index input_size, Index output_size);

    // Returns Qᵀv, from the products of v with the inputs.
    Array compute_coordinates(Array input_products) const;
    // Returns the w with inputs·w = Q·coordinates.
    Array compute_input_weights(Array coordinates) const;

    // Returns K·coordinates. The entries of K for later inputs of the other side are in that side.
    Array multiply_correction(const Side& other, ConstArrayRef coordinates) const;

    RandomStream stream;
    ColumnSubset<int16_t> inputs;
    ColumnSubset<int16_t> draws;  // G, in fixed point
    std::vector<ColumnMatrix<int16_t>> storage;
    // Each input appends to these, so nothing is ever copied.
    std::vector<Array> gram_factor_rows;    // of the lower triangular L with inputs = Q·Lᵀ
    std::vector<double> squared_norms;      // of the inputs
    std::vector<Array> correction_columns;  // of K, against the other side's inputs up to that time
  };

  Array multiply_side(Side& own, Side& other, ConstArrayRef v, Precision precision,
                      const ExecutionContext& context) const;
  void extend_basis(Side& own, Side& other, ColumnMatrix<int16_t> input, ConstArrayRef coordinates,
                    const ExecutionContext& context) const;

  mutable Side right_;
  mutable Side left_;
  MemoryBudget& budget_;
};

}  // namespace riskcurve
