"""What a plot needs from theory or from simulation."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from numpy.typing import NDArray

from riskcurve._types import Array

type SweepAxes = Mapping[str, NDArray[Any]]


class Series(NamedTuple):
    """The metrics over a grid, by name."""

    axes: SweepAxes
    means: Mapping[str, Array]
    errors: Mapping[str, Array] | None
    """The standard errors. None for a theory without random draws."""
