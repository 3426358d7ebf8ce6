"""The spread of a metric over independent repetitions, of which some may have diverged."""

import numpy as np

from riskcurve._types import Array


def compute_standard_deviation(values: Array, axis: int) -> Array:
    """Return the sample standard deviation, which is infinite if a value is."""
    with np.errstate(invalid="ignore", over="ignore"):
        return np.where(np.isinf(values).any(axis=axis), np.inf, values.std(axis=axis, ddof=1))


def compute_standard_error(values: Array, axis: int) -> Array:
    """Return the standard error of the mean along `axis`."""
    return compute_standard_deviation(values, axis) / np.sqrt(values.shape[axis])  # type: ignore[no-any-return]
