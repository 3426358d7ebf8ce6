"""Validation of a pilot sample."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from riskcurve._forecast.metrics import ErrorMetric, ErrorRate, SquaredError
from riskcurve._solver.data import TrainingData, validate_training_data
from riskcurve._tuning.splits import Rows, index_groups
from riskcurve._validation.alignment import check_index_alignment
from riskcurve._validation.missing import check_not_missing
from riskcurve._validation.scalars import validate_bool, validate_choice

# With fewer rows, groups or rows of a class, the fits on parts of the pilot cannot be tuned or scored.
MIN_ROW_COUNT = 30
MIN_GROUP_COUNT = 8
MIN_CLASS_ROW_COUNT = 2


@dataclass(frozen=True, eq=False)
class Pilot:
    data: TrainingData
    """For two classes, `y` holds 0 and 1."""
    metric: ErrorMetric
    group_indices: Rows
    standardize: bool

    @property
    def row_count(self) -> int:
        return len(self.data.y)

    @property
    def group_count(self) -> int:
        return int(self.group_indices.max()) + 1


def validate_pilot(X: ArrayLike, y: ArrayLike, task: str, groups: ArrayLike | None, standardize: bool) -> Pilot:
    validate_choice(task, "task", ("auto", "regression", "classification"))
    check_index_alignment(X=X, y=y, groups=groups)
    check_not_missing(y, "y")
    labels = np.asarray(y)
    if labels.ndim != 1:
        raise ValueError(f"y must be a 1-dimensional array, not one of shape {labels.shape}")
    if len(labels) < MIN_ROW_COUNT:
        raise ValueError(f"a forecast needs at least {MIN_ROW_COUNT} rows, but y has {len(labels)}")
    class_indices = _index_classes(labels, task)
    data = validate_training_data(X, labels if class_indices is None else class_indices, None, None, intercept=True)
    data.x.check_finite()
    metric = SquaredError(data.y) if class_indices is None else ErrorRate(data.y)
    group_indices = index_groups(groups, len(labels), slice(None))
    pilot = Pilot(data, metric, group_indices, validate_bool(standardize, "standardize"))
    if pilot.group_count < MIN_GROUP_COUNT:
        raise ValueError(f"a forecast needs at least {MIN_GROUP_COUNT} groups, but groups has {pilot.group_count}")
    return pilot


def _index_classes(labels: NDArray[Any], task: str) -> Rows | None:
    """Return the class of each row, or None for regression."""
    try:
        values, indices, counts = np.unique(labels, return_inverse=True, return_counts=True)
    except TypeError:
        raise TypeError("the labels in y must be all numbers or all strings") from None
    if len(values) == 1:
        raise ValueError(f"y has only one class or value, {values.tolist()[0]!r}, so there is no error to forecast")
    is_text = isinstance(values[0], str | bytes)
    if task == "regression" or (task == "auto" and len(values) > 2 and not is_text):
        return None
    if len(values) > 2:
        raise ValueError(
            f"y has {len(values)} classes, but a forecast takes two: merge them, or take one against the rest"
        )
    if counts.min() < MIN_CLASS_ROW_COUNT:
        raise ValueError(
            f"each class in y needs at least {MIN_CLASS_ROW_COUNT} rows, "
            f"but {values.tolist()[counts.argmin()]!r} has {counts.min()}"
        )
    return indices
