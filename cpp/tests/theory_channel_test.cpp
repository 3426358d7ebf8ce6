#include <gtest/gtest.h>

#include "penalties/elastic_net.hpp"
#include "theory/scalar_channel.hpp"

namespace riskcurve {
namespace {

TEST(ScalarChannelTest, ClosedFormMatchesQuadrature) {
  constexpr std::array kFields = {&ChannelMoments::slope,          &ChannelMoments::slope_complement,
                                  &ChannelMoments::mean,           &ChannelMoments::second_moment,
                                  &ChannelMoments::shrinkage_mean, &ChannelMoments::shrinkage_second_moment,
                                  &ChannelMoments::absolute_mean,  &ChannelMoments::nonzero_probability,
                                  &ChannelMoments::penalty_mean};
  // The small steps take the branch for a narrow threshold.
  const std::vector<ChannelInput> inputs = {{0, 1, 1},    {0.7, 0.5, 0.3}, {-2, 0.4, 1.5},
                                            {0, 1, 1e-3}, {0.3, 2, 1e-2},  {0.1, 0.2, 0.8}};
  const ExecutionContext context(1);
  for (const ElasticNetWeights weights : {ElasticNetWeights{1, 0}, {0, 1}, {0.8, 0.3}}) {
    const auto expected = integrate_channels(ElasticNetPenalty(weights.l1, weights.l2), inputs, context);
    for (size_t i = 0; i < inputs.size(); ++i) {
      const ChannelMoments actual = compute_elastic_net_channel(weights, inputs[i]);
      for (size_t j = 0; j < kFields.size(); ++j) {
        const double value = expected[i].*kFields.at(j);
        EXPECT_NEAR(actual.*kFields.at(j), value, 1e-9 * std::abs(value) + 1e-14)
            << "l1 " << weights.l1 << ", input " << i << ", field " << j;
      }
    }
  }
}

}  // namespace
}  // namespace riskcurve
