"""The result of theory."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from riskcurve._results.lazy_values import map_values
from riskcurve._results.metrics import Estimate, Metrics


class Prediction(Estimate):
    """The metrics that `theory` predicts, as attributes such as `test_error`.

    They are numbers for one model, and arrays shaped like the axes in a `Curve`.

    Attributes
    ----------
    stderr : Metrics
        The Monte Carlo standard error of each metric.
    state : Metrics
        The order parameters at the fixed point.
    finite_size : bool or ndarray of bool
        Whether this is the theory at the model's actual sizes, rather than the limit.

    Examples
    --------
    >>> model = rc.Regression(n_samples=200, n_features=100, teacher=rc.Sparse(0.1), noise=1, lam=0)
    >>> prediction = rc.theory(model)
    >>> round(prediction.train_error, 6), float(prediction.stderr.train_error)
    (0.5, 0.0)
    >>> list(prediction.state.to_dict())
    ['c', 'tau', 'kappa', 'q']
    """

    def __init__(
        self,
        values: Mapping[str, Any],
        state: Mapping[str, Any],
        errors: Mapping[str, Any] | None,
        finite_size: Any = False,
    ) -> None:
        self._values = values
        self._state = state
        self._errors = errors
        self._finite_size = finite_size

    @property
    def finite_size(self) -> Any:
        """Whether this is the theory at the model's actual sizes, rather than the limit."""
        shape = np.shape(self._values["test_error"])
        return np.full(shape, self._finite_size) if shape else self._finite_size

    @property
    def state(self) -> Metrics:
        """The order parameters at the fixed point."""
        return Metrics(self._state)

    @property
    def stderr(self) -> Metrics:
        """The standard errors, which are zero unless the theory is a Monte Carlo average."""
        return Metrics(self._errors or map_values(self._values, lambda value: np.zeros_like(value)[()]))
