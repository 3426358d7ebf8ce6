"""The learning curve within the pilot: the tuned estimator is fitted on parts of it, and scored on the other rows."""

import dataclasses
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from riskcurve._forecast.pilot import Pilot
from riskcurve._tuning.splits import Rows
from riskcurve._tuning.tune import AlphaSelection, TuningOptions, tune_alpha
from riskcurve._types import Array

# The training sets of one size are this many windows, evenly spaced around a cyclic order of the groups.
WINDOW_COUNT = 4
# The fractions of the groups in those windows. Smaller ones are added on request.
_WINDOW_FRACTIONS = (0.25, 0.5, 0.75)
# Tuning needs a group to hold out and a group to fit.
_MIN_WINDOW_GROUP_COUNT = 2


@dataclass(frozen=True, eq=False)
class HeldOutScores:
    size: float
    """The mean number of training rows."""
    rows: Rows
    """The row that each score belongs to."""
    scores: Array


@dataclass(frozen=True, eq=False)
class MeasuredCurve:
    """By increasing size. The last entry is the cross-validation of the whole pilot."""

    held_out: list[HeldOutScores]
    sizes: Array
    errors: Array


def choose_window_sizes(pilot: Pilot, min_size: int) -> list[int]:
    """Return increasing counts of groups, from one that has about `min_size` rows or fewer."""
    sizes = [math.floor(fraction * pilot.group_count) for fraction in _WINDOW_FRACTIONS]
    while sizes[0] > max(_MIN_WINDOW_GROUP_COUNT, min_size * pilot.group_count / pilot.row_count):
        sizes.insert(0, max(_MIN_WINDOW_GROUP_COUNT, sizes[0] // 2))
    return sizes


def measure_curve(
    pilot: Pilot, positions: Rows, window_sizes: list[int], threads: int | None, on_fit: Callable[[], None]
) -> MeasuredCurve:
    held_out = [_score_windows(pilot, positions, size, threads, on_fit) for size in window_sizes]
    task = pilot.metric.task
    labels = task.encode_labels(pilot.data.y)
    errors = [task.compute_error(labels[entry.rows], entry.scores[:, None]).mean() for entry in held_out]
    rows = np.arange(pilot.row_count)
    selection = _fit_estimator(pilot, rows, threads)
    on_fit()
    held_out.append(HeldOutScores(pilot.row_count, rows, selection.held_out_scores[:, 0]))
    sizes = np.array([entry.size for entry in held_out])
    return MeasuredCurve(held_out, sizes, np.array([*errors, selection.test_error]))


def order_groups(pilot: Pilot, generator: np.random.Generator) -> Rows:
    """Return a position for each group, such that any window of positions has about the pilot's distribution of y."""
    group_count = pilot.group_count
    mean_labels = np.bincount(pilot.group_indices, pilot.data.y) / np.bincount(pilot.group_indices)
    ranks = np.lexsort((generator.random(group_count), mean_labels)).argsort()
    # Multiples of the golden ratio, modulo 1, are evenly spread for any run of ranks.
    phases = (generator.random() + ranks * (math.sqrt(5) - 1) / 2) % 1
    return phases.argsort().argsort()


def _fit_estimator(pilot: Pilot, rows: Rows, threads: int | None) -> AlphaSelection:
    data = dataclasses.replace(pilot.data, x=pilot.data.x.select_rows(rows), y=pilot.data.y[rows])
    group_indices = np.unique(pilot.group_indices[rows], return_inverse=True)[1]
    options = TuningOptions(threads=threads, standardize=pilot.standardize)
    return tune_alpha(data, pilot.metric.task, group_indices, np.ones(len(rows)), options)


def _score_windows(
    pilot: Pilot, positions: Rows, window_size: int, threads: int | None, on_fit: Callable[[], None]
) -> HeldOutScores:
    """Train on each window of `window_size` groups, and score the rows outside it."""
    group_count = pilot.group_count
    test_rows = []
    scores = []
    for window in range(WINDOW_COUNT):
        offsets = (positions[pilot.group_indices] - window * group_count // WINDOW_COUNT) % group_count
        selection = _fit_estimator(pilot, np.flatnonzero(offsets < window_size), threads)
        test_rows.append(np.flatnonzero(offsets >= window_size))
        coefficients = selection.coefficients[selection.chosen_index, 0]
        intercept = selection.intercepts[selection.chosen_index, 0]
        scores.append(pilot.data.x.multiply(coefficients)[test_rows[-1]] + intercept)
        on_fit()
    rows = np.concatenate(test_rows)
    return HeldOutScores(pilot.row_count - len(rows) / WINDOW_COUNT, rows, np.concatenate(scores))


def estimate_row_weight(pilot: Pilot, scores: Array) -> float:
    """Return the number of independent rows that one row is worth, given held-out `scores` of all rows.

    It is the variance of the mean of the residuals if they were independent, over its variance with groups.
    """
    task = pilot.metric.task
    residuals = (task.encode_labels(pilot.data.y) - task.compute_expected_labels(scores[:, None]))[:, 0]
    residuals -= residuals.mean()
    group_square_sum = np.square(np.bincount(pilot.group_indices, residuals)).sum()
    square_sum = np.square(residuals).sum()
    if group_square_sum <= square_sum:
        return 1
    return max(pilot.group_count / pilot.row_count, float(square_sum / group_square_sum))
