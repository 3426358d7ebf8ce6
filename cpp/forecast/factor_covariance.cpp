#include "forecast/factor_covariance.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

#include "random/random_stream.hpp"

namespace riskcurve {
namespace {

// Tuned: the cost of a learning curve is in proportion to the rank.
constexpr Index kMaxFactorCount = 32;
// Tuned: an eigenvector that needs more steps is not distinct from its neighbors.
constexpr int kSubspaceSteps = 3;
// Tuned: a factor whose variance exceeds d by a smaller fraction does not change a learning curve.
constexpr double kMinFactorExcess = 0.1;
// Derived: the remaining variance is a difference of numbers of order 1, so anything smaller is roundoff.
constexpr double kMinResidualVariance = 1e-12;

struct PrincipalComponents {
  Matrix vectors;  // one in each row, in decreasing order of variance
  Matrix scores;   // of every row of Z, one in each column
};

Matrix orthonormalize_rows(const Matrix& vectors) {
  const Eigen::HouseholderQR<Matrix> qr(vectors.transpose());
  Matrix basis = Matrix::Identity(vectors.cols(), vectors.rows());
  basis.applyOnTheLeft(qr.householderQ());
  return basis.transpose();
}

// Uses the rows at which `mask` is 1.
PrincipalComponents find_principal_components(const StandardizedMatrix& z, const Eigen::VectorXd& mask,
                                              const Matrix& start, const ExecutionContext& context) {
  Matrix scores = start;
  Matrix basis;
  for (int step = 0; step < kSubspaceSteps; ++step) {
    basis = orthonormalize_rows(z.combine_rows(scores * mask.asDiagonal(), context));
    scores = z.compute_scores(basis, context);
  }
  const Matrix masked_scores = scores * mask.asDiagonal();
  const Matrix gram = masked_scores * masked_scores.transpose();
  const Matrix rotation =
      Eigen::SelfAdjointEigenSolver<Matrix>(gram).eigenvectors().rowwise().reverse().transpose();
  return {rotation * basis, rotation * scores};
}

// Returns the decreasing sequence that is nearest to `values` in weighted least squares.
Array fit_decreasing(Array values, ConstArrayRef weights) {
  for (Index last = 1; last < values.size(); ++last) {
    for (Index first = last - 1; first >= 0 && values[first] < values[last]; --first) {
      const Index count = last - first + 1;
      const auto block_weights = weights.segment(first, count);
      values.segment(first, count) = dot(values.segment(first, count), block_weights) / block_weights.sum();
    }
  }
  return values;
}

}  // namespace

FactorCovariance estimate_factor_covariance(const StandardizedMatrix& z,
                                            const Eigen::ArrayX<Index>& row_folds, uint64_t seed,
                                            const ExecutionContext& context) {
  const Index fold_count = row_folds.maxCoeff() + 1;
  const Index rank = std::min({kMaxFactorCount, z.cols(), z.rows() / 2});
  context.check_allocation(4 * sizeof(double) * rank * (z.rows() + z.cols()) * context.thread_count());
  Matrix start(rank, z.rows());
  RandomStream(seed, 0)
      .make_substream(StreamId::kDesign)
      .fill_matrix(EntryDistribution::kGaussian, start, context);

  // The last task holds out no row.
  Matrix vectors;
  Array2D held_out_squares(rank, fold_count);
  context.parallel_for(fold_count + 1, [&](Index fold, const ExecutionContext& worker_context) {
    const Eigen::VectorXd mask = (row_folds != fold).cast<double>();
    PrincipalComponents components = find_principal_components(z, mask, start, worker_context);
    if (fold == fold_count) {
      vectors = std::move(components.vectors);
    } else {
      held_out_squares.col(fold) = components.scores.cwiseAbs2() * (1 - mask.array()).matrix();
    }
  });

  // The last entry is d, even if the vectors span every direction.
  const Index last = std::min(rank, z.cols() - 1);
  Array variances(last + 1);
  Array dimensions = Array::Ones(last + 1);
  dimensions[last] = static_cast<double>(z.cols() - last);
  variances.head(last) = held_out_squares.topRows(last).rowwise().sum() / static_cast<double>(z.rows());
  variances[last] = (static_cast<double>(z.cols()) - variances.head(last).sum()) / dimensions[last];
  variances = fit_decreasing(variances, dimensions);
  const double residual_variance = std::max(variances[last], kMinResidualVariance);
  const Index factor_count = (variances > (1 + kMinFactorExcess) * residual_variance).count();
  const Eigen::VectorXd scales = (variances.head(factor_count) - residual_variance).sqrt();
  return {scales.asDiagonal() * vectors.topRows(factor_count), residual_variance};
}

}  // namespace riskcurve
