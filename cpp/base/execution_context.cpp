#include "base/execution_context.hpp"

#include <future>

namespace riskcurve {
namespace {

// Tuned: the calling thread wakes this often while it waits for the workers, so that it can poll on time.
constexpr std::chrono::milliseconds kJoinInterval{20};

// Unwinds a task after another has failed. The parallel_for that cancelled it rethrows that failure instead.
struct Cancelled : std::exception {};

}  // namespace

ExecutionContext::ExecutionContext(int thread_count, Poll poll, AllocationCheck allocation_check)
    : thread_count_(thread_count),
      poll_(std::move(poll)),
      allocation_check_(std::move(allocation_check)),
      polling_thread_(std::this_thread::get_id()),
      last_poll_time_(std::chrono::steady_clock::now()) {
  if (thread_count < 1) {
    throw std::invalid_argument("thread_count must be at least 1, got " + std::to_string(thread_count));
  }
}

void ExecutionContext::throw_if_cancelled() const {
  if (cancelled_) throw Cancelled();
  if (parent_ != nullptr) {
    parent_->throw_if_cancelled();
    return;
  }
  if (!poll_ || std::this_thread::get_id() != polling_thread_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now - last_poll_time_ > kPollInterval) {
    last_poll_time_ = now;
    poll_();
  }
}

void ExecutionContext::check_allocation(size_t bytes) const {
  if (bytes < kMinCheckedBytes) return;
  if (parent_ != nullptr) {
    parent_->check_allocation(bytes);
  } else if (allocation_check_) {
    allocation_check_(bytes);
  }
}

void ExecutionContext::parallel_for(Index count, const Task& task, Index max_concurrency) const {
  const int worker_count = static_cast<int>(std::min<Index>({thread_count_, count, max_concurrency}));
  if (worker_count <= 1) {
    for (Index i = 0; i < count; ++i) {
      throw_if_cancelled();
      task(i, *this);
    }
    return;
  }

  ExecutionContext worker_context(*this, thread_count_ / worker_count);
  std::atomic<Index> next_index = 0;
  std::exception_ptr first_failure;
  const auto capture_failure = [&](auto action) {
    try {
      action();
    } catch (...) {
      if (!worker_context.cancelled_.exchange(true)) first_failure = std::current_exception();
    }
  };
  const auto run_worker = [&] {
    capture_failure([&] {
      for (Index i = next_index++; i < count; i = next_index++) {
        worker_context.throw_if_cancelled();
        task(i, worker_context);
      }
    });
  };

  // The calling thread is one of the workers. Starting a thread can throw.
  std::vector<std::future<void>> workers;
  capture_failure([&] {
    for (int i = 1; i < worker_count; ++i) workers.push_back(std::async(std::launch::async, run_worker));
  });
  run_worker();
  for (const std::future<void>& worker : workers) {
    while (worker.wait_for(kJoinInterval) == std::future_status::timeout) {
      capture_failure([&] { worker_context.throw_if_cancelled(); });
    }
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace riskcurve
