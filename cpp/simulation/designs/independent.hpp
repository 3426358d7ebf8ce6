// Independent features with given variances. T = diag(√(variances/m)).
#pragma once

#include "simulation/design.hpp"

namespace riskcurve {

class IndependentDesignFactory final : public DesignFactory {
 public:
  IndependentDesignFactory(EntryDistribution distribution, Array variances)
      : distribution_(distribution), variances_(std::move(variances)) {}

  std::unique_ptr<Design> make_design(RandomStream stream, MemoryBudget* lazy_budget,
                                      const ExecutionContext& context) const override;

 private:
  EntryDistribution distribution_;
  Array variances_;
};

}  // namespace riskcurve
