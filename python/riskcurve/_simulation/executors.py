"""Runs jobs on a `concurrent.futures.Executor`, in a bounded number of tasks."""

import itertools
import os
import pickle
import traceback
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError, Executor, InterpreterPoolExecutor, as_completed
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import cloudpickle

from riskcurve._progress import ProgressBar
from riskcurve._simulation.job import Job
from riskcurve._simulation.samples import Samples, concatenate_samples

# Every task carries a copy of its models' data. The task count is the largest that keeps those copies within
# _PAYLOAD_BYTES, but no less than _MIN_TASK_COUNT or the CPU count, so that large models still run in parallel.
_PAYLOAD_BYTES = 2**25
_MIN_TASK_COUNT = 16
_MAX_TASK_COUNT = 256


class TrialBatch(NamedTuple):
    job_index: int
    job: Job
    trials: range


@dataclass(eq=False)
class Task:
    """Consecutive trials of one or more jobs. Pickling writes the arrays that the jobs share only once."""

    batches: list[TrialBatch]
    caller_pid: int = field(default_factory=os.getpid)
    is_cancelled: bool = False
    """Set by the caller. Only a worker thread sees the change, as a worker process has a copy."""

    def run(self) -> list[Samples | Exception]:
        outcomes: list[Samples | Exception] = []
        for _, job, trials in self.batches:
            self._raise_if_cancelled()
            try:
                # The executor owns the cores, so each task takes one thread unless told otherwise.
                outcomes.append(job.run(trials, job.options.threads or 1, self._raise_if_cancelled))
            except Exception as error:
                if os.getpid() != self.caller_pid:  # pickling drops the traceback
                    error.add_note("Traceback in the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
                outcomes.append(error)
        return outcomes

    def _raise_if_cancelled(self, _completed_count: int = 0) -> None:
        if self.is_cancelled:
            raise CancelledError


def check_executor(executor: Any) -> None:
    if not isinstance(executor, Executor):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
    if isinstance(executor, InterpreterPoolExecutor):
        raise TypeError(
            "executor cannot be an InterpreterPoolExecutor, because NumPy does not load in subinterpreters. "
            "Use ThreadPoolExecutor, which runs trials in parallel too, or ProcessPoolExecutor"
        )


def run_on_executor(
    jobs: Sequence[Job], trial_count: int, executor: Executor, progress: ProgressBar
) -> Generator[tuple[int, Samples | Exception]]:
    """Yield each job's index with its samples or its first error. Closing the generator cancels the tasks."""
    tasks = _split_into_tasks(jobs, trial_count)
    # For each job without an outcome yet, the samples of its finished batches by their trials.
    pending: dict[int, dict[range, Samples]] = {index: {} for index in range(len(jobs))}
    futures = {}
    completed_count = 0
    try:
        for task in tasks:
            futures[executor.submit(task.run)] = task
        for future in as_completed(futures):
            batches = futures[future].batches
            try:
                outcomes = future.result()
            except Exception as error:  # a worker died, or pickling failed
                outcomes = [error] * len(batches)
            for (index, _, trials), outcome in zip(batches, outcomes, strict=True):
                completed_count += len(trials)
                if index not in pending:
                    continue
                if isinstance(outcome, Exception):
                    del pending[index]
                    yield index, outcome
                    continue
                pending[index][trials] = outcome
                if sum(map(len, pending[index])) == trial_count:
                    yield index, _concatenate_batches(pending.pop(index))
            progress.set_completed(completed_count)
    finally:
        for future in futures:
            future.cancel()
        for task in tasks:
            task.is_cancelled = True


def _split_into_tasks(jobs: Sequence[Job], trial_count: int) -> list[Task]:
    """Divide the trials of all jobs, in order, into tasks of equal length."""
    if not jobs:
        return []
    total_count = len(jobs) * trial_count
    affordable_count = _PAYLOAD_BYTES // max(map(_measure_pickled_bytes, jobs))
    task_count = min(total_count, _MAX_TASK_COUNT, max(affordable_count, _MIN_TASK_COUNT, os.process_cpu_count() or 1))
    tasks = []
    for start, stop in itertools.pairwise(total_count * i // task_count for i in range(task_count + 1)):
        batches = []
        for index in range(start // trial_count, (stop - 1) // trial_count + 1):
            offset = index * trial_count
            batches.append(
                TrialBatch(index, jobs[index], range(max(start - offset, 0), min(stop - offset, trial_count)))
            )
        tasks.append(Task(batches))
    return tasks


def _measure_pickled_bytes(job: Job) -> int:
    """Return the pickled size, with the data that the user's functions capture."""
    buffers: list[pickle.PickleBuffer] = []  # out of band, so that the arrays are not copied
    try:
        stream = cloudpickle.dumps(job, protocol=5, buffer_callback=buffers.append)
    except Exception:  # a thread pool still accepts the job, and any other executor reports the error itself
        return _PAYLOAD_BYTES
    return len(stream) + sum(memoryview(buffer).nbytes for buffer in buffers)


def _concatenate_batches(samples_by_trials: dict[range, Samples]) -> Samples:
    ordered_trials = sorted(samples_by_trials, key=lambda trials: trials.start)
    return concatenate_samples(samples_by_trials[trials] for trials in ordered_trials)
