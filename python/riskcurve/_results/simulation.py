"""The result of simulation."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from riskcurve._results.dispersion import compute_standard_deviation, compute_standard_error
from riskcurve._results.lazy_values import get_known_values, map_values
from riskcurve._results.metrics import Estimate, Metrics
from riskcurve._types import Array


class Simulation(Estimate):
    """The means over the trials of `simulate`, as attributes such as `test_error`.

    They are numbers for one model, and arrays shaped like the axes in a `Curve`.

    Attributes
    ----------
    stderr : Metrics
        The standard error of each mean.
    samples : Metrics
        The value of each metric in each trial. In a `Curve`, the trials follow the axes.
    trials : int
        The number of trials.

    Examples
    --------
    >>> model = rc.Regression(n_samples=40, n_features=20, teacher=rc.Sparse(0.2), noise=0.1, lam=0.1)
    >>> simulation = rc.simulate(model, trials=5)
    >>> simulation.samples.test_error.shape, simulation.stderr.test_error > 0
    ((5,), True)
    """

    def __init__(self, samples: Mapping[str, Array], trial_axis: int = 0) -> None:
        self._samples = samples
        self._trial_axis = trial_axis
        self.trials: int = samples["test_error"].shape[trial_axis]
        means = map_values(samples, lambda values: _unwrap_scalar(values.mean(axis=trial_axis)))
        if "coef_mean" in samples and self.trials > 1:
            means = {**means, "coef_std": compute_standard_deviation(samples["coef_mean"], trial_axis)}
        self._values = means

    @property
    def samples(self) -> Metrics:
        """The value of each metric in each trial."""
        return Metrics(self._samples)

    @property
    def stderr(self) -> Metrics:
        """The standard errors. They are infinite for a single trial, which gives no estimate of the variance."""
        if self.trials == 1:
            return Metrics(map_values(self._values, lambda value: _unwrap_scalar(np.full_like(value, np.inf))))
        errors = map_values(
            self._samples, lambda values: _unwrap_scalar(compute_standard_error(values, self._trial_axis))
        )
        if "coef_std" in self._values:
            errors = {**errors, "coef_std": self._values["coef_std"] / (2 * (self.trials - 1)) ** 0.5}
        return Metrics(errors)

    def _get_displayed_names(self) -> Iterable[str]:
        """Omit the bias and the variance until they are measured, since that repeats the trials."""
        return [name for name in self._values if name in get_known_values(self._values)]

    def _format_missing_metric(self, name: str) -> str:
        if name == "coef_std" and "coef_mean" in self._values:
            return "coef_std needs at least two trials"
        return super()._format_missing_metric(name)

    def _format_title(self) -> str:
        return "Simulation of 1 trial" if self.trials == 1 else f"Simulation of {self.trials} trials"


def _unwrap_scalar(value: Any) -> Any:
    return float(value) if np.ndim(value) == 0 else value
