"""Validation of numbers, booleans, option names and instances."""

import math
import numbers
import reprlib
from collections.abc import Collection
from typing import Any

import numpy as np

from riskcurve._validation.missing import check_unmasked

# A sum of squares of larger values could overflow.
MAX_MAGNITUDE = 1e100
_MAX_INT32 = 2**31 - 1
_MAX_SEED = 2**64 - 1


def validate_real(value: Any, name: str, low: float = 0, high: float = MAX_MAGNITUDE, *, strict: bool = False) -> float:
    """Return a real number in [low, high], or in (low, high) if `strict`. An integer stays an `int`."""
    real = value if type(value) is float or type(value) is int else _to_builtin_real(value, name)
    if not (low < real < high if strict else low <= real <= high):
        bounds = f"{'greater than' if strict else 'at least'} {low:g}"
        if high < math.inf:
            bounds += f" and {'less than' if strict else 'at most'} {high:g}"
        raise ValueError(f"{name} must be {bounds}, not {real}")
    return real


def _to_builtin_real(value: Any, name: str) -> float:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        check_unmasked(value, name)
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return int(value) if isinstance(value, numbers.Integral) else float(value)


def validate_integer(value: Any, name: str, low: int = 1, high: int = _MAX_INT32) -> int:
    """Return an integer in [low, high]. A float with an integer value is accepted."""
    real = validate_real(value, name, low, high)
    if real != int(real):
        raise ValueError(f"{name} must be an integer for this operation, not {value}")
    return int(real)


def validate_seed(value: Any) -> int:
    return validate_integer(value, "seed", 0, _MAX_SEED)


def validate_bool(value: Any, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def validate_choice(value: Any, name: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def validate_instance[T](value: Any, name: str, expected_type: type[T], example: str) -> T:
    """Return an instance of `expected_type`. The error message shows `example`, since the type may be private."""
    if not isinstance(value, expected_type):
        raise TypeError(f"{name} must be, for example, {example}, not {reprlib.repr(value)}")
    return value
