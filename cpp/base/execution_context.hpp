// The resources of one call from Python: its threads, its cancellation and its memory limit.
//
// A context is passed down as an argument and never stored. A parallel task receives a context of its own
// with its fraction of the threads, so nested loops never run more than the root's thread_count() in total.
// Threads start and end within parallel_for, which keeps fork safe.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "base/arrays.hpp"

namespace riskcurve {

class ExecutionContext {
 public:
  using Task = std::function<void(Index, const ExecutionContext&)>;
  // Runs on the thread that created the context, at most once per kPollInterval. Throws to cancel the work.
  using Poll = std::function<void()>;
  // Runs on any thread, before each allocation of at least kMinCheckedBytes. Throws if the bytes exceed the
  // available memory, since overcommit would defer the failure to the OOM killer.
  using AllocationCheck = std::function<void(size_t)>;

  // Tuned: Ctrl-C appears immediate, and acquiring the GIL this rarely costs nothing measurable.
  static constexpr std::chrono::milliseconds kPollInterval{100};
  // Tuned: querying the system takes far less time than writing this many bytes.
  static constexpr size_t kMinCheckedBytes = size_t{128} << 20;
  // Tuned: about a millisecond of work, which amortizes starting the threads.
  static constexpr double kMinParallelFlops = 3e7;

  explicit ExecutionContext(int thread_count, Poll poll = {}, AllocationCheck allocation_check = {});

  int thread_count() const { return thread_count_; }

  // Throws if the poll throws, or if another task of an enclosing parallel_for has failed. It costs one clock
  // read, so call it in every outer loop.
  void throw_if_cancelled() const;

  // Call before allocating `bytes`.
  void check_allocation(size_t bytes) const;

  // Runs task(i, worker_context) for each i < count, at most `max_concurrency` at a time, and divides the
  // threads among the running tasks. The first exception cancels the other tasks and is rethrown. Callers
  // choose `count` so that no result depends on the thread count.
  void parallel_for(Index count, const Task& task,
                    Index max_concurrency = std::numeric_limits<Index>::max()) const;

  // Runs task(first, size) on the consecutive blocks of [0, count). It uses threads, and checks for
  // cancellation, only if the estimate `total_flops` exceeds kMinParallelFlops.
  template <class BlockTask>
  void parallel_for_blocks(Index count, Index block_size, double total_flops, BlockTask task) const {
    const auto run_block = [&](Index i) {
      task(i * block_size, std::min(block_size, count - i * block_size));
    };
    if (total_flops > kMinParallelFlops) {
      parallel_for(ceil_div(count, block_size), [&](Index i, const ExecutionContext&) { run_block(i); });
      return;
    }
    for (Index i = 0; i * block_size < count; ++i) run_block(i);
  }

 private:
  ExecutionContext(const ExecutionContext& parent, int thread_count)
      : thread_count_(thread_count), parent_(&parent) {}

  int thread_count_;
  const ExecutionContext* parent_ = nullptr;
  std::atomic<bool> cancelled_ = false;

  // Only the root context sets these.
  Poll poll_;
  AllocationCheck allocation_check_;
  std::thread::id polling_thread_;
  mutable std::chrono::steady_clock::time_point last_poll_time_;
};

}  // namespace riskcurve
