"""Assembly of the results of points, or of blocks of points, into arrays over a grid."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from riskcurve._results.lazy_values import Values, combine_values
from riskcurve._types import Array

type Stack[Key] = Callable[[Mapping[Key, Values], tuple[int, ...]], Values]


def stack_lazily[Key](stack: Stack[Key], parts: Mapping[Key, Values], shape: tuple[int, ...]) -> Values:
    """Apply `stack_points` or `stack_blocks`, without computing the lazy values."""
    keys = list(parts)
    return combine_values(
        [parts[key] for key in keys], lambda values: stack(dict(zip(keys, values, strict=True)), shape)
    )


def stack_points(points: Mapping[int, Values], shape: tuple[int, ...]) -> dict[str, Array]:
    """Stack the values that all the points have, with equal shapes. The keys are indices, and other points get NaN."""
    stacked = {}
    for name, first in points[min(points)].items():
        value_shape = np.shape(first)
        if all(name in point and np.shape(point[name]) == value_shape for point in points.values()):
            values = np.full((math.prod(shape), *value_shape), np.nan)
            values[list(points)] = [point[name] for point in points.values()]
            stacked[name] = values.reshape(shape + value_shape)
    return stacked


def stack_blocks(blocks: Mapping[range, Values], shape: tuple[int, ...]) -> dict[str, Array]:
    """Stack arrays whose first axis runs over a range of indices. Points outside every range get NaN."""
    stacked = {}
    for name, first in next(iter(blocks.values())).items():
        value_shape = first.shape[1:]
        values = np.empty((math.prod(shape), *value_shape))
        if sum(map(len, blocks)) < len(values):
            values.fill(np.nan)
        for indices, block in blocks.items():
            values[indices.start : indices.stop] = block[name]
        stacked[name] = values.reshape(shape + value_shape)
    return stacked
