// Trials on real rows: each trains on a random subset of every stratum, and is scored on the other rows. The
// training matrix has the storage of the input, so a sparse matrix stays sparse.
#pragma once

#include "model/observed_rows.hpp"
#include "model_selection/input_matrix.hpp"
#include "simulation/trial.hpp"

namespace riskcurve {

class RowTrialFactory final : public TrialFactory {
 public:
  // `x` must outlive this object.
  RowTrialFactory(const InputMatrix& x, ObservedRows rows) : x_(x), rows_(std::move(rows)) {}

  Index get_output_count() const override { return rows_.is_one_vs_rest ? std::ssize(rows_.strata) : 1; }
  std::unique_ptr<Trial> make_trial(RandomStream stream, const SamplingOptions& options,
                                    const ExecutionContext& context) const override;
  // Returns the training rows of the trial with this stream, in the order of the strata.
  Indices draw_training_rows(RandomStream stream) const;

 private:
  const InputMatrix& x_;
  ObservedRows rows_;
};

}  // namespace riskcurve
