"""The choice of a sweep's plot, and its heat maps."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from riskcurve._results.plot_axes import (
    Direction,
    configure_axis,
    configure_categorical_axis,
    escape_text,
    get_display_order,
    is_numeric,
    needs_log_scale,
)
from riskcurve._results.plot_lines import draw_lines
from riskcurve._results.plot_series import Series, SweepAxes
from riskcurve._types import Array

# With more lines than this the colors are hard to distinguish, so two such axes make a heat map.
_MAX_LINE_COUNT = 8


class _Cells(NamedTuple):
    """The cells of a heat map along one axis."""

    order: NDArray[np.intp]
    """The index in the sweep's axis of each cell."""
    centers: Array
    edges: Array


def plot_curve(
    sources: Mapping[str, Series],
    refine_theory: Callable[[str], Series | None],
    compute_bayes: Callable[[SweepAxes], Series] | None,
    metric: str,
    x: str | None,
    ax: Axes | None,
) -> Axes:
    """`sources` has "theory", "simulation" or both. `refine_theory` gives theory at more values of an axis.

    `compute_bayes` gives the Bayes error, if that is to be drawn. A heat map cannot show it, so the plot has lines.
    """
    axes = next(iter(sources.values())).axes
    varying_axes = {name: values for name, values in axes.items() if len(values) > 1}
    has_two_long_axes = len(varying_axes) == 2 and min(map(len, varying_axes.values())) > _MAX_LINE_COUNT
    if x is None and compute_bayes is None and has_two_long_axes:
        ax = _resolve_axes(ax)
        _draw_heat_map(ax, varying_axes, sources, metric)
        return ax
    along = x if x is not None and x in axes else max(axes, key=lambda name: len(axes[name]))
    fine_theory = refine_theory(along) if len(sources) == 2 else None
    bayes = compute_bayes(fine_theory.axes if fine_theory else axes) if compute_bayes else None
    ax = _resolve_axes(ax)
    draw_lines(ax, sources, fine_theory, bayes, metric, along=along, x=x or along)
    return ax


def _resolve_axes(ax: Axes | None) -> Axes:
    return plt.subplots(layout="constrained")[1] if ax is None else ax


def _draw_heat_map(ax: Axes, axes: SweepAxes, sources: Mapping[str, Series], metric: str) -> None:
    """Color the cells by theory, with simulation as a marker in each, or by whichever of the two there is."""
    (x_name, x_values), (y_name, y_values) = axes.items()
    x = _lay_out_cells(ax, "x", x_name, x_values)
    y = _lay_out_cells(ax, "y", y_name, y_values)
    means = (series.means[metric] for series in sources.values())
    layers = [np.ma.masked_invalid(np.squeeze(values).T[np.ix_(y.order, x.order)]) for values in means]
    finite_values = np.concatenate([layer.compressed() for layer in layers])
    norm = LogNorm() if needs_log_scale(finite_values) else Normalize()
    norm.autoscale_None(finite_values)
    mesh = ax.pcolormesh(x.edges, y.edges, layers[0], norm=norm)
    if len(layers) == 2:
        ax.scatter(*np.meshgrid(x.centers, y.centers), c=layers[1], norm=norm, s=18, edgecolors="white", linewidths=0.4)
        marker_style: dict[str, Any] = {"linestyle": "none", "color": "0.6"}
        handles = [
            Line2D([], [], marker="s", markersize=10, label="theory", **marker_style),
            Line2D([], [], marker="o", markersize=4, label="simulation", **marker_style),
        ]
        ax.legend(handles=handles, loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False, borderaxespad=0)
    ax.set(xlim=x.edges[[0, -1]], ylim=y.edges[[0, -1]])
    ax.figure.colorbar(mesh, ax=ax, label=escape_text(metric))


def _lay_out_cells(ax: Axes, direction: Direction, name: str, values: NDArray[Any]) -> _Cells:
    """Configure one axis of a heat map, and return its cells."""
    order = get_display_order(values)
    centers = values[order]
    if is_numeric(centers) and np.isfinite(centers).all() and np.diff(centers).all():
        configure_axis(ax, direction, name, centers)
    else:
        centers = configure_categorical_axis(ax, direction, name, centers)
    # Edges lie halfway between centers on the screen. Arithmetic midpoints can be negative on a logarithmic axis.
    transform = (ax.xaxis if direction == "x" else ax.yaxis).get_transform()
    scaled = np.pad(transform.transform(centers.astype(float)), 1, "reflect", reflect_type="odd")
    return _Cells(order, centers, transform.inverted().transform((scaled[:-1] + scaled[1:]) / 2))
