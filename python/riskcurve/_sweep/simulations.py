"""Simulation at the points of a sweep."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from typing import Any
lazy from concurrent.futures import Executor

import numpy as np
from numpy.typing import NDArray

from riskcurve._results.simulation import Simulation
from riskcurve._simulation.decomposition import RiskDecomposition
from riskcurve._simulation.job import Job
from riskcurve._simulation.options import SimulationOptions
from riskcurve._simulation.runner import check_result_memory, run_jobs
from riskcurve._simulation.samples import stack_samples
from riskcurve._sweep.failures import FailureLog
from riskcurve._sweep.grid import Grid
from riskcurve._sweep.stacking import stack_lazily, stack_points

# Each job with the indices of its points, in the order of its fits.
type Schedule = list[tuple[Job, list[int]]]


class GridSimulator:
    """Simulates every point that it can, and keeps the finished points if it is interrupted."""

    def __init__(self, grid: Grid, failures: FailureLog, options: SimulationOptions, trial_count: int) -> None:
        self._grid = grid
        self._failures = failures
        self._options = options
        self._trial_count = trial_count
        self._samples: dict[int, dict[str, list[Any]]] = {}
        # The job of each finished point, with the index of its lam.
        self._decompositions: dict[int, tuple[RiskDecomposition, int]] = {}
        self._schedule = self._schedule_runs()
        check_result_memory([job for job, _ in self._schedule], trial_count)

    def has_jobs(self) -> bool:
        return bool(self._schedule)

    def run(self, executor: Executor | None) -> None:
        # One lam that fails ends its whole path, so the points of a failed path are run again, each as its own job.
        retry_indices = self._run_schedule(self._schedule, executor)
        if retry_indices:
            self._run_schedule([(self._make_job([index]), [index]) for index in sorted(retry_indices)], executor)

    def _schedule_runs(self) -> Schedule:
        valid_indices = []
        for index in range(self._grid.size):
            try:
                self._make_job([index])
            except ValueError as error:
                self._failures.record([index], error)
            else:
                valid_indices.append(index)
        return [(self._make_job(indices), indices) for indices in self._grid.group_runs(valid_indices)]

    def _make_job(self, indices: list[int]) -> Job:
        models = self._grid.get_models()
        if (plan := self._grid.get_iteration_plan(indices)) is not None:
            model = models[indices[0]]
            return Job(model, (model.lam,), replace(self._options, iterations=plan))
        return Job(models[indices[0]], tuple(models[index].lam for index in indices), self._options)

    def _run_schedule(self, schedule: Schedule, executor: Executor | None) -> list[int]:
        """Run the jobs, and return the indices of the points whose job failed and had other points too."""
        retry_indices = []
        with closing(run_jobs([job for job, _ in schedule], self._trial_count, executor)) as outcomes:
            for job_index, outcome in outcomes:
                job, indices = schedule[job_index]
                if not isinstance(outcome, Exception):
                    decomposition = RiskDecomposition(job, self._trial_count)
                    self._decompositions |= {index: (decomposition, i) for i, index in enumerate(indices)}
                    self._store_samples(zip(indices, outcome, strict=True))
                elif len(indices) > 1:
                    retry_indices += indices
                else:
                    self._failures.record(indices, outcome)
        return retry_indices

    def _store_samples(self, points: Iterable[tuple[int, dict[str, list[Any]]]]) -> None:
        for index, samples in points:
            try:
                stack_samples([samples])
            except ValueError as error:  # a statistic whose shape varies between trials
                self._failures.record([index], error)
            else:
                self._samples[index] = samples

    def get_finished_mask(self) -> NDArray[np.bool_]:
        return np.isin(np.arange(self._grid.size), list(self._samples)).reshape(self._grid.shape)

    def build_simulation(self) -> Simulation | None:
        """Return arrays over the grid, with NaN at the unfinished points, or None if no point has finished."""
        if not self._samples:
            return None
        arrays = {}
        for index, samples in zip(self._samples, stack_samples(list(self._samples.values())), strict=True):
            decomposition, lam_index = self._decompositions[index]
            arrays[index] = decomposition.extend_samples(samples, lam_index)
        return Simulation(stack_lazily(stack_points, arrays, self._grid.shape), trial_axis=len(self._grid.shape))
