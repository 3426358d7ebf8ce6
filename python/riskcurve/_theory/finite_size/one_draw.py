"""The fixed point for one teacher and one matrix of second moments."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from riskcurve import _core
from riskcurve._model.grouping import group_equal_columns
from riskcurve._model.mixtures import MixtureComponent, to_core_mixture_table
from riskcurve._model.parameters import SINGLE_POINT
from riskcurve._model.supervised import Supervised
from riskcurve._resources.context import make_context
from riskcurve._results.prediction import Prediction
from riskcurve._theory.finite_size.draws import ConditionalDraw
from riskcurve._theory.request import TheoryRequest
from riskcurve._theory.results import make_prediction
from riskcurve._theory.ridge import (
    RidgeChannel,
    build_spectrum,
    compute_coefficient_metrics,
    make_ridge_prediction,
    solve_spectral_ridge,
)
from riskcurve._types import Array

# Tuned: the noise vectors of one draw hold about this many entries, which keeps the degrees of freedom smooth enough
# for the root finder.
_NOISE_COEFFICIENT_COUNT = 2500
_MIN_NOISE_VECTOR_COUNT = 2


class DrawSolution(NamedTuple):
    prediction: Prediction
    dof: float
    compute_mean_scores: Callable[[], Array]
    """Returns the mean over training sets of the fit, in the coordinates of `ConditionalDraw.scores`."""


def solve_draw(
    model: Supervised, draw: ConditionalDraw, noise: Sequence[MixtureComponent], request: TheoryRequest
) -> DrawSolution:
    link = model._get_link()
    if link is not None and not draw.scores.any() and draw.residual_variance == 0:
        # A zero teacher gives one class under the sign link. The features are symmetric, so random labels are the same.
        link = _core.LinkKind.LOGISTIC
    solve = _solve_with_fits
    if model.penalty._is_ridge():
        solve = _solve_ridge
    elif draw.whitening.basis is None:
        solve = _solve_independent
    return solve(model, draw, link, to_core_mixture_table(noise), request)


def _solve_ridge(
    model: Supervised,
    draw: ConditionalDraw,
    link: _core.LinkKind | None,
    noise: _core.MixtureTable,
    request: TheoryRequest,
) -> DrawSolution:
    whitening = draw.whitening
    target = draw.scores / np.sqrt(whitening.eigenvalues)
    spectrum = build_spectrum(whitening, target**2, float(np.mean(draw.teacher.coef**2)), draw.residual_variance)
    result = solve_spectral_ridge(model, spectrum, link, noise, request)
    gains = RidgeChannel.from_result(result).compute_gains(whitening.eigenvalues)
    if draw.teacher.is_signal.size and whitening.mean_loadings is not None:
        # The target may include an intercept, and the estimation error compares with the teacher alone.
        teacher = whitening.rotate(draw.teacher.coef)[0]
        fit = result.order_parameters["c"] * gains * target
        correction = np.sum((fit - teacher) ** 2 - (fit - target) ** 2) / whitening.feature_count
        result.metrics["estimation_error"] += float(correction)
    compute_basis_metrics = partial(compute_coefficient_metrics, model, whitening, draw.teacher, result, target)
    prediction = make_ridge_prediction(model, result, compute_basis_metrics)
    return DrawSolution(prediction, result.order_parameters["dof"], lambda: gains * draw.scores)


def _solve_independent(
    model: Supervised,
    draw: ConditionalDraw,
    link: _core.LinkKind | None,
    noise: _core.MixtureTable,
    request: TheoryRequest,
) -> DrawSolution:
    groups = group_equal_columns(np.vstack([*draw.teacher, draw.whitening.eigenvalues]))
    coef, is_signal, variances = groups.columns
    solve = partial(
        _core.predict_scalar_channel,
        shape=(),
        loss=model.loss._to_core_table(SINGLE_POINT),
        penalty=model.penalty._to_core_table(SINGLE_POINT),
        lam=model.lam,
        gamma=model.n_features / model.n_samples,
        link=link,
        noise=noise,
        teacher=_core.MixtureTable.from_arrays(
            groups.sizes / groups.sizes.sum(), coef, np.zeros_like(coef), is_signal, variances
        ),
        layers=[],
        latent_variance=0.0,
    )
    result = solve(warm_start=request.warm_start, with_bias=False)
    prediction = make_prediction(model, result, partial(solve, warm_start=None, with_bias=True))
    return DrawSolution(prediction, result.order_parameters["dof"], _reject_mean_scores)


def _reject_mean_scores() -> Array:
    raise AssertionError("independent features have zero mean, so they fit no intercept")


def _solve_with_fits(
    model: Supervised,
    draw: ConditionalDraw,
    link: _core.LinkKind | None,
    noise: _core.MixtureTable,
    request: TheoryRequest,
) -> DrawSolution:
    (coef,), (is_signal,) = draw.teacher
    teacher = _core.Teacher(coef if is_signal.size else is_signal, is_signal)
    vector_count = max(_MIN_NOISE_VECTOR_COUNT, math.ceil(_NOISE_COEFFICIENT_COUNT / draw.whitening.feature_count))

    def solve(with_mean_fit: bool) -> _core.TheoryResult:
        return _core.predict_full_covariance(
            loss=model.loss._to_core_table(SINGLE_POINT),
            penalty=model.penalty._to_core_table(SINGLE_POINT),
            lam=model.lam,
            gamma=model.n_features / model.n_samples,
            link=link,
            noise=noise,
            teacher=to_core_mixture_table([]),
            target=_core.FixedTarget(teacher, draw.scores, draw.residual_variance),
            covariance=draw.whitening.get_factored_covariance(request.threads),
            options=_core.MonteCarloOptions(draw_count=vector_count, seed=request.seed),
            with_mean_fit=with_mean_fit,
            warm_start=_core.TheoryWarmStart() if with_mean_fit else request.resolve_warm_start(),
            context=make_context(request.threads),
        )

    result = solve(False)
    solve_with_mean_fit = cache(partial(solve, True))
    return DrawSolution(
        make_prediction(model, result, solve_with_mean_fit),
        result.order_parameters["dof"],
        lambda: solve_with_mean_fit().order_parameters["mean_scores"],
    )
