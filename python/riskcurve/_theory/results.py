"""Conversion of the core's results for `Regression` and `Classification` to predictions."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from riskcurve import _core
from riskcurve._model.supervised import Supervised
from riskcurve._results.lazy_values import LazyValues, Values
from riskcurve._results.prediction import Prediction

ORDER_PARAMETERS = ("c", "tau", "kappa", "q")


def decompose_risk(excess_risk: Any, bias: Any) -> dict[str, Any]:
    """Return a bias and a variance that are not negative, and that sum to `excess_risk`."""
    bias = np.clip(bias, 0, excess_risk)
    parts = {"bias": bias, "variance": excess_risk - bias}
    return parts if np.ndim(bias) else {name: float(value) for name, value in parts.items()}


def make_prediction(
    model: Supervised, result: _core.TheoryResult, solve_with_bias: Callable[[], _core.TheoryResult]
) -> Prediction:
    """`solve_with_bias` repeats the theory with the metric "bias". It runs on the first access of bias or variance."""
    names = model._get_metric_names()
    metrics, errors = result.metrics, result.standard_errors
    metrics.pop("bias", None)
    state = LazyValues(ORDER_PARAMETERS, result.order_parameters, _compute_nothing)
    if errors is None:
        return Prediction(LazyValues(names, metrics, partial(_compute_parts, metrics, solve_with_bias)), state, None)

    solve_once = cache(solve_with_bias)
    values = LazyValues(names, metrics, partial(_compute_parts, metrics, solve_once))
    errors.pop("bias", None)
    return Prediction(
        values, state, LazyValues(names, errors, partial(_compute_part_error, values, errors, solve_once))
    )


def _compute_nothing(name: str) -> Values:
    return {}


def _compute_parts(metrics: Values, solve_with_bias: Callable[[], _core.TheoryResult], name: str) -> Values:
    return decompose_risk(metrics["excess_risk"], solve_with_bias().metrics["bias"])


def _compute_part_error(
    values: Values, errors: Values, solve_with_bias: Callable[[], _core.TheoryResult], name: str
) -> Values:
    """Each part has the sampling error of the split, and its fraction of the error of the whole."""
    split_errors = solve_with_bias().standard_errors
    fraction = values[name] / (values["excess_risk"] or 1)
    return {name: float(np.hypot(split_errors["bias"] if split_errors else 0, fraction * errors["excess_risk"]))}
