"""Validation of what a user's function returns."""

from collections.abc import Callable
from typing import Any

import numpy as np

from riskcurve._types import Array


def wrap_elementwise(function: Callable[..., Any], name: str, *, finite: bool) -> Callable[..., Array]:
    """Return `function` with a check, on every call, that its result has the shape of its first argument.

    If `finite`, a result that is not finite raises. Otherwise NaN becomes inf.
    """

    def call_checked(x: Array, *arguments: Any) -> Array:
        try:
            with np.errstate(all="ignore"):
                result = np.asarray(function(x, *arguments), dtype=np.float64)
        except (TypeError, ValueError) as error:
            error.add_note(f"{name} must work elementwise on NumPy arrays")
            raise
        if result.shape != x.shape:
            raise ValueError(f"{name} must be vectorised: it returned shape {result.shape} for input shape {x.shape}")
        if not finite:
            # At large |x|, a fast-growing formula may overflow to inf - inf.
            return np.fmin(result, np.inf)
        if not np.isfinite(result).all():
            raise ValueError(f"{name} must return finite values")
        return result

    return call_checked
