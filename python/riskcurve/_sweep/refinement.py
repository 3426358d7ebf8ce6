"""Theory between the points of a sweep, for its plots."""

import itertools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from riskcurve._model.base import Model
from riskcurve._results.prediction import Prediction
from riskcurve._sweep.failures import FailureLog
from riskcurve._sweep.grid import FieldGrid
from riskcurve._sweep.predictions import GridPredictor
from riskcurve._types import Array

# Tuned: a line with this many points looks smooth, and a plot may spend about this much processor time on them.
_TARGET_POINT_COUNT = 200
_MAX_SECONDS = 1.0


@dataclass(frozen=True, eq=False)
class TheoryRefiner:
    """What is needed to repeat the theory of a sweep over fields. It can be pickled."""

    model: Model
    axes: dict[str, NDArray[Any]]
    threads: int | None
    seconds: float
    """The processor time that the sweep's theory took."""

    def __call__(self, name: str) -> tuple[Array, Prediction] | None:
        """Return more values of one axis and the theory at them, or None if that is slow or they are invalid."""
        values = np.unique(self.axes[name]).astype(float)
        part_count = math.ceil(_TARGET_POINT_COUNT / len(values))
        if part_count * self.seconds > _MAX_SECONDS:
            part_count = int(_MAX_SECONDS / self.seconds)
        if part_count < 2 or len(values) < 2:
            return None
        values = _subdivide(values, part_count)
        try:
            grid = FieldGrid(self.model, self.axes | {name: values})
        except ValueError, TypeError:  # the field may take only some values, such as integers
            return None
        predictor = GridPredictor(grid, FailureLog(), requires_theory=False)
        # A curve is refined only if it has no standard errors, so all of its points are the limit.
        predictor.run(0, None, self.threads, finite_size=False)
        prediction = predictor.build_prediction()
        return None if isinstance(prediction, Exception) else (values, prediction)


def _subdivide(values: Array, part_count: int) -> Array:
    """Split each finite interval between the sorted values, geometrically if it is positive."""
    finite = values[np.isfinite(values)]
    intervals = itertools.pairwise(finite)
    parts = [
        np.geomspace(low, high, part_count + 1) if low > 0 else np.linspace(low, high, part_count + 1)
        for low, high in intervals
    ]
    return np.unique(np.concatenate([values, *parts]))
