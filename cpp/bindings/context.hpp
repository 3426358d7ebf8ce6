// Execution contexts that Python can cancel.
#pragma once

#include "base/execution_context.hpp"
#include "bindings/module.hpp"

namespace riskcurve {

// A count that workers increment without the GIL, and that Python reads when the context polls.
struct ProgressCounter {
  std::atomic<Index> count = 0;
};

// Runs Python's signal handlers, and throws what they raise, such as KeyboardInterrupt.
void check_signals();

// For single-threaded work without large allocations, where building a context in Python would be a
// measurable cost.
inline ExecutionContext make_serial_context() { return ExecutionContext(1, check_signals); }

}  // namespace riskcurve
