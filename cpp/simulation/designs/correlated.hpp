// Gaussian features with covariance BᵀB. T = B/√m.
#pragma once

#include "matrices/dense_matrix.hpp"
#include "simulation/design.hpp"

namespace riskcurve {

class CorrelatedDesignFactory final : public DesignFactory {
 public:
  explicit CorrelatedDesignFactory(std::shared_ptr<const DenseMatrix> covariance_root)
      : covariance_root_(std::move(covariance_root)) {}

  std::unique_ptr<Design> make_design(RandomStream stream, MemoryBudget* lazy_budget,
                                      const ExecutionContext& context) const override;

 private:
  std::shared_ptr<const DenseMatrix> covariance_root_;  // B
};

}  // namespace riskcurve
