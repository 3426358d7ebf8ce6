#include "solvers/kinked/face_step.hpp"

#include <Eigen/Cholesky>

#include "solvers/ridge_system.hpp"

namespace riskcurve {
namespace {

// Tuned: the shift of each diagonal entry of K, relative to that entry.
constexpr double kFaceShift = 1e-10;

}  // namespace

FaceStep compute_face_step(const FaceProblem& problem, const ExecutionContext& context) {
  const Index size = problem.residuals.size();
  const Matrix& constraints = problem.constraints;
  UpdatableCholesky cholesky(size);
  const Array diagonal = problem.gram.view().diagonal();
  factor_shifted(problem.gram.view(), kFaceShift * diagonal + kTiny, diagonal.maxCoeff() + kTiny, cholesky,
                 context);

  FaceStep result{Array::Zero(size), Array::Zero(constraints.cols())};
  // A step of length t scales both r and e by 1 − t.
  double remaining = 1;
  Matrix responses(size, constraints.cols());
  for (Index free_count = size; free_count > 0 && free_count >= constraints.cols(); --free_count) {
    Array direction = cholesky.solve(problem.residuals);
    Eigen::VectorXd multipliers(constraints.cols());
    if (constraints.cols() > 0) {
      for (Index k = 0; k < constraints.cols(); ++k) responses.col(k) = cholesky.solve(constraints.col(k));
      const Matrix schur = constraints.transpose().lazyProduct(responses);
      multipliers = schur.ldlt().solve(constraints.transpose().lazyProduct(direction.matrix()) +
                                       problem.violations.matrix());
      direction -= responses.lazyProduct(multipliers).array();
    }
    result.solve_count += 1 + constraints.cols();
    if (!direction.allFinite()) break;

    const Array bounds = (direction > 0).select(problem.high, problem.low);
    Index blocking = 0;
    const double max_length =
        (direction != 0).select((bounds - result.step) / direction, kInf).minCoeff(&blocking);
    const double length = std::clamp(max_length, 0.0, remaining);
    result.step += length * direction;
    result.multipliers += length * multipliers.array();
    if (length == remaining) break;
    remaining -= length;
    result.step[blocking] = bounds[blocking];
    cholesky.remove(blocking);
    context.throw_if_cancelled();
  }
  return result;
}

}  // namespace riskcurve
