"""The costly part of a forecast: everything that is computed from the pilot's features."""

from dataclasses import dataclass

import numpy as np

from riskcurve import _core
from riskcurve._forecast.measurement import (
    WINDOW_COUNT,
    MeasuredCurve,
    choose_window_sizes,
    estimate_row_weight,
    measure_curve,
    order_groups,
)
from riskcurve._forecast.metrics import ErrorMetric
from riskcurve._forecast.model import DRAW_COUNT, ModelCurve, draw_model_curves
from riskcurve._forecast.pilot import Pilot
from riskcurve._progress import ProgressBar
from riskcurve._resources.context import make_context
from riskcurve._tuning.splits import Rows
from riskcurve._types import Array


@dataclass(frozen=True, eq=False)
class PilotSummary:
    metric: ErrorMetric
    y: Array
    group_indices: Rows
    feature_count: int
    row_weight: float
    """The number of independent rows that one row is worth."""
    measured: MeasuredCurve
    model_curves: list[ModelCurve]


def summarize_pilot(pilot: Pilot, min_size: int, seed: int, threads: int | None) -> PilotSummary:
    positions = order_groups(pilot, np.random.default_rng(seed))
    window_sizes = choose_window_sizes(pilot, min_size)
    fit_count = 0
    model_progress = _core.ProgressCounter()
    with ProgressBar(WINDOW_COUNT * len(window_sizes) + 1 + 2 * DRAW_COUNT, "step") as bar:

        def count_fit() -> None:
            nonlocal fit_count
            fit_count += 1
            bar.set_completed(fit_count)

        context = make_context(threads, lambda: bar.set_completed(fit_count + model_progress.count))
        measured = measure_curve(pilot, positions, window_sizes, threads, count_fit)
        row_weight = estimate_row_weight(pilot, measured.held_out[-1].scores)
        model_curves = draw_model_curves(pilot, positions, row_weight, seed, model_progress, context)
    feature_count = pilot.data.x.shape[1]
    return PilotSummary(
        pilot.metric, pilot.data.y, pilot.group_indices, feature_count, row_weight, measured, model_curves
    )
