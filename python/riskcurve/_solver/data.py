"""Validation of a data set, into the form that the core takes."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from riskcurve._resources.memory import check_available_memory
from riskcurve._solver.matrix import InputMatrix, validate_matrix
from riskcurve._types import Array
from riskcurve._validation.alignment import check_data_alignment
from riskcurve._validation.arrays import validate_array

# The squares of smaller labels would underflow.
_MIN_LABEL_MAGNITUDE = 1e-100


@dataclass(frozen=True, eq=False)
class TrainingData:
    """A data set without its rows of zero weight, and with zeros in its columns of infinite penalty."""

    x: InputMatrix
    y: Array
    sample_weights: Array | None
    """Positive, and of mean 1."""
    penalty_weights: Array | None
    """Finite."""
    kept_rows: NDArray[np.intp] | None
    """The caller's index of each row, if any was dropped."""
    excluded_columns: NDArray[np.intp] | None
    in_place: bool
    """Whether the core can read x without a copy."""


def validate_training_data(
    X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None, penalty_weight: ArrayLike | None, intercept: bool
) -> TrainingData:
    """The core checks the entries of X on its first pass, so this checks only those that the core will not see."""
    check_data_alignment(X, y, sample_weight, penalty_weight)
    x = validate_matrix(X, "X")
    row_count, column_count = x.shape
    penalty_weights = None
    if penalty_weight is not None:
        penalty_weights = validate_array(penalty_weight, "penalty_weight", low=0, high=math.inf, size=column_count)
    has_plain_penalty = penalty_weights is None or bool((np.isfinite(penalty_weights) & (penalty_weights > 0)).all())
    in_place = has_plain_penalty and not intercept and sample_weight is None and x.can_be_read_in_place()
    check_available_memory(x.estimate_solver_bytes(in_place), "solving with this X")

    labels = validate_array(y, "y", size=row_count)
    if 0 < np.abs(labels).max() < _MIN_LABEL_MAGNITUDE:
        raise ValueError(f"the entries of y are all under {_MIN_LABEL_MAGNITUDE:g}: rescale it")

    sample_weights = None
    kept_rows = None
    if sample_weight is not None:
        sample_weights = validate_sample_weight(sample_weight, row_count)
        if not sample_weights.all():
            x.check_finite()
            kept_rows = np.flatnonzero(sample_weights)
            x = x.select_rows(kept_rows)
            labels = labels[kept_rows]
            sample_weights = sample_weights[kept_rows]
        sample_weights = sample_weights / sample_weights.mean()

    excluded_columns = None
    if penalty_weights is not None and np.isinf(penalty_weights).any():
        is_excluded = np.isinf(penalty_weights)
        excluded_columns = np.flatnonzero(is_excluded)
        x.check_finite()
        x = x.scale_columns(np.where(is_excluded, 0.0, 1.0))
        penalty_weights = np.where(is_excluded, 1.0, penalty_weights)
    return TrainingData(x, labels, sample_weights, penalty_weights, kept_rows, excluded_columns, in_place)


def validate_sample_weight(sample_weight: ArrayLike, row_count: int) -> Array:
    weights = validate_array(sample_weight, "sample_weight", low=0, size=row_count)
    if not weights.any():
        raise ValueError("sample_weight must not be all zero: at least one weight must be positive")
    return weights
