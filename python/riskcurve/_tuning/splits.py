"""Training and test rows for cross-validation."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from riskcurve._types import Array
from riskcurve._validation.missing import check_not_missing

type Rows = NDArray[np.intp]
type Split = tuple[Rows, Rows]

# A fold's model lacks 1/K of the rows, which matters most on few rows. K falls from the first count to the second
# between these row counts, so that the cost grows smoothly.
_FOLD_COUNTS = (10, 5)
_FOLD_ROW_COUNTS = (100, 400)


def index_groups(groups: ArrayLike | None, row_count: int, kept_rows: Rows | slice) -> Rows:
    """Number the groups of the kept rows in order of appearance, so that the result does not depend on their names."""
    if groups is None:
        group_indices = np.arange(len(np.arange(row_count)[kept_rows]))
    else:
        check_not_missing(groups, "groups")
        names = np.asarray(groups, object)
        if names.shape != (row_count,):
            raise ValueError(f"groups must have an entry for each of the {row_count} rows, not shape {names.shape}")
        indices_by_name: dict[Any, int] = {}
        group_indices = np.array([indices_by_name.setdefault(name, len(indices_by_name)) for name in names[kept_rows]])
    if group_indices.max() == 0:
        cause = "sample_weight must be positive on at least 2 rows" if groups is None else "groups must have 2 values"
        raise ValueError(f"{cause}, so that some rows can be held out")
    return group_indices


def choose_fold_count(row_count: int, group_count: int) -> int:
    return min(group_count, round(np.interp(row_count, _FOLD_ROW_COUNTS, _FOLD_COUNTS)))


def make_stratified_splits(y: Array, group_indices: Rows, fold_count: int) -> list[Split]:
    """Sort the groups by their mean label, and assign each run of `fold_count` of them to the folds at random.

    The seed is fixed, so a fit is reproducible, and sorted rows do no harm.
    """
    group_sizes = np.bincount(group_indices)
    if fold_count > len(group_sizes):
        raise ValueError(f"cv={fold_count} exceeds the {len(group_sizes)} rows or groups that can be held out")
    generator = np.random.default_rng(0)
    order = np.lexsort((generator.random(len(group_sizes)), np.bincount(group_indices, y) / group_sizes))
    run_count = -(-len(order) // fold_count)
    group_folds = np.empty(len(order), np.intp)
    group_folds[order] = generator.random((run_count, fold_count)).argsort(axis=1).ravel()[: len(order)]
    row_folds = group_folds[group_indices]
    return [(np.flatnonzero(row_folds != fold), np.flatnonzero(row_folds == fold)) for fold in range(fold_count)]


def validate_splits(
    splits: Iterable[tuple[ArrayLike, ArrayLike]], row_count: int, kept_rows: Rows | None, group_indices: Rows
) -> list[Split]:
    """Return the caller's splits of `row_count` rows, as indices among the `kept_rows`."""
    new_indices = np.arange(row_count)
    if kept_rows is not None:
        new_indices[:] = -1
        new_indices[kept_rows] = np.arange(len(kept_rows))
    validated = []
    for split in splits:
        try:
            training, test = (new_indices[np.asarray(rows)] for rows in split if np.size(rows))
        except IndexError, ValueError:
            raise ValueError(f"cv must yield pairs of non-empty index arrays into the {row_count} rows") from None
        training = training[training >= 0]
        test = test[test >= 0]
        if np.isin(group_indices[test], group_indices[training]).any():
            raise ValueError(
                "cv puts one row, or rows of one group, in both a training set and its test set. "
                "With groups, use a fold count or a splitter such as GroupKFold"
            )
        if len(training) and len(test):
            validated.append((training, test))
    if not validated:
        raise ValueError("cv must yield a split with weighted rows on both sides")
    return validated
