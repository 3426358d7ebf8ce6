"""A grid of alphas that adapts to the data.

The alphas lie on a geometric lattice below the one that zeroes every coefficient. The search has three phases:

1. Scan down the lattice, with all folds, while the held-out criterion improves.
2. Probe further down, in longer steps and with few folds, since a lower minimum may follow a plateau or a local
   minimum. If a probe improves, return to the scan. End where the path does.
3. Fill in the lattice beside the minimum.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from riskcurve._tuning.scorers import HeldOutPoint, Scorer
from riskcurve._types import Array

# All of these are tuned.
_LATTICE_RATIO = 0.85
_SCAN_STEP = 2
# Probes use the longer step where the shorter one changed the training loss by under this fraction.
_PROBE_STEPS = (4, 10)
_PLATEAU_LOSS_FRACTION = 0.1
# A fit with a larger relative gap is limited by roundoff or too slow, and ends the path.
_MAX_RELATIVE_GAP = 1e-2
# The scan ends after this many steps that improve the criterion by less than this fraction.
_MAX_STALLED_STEPS = 4
_MIN_SCAN_IMPROVEMENT = 1e-4
# It ends sooner, after this many such steps, if the criterion has risen by this factor.
_MIN_RISEN_STEPS = 2
_RISE_FACTOR = 1.05
# A probe must be under this fraction of every earlier value on its rows.
_PROBE_IMPROVEMENT_FACTOR = 0.99
# The path has ended if the training loss is under this fraction of the best criterion, each relative to its null.
_INTERPOLATION_FRACTION = 1e-3
# A criterion under this fraction of its null value is roundoff.
_NEGLIGIBLE_CRITERION_FRACTION = 1e-14
# The penalty no longer acts if a step changes the training loss by under this fraction.
_FLAT_LOSS_FRACTION = 1e-4
# A fit overfits if its training loss is under this fraction of the criterion, each relative to its null.
_OVERFIT_FRACTION = 0.5
# Probing to interpolation is too slow beyond this support size.
_MAX_PROBE_SUPPORT_SIZE = 1000

# Returns the weighted mean of the criterion over the first rows of a scorer, as many as there are scores.
type Criterion = Callable[[Array], float]


@dataclass(frozen=True)
class PathBounds:
    max_alpha: float
    min_alpha: float
    competitive_alpha: float
    """Under this, times the root of the loss fraction, even the column in the smallest units can enter."""
    max_support_size: int
    is_wide: bool
    """Whether the fit interpolates before it can use a small difference between two columns."""
    min_loss_fraction: float
    """A training loss under this fraction of the null loss ends the path."""
    min_improvement: float
    """A smaller change in the criterion, relative to its null value, does not prolong the search."""


class GridSearch:
    def __init__(self, scorer: Scorer, criterion: Criterion, bounds: PathBounds) -> None:
        self._scorer = scorer
        self._criterion = criterion
        self._bounds = bounds
        # By lattice index.
        self._scores: dict[int, Array] = {}
        self._values: dict[int, float] = {}
        self._min_probe_value = np.inf
        self._previous_loss_fraction = np.inf

    def run(self) -> dict[float, Array]:
        """Return the held-out scores by alpha, in decreasing order of alpha."""
        self._evaluate(0)
        index: int | None = 0
        while index is not None and self._bounds.max_alpha > 0:
            index = self._scan(index)
            if index is not None:
                index = self._probe(index)
        self._refine()
        return {self._get_alpha(index): self._scores[index] for index in sorted(self._scores)}

    def _get_alpha(self, index: int) -> float:
        return self._bounds.max_alpha * _LATTICE_RATIO**index

    def _evaluate(self, index: int) -> HeldOutPoint | None:
        """Record the scores at this index, unless a fit there failed."""
        point = self._scorer.evaluate(self._get_alpha(index))
        if self._scores and not point.relative_gap <= _MAX_RELATIVE_GAP:
            return None
        self._scores[index] = point.scores
        self._values[index] = self._criterion(point.scores)
        self._min_probe_value = min(self._min_probe_value, self._criterion(point.scores[: self._scorer.probe_size]))
        return point

    def _scan(self, index: int) -> int | None:
        """Return the index at which the criterion stopped improving, or None at the end of the path."""
        stalled_steps = 0
        while True:
            index += _SCAN_STEP
            best = min(self._values.values())
            point = self._evaluate(index)
            if point is None or self._is_path_end(index, point):
                return None
            value = self._values[index]
            stalled_steps = (
                0 if value < self._get_improved_value(best, 1 - _MIN_SCAN_IMPROVEMENT) else stalled_steps + 1
            )
            has_risen = stalled_steps >= _MIN_RISEN_STEPS and value > _RISE_FACTOR * best
            if has_risen or stalled_steps >= _MAX_STALLED_STEPS:
                return None if self._is_overfit(index, point) else index

    def _probe(self, index: int) -> int | None:
        """Return the index at which the criterion may improve again, or None at the end of the path."""
        step = _PROBE_STEPS[0]
        while True:
            index += step
            previous_loss_fraction = self._previous_loss_fraction
            point = self._scorer.probe(self._get_alpha(index))
            if not point.relative_gap <= _MAX_RELATIVE_GAP:
                return None
            if self._criterion(point.scores) < self._get_improved_value(
                self._min_probe_value, _PROBE_IMPROVEMENT_FACTOR
            ):
                best = min(self._values.values())
                if self._evaluate(index) is None:
                    return None
                if self._values[index] < best:
                    return index
            if self._is_path_end(index, point) or self._is_overfit(index, point):
                return None
            is_plateau = point.loss_fraction > (1 - _PLATEAU_LOSS_FRACTION) * previous_loss_fraction
            step = _PROBE_STEPS[is_plateau]

    def _refine(self) -> None:
        while True:
            indices = sorted(self._values)
            best = min(indices, key=self._values.__getitem__)
            position = indices.index(best)
            gaps = [index for index in indices[max(0, position - 1) : position + 2] if abs(index - best) > 1]
            if not gaps or self._evaluate((best + gaps[0]) // 2) is None:
                return

    def _get_improved_value(self, value: float, factor: float) -> float:
        """Return the criterion under which `value` has improved."""
        return min(factor * value, value - self._bounds.min_improvement * self._values[0])

    def _compute_best_fraction(self) -> float:
        return min(self._values.values()) / self._values[0] if self._values[0] > 0 else 0

    def _is_path_end(self, index: int, point: HeldOutPoint) -> bool:
        bounds = self._bounds
        best_fraction = self._compute_best_fraction()
        loss_change = abs(self._previous_loss_fraction - point.loss_fraction)
        self._previous_loss_fraction = point.loss_fraction
        is_unpenalized = (
            point.support_size >= bounds.max_support_size
            and loss_change < _FLAT_LOSS_FRACTION * min(point.loss_fraction, 1 - point.loss_fraction)
            and self._get_alpha(index) < bounds.competitive_alpha
        )
        return (
            is_unpenalized
            or self._get_alpha(index) < bounds.min_alpha
            or point.loss_fraction < max(bounds.min_loss_fraction, _INTERPOLATION_FRACTION * best_fraction)
            or best_fraction < _NEGLIGIBLE_CRITERION_FRACTION
        )

    def _is_overfit(self, index: int, point: HeldOutPoint) -> bool:
        """Return whether the rest of the path only fits noise, as far as can be told without following it."""
        bounds = self._bounds
        return (
            (bounds.is_wide or point.support_size > _MAX_PROBE_SUPPORT_SIZE)
            and point.loss_fraction < _OVERFIT_FRACTION * max(self._compute_best_fraction(), point.loss_fraction**0.5)
            and self._get_alpha(index) < bounds.competitive_alpha * point.loss_fraction**0.5
        )
