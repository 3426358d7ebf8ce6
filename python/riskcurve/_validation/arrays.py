"""Validation of dense arrays."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from riskcurve._types import Array
from riskcurve._validation.missing import check_not_missing, check_unmasked
from riskcurve._validation.scalars import MAX_MAGNITUDE

# The bound for values whose squares act as variances, which MAX_MAGNITUDE bounds.
MAX_AMPLITUDE = 1e50
# The sum of the probabilities may differ from 1 by float32 roundoff.
_PROBABILITY_SUM_TOLERANCE = 1e-6
# A sum this close to 1 is left as it is, so that validating twice changes nothing.
_NORMALIZED_SUM_TOLERANCE = 1e-14
_NATIVE_FLOAT_DTYPES = (np.dtype(np.float64), np.dtype(np.float32))


def validate_float_array(value: Any, name: str, ndim: int) -> NDArray[np.floating]:
    """Return a non-empty, aligned float32 or float64 array, without a copy if possible. The entries are not read."""
    is_canonical = type(value) is np.ndarray and value.dtype in _NATIVE_FLOAT_DTYPES and value.flags.aligned
    array = value if is_canonical else _convert_to_float_array(value, name)
    if array.ndim != ndim or array.size == 0:
        raise ValueError(f"{name} must be a non-empty {ndim}-dimensional array, not one of shape {array.shape}")
    return array


def _convert_to_float_array(value: Any, name: str) -> NDArray[np.floating]:
    if hasattr(value, "toarray"):
        raise TypeError(f"{name} is a sparse matrix: make it dense with {name}.toarray()")
    check_unmasked(value, name)
    try:
        array = np.asarray(value)
        if array.dtype.kind not in "fiubO":
            raise TypeError(f"its dtype is {array.dtype}")
        return np.require(array, np.float32 if array.dtype.type is np.float32 else np.float64, "A")
    except (TypeError, ValueError) as error:
        check_not_missing(value, name)
        raise TypeError(f"{name} must be an array of real numbers: {error}") from None


def validate_array(
    value: Any,
    name: str,
    ndim: int = 1,
    low: float = -MAX_MAGNITUDE,
    high: float = MAX_MAGNITUDE,
    size: int | None = None,
) -> Array:
    """Return a float64 array with entries in [low, high] and, if `size` is given, that length."""
    array = validate_float_array(value, name, ndim).astype(np.float64, copy=False)
    if size is not None and len(array) != size:
        raise ValueError(f"{name} must have {size} entries, not {len(array)}")
    for extreme in (array.min(), array.max()):
        if not low <= extreme <= high:
            expected = f"{'finite and ' if high < math.inf else ''}between {low:g} and {high:g}"
            actual = "nan (a missing value)" if math.isnan(extreme) else extreme
            raise ValueError(f"the entries of {name} must be {expected}, but one is {actual}")
    return array


def validate_probabilities(value: Any, name: str, size: int | None = None) -> tuple[float, ...]:
    """Return non-negative numbers, normalized to sum to 1."""
    probabilities = validate_array(value, name, low=0, high=1, size=size)
    total = probabilities.sum()
    if abs(total - 1) > _PROBABILITY_SUM_TOLERANCE:
        raise ValueError(f"{name} must sum to 1, not {total:g}")
    if abs(total - 1) > _NORMALIZED_SUM_TOLERANCE:
        probabilities = probabilities / total
    return tuple(probabilities.tolist())


def make_read_only(array: Array) -> Array:
    """Return a read-only, C-contiguous array that owns its data: `array` itself if it is one, and otherwise a copy."""
    if array.flags.writeable or not array.flags.owndata or not array.flags.c_contiguous:
        array = array.copy()
        array.flags.writeable = False
    return array
