// The Objective of a PreprocessedDesign and one vector of labels.
//
// Under a loss of y − z, the labels are shifted and projected like the columns.
//
// If that loss also has a bounded gradient, every label far above or below its score acts alike, so labels
// far from the median are clipped. The size of an outlier then sets no tolerance and costs no digits. The
// minimizer is unchanged as long as the scores stay far from the clipped labels, which widen_clipping()
// checks.
#pragma once

#include "solvers/objective.hpp"
#include "solvers/preprocessing/preprocessed_design.hpp"

namespace riskcurve {

class PreprocessedProblem {
 public:
  PreprocessedProblem(TrainingData data, const Loss& loss, const Penalty& penalty,
                      const ExecutionContext& context);
  // Problems with different labels can share a design, which must have been built for the same kind of loss.
  PreprocessedProblem(std::shared_ptr<const PreprocessedDesign> design, Array labels, const Loss& loss,
                      const Penalty& penalty, const ExecutionContext& context);

  const PreprocessedDesign& design() const { return *design_; }
  const DesignMatrix& x() const { return design_->x(); }
  const Objective& objective() const { return objective_; }

  // Convert the solvers' θ, and their Xθ, to the user's coordinates.
  LinearModel restore_model(ConstArrayRef coefficients) const {
    return design_->restore_model(coefficients, label_loadings_, label_shift_);
  }
  Array restore_scores(ConstArrayRef scores) const;

  // Moves outward each clipped label that the scores of `coefficients` have come close to. Returns whether
  // there was any: the objective has then changed, and must be minimized again by a new solver.
  bool widen_clipping(ConstArrayRef coefficients, const ExecutionContext& context);
  // The loss that clipping has removed from the objective.
  double get_clipped_loss() const;

 private:
  void clip_labels();
  void project_labels();
  void fit_origin(const ExecutionContext& context);

  std::shared_ptr<const PreprocessedDesign> design_;
  Objective objective_;
  double label_shift_ = 0;
  Eigen::VectorXd label_loadings_;
  Array score_offsets_;    // what shifting and projecting took from each label
  Array clipped_amounts_;  // what clipping took from each label, or empty
};

}  // namespace riskcurve
