"""The scales, ticks and labels of a plot's axes."""

import math
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from riskcurve._types import Array

type Direction = Literal["x", "y"]

_MAX_TICK_COUNT = 16
# Longer rows of tick labels are rotated.
_MAX_HORIZONTAL_TICK_CHARACTERS = 50
# A logarithmic scale needs the ratio of the largest value to the smallest to exceed these.
_MIN_LOG_AXIS_RATIO = 10
_MIN_LOG_METRIC_RATIO = 100
# Beyond this ratio the smallest value is probably roundoff, which a logarithmic scale would magnify.
_MAX_LOG_RATIO = 1e12
# The spacing of fewer values does not show whether they are geometric.
_MIN_LOG_AXIS_VALUES = 3


def configure_axis(ax: Axes, direction: Direction, name: str, values: NDArray[Any]) -> None:
    """Label an axis, and make it logarithmic if its values are nearer a geometric sequence than an arithmetic one."""
    _set_label(ax, direction, name)
    if not is_numeric(values):
        return
    positive = np.unique(values[(values > 0) & np.isfinite(values)])
    if len(positive) < _MIN_LOG_AXIS_VALUES or not _exceeds_ratio(positive, _MIN_LOG_AXIS_RATIO):
        return
    steps = np.diff(positive)
    log_steps = np.diff(np.log(positive))
    if log_steps.std() / log_steps.mean() < steps.std() / steps.mean():
        set_scale = ax.set_xscale if direction == "x" else ax.set_yscale
        if values.min() > 0:
            set_scale("log")
        else:
            set_scale("symlog", linthresh=positive[0])


def configure_categorical_axis(ax: Axes, direction: Direction, name: str, values: NDArray[Any]) -> Array:
    """Put the values at 0, 1, 2 and so on, with tick labels, and return those positions."""
    # Count back from the last value, so that inf has a tick.
    ticks = np.arange(len(values))[:: -math.ceil(len(values) / _MAX_TICK_COUNT)][::-1]
    labels = [format_axis_value(value) for value in values[ticks].tolist()]
    needs_rotation = direction == "x" and len(labels) * max(map(len, labels)) > _MAX_HORIZONTAL_TICK_CHARACTERS
    style: dict[str, Any] = {}
    if needs_rotation:
        style = {"rotation": 45, "horizontalalignment": "right", "rotation_mode": "anchor"}
    set_ticks = ax.set_xticks if direction == "x" else ax.set_yticks
    set_ticks(ticks, [escape_text(label) for label in labels], **style)
    _set_label(ax, direction, name)
    return np.arange(len(values), dtype=float)


def needs_log_scale(metric_values: Array) -> bool:
    return _exceeds_ratio(metric_values, _MIN_LOG_METRIC_RATIO)


def get_display_order(values: NDArray[Any]) -> NDArray[np.intp]:
    return np.argsort(values, kind="stable") if is_numeric(values) else np.arange(len(values))


def is_numeric(values: NDArray[Any]) -> bool:
    return values.dtype.kind in "fiu"


def format_axis_value(value: Any) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def escape_text(text: str) -> str:
    """Matplotlib parses text between dollar signs as mathtext."""
    return text.replace("$", r"\$")


def _set_label(ax: Axes, direction: Direction, name: str) -> None:
    ax.set(**{f"{direction}label": escape_text(name)})


def _exceeds_ratio(values: Array, min_ratio: float) -> bool:
    """Return whether the finite values are positive, with a largest over smallest in (min_ratio, _MAX_LOG_RATIO)."""
    finite = values[np.isfinite(values)]
    return bool(finite.size and finite.min() > 0 and min_ratio < finite.max() / finite.min() < _MAX_LOG_RATIO)
