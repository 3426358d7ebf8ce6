// Interpolation of the scalar channel in its mean, for the many inputs of a teacher vector.
//
// Each moment is a convolution with the normal density, so it is analytic in the mean on the scale of the
// standard deviation. Inputs that differ only in their means are cut into panels of that width, and a panel
// with many inputs is integrated at its Chebyshev nodes only.
#pragma once

#include "theory/scalar_channel.hpp"

namespace riskcurve {

using ChannelIntegrator = std::function<std::vector<ChannelMoments>(std::span<const ChannelInput>)>;

// Returns the moments of each input. It calls `integrate_exactly` once.
std::vector<ChannelMoments> interpolate_channels(std::span<const ChannelInput> inputs,
                                                 const ChannelIntegrator& integrate_exactly);

}  // namespace riskcurve
