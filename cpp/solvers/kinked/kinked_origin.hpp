// The minimum of a loss with a kink over the unpenalized columns alone.
#pragma once

#include "matrices/design_matrix.hpp"
#include "solvers/objective.hpp"

namespace riskcurve {

// Sets `origin` and `null_loss`. One column gives a weighted quantile, or the midpoint of an interval of
// minimizers. Several take the interior-point method.
void fit_kinked_origin(const DesignMatrix& x, Objective& objective, const ExecutionContext& context);

}  // namespace riskcurve
