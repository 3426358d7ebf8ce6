"""The values of the metrics in each trial, before they become a result."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from riskcurve._types import Array

# For each lam, a list for each metric with its value in each trial.
type Samples = list[dict[str, list[Any]]]


def concatenate_samples(batches: Iterable[Samples]) -> Samples:
    """Join the samples of consecutive batches of trials of one job."""
    return [{name: [*batch[name] for batch in point] for name in point[0]} for point in zip(*batches, strict=True)]


def stack_samples(samples: Samples) -> list[dict[str, Array]]:
    """Return arrays whose first axis is the trial. Each trace is padded to the longest with its final test error."""
    trace_length = max((len(trace) for point in samples for trace in point.get("trace", ())), default=0)
    return [
        {name: _stack_trials(values, name) for name, values in _pad_traces(point, trace_length).items()}
        for point in samples
    ]


def _pad_traces(point: dict[str, list[Any]], length: int) -> dict[str, list[Any]]:
    if "trace" not in point:
        return point
    trials = zip(point["trace"], point["test_error"], strict=True)
    return point | {"trace": [trace + [test_error] * (length - len(trace)) for trace, test_error in trials]}


def _stack_trials(values: list[Any], name: str) -> Array:
    try:
        return np.array(values, float)
    except ValueError:
        raise ValueError(f"the statistic {name!r} must have one shape in every trial") from None
