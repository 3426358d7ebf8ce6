// Records the test error of each iterate of a fit. It evaluates the iterates in batches, because sampling
// test rows costs the same for one as for many.
#pragma once

#include "simulation/trial.hpp"

namespace riskcurve {

class TestErrorRecorder {
 public:
  explicit TestErrorRecorder(const Trial& trial) : trial_(trial) {}

  void add_iterate(LinearModel iterate, const ExecutionContext& context) {
    pending_.push_back(std::move(iterate));
    if (std::ssize(pending_) * pending_.front().coef.size() > kMaxPendingEntries) evaluate_pending(context);
  }

  // Returns the test errors of the iterates added since the last call.
  std::vector<double> take_errors(const ExecutionContext& context) {
    evaluate_pending(context);
    return std::exchange(errors_, {});
  }

 private:
  // Tuned: the pending iterates take at most about 8 MB.
  static constexpr Index kMaxPendingEntries = 1'000'000;

  void evaluate_pending(const ExecutionContext& context) {
    if (pending_.empty()) return;
    std::vector<Metrics> metrics(pending_.size());
    trial_.evaluate_test_metrics(pending_, metrics, context);
    for (const Metrics& iterate_metrics : metrics) errors_.push_back(iterate_metrics.test_error);
    pending_.clear();
  }

  const Trial& trial_;
  std::vector<LinearModel> pending_;
  std::vector<double> errors_;
};

}  // namespace riskcurve
