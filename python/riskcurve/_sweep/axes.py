"""Validation of the axes of a sweep."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from riskcurve._validation.arrays import validate_float_array


def validate_numeric_axis(values: Any, name: str) -> NDArray[Any]:
    """Return a copy of the values of a model's field. Integers stay integers, and a number is an axis of length 1."""
    floats = validate_float_array(values if np.iterable(values) else [values], name, 1)
    original = np.array(values, ndmin=1)
    return original if original.dtype.kind in "iu" else np.array(floats)


def validate_object_axis(values: Any, name: str) -> NDArray[Any]:
    """Return the values of a function's argument, as an array of objects unless they are all numbers."""
    items = list(values) if np.iterable(values) and not isinstance(values, str) else [values]
    if not items:
        raise ValueError(f"the axis {name} is empty")
    if all(isinstance(item, int | float | np.number) for item in items):
        return np.array(items)
    return np.fromiter(items, object)
