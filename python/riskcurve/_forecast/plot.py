"""The plot of a forecast."""

import math

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter

lazy from riskcurve._forecast.result import Forecast

_POINTS_PER_LINE = 100
# A wider range of sizes has ticks at powers of ten only.
_MAX_FINE_TICK_RATIO = 300


def plot_forecast(forecast: Forecast, target: float | None, ax: Axes | None) -> Axes:
    if ax is None:
        _, ax = plt.subplots(layout="constrained")
    first = min(int(forecast.n_samples.min()), forecast.pilot_size)
    last = max(int(forecast.n_samples.max()), forecast.pilot_size)
    measured_sizes = np.geomspace(first, forecast.pilot_size, _POINTS_PER_LINE)
    sizes = np.concatenate([measured_sizes, np.geomspace(forecast.pilot_size, last, _POINTS_PER_LINE)])
    errors, lower, upper = forecast._compute_band(sizes)

    style = {"marker": "o", "markevery": [-1], "label": f"measured, on {forecast.pilot_size} rows"}
    (line,) = ax.plot(measured_sizes, errors[:_POINTS_PER_LINE], **style)  # type: ignore[arg-type]
    color = line.get_color()
    label = "forecast" if forecast.has_signal else "forecast (no signal detected)"
    ax.plot(sizes[_POINTS_PER_LINE:], errors[_POINTS_PER_LINE:], "--", color=color, label=label)
    label = f"{100 * forecast.confidence:g}% interval"
    ax.fill_between(sizes, lower, upper, color=color, alpha=0.2, linewidth=0, label=label)
    if target is not None:
        ax.axhline(target, color="gray", linestyle=":", label=_describe_target(forecast, target))

    ax.set(xscale="log", xlabel="n_samples", ylabel=forecast._distribution.metric.name)
    if last < _MAX_FINE_TICK_RATIO * first:
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        ax.xaxis.set_major_formatter("{x:,.0f}")
        ax.xaxis.set_minor_formatter(NullFormatter())
    ax.legend()
    return ax


def _describe_target(forecast: Forecast, target: float) -> str:
    size = forecast.find_sample_size(target)
    if math.isinf(size.n_samples):
        return f"target {target:g}: reachable with probability {size.probability_reachable:.0%}"
    upper = "or more" if math.isinf(size.upper) else f"to {size.upper:,}"
    return f"target {target:g}: {size.n_samples:,} rows ({size.lower:,} {upper})"
