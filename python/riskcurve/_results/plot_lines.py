"""Line plots of a sweep: theory as lines, and simulation as points with error bars."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from riskcurve._results.plot_axes import (
    configure_axis,
    escape_text,
    format_axis_value,
    get_display_order,
    is_numeric,
    needs_log_scale,
)
from riskcurve._results.plot_series import Series
from riskcurve._types import Array

# Theory between the points extends the vertical axis by at most this multiple of the range at the points, or on a
# logarithmic scale by this factor.
_PEAK_HEADROOM = 1.0
_LOG_PEAK_HEADROOM = 10.0
# An infinite value is drawn at this multiple of the axis limit, so that its line leaves the axes.
_INFINITY_RATIO = 1e3
_MARKER_STYLE: dict[str, Any] = {"marker": "o", "markersize": 4, "linestyle": "none"}
_KEY_COLOR = "0.35"
# The label and the line style of each field of `BayesError`. They are drawn below other lines, whose zorder is 2.
_BAYES_STYLES = {"test_error": ("Bayes error", "--"), "message_passing_error": ("message passing", ":")}
_BAYES_ZORDER = 1.9


class _Line(NamedTuple):
    x: NDArray[Any]
    x_errors: Array | None
    y: Array
    y_errors: Array | None


def draw_lines(
    ax: Axes,
    sources: Mapping[str, Series],
    fine_theory: Series | None,
    bayes: Series | None,
    metric: str,
    *,
    along: str,
    x: str,
) -> None:
    """Draw `metric` against `x`, with a line along one axis for each combination of the values of the others."""
    axes = next(iter(sources.values())).axes
    values = np.concatenate([series.means[metric].ravel() for series in (*sources.values(), bayes) if series])
    is_logarithmic = needs_log_scale(values)
    limit = _compute_upper_limit(values, is_logarithmic=is_logarithmic)
    drawn = dict(sources) | ({"theory": fine_theory} if fine_theory else {})
    other_axes = {name: values for name, values in axes.items() if name != along}
    colors = {}
    for indices in np.ndindex(*map(len, other_axes.values())):
        coordinates = zip(other_axes.items(), indices, strict=True)
        label = ", ".join(f"{name} = {format_axis_value(values[index])}" for (name, values), index in coordinates)
        lines = {source: _select_line(series, indices, along, x, metric) for source, series in drawn.items()}
        colors[indices] = _draw_line(ax, lines, _escape_legend_label(label), limit)
    if bayes is not None:
        _draw_bayes_lines(ax, bayes, along, colors)
    if x == along:
        configure_axis(ax, "x", x, axes[x])
    else:
        ax.set_xlabel(escape_text(x))
    ax.set_ylabel(escape_text(metric))
    if is_logarithmic:
        ax.set_yscale("log")
    _add_legend(ax, sources)


def _compute_upper_limit(values: Array, *, is_logarithmic: bool) -> float:
    finite = values[np.isfinite(values)]
    if not finite.size:
        return np.inf
    if is_logarithmic:
        return float(_LOG_PEAK_HEADROOM * finite.max())
    return float(finite.max() + _PEAK_HEADROOM * np.ptp(finite))


def _select_line(series: Series, indices: tuple[int, ...], along: str, x: str, metric: str) -> _Line:
    axis_values = series.axes[along]
    order = get_display_order(axis_values)

    def select(values: Array) -> Array:
        return np.moveaxis(values, list(series.axes).index(along), -1)[indices][order]  # type: ignore[no-any-return]

    def select_errors(name: str) -> Array | None:
        return None if series.errors is None else np.nan_to_num(select(series.errors[name]), posinf=0)

    y, y_errors = select(series.means[metric]), select_errors(metric)
    if x != along:
        return _Line(select(series.means[x]), select_errors(x), y, y_errors)
    if not is_numeric(axis_values):
        axis_values = np.array([escape_text(str(value)) for value in axis_values])
    return _Line(axis_values[order], None, y, y_errors)


def _draw_line(ax: Axes, lines: Mapping[str, _Line], label: str, limit: float) -> Any:
    """Draw theory and simulation in one color, and return it. They share a legend entry, unless `label` is empty."""
    color = None
    if (line := lines.get("theory")) is not None:
        # The axis limits follow the values that are plotted first, so a divergence does not flatten the other points.
        (artist,) = ax.plot(line.x, np.minimum(line.y, limit), label=label or "theory")
        artist.set_ydata(np.where(line.y == np.inf, _INFINITY_RATIO * limit, line.y))
        color = artist.get_color()
        if label:
            label = "_nolegend_"
        if line.y_errors is not None:
            ax.fill_between(line.x, line.y - line.y_errors, line.y + line.y_errors, color=color, alpha=0.2, linewidth=0)
    if (line := lines.get("simulation")) is not None:
        style: dict[str, Any] = _MARKER_STYLE | {"capsize": 2, "color": color, "label": label or "simulation"}
        color = ax.errorbar(line.x, line.y, line.y_errors, line.x_errors, **style).lines[0].get_color()
    return color


def _draw_bayes_lines(ax: Axes, bayes: Series, along: str, colors: Mapping[tuple[int, ...], Any]) -> None:
    """Draw each distinct line once, in the color of its curve, or in a neutral color if several curves share it."""
    for name, (label, linestyle) in _BAYES_STYLES.items():
        if name != "test_error" and np.array_equal(bayes.means[name], bayes.means["test_error"]):
            continue
        lines = {indices: _select_line(bayes, indices, along, along, name) for indices in colors}
        groups: dict[bytes, list[tuple[int, ...]]] = {}
        for indices, line in lines.items():
            groups.setdefault(line.y.tobytes(), []).append(indices)
        for first, *others in groups.values():
            color = _KEY_COLOR if others or len(groups) == 1 else colors[first]
            (artist,) = ax.plot(lines[first].x, lines[first].y, color=color, linestyle=linestyle, zorder=_BAYES_ZORDER)
        if len(groups) > 1:
            (artist,) = ax.plot([], [], color=_KEY_COLOR, linestyle=linestyle)
        artist.set_label(label)


def _add_legend(ax: Axes, sources: Mapping[str, Series]) -> None:
    """If the entries name the values of other axes, add one in a neutral color for each kind of mark."""
    _, labels = ax.get_legend_handles_labels()
    for source in sources:
        if source not in labels:
            ax.plot([], [], color=_KEY_COLOR, label=source, **(_MARKER_STYLE if source == "simulation" else {}))
    ax.legend()


def _escape_legend_label(label: str) -> str:
    """Matplotlib omits a label with a leading underscore from the legend."""
    prefix = "\N{ZERO WIDTH SPACE}" if label.startswith("_") else ""
    return prefix + escape_text(label)
