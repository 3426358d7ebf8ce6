"""The bias and variance of a simulation. They take a second training set in each trial, so they are lazy."""

import dataclasses
from contextlib import closing
from functools import cached_property

import numpy as np

from riskcurve._results.lazy_values import LazyValues, Values
from riskcurve._results.metrics import DECOMPOSITION
from riskcurve._simulation.job import Job
from riskcurve._simulation.runner import run_jobs
from riskcurve._types import Array


class RiskDecomposition:
    """Repeats a finished job in this process, at most once for all of its lams."""

    def __init__(self, job: Job, trial_count: int) -> None:
        self._job = job
        self._trial_count = trial_count

    def extend_samples(self, samples: dict[str, Array], lam_index: int) -> Values:
        """Add the two metrics, if the model has them. A statistic with the same name takes precedence."""
        names = [name for name in self._job.model._get_metric_names() if name in DECOMPOSITION and name not in samples]
        if not names:
            return samples

        def compute_values(_: str) -> Values:
            bias = self._biases[lam_index]
            # The bias is infinite in a trial that has diverged.
            variance = np.subtract(samples["excess_risk"], bias, out=bias.copy(), where=bias < np.inf)
            return {"bias": bias, "variance": variance}

        return LazyValues([*samples, *names], samples, compute_values)

    @cached_property
    def _biases(self) -> list[Array]:
        options = dataclasses.replace(self._job.options, statistics=None, trace=False, measure_bias=True)
        with closing(run_jobs([dataclasses.replace(self._job, options=options)], self._trial_count, None)) as outcomes:
            _, outcome = next(outcomes)
        if isinstance(outcome, Exception):
            raise outcome
        return [np.array(point["bias"]) for point in outcome]
