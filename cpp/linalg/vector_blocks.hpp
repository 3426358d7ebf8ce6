// Elementwise work on long vectors, in blocks that stay in the cache and are shared among the threads. The
// block size is fixed, and sums are taken in block order, so no result depends on the thread count.
#pragma once

#include "base/execution_context.hpp"
#include "base/huge_pages.hpp"

namespace riskcurve {

// Tuned: a few vectors of doubles of this length fit in the second-level cache. It is a multiple of the
// cache line of every entry type, and of the block of a RandomStream.
inline constexpr Index kVectorBlockSize = 8192;
// Tuned: reading and writing one entry of a vector in memory takes about as long as this many flops.
inline constexpr double kFlopsPerVectorEntry = 100;

// Leaves the entries uninitialized, so that the threads that write them share the page faults.
inline Array allocate_vector(Index size) {
  Array values(size);
  request_huge_pages(values.data(), sizeof(double) * size);
  return values;
}

// Runs task(first, count, worker_context) on each block of [0, size).
template <class Task>
void for_each_vector_block(Index size, const ExecutionContext& context, Task task,
                           double flops_per_entry = kFlopsPerVectorEntry) {
  const Index block_count = ceil_div(size, kVectorBlockSize);
  const auto run_block = [&](Index i, const ExecutionContext& worker_context) {
    const Index first = i * kVectorBlockSize;
    task(first, std::min(kVectorBlockSize, size - first), worker_context);
  };
  if (flops_per_entry * size > ExecutionContext::kMinParallelFlops) {
    context.parallel_for(block_count, run_block);
    return;
  }
  for (Index i = 0; i < block_count; ++i) run_block(i, context);
}

// Returns combine(...combine(r₀, r₁), ...) of the results rᵢ of the task on each block. `size` is positive.
template <class Task, class Combine>
auto reduce_vector_blocks(Index size, const ExecutionContext& context, Task task, Combine combine,
                          double flops_per_entry = kFlopsPerVectorEntry) {
  using Result = std::invoke_result_t<Task, Index, Index, const ExecutionContext&>;
  std::vector<Result> results(ceil_div(size, kVectorBlockSize));
  const auto store_result = [&](Index first, Index count, const ExecutionContext& worker_context) {
    results[first / kVectorBlockSize] = task(first, count, worker_context);
  };
  for_each_vector_block(size, context, store_result, flops_per_entry);
  Result total = std::move(results.front());
  for (size_t i = 1; i < results.size(); ++i) total = combine(total, results[i]);
  return total;
}

// These three take an elementwise Eigen expression.

template <class Expression>
Array evaluate_in_blocks(const Expression& expression, const ExecutionContext& context) {
  Array values = allocate_vector(expression.size());
  for_each_vector_block(values.size(), context, [&](Index first, Index count, const ExecutionContext&) {
    values.segment(first, count) = expression.segment(first, count);
  });
  return values;
}

template <class Expression>
double sum_in_blocks(const Expression& expression, const ExecutionContext& context) {
  const auto sum_block = [&](Index first, Index count, const ExecutionContext&) {
    return expression.segment(first, count).sum();
  };
  return reduce_vector_blocks(expression.size(), context, sum_block, std::plus{});
}

template <class Expression>
double find_max_in_blocks(const Expression& expression, const ExecutionContext& context) {
  const auto find_block_max = [&](Index first, Index count, const ExecutionContext&) {
    return expression.segment(first, count).maxCoeff();
  };
  return reduce_vector_blocks(expression.size(), context, find_block_max,
                              [](double a, double b) { return std::max(a, b); });
}

}  // namespace riskcurve
