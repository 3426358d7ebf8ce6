// Each solver for a loss with a kink on its own, since the default method hides a failure behind the next
// one.
#include <gtest/gtest.h>

#include "losses/absolute.hpp"
#include "losses/hinge.hpp"
#include "penalties/elastic_net.hpp"
#include "solvers/augmented_lagrangian.hpp"
#include "solvers/kinked/dual_coordinate_solver.hpp"
#include "solvers/kinked/interior_point_solver.hpp"
#include "tests/solver_helpers.hpp"

namespace riskcurve::kinked_test {
namespace {

// Compares the objective along a path with that of the augmented Lagrangian method, by Eigen's products.
template <class ConcreteSolver, class... Arguments>
void expect_solver_converges(const Penalty& penalty, Arguments... arguments) {
  const ExecutionContext context(1);
  const HingeLoss hinge;
  const AbsoluteLoss absolute;
  for (const Loss* loss : std::array<const Loss*, 2>{&hinge, &absolute}) {
    for (const auto& [rows, cols] : {std::pair{60, 25}, {30, 300}}) {
      std::vector<TestMatrix> matrices = make_test_matrices(rows, cols, context);
      matrices.pop_back();  // its basis is not among its columns
      for (const TestMatrix& matrix : matrices) {
        SCOPED_TRACE(std::string(loss->get_name()) + " on " + matrix.name + ", " + std::to_string(cols));
        Objective objective(*loss, penalty, draw_test_labels(matrix.entries, *loss), cols);
        objective.penalty_weights = Array::LinSpaced(cols, 0.5, 2);
        if (matrix.name == "dense") {
          objective.penalty_weights[9] = 0;
          objective.unpenalized_columns = {9};
        }
        ConcreteSolver solver(*matrix.x, objective, arguments...);
        AugmentedLagrangianSolver reference(*matrix.x, objective);
        for (const double lambda : {3.0, 0.3}) {
          const auto compute_minimum = [&](Solver& method) {
            const SolverResult result = method.solve(lambda, objective.origin, {.tol = 1e-9}, context);
            EXPECT_EQ(result.termination, TerminationReason::kConverged);
            return objective.compute_loss((matrix.entries * result.coefficients.matrix()).array()) +
                   objective.compute_penalty(lambda, result.coefficients);
          };
          EXPECT_NEAR(compute_minimum(solver), compute_minimum(reference), 2e-9 * objective.null_loss);
        }
      }
    }
  }
}

TEST(InteriorPointSolver, SolvesEveryElasticNet) {
  for (const ElasticNetWeights net : {ElasticNetWeights{1, 0}, {0.5, 0.5}, {0, 1}})
    expect_solver_converges<InteriorPointSolver>(ElasticNetPenalty(net.l1, net.l2));
}

TEST(DualCoordinateSolver, SolvesRidge) {
  expect_solver_converges<DualCoordinateSolver>(ElasticNetPenalty(0, 2), /*cost_limit=*/1e10);
}

}  // namespace
}  // namespace riskcurve::kinked_test
