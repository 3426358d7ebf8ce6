// A path on some rows of a data set that is extended one alpha at a time, so that the caller can adapt its
// grid.
//
// The loss is averaged over the rows, so λ = alpha·(row count). There may be several outputs, as in
// one-against-the-rest classification, and they share the preprocessed matrix. Each solve starts from the
// stored solution at the nearest alpha.
#pragma once

#include <map>

#include "model_selection/input_matrix.hpp"
#include "solvers/auto_solver.hpp"
#include "solvers/preprocessing/preprocessed_problem.hpp"

namespace riskcurve {

struct Dataset {
  const InputMatrix& x;
  Array2D labels;         // a column for each output
  Array sample_weights;   // positive, or empty
  Array penalty_weights;  // finite, or empty
  bool has_intercept;
  bool is_standardized;  // each path scales the features by their deviations on its own rows
  const Loss& loss;
  const Penalty& penalty;
};

// The fits of all outputs at one alpha.
struct PathPoint {
  Matrix coefficients;  // a column for each output
  Array intercepts;
  double max_relative_gap;
};

class RegularizationPath {
 public:
  RegularizationPath(const Dataset& dataset, Indices rows) : dataset_(dataset), rows_(std::move(rows)) {}
  RegularizationPath(const RegularizationPath&) = delete;

  // Does not throw on a missed tolerance: the result has the gap.
  PathPoint solve(double alpha, const SolverOptions& options, const ExecutionContext& context);
  // Frees the matrix and the factorizations, and keeps the solutions. The next call builds them again.
  void release();

  // Returns the largest |xⱼᵀu| over the outputs, at their origins, for each preprocessed column.
  Array compute_null_gradient(const ExecutionContext& context);
  Array get_column_norms(const ExecutionContext& context);
  // Returns the leverages of least squares on all columns, which bound those of any fit under a quadratic
  // loss.
  Array compute_max_leverages(const ExecutionContext& context);

  // These describe the last solve. The arrays have a row for each sample and a column for each output.
  // Returns the most nonzero penalized coefficients of any output.
  Index count_support() const;
  // Returns the training loss over the null loss.
  double compute_loss_fraction(const ExecutionContext& context);
  Array2D compute_leverages(const ExecutionContext& context);
  Array2D compute_held_out_scores(const Array2D& leverages, const ExecutionContext& context);

 private:
  struct StoredSolution {
    Indices support;
    Array values;
    SolverKind solver;
    double relative_gap;
  };
  struct Output {
    std::unique_ptr<PreprocessedProblem> problem;  // null if the labels admit no finite intercept
    std::unique_ptr<AutoSolver> solver;
    std::map<double, StoredSolution> solutions;  // by alpha
    Array coefficients;                          // of the last solve
    Array scores;                                // of those coefficients, or empty until needed
  };

  void prepare(const ExecutionContext& context);
  static Array find_start(const Output& output, double alpha);
  SolverResult solve_output(Output& output, double alpha, const SolverOptions& options,
                            const ExecutionContext& context) const;
  Array compute_output_leverages(Output& output, const ExecutionContext& context);
  const Array& get_scores(Output& output, const ExecutionContext& context);
  double get_constant_score(Index output_index) const;

  const Dataset& dataset_;
  Indices rows_;
  Array feature_scales_;
  std::shared_ptr<const PreprocessedDesign> design_;
  std::vector<Output> outputs_;
  double lambda_ = kInf;  // of the last solve
};

}  // namespace riskcurve
