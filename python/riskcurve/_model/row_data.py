"""Real rows with their labels, and the training sets that are drawn from them."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from riskcurve._model.component import Component, component
from riskcurve._model.penalties import Penalty
from riskcurve._model.row_matrix import RowMatrix, copy_row_matrix
from riskcurve._types import Array
from riskcurve._validation.alignment import check_index_alignment
from riskcurve._validation.arrays import MAX_AMPLITUDE, make_read_only, validate_array
from riskcurve._validation.missing import check_not_missing

# Derived: one row to train on, and one to test on.
_MIN_STRATUM_SIZE = 2
_MAX_LISTED_COUNTS = 9


class Stratum(NamedTuple):
    """Rows of which a training set takes `training_count`. The others have `probability` in the test error."""

    rows: NDArray[np.intp]
    training_count: int
    probability: float


@component
class RowData(Component):
    """A data set, with the features scaled as the solver takes them."""

    features: RowMatrix
    labels: Array

    @cached_property
    def _class_rows(self) -> list[NDArray[np.intp]]:
        """The rows with each label, in increasing order of the labels."""
        return [np.flatnonzero(self.labels == label) for label in np.unique(self.labels)]

    @cached_property
    def _class_means(self) -> Array:
        matrix = self.features._to_input()
        masks = (self.labels == label for label in np.unique(self.labels))
        return make_read_only(np.stack([matrix.compute_moments(mask / mask.sum())[0] for mask in masks]))

    @cached_property
    def _mean_feature_variance(self) -> float:
        _, variances = self.features._to_input().compute_moments(np.full(len(self.labels), 1 / len(self.labels)))
        return float(variances.mean())

    def _compute_class_fractions(self) -> Array:
        return np.array([len(rows) / len(self.labels) for rows in self._class_rows])

    def _estimate_lam_scale(self, sample_count: float, penalty: Penalty, label_deviation: float) -> float:
        """Return about the lam at which the penalty begins to matter in Σ loss + lam·Σ r."""
        curvature = sample_count * self._mean_feature_variance
        return curvature if penalty._is_ridge() else math.sqrt(curvature) * label_deviation


def make_regression_data(X: Any, y: ArrayLike) -> RowData:
    """Validate a data set with real labels, and divide its features by the square root of their number."""
    check_index_alignment(X=X, y=y)
    features = copy_row_matrix(X)
    row_count, feature_count = features._shape
    labels = validate_array(y, "y", 1, -MAX_AMPLITUDE, MAX_AMPLITUDE, size=row_count)
    return RowData(features._scale(1 / math.sqrt(feature_count)), make_read_only(labels))


def make_class_data(X: Any, y: ArrayLike) -> RowData:
    """Validate a data set with two distinct labels. The label that sorts last is +1."""
    features, class_indices = _encode_classes(X, y, is_binary=True)
    return RowData(features, make_read_only(2 * class_indices - 1))


def make_multiclass_data(X: Any, y: ArrayLike) -> RowData:
    """Validate a data set with two or more distinct labels, and replace each by its index in sorted order."""
    features, class_indices = _encode_classes(X, y, is_binary=False)
    return RowData(features, make_read_only(class_indices))


def _encode_classes(X: Any, y: ArrayLike, *, is_binary: bool) -> tuple[RowMatrix, Array]:
    check_index_alignment(X=X, y=y)
    check_not_missing(y, "y")
    features = copy_row_matrix(X)
    row_count, _ = features._shape
    labels = np.asarray(y)
    if labels.shape != (row_count,):
        raise ValueError(f"y must have a label for each of the {row_count} rows of X, not shape {labels.shape}")
    if labels.dtype.kind == "f":
        validate_array(labels, "y")
    if labels.dtype.kind == "O" and len({isinstance(label, str) for label in labels}) > 1:
        raise ValueError("y mixes strings with labels of other types")
    _, class_indices, counts = np.unique(labels, return_inverse=True, return_counts=True)
    if len(counts) < 2 or (is_binary and len(counts) > 2) or counts.min() < _MIN_STRATUM_SIZE:
        expected_count = "two" if is_binary else "at least two"
        raise ValueError(
            f"y must contain {expected_count} labels, each on at least {_MIN_STRATUM_SIZE} rows, "
            f"but the label counts are {counts[:_MAX_LISTED_COUNTS]}"
        )
    return features, class_indices.astype(float)


def check_sample_count(n_samples: float, max_sample_count: int, estimator_name: str) -> None:
    if n_samples > max_sample_count:
        raise ValueError(
            f"n_samples={n_samples:g} leaves no rows to test on: it can be at most {max_sample_count}. For the error "
            f"at full size, use riskcurve.estimators.{estimator_name}, and beyond it, riskcurve.forecast_error"
        )
