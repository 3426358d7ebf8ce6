"""Rejects pandas arguments whose labels contradict their positions. Arguments are always paired by position."""

import itertools
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
lazy import pandas as pd

# Skipping the checks for these types saves a tenth of the time of a small `solve`.
_UNLABELED_TYPES = frozenset({np.ndarray, type(None)})


def get_labels(value: Any, axis: int = 0) -> Any:
    """Return the index (axis 0) or the columns (axis 1) of a pandas object, and None for any other value."""
    pandas = sys.modules.get("pandas")
    if pandas is not None and isinstance(value, pandas.Series | pandas.DataFrame) and axis < value.ndim:
        return value.axes[axis]
    return None


def copy_labels(value: Any) -> tuple[Any, ...] | None:
    """Return the index of a pandas object as a tuple, which an executor's worker can unpickle without pandas."""
    labels = get_labels(value)
    return None if labels is None else tuple(labels)


def check_alignment(labels_by_name: Mapping[str, Any]) -> None:
    """Raise ValueError if two of the values, other than None, are the same labels in different orders."""
    labeled = [(name, labels) for name, labels in labels_by_name.items() if labels is not None]
    for (first_name, first), (second_name, second) in itertools.combinations(labeled, 2):
        if _is_permutation(first, second):
            raise ValueError(
                f"{first_name} and {second_name} have the same labels in different orders. To pair them by label, "
                "reorder one with .loc or .reindex(); to pair them by position, pass .to_numpy()"
            )


def check_index_alignment(**arguments: Any) -> None:
    """Apply `check_alignment` to the indexes of these arguments."""
    check_alignment({f"{name}.index": get_labels(value) for name, value in arguments.items()})


def check_data_alignment(X: Any, y: Any, sample_weight: Any, penalty_weight: Any = None) -> None:
    """Apply `check_alignment` to the sample labels and to the feature labels of a data set."""
    if {type(X), type(y), type(sample_weight), type(penalty_weight)} <= _UNLABELED_TYPES:
        return
    check_index_alignment(X=X, y=y, sample_weight=sample_weight)
    check_alignment({"X.columns": get_labels(X, 1), "penalty_weight.index": get_labels(penalty_weight)})


def _is_permutation(first_labels: Any, second_labels: Any) -> bool:
    """Return whether the labels are equal as multisets, but not as sequences."""
    first, second = (
        pd.Index(list(labels)) if isinstance(labels, tuple) else labels for labels in (first_labels, second_labels)
    )
    if len(first) != len(second) or first.equals(second):
        return False
    # Integer codes can be sorted even if the labels have mixed types or missing values.
    codes, _ = first.to_flat_index().append(second.to_flat_index()).factorize(use_na_sentinel=False)
    first_codes, second_codes = np.split(codes, 2)
    return not np.array_equal(first_codes, second_codes) and np.array_equal(np.sort(first_codes), np.sort(second_codes))
