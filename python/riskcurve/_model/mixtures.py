"""Mixtures of normal distributions as lists of components, and their conversion to the core's objects."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from riskcurve import _core

# A normal distribution or a point mass: its weight, mean and variance, whether it counts as nonzero, and the variance
# of the features that it multiplies. Each is a `Column` if it comes from a `ParameterTable`, and otherwise a number.
type MixtureComponent = tuple[Any, Any, Any, Any, Any]

# Tuned: weights that differ by less than this are equal up to roundoff.
_WEIGHT_TOLERANCE = 1e-12
_EMPTY_TABLE = _core.MixtureTable([], [], [], [], [])
_TABLE_CACHE_SIZE = 16


def to_core_mixture(components: Iterable[MixtureComponent]) -> list[_core.MixtureComponent]:
    return [_core.MixtureComponent(*component) for component in components]


def to_core_mixture_table(components: Sequence[MixtureComponent]) -> _core.MixtureTable:
    return _core.MixtureTable(*zip(*components, strict=True)) if components else _EMPTY_TABLE


@functools.lru_cache(_TABLE_CACHE_SIZE)
def get_constant_mixture_table(*components: MixtureComponent) -> _core.MixtureTable:
    """Return the table of components without columns.

    A loop over models usually repeats their teacher and noise, and converting those would take a fifth of each call.
    """
    return to_core_mixture_table(components)


def is_symmetric_mixture(components: Iterable[MixtureComponent]) -> bool:
    """Return whether the distribution is unchanged by a change of sign. The means must not be columns."""
    signed_weights: defaultdict[tuple[float, float], float] = defaultdict(float)
    for weight, mean, variance, *_ in components:
        if mean != 0:
            signed_weights[abs(mean), variance] += math.copysign(weight, mean)
    return all(abs(weight) <= _WEIGHT_TOLERANCE for weight in signed_weights.values())


def compute_mixture_moments(components: Iterable[MixtureComponent]) -> tuple[Any, Any, Any]:
    """Return the first, second and fourth moments about zero."""
    first = second = fourth = 0.0
    for weight, mean, variance, *_ in components:
        square = mean * mean
        first = first + weight * mean
        second = second + weight * (square + variance)
        fourth = fourth + weight * (square * square + variance * (6 * square + 3 * variance))
    return first, second, fourth
