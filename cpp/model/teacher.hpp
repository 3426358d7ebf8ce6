// A vector of true coefficients.
#pragma once

#include "base/execution_context.hpp"
#include "model/mixture.hpp"

namespace riskcurve {

// `is_signal` is empty unless the teacher acts on the features, and `coef` too if there is no teacher.
struct Teacher {
  Array coef;
  Array is_signal;  // 1 where the coefficient counts as nonzero, and 0 elsewhere
};

inline Teacher make_teacher(ConstArrayRef coef) { return {coef, (coef != 0).cast<double>()}; }

// Inverse transform sampling. Each uniform variate selects a component, and its position within that
// component's interval gives the normal quantile.
Teacher sample_teacher(const Mixture& mixture, ConstArrayRef uniforms);
// The same, on several threads.
Teacher sample_teacher(const Mixture& mixture, ConstArrayRef uniforms, const ExecutionContext& context);

}  // namespace riskcurve
