#include <gtest/gtest.h>

#include "theory/regime.hpp"

namespace riskcurve {
namespace {

TEST(RegimeTest, MatchesTheTable) {
  // The inputs are lam, rank_per_sample, loss_attains_minimum and labels_are_linear.
  const std::vector<std::pair<RegimeInputs, Regime>> table = {
      {{1e-300, 1, true, false}, Regime::kPenalized},
      {{1, 2, false, true}, Regime::kPenalized},
      {{0, 0.5, true, false}, Regime::kUnderparameterized},
      {{0, 0.5, true, true}, Regime::kUnderparameterized},
      {{0, 1 - 1e-9, true, false}, Regime::kUnderparameterized},
      {{0, 1 - kEps, true, false}, Regime::kThreshold},
      {{0, 1, true, false}, Regime::kThreshold},
      {{0, 1 + 4 * kEps, true, false}, Regime::kThreshold},
      {{0, 1 + 1e-9, true, false}, Regime::kInterpolating},
      {{0, 0.5, false, false}, Regime::kPossiblySeparable},
      {{0, 0.01, false, true}, Regime::kSeparable},
      {{0, 1 - kEps, false, false}, Regime::kSeparable},
      {{0, 2, false, false}, Regime::kSeparable},
  };
  for (size_t row = 0; row < table.size(); ++row) {
    EXPECT_EQ(classify_regime(table[row].first), table[row].second) << "row " << row;
  }
}

}  // namespace
}  // namespace riskcurve
