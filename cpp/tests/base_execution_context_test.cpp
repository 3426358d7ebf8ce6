#include <gtest/gtest.h>

#include <latch>
#include <mutex>
#include <set>

#include "base/execution_context.hpp"
#include "linalg/column_matrix.hpp"

namespace riskcurve {
namespace {

struct Interrupted : std::exception {};

// Returns only by an exception.
[[noreturn]] void wait_until_cancelled(const ExecutionContext& context) {
  while (true) {
    context.throw_if_cancelled();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

TEST(ExecutionContext, RejectsAThreadCountBelowOne) {
  EXPECT_THROW(ExecutionContext(0), std::invalid_argument);
}

TEST(ExecutionContext, ParallelForRunsEachIndexOnce) {
  for (const int thread_count : {1, 3}) {
    std::vector<std::atomic<int>> call_counts(100);
    ExecutionContext(thread_count).parallel_for(100, [&](Index i, const ExecutionContext&) {
      ++call_counts[i];
    });
    EXPECT_EQ(std::count(call_counts.begin(), call_counts.end(), 1), 100);
  }
}

TEST(ExecutionContext, ParallelForBlocksCoversTheRangeWithAndWithoutThreads) {
  for (const double flops : {0.0, kInf}) {
    Indices sizes(4);
    ExecutionContext(2).parallel_for_blocks(10, 3, flops,
                                            [&](Index first, Index size) { sizes[first / 3] += size; });
    EXPECT_EQ(sizes, (Indices{3, 3, 3, 1}));
  }
}

TEST(ExecutionContext, TasksDivideTheThreads) {
  const auto get_task_thread_count = [](int thread_count, Index task_count, Index max_concurrency) {
    std::atomic<int> result = 0;
    const auto task = [&](Index, const ExecutionContext& context) { result = context.thread_count(); };
    ExecutionContext(thread_count).parallel_for(task_count, task, max_concurrency);
    return result.load();
  };
  EXPECT_EQ(get_task_thread_count(6, 100, 100), 1);
  EXPECT_EQ(get_task_thread_count(6, 2, 100), 3);
  EXPECT_EQ(get_task_thread_count(7, 100, 3), 2);
  EXPECT_EQ(get_task_thread_count(6, 100, 1), 6);
}

TEST(ExecutionContext, NestedLoopsRunOnExactlyTheThreadsOfTheRoot) {
  std::latch all_started(4);
  std::mutex mutex;
  std::set<std::thread::id> thread_ids;
  const auto record_thread = [&](Index, const ExecutionContext&) {
    std::unique_lock lock(mutex);
    const bool must_wait = thread_ids.insert(std::this_thread::get_id()).second && thread_ids.size() <= 4;
    lock.unlock();
    if (must_wait) all_started.arrive_and_wait();
  };
  ExecutionContext(4).parallel_for(
      2, [&](Index, const ExecutionContext& context) { context.parallel_for(50, record_thread); });
  EXPECT_EQ(thread_ids.size(), 4U);
}

TEST(ExecutionContext, AFailedTaskCancelsNestedTasksAndIsRethrown) {
  const auto task = [](Index i, const ExecutionContext& context) {
    if (i == 1) throw std::domain_error("task 1 failed");
    context.parallel_for(2, [](Index, const ExecutionContext& nested) { wait_until_cancelled(nested); });
  };
  const ExecutionContext context(4);
  EXPECT_THROW(context.parallel_for(2, task), std::domain_error);
  EXPECT_NO_THROW(context.throw_if_cancelled());
}

TEST(ExecutionContext, ThePollCancelsAllTasksFromTheCallingThread) {
  std::thread::id polling_thread;
  const ExecutionContext context(3, [&] {
    polling_thread = std::this_thread::get_id();
    throw Interrupted();
  });
  const auto task = [](Index, const ExecutionContext& worker_context) {
    wait_until_cancelled(worker_context);
  };
  EXPECT_THROW(context.parallel_for(3, task), Interrupted);
  EXPECT_EQ(polling_thread, std::this_thread::get_id());
}

TEST(ExecutionContext, ThePollRunsWhileTheCallingThreadWaitsForWorkers) {
  const ExecutionContext context(2, [] { throw Interrupted(); });
  const std::thread::id calling_thread = std::this_thread::get_id();
  std::latch both_started(2);
  const auto task = [&](Index, const ExecutionContext& worker_context) {
    both_started.arrive_and_wait();
    if (std::this_thread::get_id() != calling_thread) wait_until_cancelled(worker_context);
  };
  EXPECT_THROW(context.parallel_for(2, task), Interrupted);
}

TEST(ExecutionContext, OnlyLargeAllocationsAreChecked) {
  std::vector<size_t> checked_bytes;
  const ExecutionContext context(1, {}, [&](size_t bytes) { checked_bytes.push_back(bytes); });
  context.check_allocation(ExecutionContext::kMinCheckedBytes - 1);
  context.check_allocation(ExecutionContext::kMinCheckedBytes);
  EXPECT_EQ(checked_bytes, std::vector<size_t>{ExecutionContext::kMinCheckedBytes});
}

TEST(ExecutionContext, AMatrixInATaskIsCheckedBeforeItIsAllocated) {
  const ExecutionContext context(2, {}, [](size_t) { throw Interrupted(); });
  const auto allocate_petabytes = [](Index, const ExecutionContext& worker_context) {
    const ColumnMatrix<double> matrix(Index{1} << 25, Index{1} << 25, worker_context);
  };
  EXPECT_THROW(context.parallel_for(2, allocate_petabytes), Interrupted);
}

}  // namespace
}  // namespace riskcurve
