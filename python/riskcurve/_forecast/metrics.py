"""The test error of each task, as a function of the fraction of the labels' variance that is unexplained, 1 - R²."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from riskcurve._tuning.tasks import LogisticClassificationTask, RegressionTask, Task
from riskcurve._types import Array

# Derived: the solvers' tolerance does not resolve a smaller fraction of the labels' variance.
_MIN_FRACTION = 1e-12


class ErrorMetric(ABC):
    name: ClassVar[str]
    task: ClassVar[Task]
    max_target: ClassVar[float]
    max_error: ClassVar[float]
    null_error: float
    """Of the best constant prediction."""
    resolution: float
    """The least error that the pilot can tell from zero."""

    def stabilize_errors(self, errors: Array) -> Array:
        """Return the errors on a logarithmic scale, which is finite at zero."""
        return np.log(errors + self.resolution)

    def restore_errors(self, values: Array) -> Array:
        return np.clip(np.exp(values) - self.resolution, 0, self.max_error)

    @abstractmethod
    def compute_errors(self, unexplained_fractions: Array) -> Array: ...


class SquaredError(ErrorMetric):
    name = "mean squared error"
    task = RegressionTask()
    max_target = math.inf
    max_error = math.inf

    def __init__(self, y: Array) -> None:
        self.null_error = float(y.var(ddof=1))
        self.resolution = _MIN_FRACTION * self.null_error

    def compute_errors(self, unexplained_fractions: Array) -> Array:
        return self.null_error * unexplained_fractions


class ErrorRate(ErrorMetric):
    """The score is taken to be normal in each class, with equal variances, and to have the best threshold."""

    name = "error rate"
    task = LogisticClassificationTask(2)
    max_target = 1
    max_error = 0.5

    def __init__(self, y: Array) -> None:
        self.null_error = float(min(y.mean(), 1 - y.mean()))
        self.resolution = 1 / len(y)

    def compute_errors(self, unexplained_fractions: Array) -> Array:
        minority = self.null_error
        fractions = np.clip(unexplained_fractions, _MIN_FRACTION, 1 - _MIN_FRACTION)
        separations = np.sqrt((1 / fractions - 1) / (minority * (1 - minority)))
        shifts = math.log(1 / minority - 1) / separations
        return minority * compute_normal_cdf(shifts - separations / 2) + (1 - minority) * compute_normal_cdf(
            -shifts - separations / 2
        )


def compute_normal_cdf(x: Array) -> Array:
    return np.asarray(np.vectorize(math.erfc, otypes=[float])(-x / math.sqrt(2)) / 2)
