// Each solver runs alone here, so no fallback can finish its work.
#include <gtest/gtest.h>

#include "base/errors.hpp"
#include "losses/huber.hpp"
#include "losses/logistic.hpp"
#include "losses/squared.hpp"
#include "penalties/bridge.hpp"
#include "penalties/elastic_net.hpp"
#include "solvers/augmented_lagrangian.hpp"
#include "solvers/auto_solver.hpp"
#include "solvers/convergence.hpp"
#include "solvers/matrix_free.hpp"
#include "solvers/proximal_newton/screened_solver.hpp"
#include "solvers/unpenalized_newton.hpp"
#include "tests/solver_helpers.hpp"

namespace riskcurve {
namespace {

const SquaredLoss kSolverSquared;
const HuberLoss kSolverHuber(0.5);
const LogisticLoss kSolverLogistic;
const ElasticNetPenalty kSolverLasso(1, 0);
const ElasticNetPenalty kSolverNet(0.5, 0.5);
const ElasticNetPenalty kSolverRidge(0, 1);
const BridgePenalty kSolverBridge(1.5);

using SolverFactory = std::function<std::unique_ptr<Solver>(const DesignMatrix&, const Objective&)>;

template <class ConcreteSolver, class... Arguments>
SolverFactory make_solver_factory(Arguments... arguments) {
  return [=](const DesignMatrix& x, const Objective& objective) {
    return std::make_unique<ConcreteSolver>(x, objective, arguments...);
  };
}

// Returns the largest entry of θ − prox(θ + Xᵀu), which is zero only at the minimizer. It uses Eigen's
// products.
double compute_optimality_residual(const Matrix& x, const Objective& objective, double lambda,
                                   const Array& theta) {
  const Array gradient = x.transpose() * objective.compute_residuals((x * theta.matrix()).array()).matrix();
  return (theta - objective.penalty.prox(theta + gradient, lambda * objective.penalty_weights))
      .abs()
      .maxCoeff();
}

// Follows a short path on a tall and a wide matrix, in every kind of storage.
void expect_solver_converges(const SolverFactory& make_solver, SolverKind kind, const Loss& loss,
                             const Penalty& penalty) {
  const ExecutionContext context(1);
  for (const auto& [rows, cols] : {std::pair{60, 25}, {30, 70}}) {
    for (const TestMatrix& matrix : make_test_matrices(rows, cols, context)) {
      SCOPED_TRACE(std::string(loss.get_name()) + " on " + matrix.name + " with " + std::to_string(cols) +
                   " columns");
      Objective objective(loss, penalty, draw_test_labels(matrix.entries, loss), cols);
      objective.penalty_weights = Array::LinSpaced(cols, 0.5, 2);
      const std::unique_ptr<Solver> solver = make_solver(*matrix.x, objective);
      SolverResult result{.coefficients = objective.origin};
      for (const double lambda : {3.0, 1.0, 0.3}) {
        result = solver->solve(lambda, result.coefficients, {.tol = 1e-11}, context);
        EXPECT_EQ(result.termination, TerminationReason::kConverged);
        EXPECT_EQ(result.solver, kind);
        EXPECT_EQ(result.count_iterations(), result.iteration_counts[static_cast<int>(kind)]);
        EXPECT_LT(compute_optimality_residual(matrix.entries, objective, lambda, result.coefficients), 1e-4);
      }
      EXPECT_GT((result.coefficients != 0).count(), 3);
    }
  }
}

void expect_solver_converges_on_every_loss(const SolverFactory& make_solver, SolverKind kind,
                                           std::initializer_list<const Penalty*> penalties) {
  for (const Loss* loss : std::array<const Loss*, 3>{&kSolverSquared, &kSolverHuber, &kSolverLogistic}) {
    for (const Penalty* penalty : penalties) expect_solver_converges(make_solver, kind, *loss, *penalty);
  }
}

TEST(ActiveSetSolver, SolvesTheLassoAndTheElasticNet) {
  const SolverFactory factory = make_solver_factory<ActiveSetSolver>(Index{3});
  expect_solver_converges(factory, SolverKind::kActiveSet, kSolverSquared, kSolverLasso);
  expect_solver_converges(factory, SolverKind::kActiveSet, kSolverSquared, kSolverNet);
}

TEST(RidgeSolver, SolvesRidgeRegression) {
  expect_solver_converges(make_solver_factory<RidgeSolver>(), SolverKind::kRidge, kSolverSquared,
                          kSolverRidge);
}

TEST(ProximalNewtonSolver, SolvesEveryElasticNet) {
  expect_solver_converges_on_every_loss(make_solver_factory<ProximalNewtonSolver>(),
                                        SolverKind::kProximalNewton,
                                        {&kSolverLasso, &kSolverNet, &kSolverRidge});
}

TEST(ScreenedSolver, MatchesThePlainMethodAlongAPathWithAnUnpenalizedColumn) {
  const ExecutionContext context(1);
  for (const TestMatrix& matrix : make_test_matrices(60, 700, context)) {
    Objective objective(kSolverLogistic, kSolverLasso, draw_test_labels(matrix.entries, kSolverLogistic),
                        700);
    objective.penalty_weights[9] = 0;
    objective.unpenalized_columns = {9};
    ScreenedSolver solver(*matrix.x, objective);
    SolverResult result{.coefficients = objective.origin};
    for (const double lambda : {8.0, 5.0, 4.0, 1.0, 0.7}) {
      result = solver.solve(lambda, result.coefficients, {.tol = 1e-11}, context);
      EXPECT_EQ(result.termination, TerminationReason::kConverged) << matrix.name;
      EXPECT_LT(compute_optimality_residual(matrix.entries, objective, lambda, result.coefficients), 1e-4);
    }
  }
}

TEST(ProximalGradientSolver, SolvesEveryPenaltyWithAndWithoutMomentum) {
  for (const Momentum momentum : {Momentum::kNone, Momentum::kNesterov}) {
    expect_solver_converges_on_every_loss(
        make_solver_factory<ProximalGradientSolver>(ProximalGradientSettings{momentum}),
        SolverKind::kProximalGradient, {&kSolverLasso, &kSolverBridge});
  }
}

TEST(AugmentedLagrangianSolver, SolvesEveryPenalty) {
  expect_solver_converges_on_every_loss(make_solver_factory<AugmentedLagrangianSolver>(),
                                        SolverKind::kAugmentedLagrangian,
                                        {&kSolverLasso, &kSolverRidge, &kSolverBridge});
}

class SingleProblem : public testing::Test {
 protected:
  Objective make_objective(const Loss& loss, const Penalty& penalty) const {
    return {loss, penalty, draw_test_labels(matrix_.entries, loss), matrix_.x->cols()};
  }

  const ExecutionContext context_{1};
  const TestMatrix matrix_ = std::move(make_test_matrices(200, 20, context_).front());
};

TEST_F(SingleProblem, UnpenalizedNewtonZeroesTheGradient) {
  for (const Loss* loss : std::array<const Loss*, 3>{&kSolverSquared, &kSolverHuber, &kSolverLogistic}) {
    const Objective objective = make_objective(*loss, kSolverLasso);
    const SolverResult result = UnpenalizedNewtonSolver(*matrix_.x, objective, make_index_range(20))
                                    .solve(0, objective.origin, {}, context_);
    EXPECT_TRUE(result.is_success());
    EXPECT_LT(compute_optimality_residual(matrix_.entries, objective, 0, result.coefficients), 1e-8);
  }
}

TEST_F(SingleProblem, MatrixFreeSolverReachesTheMinimizer) {
  const Objective objective = make_objective(kSolverHuber, kSolverLasso);
  const SolverResult result =
      MatrixFreeSolver(*matrix_.x, objective).solve(2, objective.origin, {.tol = 1e-7}, context_);
  EXPECT_EQ(result.termination, TerminationReason::kConverged);
  EXPECT_LT(compute_optimality_residual(matrix_.entries, objective, 2, result.coefficients), 1e-4);
}

TEST_F(SingleProblem, EverySolverReportsTheIterationLimit) {
  const Objective objective = make_objective(kSolverSquared, kSolverLasso);
  for (const SolverFactory& factory :
       {make_solver_factory<ActiveSetSolver>(Index{1}), make_solver_factory<ProximalNewtonSolver>(),
        make_solver_factory<ProximalGradientSolver>(), make_solver_factory<AugmentedLagrangianSolver>(),
        make_solver_factory<MatrixFreeSolver>(), make_solver_factory<AutoSolver>(Index{1})}) {
    const SolverResult result =
        factory(*matrix_.x, objective)->solve(0.1, objective.origin, {.max_iter = 1}, context_);
    EXPECT_EQ(result.termination, TerminationReason::kIterationLimit);
    EXPECT_EQ(result.count_iterations(), 1);
    EXPECT_THROW(require_success(result, {}), ConvergenceError);
  }
}

TEST_F(SingleProblem, ProximalNewtonStopsAtItsCostLimit) {
  const Objective objective = make_objective(kSolverLogistic, kSolverLasso);
  ProximalNewtonSolver solver(*matrix_.x, objective, [](Index) { return 1.0; });
  EXPECT_EQ(solver.solve(0.1, objective.origin, {}, context_).termination, TerminationReason::kCostLimit);
}

TEST_F(SingleProblem, SolversRejectWhatTheyDoNotCover) {
  const auto solve = [&](const SolverFactory& factory, const Loss& loss, const Penalty& penalty) {
    const Objective objective = make_objective(loss, penalty);
    factory(*matrix_.x, objective)->solve(1, objective.origin, {}, context_);
  };
  EXPECT_THROW(solve(make_solver_factory<ActiveSetSolver>(Index{1}), kSolverHuber, kSolverLasso),
               UnsupportedError);
  EXPECT_THROW(solve(make_solver_factory<ActiveSetSolver>(Index{1}), kSolverSquared, kSolverRidge),
               UnsupportedError);
  EXPECT_THROW(solve(make_solver_factory<RidgeSolver>(), kSolverLogistic, kSolverRidge), UnsupportedError);
  EXPECT_THROW(solve(make_solver_factory<RidgeSolver>(), kSolverSquared, kSolverLasso), UnsupportedError);
  EXPECT_THROW(solve(make_solver_factory<ProximalNewtonSolver>(), kSolverSquared, kSolverBridge),
               UnsupportedError);
}

TEST_F(SingleProblem, CriterionNeedsEachConditionAndRejectsNaN) {
  const Objective objective = make_objective(kSolverSquared, kSolverLasso);
  const double unit = objective.null_loss;
  const ConvergenceCriterion criterion(objective, 1, 1e-8);
  EXPECT_TRUE(criterion.is_satisfied({unit / 2, 0.9e-8 * unit}));
  EXPECT_FALSE(criterion.is_satisfied({unit / 2, 1.1e-8 * unit}));
  EXPECT_FALSE(criterion.is_satisfied({1e-6 * unit, 0.9e-8 * unit}));
  EXPECT_FALSE(criterion.is_satisfied({.objective = unit / 2, .gap = 0, .stationarity = 0.01}));
  EXPECT_FALSE(criterion.is_satisfied({unit / 2, kNaN}));
  EXPECT_FALSE(criterion.is_satisfied({kNaN, 0}));
  EXPECT_FALSE(criterion.is_satisfied({.objective = unit / 2, .gap = 0, .stationarity = kNaN}));

  const auto classify = [&](double relative_gap, TerminationReason stop_reason) {
    return criterion.make_result(SolverKind::kRidge, {}, {1e-6 * unit, relative_gap * unit}, stop_reason, 1)
        .termination;
  };
  EXPECT_EQ(classify(1e-9, TerminationReason::kStalled), TerminationReason::kRoundoffLimit);
  EXPECT_EQ(classify(1e-7, TerminationReason::kStalled), TerminationReason::kStalled);
  EXPECT_EQ(classify(1e-9, TerminationReason::kIterationLimit), TerminationReason::kIterationLimit);
}

TEST(SolverSelection, FollowsTheTable) {
  using enum SolverKind;
  struct Row {
    std::optional<ElasticNetWeights> penalty;
    bool is_quadratic;
    Index size;
    Index solve_count;
    bool has_proximal_newton_failed;
    bool has_active_set_failed;
    std::vector<SolverKind> expected;
  };
  const ElasticNetWeights lasso{1, 0};
  const ElasticNetWeights net{1, 1};
  const ElasticNetWeights ridge{0, 1};
  const std::vector<Row> table = {
      {lasso, true, 100, 1, false, false, {kActiveSet, kAugmentedLagrangian}},
      {lasso, true, 2000, 30, false, false, {kActiveSet, kAugmentedLagrangian}},
      {lasso, true, 2000, 1, false, false, {kProximalNewton, kActiveSet, kAugmentedLagrangian}},
      {lasso, true, 2000, 1, true, false, {kActiveSet, kAugmentedLagrangian}},
      {net, true, 100, 1, false, false, {kActiveSet, kProximalNewton, kAugmentedLagrangian}},
      {net, true, 100, 1, false, true, {kProximalNewton, kAugmentedLagrangian}},
      {ridge, true, 100, 1, false, false, {kRidge, kAugmentedLagrangian}},
      {ridge, true, 2000, 1, false, false, {kProximalNewton, kRidge, kAugmentedLagrangian}},
      {lasso, false, 100, 1, false, false, {kProximalNewton, kAugmentedLagrangian}},
      {std::nullopt, true, 100, 1, false, false, {kProximalGradient, kAugmentedLagrangian}},
  };
  const ExecutionContext context(1);
  for (const Row& row : table) {
    const ProblemTraits traits{.elastic_net = row.penalty,
                               .is_loss_quadratic = row.is_quadratic,
                               .row_count = row.size,
                               .column_count = row.size,
                               .costs = make_test_matrices(row.size, 1, context).front().x->get_costs(),
                               .expected_solve_count = row.solve_count,
                               .has_proximal_newton_failed = row.has_proximal_newton_failed,
                               .has_active_set_failed = row.has_active_set_failed};
    EXPECT_EQ(select_solvers(traits), row.expected) << "in row " << &row - table.data();
  }
}

}  // namespace
}  // namespace riskcurve
