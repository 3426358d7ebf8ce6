"""Plots of an estimator's path."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import NDArray

from riskcurve._types import Array

# The default color cycle has this many colors.
_MAX_NAMED_COEFFICIENTS = 10


def plot_error_path(alphas: Array, errors: Array, stderr: Array, chosen_alpha: float, ax: Axes | None) -> Axes:
    ax = plt.subplots(layout="constrained")[1] if ax is None else ax
    ax.plot(alphas, errors, marker=".", label="held-out error")
    ax.fill_between(alphas, errors - stderr, errors + stderr, alpha=0.2)
    _configure_alpha_axis(ax, alphas, chosen_alpha)
    ax.set_ylabel("mean squared error")
    ax.legend()
    return ax


def plot_coefficient_path(
    alphas: Array,
    coefficient_path: Array,
    chosen_alpha: float,
    feature_names: NDArray[Any] | None,
    class_names: NDArray[Any] | None,
    ax: Axes | None,
) -> Axes:
    """`coefficient_path` is by alpha and feature, or by alpha, class and feature."""
    ax = plt.subplots(layout="constrained")[1] if ax is None else ax
    curves = coefficient_path.reshape(len(alphas), -1).T
    chosen_sizes = np.abs(curves[:, np.argmax(alphas == chosen_alpha)])
    order = np.lexsort((-np.abs(curves).max(axis=1), -chosen_sizes))[: np.count_nonzero(curves.any(axis=1))]

    lines = []
    labels = []
    for index in order[:_MAX_NAMED_COEFFICIENTS]:
        class_index, feature_index = divmod(index, coefficient_path.shape[-1])
        label = f"x{feature_index}" if feature_names is None else str(feature_names[feature_index])
        if coefficient_path.ndim == 3 and class_names is not None:
            label = f"{class_names[class_index]}: {label}"
        lines += ax.plot(alphas, curves[index], label=label)
        labels.append(label)
    segments = [np.column_stack([alphas, curves[index]]) for index in order[_MAX_NAMED_COEFFICIENTS:]]
    ax.add_collection(LineCollection(segments, colors="0.75", linewidths=0.6, zorder=1))
    _configure_alpha_axis(ax, alphas, chosen_alpha)
    ax.set_ylabel("coefficient")
    ax.autoscale_view()

    # The labels are set afterwards, because a legend would drop one that starts with an underscore.
    legend = ax.legend(lines, ["label"] * len(lines), fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, parse_math=False)
    return ax


def _configure_alpha_axis(ax: Axes, alphas: Array, chosen_alpha: float) -> None:
    ax.axvline(chosen_alpha, color="black", linestyle="--", label=f"alpha = {chosen_alpha:.3g}")
    ax.set_xlabel("alpha")
    if alphas.all():
        ax.set_xscale("log")
    elif alphas.any():
        ax.set_xscale("symlog", linthresh=alphas[alphas > 0].min())
