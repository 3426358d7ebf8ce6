"""The package's exception type, and helpers that add information to exceptions."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class ConvergenceError(RuntimeError):
    """A solver or a fixed-point iteration did not reach its tolerance.

    Parameters
    ----------
    message : str
        What did not converge, and why.
    reached : float
        The duality gap or residual at termination.
    result : Solution, optional
        From `solve`, the last iterate.

    Attributes
    ----------
    reached, result
        As above.

    Examples
    --------
    >>> data = rc.Regression(n_samples=20, n_features=30, teacher=rc.Sparse(0.5), lam=0.1).sample()
    >>> try:
    ...     rc.solve(data.X, data.y, 1e-4, method="ista", max_iter=2)
    ... except rc.ConvergenceError as error:
    ...     print(error.reached > 1e-8, error.result.coef.shape)
    True (30,)
    """

    def __init__(self, message: str, reached: float, result: Any = None) -> None:
        super().__init__(message, reached, result)
        self.reached = reached
        self.result = result

    def __str__(self) -> str:
        return str(self.args[0]) + (f" (reached {self.reached:.3g})" if math.isfinite(self.reached) else "")


def add_context(error: Exception, context: str) -> None:
    """Prefix the error's message in place, or add a note if its first argument is not a message."""
    if error.args and isinstance(error.args[0], str) and str(error).startswith(error.args[0]):
        error.args = (f"{context}: {error.args[0]}", *error.args[1:])
    else:
        error.add_note(context)


@contextmanager
def require_optional_dependency(package: str, extra: str) -> Iterator[None]:
    """Replace an ImportError in the block by one that names the package and the extra that provides it."""
    try:
        yield
    except ImportError as error:
        raise ImportError(f"this needs {package}: pip install {package}, or riskcurve's [{extra}] extra") from error
