// The covariance C = Σⱼ E ωⱼωⱼᵀ of the scores of several outputs that are fitted to one training set, under
// the squared loss.
//
// The noises of the channels of outputs l and l′ have the correlation r = (R + C)/(q·q′), where R is the
// product of their mean residuals, averaged over the classes. By Mehler's formula C = Σ rᵖ·Σⱼ hₚ·h′ₚ, where
// hₚ is the p-th Hermite coefficient of a coefficient as a function of its noise. That leaves one equation in
// r for each pair. The order of the series grows until its remainder is negligible.
#pragma once

#include "theory/prediction.hpp"
#include "theory/scalar_channel.hpp"

namespace riskcurve {

// `outputs` are the predictions of IdentityClassTheory for groups of these sizes. `residual_products` is R.
Matrix compute_output_covariance(const Penalty& penalty, std::span<const ClassPrediction> outputs,
                                 ConstArrayRef group_sizes, const Matrix& residual_products,
                                 const ExecutionContext& context);

}  // namespace riskcurve
