"""Joins the measured curve and the model's curves into one distribution, on the logarithmic scale of the error.

1. The level at the pilot's size is the measured one, moved towards the model's as far as the two agree.
2. The decline from there is a weighted mean of the model's and a typical one. The model's weight falls with its
   disagreement, since the data then break its assumptions.
3. The variance is a sum over the pilot's sampling error, the posterior, and the error of the typical decline.
"""

import math

import numpy as np

from riskcurve._forecast.distribution import CurveDistribution
from riskcurve._forecast.summary import PilotSummary
from riskcurve._tuning.selection import ErrorCurve
from riskcurve._types import Array

# The grid has this many sizes for each doubling, and ends where every curve is flat.
_SIZES_PER_DOUBLING = 8
_DOUBLING_COUNT = 36
# Derived: the 95% quantile of a normal, with twice the variance, since each pair of rows enters the scores of both.
_SIGNAL_THRESHOLD = math.sqrt(2) * 1.645

# The rest are tuned, on the tuning half of bench/forecast_accuracy.py.
# The logarithm of a measured error is limited to this much over that of a constant prediction.
_MAX_EXCESS_OVER_NULL = 0.1
# The weight in the measured level of the largest windows.
_WINDOW_WEIGHT = 0.4
# The agreement is one half where the model's level is this many standard errors from the measured one.
_AGREEMENT_DEVIATIONS = 2
_MAX_MODEL_WEIGHT = 0.7
# The typical curve starts with this slope of log error against log size, which decays as this power of the size.
_TYPICAL_SLOPE = 0.5
_SLOPE_DECAY = 0.7
# Its slope exceeds the measured one by at most this many standard errors of the level.
_SLOPE_DEVIATIONS = 2
# Its weight is a logistic function of the signal's score, with this center and scale.
_SIGNAL_CENTER = 1
_SIGNAL_SCALE = 0.5
# The factors on the three standard deviations.
_LEVEL_DEVIATION_FACTOR = 1.1
_POSTERIOR_DEVIATION_FACTOR = 0.45
_TYPICAL_DEVIATION_FACTOR = 0.7
# The slope is fitted to this many of the largest measured sizes, which every forecast has.
_SLOPE_POINT_COUNT = 4


def detect_signal(summary: PilotSummary) -> bool:
    return _compute_signal_score(summary) > _SIGNAL_THRESHOLD


def calibrate_curves(summary: PilotSummary) -> CurveDistribution:
    metric = summary.metric
    measured = summary.measured
    ratios = np.logspace(0, _DOUBLING_COUNT, _SIZES_PER_DOUBLING * _DOUBLING_COUNT + 1, base=2)
    sizes = len(summary.y) * ratios
    model_errors = metric.compute_errors(np.array([curve.compute_errors(sizes) for curve in summary.model_curves]))
    model_values = metric.stabilize_errors(model_errors)
    model_declines = model_values[:, :1] - model_values

    measured_values = metric.stabilize_errors(measured.errors)
    measured_level, measured_slope = _fit_measured_curve(summary, measured_values)
    stderr = _compute_relative_stderr(summary)
    gap = model_values[:, 0].mean() - measured_level
    agreement = 1 / (1 + (gap / (_AGREEMENT_DEVIATIONS * stderr)) ** 2)
    level = measured_level + agreement * gap

    # The excess risk of least squares bounds the slope by the number of features for each row.
    max_slope = summary.feature_count / (summary.row_weight * len(summary.y))
    slope = min(_TYPICAL_SLOPE, measured_slope + _SLOPE_DEVIATIONS * stderr, max_slope)
    typical_decline = slope * (1 - ratios**-_SLOPE_DECAY) / _SLOPE_DECAY
    signal_weight = (1 + math.tanh((_compute_signal_score(summary) - _SIGNAL_CENTER) / (2 * _SIGNAL_SCALE))) / 2
    model_weight = _MAX_MODEL_WEIGHT * agreement
    decline = model_weight * model_declines.mean(axis=0) + (1 - model_weight) * signal_weight * typical_decline

    level_deviation = _LEVEL_DEVIATION_FACTOR * stderr
    decline_deviations = np.hypot(
        _POSTERIOR_DEVIATION_FACTOR * model_declines.std(axis=0), _TYPICAL_DEVIATION_FACTOR * typical_decline
    )
    window_values = _align_window_values(summary, measured_values[:-1], level, level - measured_level)
    return CurveDistribution(
        metric,
        sizes=np.concatenate([measured.sizes[:-1], sizes]),
        medians=np.concatenate([window_values, level - decline]),
        deviations=np.hypot(level_deviation, np.concatenate([np.zeros(len(window_values)), decline_deviations])),
    )


def _fit_measured_curve(summary: PilotSummary, values: Array) -> tuple[float, float]:
    """Return the level at the pilot's size, and the rate at which it falls with the logarithm of the size."""
    null_value = summary.metric.stabilize_errors(np.array(summary.metric.null_error))
    values = np.minimum(values[-_SLOPE_POINT_COUNT:], null_value + _MAX_EXCESS_OVER_NULL)
    sizes = summary.measured.sizes[-_SLOPE_POINT_COUNT:]
    centered_log_sizes = np.log(sizes) - np.average(np.log(sizes), weights=sizes)
    slope = max(0.0, -float((sizes * centered_log_sizes) @ values / (sizes @ centered_log_sizes**2)))
    window_level = values[-2] - slope * math.log(sizes[-1] / sizes[-2])
    return float((1 - _WINDOW_WEIGHT) * values[-1] + _WINDOW_WEIGHT * window_level), slope


def _align_window_values(summary: PilotSummary, values: Array, level: float, shift: float) -> Array:
    """Return decreasing values that end at or over `level`.

    All sizes share the pilot's sampling error, so they get the level's `shift`, as far as the null error.
    """
    null_value = summary.metric.stabilize_errors(np.array(summary.metric.null_error))
    shifted = np.minimum(values + shift, np.maximum(values, null_value))
    return np.maximum.accumulate(np.maximum(shifted, level)[::-1])[::-1]


def _compute_relative_stderr(summary: PilotSummary) -> float:
    """Return the standard error of the stabilized error at the pilot's size, over independent groups."""
    metric = summary.metric
    scale = summary.measured.errors[-1] + metric.resolution
    labels = metric.task.encode_labels(summary.y)
    row_errors = metric.task.compute_error(labels, summary.measured.held_out[-1].scores[:, None]) / scale
    curve = ErrorCurve.from_rows(row_errors[None], np.ones(len(labels)), summary.group_indices)
    return math.hypot(curve.compute_stderr().item(), metric.resolution / scale)


def _compute_signal_score(summary: PilotSummary) -> float:
    """Return the correlation of the labels with the largest windows' predictions, over its error on independent rows.

    Those predictions did not take part in the choice of alpha.
    """
    held_out = summary.measured.held_out[-2]
    predictions = summary.metric.task.compute_expected_labels(held_out.scores[:, None])[:, 0]
    if np.ptp(predictions) == 0:
        return 0
    correlation = np.corrcoef(predictions, summary.y[held_out.rows])[0, 1]
    return float(correlation * math.sqrt(summary.row_weight * len(summary.y)))
