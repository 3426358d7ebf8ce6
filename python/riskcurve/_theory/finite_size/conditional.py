"""The mean of the fixed points of random draws of the teacher and the weights."""

import dataclasses
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from riskcurve import _core
from riskcurve._model.mixtures import is_symmetric_mixture
from riskcurve._model.supervised import Supervised
from riskcurve._results.lazy_values import Values, combine_values
from riskcurve._results.prediction import Prediction
from riskcurve._theory.finite_size.draws import ConditionalDraw, get_draws
from riskcurve._theory.finite_size.intercept import predict_with_intercept
from riskcurve._theory.finite_size.one_draw import solve_draw
from riskcurve._theory.request import TheoryRequest
from riskcurve._types import Array


def predict_conditional(model: Supervised, request: TheoryRequest) -> Prediction:
    draws = get_draws(model, request)
    seeds = np.random.SeedSequence(request.seed).generate_state(len(draws), np.uint64).tolist()
    # Adjacent strata have similar roots, so each draw warm-starts the next.
    request = dataclasses.replace(request, warm_start=_core.TheoryWarmStart())
    predictions = [
        _predict_draw(model, draw, dataclasses.replace(request, seed=seed))
        for draw, seed in zip(draws, seeds, strict=True)
    ]
    values = [prediction._values for prediction in predictions]
    weight_indices = np.array([draw.weight_index for draw in draws])
    return Prediction(
        combine_values(values, partial(_reduce_draws, np.mean)),
        _reduce_draws(np.mean, [prediction._state for prediction in predictions]),
        combine_values(values, partial(_reduce_draws, partial(_estimate_standard_error, weight_indices))),
        finite_size=True,
    )


def _predict_draw(model: Supervised, draw: ConditionalDraw, request: TheoryRequest) -> Prediction:
    noise = model._get_noise_components()
    if draw.whitening.mean_loadings is not None and not is_symmetric_mixture(noise):
        return predict_with_intercept(model, draw, request)
    return solve_draw(model, draw, noise, request).prediction


def _reduce_draws(reduce: Callable[[Array], float | np.floating], draws: list[Values]) -> Values:
    return {name: float(reduce(np.array([draw[name] for draw in draws]))) for name in draws[0]}


def _estimate_standard_error(weight_indices: NDArray[np.intp], values: Array) -> float:
    """Return the larger of the errors from differences between adjacent strata, and between weight matrices."""
    if (values == values[0]).all():
        return 0.0
    if not np.isfinite(values).all():
        return np.inf
    squared_error = np.mean(np.diff(values) ** 2) / (2 * len(values))
    if weight_indices.any():
        weight_means = np.bincount(weight_indices, values) / np.bincount(weight_indices)
        squared_error = max(squared_error, weight_means.var(ddof=1) / len(weight_means))
    return float(np.sqrt(squared_error))
