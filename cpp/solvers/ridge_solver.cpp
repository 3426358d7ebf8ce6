#include "solvers/ridge_solver.hpp"

#include "base/errors.hpp"
#include "linalg/copy.hpp"
#include "linalg/matrix_vector.hpp"
#include "linalg/pivoted_qr.hpp"
#include "solvers/convergence.hpp"
#include "solvers/duality.hpp"

namespace riskcurve {
namespace {

// Tuned: refinement ends after this many steps, or at a relative step this small.
constexpr int kMaxRidgeRefinements = 5;
constexpr double kRidgeRefinementTolerance = 1e-9;
// Tuned: a relative residual, shift or singular value under this is treated as zero. Along a weaker direction
// the coefficients are so large that roundoff would dominate their scores.
constexpr double kRidgeRankTolerance = 1e-12;

}  // namespace

SolverResult RidgeSolver::solve(double lambda, ConstArrayRef /*start*/, const SolverOptions& options,
                                const ExecutionContext& context) {
  require_loss_properties(objective_.loss, {.quadratic = true}, "the ridge solver");
  const ElasticNetWeights weights = objective_.elastic_net.value_or(ElasticNetWeights{1, 0});
  if (lambda > 0 && weights.l1 != 0) throw UnsupportedError("the ridge solver needs an l2 penalty");
  Array coefficients = compute_coefficients(lambda * weights.l2, context);
  const Certificate certificate = compute_certificate(x_, objective_, lambda, coefficients, context);
  return ConvergenceCriterion(objective_, lambda, options.tol)
      .make_result(SolverKind::kRidge, std::move(coefficients), certificate, TerminationReason::kStalled, 1);
}

bool RidgeSolver::has_independent_columns(const ExecutionContext& context) {
  if ((x_.column_norms() > 0).count() > objective_.max_rank) return false;
  return get_system(context).factor(0, context);
}

RidgeSystem& RidgeSolver::get_system(const ExecutionContext& context) {
  if (system_) return *system_;
  const Indices columns = find_nonzeros(x_.column_norms());
  const Array weights = objective_.penalty_weights(IndexSpan(columns));
  return system_.emplace(x_, ScaledSubmatrix{columns, weights.rsqrt(), Array::Ones(x_.rows())}, context);
}

Array RidgeSolver::compute_coefficients(double shift, const ExecutionContext& context) {
  RidgeSystem& system = get_system(context);
  const ScaledSubmatrix& submatrix = system.submatrix();
  RefinedSolution solution = solve_with_refinement(system, shift, context);
  if (!solution.is_reliable && can_copy_dense()) {
    solution.theta = solve_by_orthogonal_decomposition(context);
  } else if (!solution.is_reliable) {
    RidgeSystem iterative_system(x_, submatrix, context, RidgeMethod::kConjugateGradient);
    solution = solve_with_refinement(iterative_system, 0, context);
  }
  Array coefficients = Array::Zero(x_.cols());
  coefficients(IndexSpan(submatrix.columns)) = submatrix.column_scales * solution.theta;
  return coefficients;
}

Array RidgeSolver::compute_leverages(double shift, const ExecutionContext& context) {
  RidgeSystem& system = get_system(context);
  if (system.get_shift() != shift) system.factor(shift, context);
  return system.compute_leverages(context);
}

RidgeSolver::RefinedSolution RidgeSolver::solve_with_refinement(RidgeSystem& system, double shift,
                                                                const ExecutionContext& context) const {
  const bool is_well_conditioned = system.factor(shift, context);
  Array solution = Array::Zero(system.submatrix().column_scales.size());
  Array residuals = objective_.labels;
  Array predicted_residuals = Array::Zero(x_.rows());  // shift·(BBᵀ + shift·I)⁻¹y, if B is wide
  for (int refinement = 0; refinement < kMaxRidgeRefinements; ++refinement) {
    Array step;
    if (system.is_wide()) {
      const Array dual_step = system.solve_gram(residuals - predicted_residuals, context);
      step = system.multiply_transposed(dual_step, context);
      predicted_residuals += shift * dual_step;
    } else {
      step = system.solve_gram(system.multiply_transposed(residuals, context) - shift * solution, context);
    }
    solution += step;
    residuals = objective_.labels - system.multiply(solution, context);
    // A second pass of conjugate gradients would amplify the roundoff in the null space.
    if (system.method() == RidgeMethod::kConjugateGradient) return {solution, true};
    if (norm(step) <= kRidgeRefinementTolerance * norm(solution)) break;
  }

  // A solution through BBᵀ lies in the row space, so it is correct whenever it satisfies the equations.
  const bool solves_equations = system.is_wide() && norm(residuals - predicted_residuals) <=
                                                        kRidgeRankTolerance * norm(objective_.labels);
  const bool is_shift_negligible = shift < kRidgeRankTolerance * system.get_max_diagonal();
  return {solution, is_well_conditioned || solves_equations || !is_shift_negligible};
}

// With B = QR, the solution is that of Rθ = Qᵀy with minimum norm.
Array RidgeSolver::solve_by_orthogonal_decomposition(const ExecutionContext& context) {
  const PivotedQr columns(x_.copy_rows(get_system(context).submatrix(), 0, x_.rows(), context),
                          get_rank_threshold(), context);
  const PivotedQr rows(copy_transposed(columns.get_coordinates(), context), 0, context);
  return rows.solve_transposed(multiply_transposed(columns.get_basis(), objective_.labels, context), context);
}

ColumnMatrix<double> RidgeSolver::compute_row_basis(const ExecutionContext& context) const {
  const ScaledSubmatrix whole{make_index_range(x_.cols()), Array::Ones(x_.cols()), Array::Ones(x_.rows())};
  const PivotedQr rows(copy_transposed(x_.copy_rows(whole, 0, x_.rows(), context).view(), context),
                       get_rank_threshold(), context);
  const ColumnSubset<double> vectors = rows.get_basis();
  ColumnMatrix<double> basis(vectors.size(), x_.cols(), context);
  auto entries = basis.initialize_all(context);
  for (Index i = 0; i < basis.rows(); ++i)
    entries.row(i) = Eigen::RowVectorXd::Map(vectors.columns[i], x_.cols());
  return basis;
}

double RidgeSolver::get_rank_threshold() const {
  return std::max(kRidgeRankTolerance, kEps * std::max(x_.rows(), x_.cols()));
}

}  // namespace riskcurve
