"""The limit of ridge in the eigenbasis of the covariance, which needs no sampling."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
lazy from scipy.special import ndtr

from riskcurve import _core
from riskcurve._model.designs.whitening import Whitening
from riskcurve._model.parameters import SINGLE_POINT
from riskcurve._model.supervised import Supervised
from riskcurve._model.teachers.base import TeacherDraws
from riskcurve._resources.context import make_context
from riskcurve._results.lazy_values import LazyValues, Values
from riskcurve._results.prediction import Prediction
from riskcurve._theory.request import DEFAULT_REQUEST, TheoryRequest, select_values
from riskcurve._theory.results import ORDER_PARAMETERS, decompose_risk
from riskcurve._theory.supervised import solve_scalar_channel
from riskcurve._types import Array

# These depend on the eigenvectors, so they are computed on first access.
_BASIS_METRICS = ("density", "l1_norm", "tpp", "fdp")
# Tuned: a rule with this many coefficients gives the l1_norm of a random teacher to about 0.5%.
_RULE_COEFFICIENT_COUNT = 60_000
# Tuned: a feature with less than this weight in the range of the covariance has zero variance, up to roundoff.
_MIN_RANGE_WEIGHT = 1e-20


class RidgeChannel(NamedTuple):
    """Along an eigenvector of eigenvalue r, the estimate is (cθ* + τφ/√r)·r/(r + shrinkage)."""

    c: float
    tau: float
    shrinkage: float

    @classmethod
    def from_result(cls, result: _core.TheoryResult) -> RidgeChannel:
        return cls(*select_values(result.order_parameters, cls._fields).values())

    def compute_gains(self, eigenvalues: Array) -> Array:
        return eigenvalues / (eigenvalues + self.shrinkage)


def predict_spectral_ridge(model: Supervised, request: TheoryRequest) -> Prediction:
    design = model.design._unwrap()
    mean, variance = model._get_teacher()._get_mean_and_variance()
    feature_count = round(model.n_features)
    if design._has_full_covariance():
        whitening = design._get_whitening(feature_count)
        rotated_mean = whitening.rotate(np.broadcast_to(mean, feature_count)) if np.any(mean) else 0.0
        spectrum = build_spectrum(whitening, rotated_mean**2 + variance, float(np.mean(mean**2) + variance), 0)
    else:
        eigenvalues, fractions = design._get_group_arrays()
        if model._get_teacher()._get_fixed_coef() is not None:
            eigenvalues = design._get_whitening(feature_count).eigenvalues
            fractions = np.full(feature_count, 1 / feature_count)
        spectrum = _core.RidgeSpectrum(eigenvalues, fractions, fractions * eigenvalues * (mean**2 + variance), 0, 0)
    result = solve_spectral_ridge(model, spectrum, model._get_link(), model._get_noise_table(SINGLE_POINT), request)

    def compute_basis_metrics(name: str) -> Values:
        if not design._has_full_covariance():
            return select_values(solve_scalar_channel(model, DEFAULT_REQUEST).metrics, _BASIS_METRICS)
        teachers = design._get_cached("teacher_rule", model._get_teacher(), partial(_build_teacher_rule, model))
        return compute_coefficient_metrics(model, whitening, teachers, result, None, name)

    return make_ridge_prediction(model, result, compute_basis_metrics)


def build_spectrum(
    whitening: Whitening, rotated_squares: Array | float, second_moment: float, residual_variance: float
) -> _core.RidgeSpectrum:
    """`rotated_squares` is E θ*² along each eigenvector, and `second_moment` its mean over all the features."""
    eigenvalues, feature_count = whitening.eigenvalues, whitening.feature_count
    fractions = np.full(len(eigenvalues), 1 / feature_count)
    weighted_squares = fractions * rotated_squares
    null_second_moment = max(second_moment - weighted_squares.sum(), 0) if len(eigenvalues) < feature_count else 0
    energies = eigenvalues * weighted_squares
    return _core.RidgeSpectrum(eigenvalues, fractions, energies, null_second_moment, residual_variance)


def solve_spectral_ridge(
    model: Supervised,
    spectrum: _core.RidgeSpectrum,
    link: _core.LinkKind | None,
    noise: _core.MixtureTable,
    request: TheoryRequest,
) -> _core.TheoryResult:
    return _core.predict_spectral_ridge(
        loss=model.loss._to_core(),
        penalty=model.penalty._to_core(),
        lam=model.lam,
        gamma=model.n_features / model.n_samples,
        link=link,
        noise=noise,
        spectrum=spectrum,
        warm_start=request.resolve_warm_start(),
        context=make_context(1),
    )


def make_ridge_prediction(
    model: Supervised, result: _core.TheoryResult, compute_basis_metrics: Callable[[str], Values]
) -> Prediction:
    names = model._get_metric_names()
    metrics = result.metrics | decompose_risk(result.metrics["excess_risk"], result.metrics["bias"])
    known = {name: metrics[name] for name in names if name not in _BASIS_METRICS}
    values = LazyValues(names, known, compute_basis_metrics)
    return Prediction(values, select_values(result.order_parameters, ORDER_PARAMETERS), None)


def _build_teacher_rule(model: Supervised) -> TeacherDraws:
    """Return a fixed quadrature rule over teachers, whose coefficients are equally spaced quantiles."""
    teacher = model._get_teacher()
    feature_count = round(model.n_features)
    teacher_count = math.ceil(_RULE_COEFFICIENT_COUNT / feature_count) if teacher._get_fixed_coef() is None else 1
    size = teacher_count * feature_count
    quantiles = (np.random.default_rng(0).permutation(size) + 0.5) / size
    return teacher._sample(model.design._unwrap(), quantiles.reshape(teacher_count, feature_count))


def compute_coefficient_metrics(
    model: Supervised,
    whitening: Whitening,
    teachers: TeacherDraws,
    result: _core.TheoryResult,
    rotated_target: Array | None,
    name: str,
) -> Values:
    """Return the metric `name`, with those that cost nothing more.

    Given a teacher, each coefficient is normal. `rotated_target` replaces the teachers in the eigenbasis.
    """
    channel = RidgeChannel.from_result(result)
    gains = channel.compute_gains(whitening.eigenvalues)

    def compute_means() -> Array:
        means = channel.c * gains * (whitening.rotate(teachers.coef) if rotated_target is None else rotated_target)
        return means if whitening.basis is None else means @ whitening.basis.T

    is_nonzero = (whitening.range_weights > _MIN_RANGE_WEIGHT) & (model.lam < math.inf)
    if channel.tau == 0 and len(gains) == whitening.feature_count and teachers.is_signal.size:
        is_nonzero = is_nonzero & (teachers.coef != 0)  # exact recovery
    elif channel.tau == 0:
        is_nonzero = is_nonzero & (compute_means() != 0)

    if name == "l1_norm":
        if channel.tau == math.inf:
            return {name: math.inf}
        unit_variances = gains**2 / whitening.eigenvalues
        if whitening.squared_basis is not None:
            unit_variances = whitening.squared_basis @ unit_variances
        absolute_means = _compute_absolute_mean(compute_means(), channel.tau * np.sqrt(unit_variances))
        return {name: float(np.mean(is_nonzero * absolute_means))}
    density = float(is_nonzero.mean())
    metrics = {"density": density}
    if teachers.is_signal.size:
        true_positive_fraction = float(np.mean(is_nonzero * teachers.is_signal))
        metrics["tpp"] = true_positive_fraction / (float(teachers.is_signal.mean()) or 1)
        metrics["fdp"] = (density - true_positive_fraction) / (density or 1)
    return metrics


def _compute_absolute_mean(means: Array, deviations: Array) -> Array:
    """Return E |X| for normal X."""
    with np.errstate(over="ignore"):
        ratios = np.abs(means) / np.maximum(deviations, np.finfo(float).tiny)
        density_terms = deviations * math.sqrt(2 / math.pi) * np.exp(-(ratios**2) / 2)
    return density_terms + np.abs(means) * (2 * ndtr(ratios) - 1)  # type: ignore[no-any-return]
