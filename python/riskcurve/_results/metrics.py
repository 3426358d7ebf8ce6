"""Named values, and their display."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any
lazy import html

import numpy as np

from riskcurve._formatting import format_shape

# An array with more entries than this is displayed by its first and last ones.
_MAX_DISPLAYED_ENTRIES = 6

# The metrics with a last axis of classes, and of features. Those of `Multiclass` have an axis of classes before it.
PER_CLASS = ("score_mean", "score_std", "confusion_matrix")
PER_FEATURE = ("coef_mean", "coef_std")
# The parts of the excess risk. They come last among a model's metrics, and are computed on first access.
DECOMPOSITION = ("bias", "variance")


class Metrics:
    """Values that are read as attributes: numbers for one model, and arrays shaped like the axes for a sweep."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self._values[name]
        except KeyError:
            if name in self._values:  # the computation of a lazy value raised it
                raise
        raise AttributeError(self._format_missing_metric(name))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._values]

    def to_dict(self) -> dict[str, Any]:
        """Return the values by name.

        Returns
        -------
        dict
            A new dictionary, whose arrays are shared with this result.

        Examples
        --------
        >>> model = rc.Regression(n_samples=200, n_features=100, teacher=rc.Sparse(0.1), lam=0.1)
        >>> list(rc.theory(model).to_dict())[:3]
        ['test_error', 'train_error', 'objective']
        """
        return dict(self._values)

    def __repr__(self) -> str:
        width = max(map(len, self._values), default=0)
        rows = (f"  {name:<{width}}  {text}" for name, text in self._format_values().items())
        return "\n".join([self._format_title(), *rows])

    def _repr_html_(self) -> str:
        cells = self._format_values().items()
        rows = "".join(f"<tr><th>{html.escape(name)}</th><td>{html.escape(text)}</td></tr>" for name, text in cells)
        return f"<table><caption>{self._format_title()}</caption>{rows}</table>"

    def _format_missing_metric(self, name: str) -> str:
        return f"this model has no {name!r}: it has {', '.join(self._values)}"

    def _format_values(self) -> dict[str, str]:
        return {name: _format_value(self._values[name]) for name in self._get_displayed_names()}

    def _get_displayed_names(self) -> Iterable[str]:
        return self._values

    def _format_title(self) -> str:
        return type(self).__name__


class Estimate(Metrics):
    """Metrics with standard errors."""

    @property
    @abstractmethod
    def stderr(self) -> Metrics:
        """The standard error of each metric."""

    def _format_values(self) -> dict[str, str]:
        texts = super()._format_values()
        errors = self.stderr._values
        for name in texts:
            error = errors[name]
            if np.ndim(error) == 0 and error > 0:
                texts[name] += f" ± {error:.2g}"
        return texts


def _format_value(value: Any) -> str:
    if np.ndim(value) == 0:
        return f"{value:.6g}"
    if value.ndim > 1:
        return format_shape(value)
    text = np.array2string(value, formatter={"float_kind": "{:.4g}".format}, threshold=_MAX_DISPLAYED_ENTRIES)
    return " ".join(text.split())
