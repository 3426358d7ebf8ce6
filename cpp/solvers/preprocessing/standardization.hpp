// Scales each feature to unit weighted variance, without centering it. A constant feature is left as it is.
#pragma once

#include "solvers/preprocessing/training_data.hpp"

namespace riskcurve {

// Writes each feature's factor to `scales`. A dense matrix must have a loader, and its factors are written as
// its columns load.
void standardize_features(TrainingData& data, Array& scales, const ExecutionContext& context);

}  // namespace riskcurve
