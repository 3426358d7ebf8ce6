"""Detection of masked entries and missing values."""

from typing import Any

import numpy as np


def check_unmasked(value: Any, name: str) -> None:
    """Reject a masked array, or a list with one, since `np.asarray` drops the mask and exposes the masked values."""
    if type(value) is np.ndarray:
        return
    items = value if isinstance(value, list | tuple) else [value]
    if any(isinstance(item, np.ma.MaskedArray) and np.ma.is_masked(item) for item in items):
        raise ValueError(f"{name} has masked entries: remove or fill them")


def check_not_missing(value: Any, name: str) -> None:
    """Reject masked entries, None, NaN, NaT and pandas.NA in an array of any dtype."""
    check_unmasked(value, name)
    # In a list of strings, NumPy would convert NaN to "nan".
    entries = np.asarray(value, object if isinstance(value, list | tuple) else None)
    if entries.ndim == 0:
        return
    if entries.dtype.kind in "OT":
        is_missing = np.fromiter(map(_is_missing, entries.flat), bool).reshape(entries.shape)
    else:
        is_missing = entries != entries
    if is_missing.any():
        raise ValueError(
            f"{name} has missing values (None, NaN, NaT or NA) in {is_missing.sum()} of {is_missing.size} entries, "
            f"first at position {np.argwhere(is_missing)[0, 0]}: remove or fill them"
        )


def _is_missing(entry: Any) -> bool:
    # NaN and NaT differ from themselves, and a comparison with pandas.NA returns pandas.NA.
    is_equal = entry == entry
    if isinstance(is_equal, bool | np.bool_):
        return entry is None or not is_equal
    return is_equal is entry
