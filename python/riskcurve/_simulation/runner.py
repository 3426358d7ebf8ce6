"""Runs jobs on this process's threads or on an executor, with one progress bar."""

from collections.abc import Generator, Sequence
lazy from concurrent.futures import Executor

from riskcurve._progress import ProgressBar
from riskcurve._resources.memory import check_available_memory
from riskcurve._simulation.job import Job
from riskcurve._simulation.memory import estimate_result_bytes
from riskcurve._simulation.samples import Samples
lazy from riskcurve._simulation.executors import run_on_executor


def check_result_memory(jobs: Sequence[Job], trial_count: int) -> None:
    """Raise MemoryError if the results of all the jobs would not fit."""
    result_bytes = trial_count * sum(
        len(job.get_fit_indices()) * estimate_result_bytes(job.model, job.options) for job in jobs
    )
    check_available_memory(result_bytes, f"keeping {trial_count} trials")


def run_jobs(
    jobs: Sequence[Job], trial_count: int, executor: Executor | None
) -> Generator[tuple[int, Samples | Exception]]:
    """Yield each job's index with its samples or its error, as it finishes. The caller must close the generator."""
    with ProgressBar(len(jobs) * trial_count, "trial") as progress:
        if executor is not None:
            yield from run_on_executor(jobs, trial_count, executor, progress)
            return
        for index, job in enumerate(jobs):
            yield index, _run_locally(job, trial_count, progress, index * trial_count)
            progress.set_completed((index + 1) * trial_count)


def _run_locally(job: Job, trial_count: int, progress: ProgressBar, previous_count: int) -> Samples | Exception:
    def update_progress(completed_count: int) -> None:
        progress.set_completed(previous_count + completed_count)

    try:
        return job.run(range(trial_count), job.options.threads, update_progress)
    except Exception as error:
        return error
