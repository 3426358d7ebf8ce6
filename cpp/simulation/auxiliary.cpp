#include "simulation/auxiliary.hpp"

#include "losses/squared.hpp"
#include "matrices/dense_matrix.hpp"
#include "numerics/root_bracketing.hpp"
#include "solvers/auto_solver.hpp"
#include "solvers/convergence.hpp"

namespace riskcurve {
namespace {

// Derived: keeps the logarithms finite when the teacher and the noise are both zero.
constexpr double kMinRiskScale = 1e-100;
// Tuned: the range of q relative to R at θ = 0. The lower end stands for exact recovery.
constexpr double kMinRelativeQ = 1e-10;
constexpr double kMaxRelativeQ = 1e8;
// Tuned: the range of log step around its natural scale. The lower end stands for lam → 0.
constexpr double kLogStepRangeBelow = 60;
constexpr double kLogStepRangeAbove = 300;
// Tuned: the inner search starts from its last root, so its first move in log step is short.
constexpr double kInitialLogStepMove = 0.1;
// Tuned: the tolerances on log q and log step are those of a fit divided by these, so that the inner search
// is the more accurate.
constexpr double kOuterToleranceDivisor = 10;
constexpr double kInnerToleranceDivisor = 100;

class AuxiliarySolver {
 public:
  AuxiliarySolver(const AuxiliaryProblem& problem, const Penalty& penalty, double lam,
                  const SolverOptions& solver_options, const ExecutionContext& context)
      : problem_(problem),
        penalty_(penalty),
        lam_(lam),
        solver_options_(solver_options),
        coef_(Array::Zero(problem.design.cols())),
        error_(-problem.whitened_teacher),
        risk_scale_(compute_root_risk() + kMinRiskScale),
        log_step_scale_(std::log(risk_scale_ / problem.g_norm * problem.design.column_norms().mean())),
        log_step_(log_step_scale_) {
    if (!problem.design.get_properties().is_diagonal)
      whitening_matrix_.emplace(form_matrix(context), context);
  }

  AuxiliarySolution solve(const ExecutionContext& context) {
    if (lam_ < kInf) {
      const double low = std::log(kMinRelativeQ * risk_scale_);
      const double high = std::log(kMaxRelativeQ * risk_scale_);
      const auto equation = [&](double log_q) { return evaluate_q_equation(std::exp(log_q), context); };
      const double log_q = find_increasing_root(equation, std::log(risk_scale_), low, high,
                                                solver_options_.tol / kOuterToleranceDivisor);
      equation(std::clamp(log_q, low, high));
    }
    const double residual_norm =
        std::max(0.0, problem_.g_norm * compute_root_risk() - dot(problem_.h, error_));
    const double penalty_value = lam_ < kInf ? lam_ * penalty_.value(coef_).sum() : 0;
    return {.coef = coef_,
            .train_error = square(residual_norm) / problem_.sample_count,
            .objective = square(residual_norm) / 2 + penalty_value};
  }

 private:
  // Returns R at the current coefficients.
  double compute_root_risk() const { return std::sqrt(problem_.noise_second_moment + error_.square().sum()); }

  ColumnMatrix<double> form_matrix(const ExecutionContext& context) const {
    const Design& design = problem_.design;
    ColumnMatrix<double> matrix(design.rows(), design.cols(), context);
    for (Index j = 0; j < design.cols(); ++j) {
      matrix.initialize_column(j) = design.multiply(Eigen::VectorXd::Unit(design.cols(), j).array(), context);
    }
    return matrix;
  }

  // Solves for the step at this q, leaves the coefficients there, and returns 1 − R/q.
  double evaluate_q_equation(double q, const ExecutionContext& context) {
    const Design& design = problem_.design;
    const Array targets = problem_.whitened_teacher + q / problem_.g_norm * problem_.h;
    const SquaredLoss loss;
    const Objective objective(loss, penalty_, targets, design.cols());
    std::optional<AutoSolver> solver;
    if (whitening_matrix_.has_value()) solver.emplace(*whitening_matrix_, objective, kUnlimitedSolveCount);

    // The equation for β, divided by q·‖g‖.
    const auto step_equation = [&](double log_step) {
      const double step = std::exp(log_step);
      if (solver.has_value()) {
        SolverResult result = solver->solve(step, coef_, solver_options_, context);
        require_success(result, solver_options_);
        coef_ = std::move(result.coefficients);
      } else {
        coef_ = penalty_.prox(targets / design.column_norms(), step / design.column_norms().square());
      }
      error_ = design.multiply(coef_, context) - problem_.whitened_teacher;
      context.throw_if_cancelled();
      return 0.5 + 0.5 * square(compute_root_risk() / q) - dot(problem_.h, error_) / (q * problem_.g_norm) -
             lam_ / (step * square(problem_.g_norm));
    };
    const double low = log_step_scale_ - kLogStepRangeBelow;
    const double high = log_step_scale_ + kLogStepRangeAbove;
    const double root =
        find_increasing_root(step_equation, log_step_, low, high,
                             solver_options_.tol / kInnerToleranceDivisor, kInitialLogStepMove);
    log_step_ = std::clamp(root, low, high);
    step_equation(log_step_);
    return 1 - compute_root_risk() / q;
  }

  const AuxiliaryProblem& problem_;
  const Penalty& penalty_;
  double lam_;
  SolverOptions solver_options_;
  std::optional<DenseMatrix> whitening_matrix_;  // T, unless it is diagonal
  Array coef_;
  Array error_;  // e
  double risk_scale_;
  double log_step_scale_;
  double log_step_;
};

}  // namespace

AuxiliarySolution solve_auxiliary_problem(const AuxiliaryProblem& problem, const Penalty& penalty, double lam,
                                          const SolverOptions& solver_options,
                                          const ExecutionContext& context) {
  return AuxiliarySolver(problem, penalty, lam, solver_options, context).solve(context);
}

}  // namespace riskcurve
