"""Grouping of features with equal parameters, which theory computes once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riskcurve._types import Array


class ColumnGroups(NamedTuple):
    columns: Array
    """The distinct columns, in lexicographic order."""
    sizes: Array
    group_indices: NDArray[np.intp]
    """The group of each original column."""


def group_equal_columns(table: Array) -> ColumnGroups:
    """Do what `np.unique` does with `axis=1`, which sorts by a slower comparison of records."""
    order = np.lexsort(table[::-1])
    sorted_table = table[:, order]
    starts_group = np.ones(len(order), bool)
    starts_group[1:] = (sorted_table[:, 1:] != sorted_table[:, :-1]).any(axis=0)
    group_indices = np.empty_like(order)
    group_indices[order] = np.cumsum(starts_group) - 1
    return ColumnGroups(sorted_table[:, starts_group], np.bincount(group_indices).astype(float), group_indices)
