"""The choice of alpha from a table of held-out errors, and an estimate of its test error.

The minimum of many noisy estimates is too low. The bias is estimated by a multiplier bootstrap over the groups of
rows: each replicate perturbs the curves, chooses its alpha, and records the perturbation there. See Tsamardinos,
Greasidou and Borboudakis, "Bootstrapping the Out-of-Sample Predictions for Efficient and Accurate Cross-Validation".
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from riskcurve._tuning.splits import Rows
from riskcurve._types import Array

# Criteria that differ by a smaller fraction are ties, which the larger alpha wins.
_TIE_FRACTION = 1e-10
# The bootstrap merges the groups into at most this many blocks, and draws this many replicates.
_MAX_BLOCK_COUNT = 128
_REPLICATE_COUNT = 256
# Each pair of rows enters the held-out errors of both, which doubles the variance that independent rows would have.
# See Bates, Hastie and Tibshirani, "Cross-Validation: What Does It Estimate and How Well Does It Do It?".
_DEPENDENCE_FACTOR = 2**0.5
# A sample without errors is compatible with about this many.
_UNSEEN_ERROR_COUNT = 1.5


@dataclass(frozen=True, eq=False)
class ErrorCurve:
    """A weighted mean of held-out errors at each alpha."""

    means: Array
    deviations: Array
    """By alpha and group: the group's part in the deviation of the mean."""

    @classmethod
    def from_rows(cls, errors: Array, weights: Array, group_indices: Rows) -> Self:
        """`errors` has a row for each alpha, and a column for each entry of `weights` and `group_indices`."""
        probabilities = weights / weights.sum()
        means = errors @ probabilities
        deviations = np.array([np.bincount(group_indices, row) for row in (errors - means[:, None]) * probabilities])
        return cls(means, deviations)

    def compute_stderr(self) -> Array:
        group_count = self.deviations.shape[1]
        # Dividing first keeps the squares finite for very large labels.
        scales = np.where(self.means > 0, self.means, 1)
        norms = scales * np.linalg.norm(self.deviations / scales[:, None], axis=1)
        return np.asarray(norms * np.sqrt(group_count / max(1, group_count - 1)))

    def draw_perturbations(self) -> Array:
        """Return replicates of the noise in `means`, by alpha. Curves on the same groups get the same multipliers."""
        group_count = self.deviations.shape[1]
        block_count = min(group_count, _MAX_BLOCK_COUNT)
        generator = np.random.default_rng(0)
        block_starts = np.arange(block_count) * group_count // block_count
        blocks = np.add.reduceat(self.deviations[:, generator.permutation(group_count)], block_starts, axis=1)
        perturbations = _DEPENDENCE_FACTOR * blocks @ generator.standard_normal((block_count, _REPLICATE_COUNT // 2))
        return np.concatenate([perturbations, -perturbations], axis=1)


def choose_indices(means: Array, stderr: Array, one_standard_error: bool) -> NDArray[np.intp]:
    """Return, along the first axis, the index of the largest alpha that does as well as the best."""
    minima = means.min(axis=0)
    slack = stderr[means.argmin(axis=0)] if one_standard_error else _TIE_FRACTION * np.abs(minima)
    return np.asarray(np.argmax(means <= minima + slack, axis=0))


def estimate_error_stderr(error: ErrorCurve, index: int, selection_bias: float, unseen_error: float) -> float:
    """The choice of alpha adds about as much spread as bias, which is correlated with the noise in `error`."""
    floor = _UNSEEN_ERROR_COUNT * unseen_error / error.deviations.shape[1]
    return math.hypot(_DEPENDENCE_FACTOR * error.compute_stderr()[index] + selection_bias, floor)


def estimate_selection_bias(criterion: ErrorCurve, error: ErrorCurve, one_standard_error: bool) -> float:
    """Return the amount by which `error` is too low at the alpha that `criterion` chooses."""
    replicates = criterion.means[:, None] + criterion.draw_perturbations()
    indices = choose_indices(replicates, criterion.compute_stderr(), one_standard_error)
    return max(0.0, -float(error.draw_perturbations()[indices, np.arange(len(indices))].mean()))
