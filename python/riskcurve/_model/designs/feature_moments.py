"""The moments of random features for given weights, each of shape (width, fan-in)."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
lazy from numpy.polynomial import chebyshev

from riskcurve import _core
from riskcurve._features import Activation, random_features, to_core_activation
from riskcurve._model.designs.whitening import FeatureMoments
from riskcurve._types import Array

# Tuned: correlations between features are about 1/√d, so Mehler's series needs about this many terms, divided by d.
_SERIES_ORDER_SCALE = 300
_MIN_SERIES_ORDER = 6
_MAX_SERIES_ORDER = 100
# Tuned: the Hermite coefficients are smooth in the norm of the weights, so a polynomial of this degree fits them.
_INTERPOLATION_DEGREE = 12
# Tuned: the temporaries of this many rows stay in the cache.
_SERIES_BLOCK_ROWS = 32
# Derived: N rows understate the error of the best linear fit by the fraction m/N, which this makes 3%.
_SAMPLED_ROWS_PER_FEATURE = 32
_SAMPLED_BLOCK_ROWS = 2048


class LayerMoments(NamedTuple):
    """The Gaussian equivalent of a layer: mean + linear·(its input) + nonlinear·(independent standard normal noise)."""

    mean: float
    linear: float
    nonlinear: float
    is_odd: bool
    """Whether the centered activation is an odd function."""
    quadratic: float
    """The Hermite coefficient of degree 2."""
    cubic: float


def compute_equivalent_moments(weights: Sequence[Array], layers: Sequence[LayerMoments]) -> FeatureMoments:
    """Return the exact moments of the Gaussian equivalent."""
    input_moment = second_moment = np.eye(weights[0].shape[1])
    for matrix, layer in zip(weights, layers, strict=True):
        linear_map = matrix * (layer.linear / math.sqrt(matrix.shape[1]))
        input_moment = linear_map @ input_moment
        second_moment = linear_map @ second_moment @ linear_map.T + layer.nonlinear**2 * np.eye(len(matrix))
    return FeatureMoments(second_moment, input_moment, np.zeros(len(second_moment)))


def compute_series_moments(weights: Array, activation: Activation, layer: LayerMoments) -> FeatureMoments:
    """Return the moments of one layer by Mehler's formula, E xᵢxⱼ = Σ aᵢₖ·aⱼₖ·ρᵢⱼᵏ for Hermite coefficients a.

    Unlike `feature_covariance`, it truncates the series early. The omitted variance moves to the next two terms, so the
    matrix keeps its diagonal and stays positive semidefinite.
    """
    width, input_count = weights.shape
    norms = np.linalg.norm(weights, axis=1)
    directions = weights / norms[:, None]
    order = 2 * (min(max(_SERIES_ORDER_SCALE // input_count, _MIN_SERIES_ORDER), _MAX_SERIES_ORDER) // 2)
    coefficients = _interpolate_coefficients(activation, norms / math.sqrt(input_count), order)
    coefficients[0] -= layer.mean

    second_moment = directions @ directions.T
    for first in range(0, width, _SERIES_BLOCK_ROWS):
        correlations = second_moment[first : first + _SERIES_BLOCK_ROWS]
        series = np.zeros_like(correlations)
        for terms in coefficients[::-1]:
            series *= correlations
            series += terms[first : first + _SERIES_BLOCK_ROWS, None] * terms
        correlations[:] = series
    return FeatureMoments(second_moment, coefficients[1][:, None] * directions, coefficients[0])


def _interpolate_coefficients(activation: Activation, scales: Array, order: int) -> Array:
    """Return the coefficients of activation(scale·x), with a row for each degree from 0 to `order` + 2."""
    core_activation = to_core_activation(activation)
    center, radius = (scales.max() + scales.min()) / 2, np.ptp(scales) / 2
    nodes = chebyshev.chebpts1(_INTERPOLATION_DEGREE + 1)
    rows = []
    for node in nodes:
        expansion = _core.compute_hermite_expansion(core_activation, scale=center + radius * node, order=order)
        squares = expansion.coefficients**2
        odd_tail = expansion.nonlinear_variance - expansion.even_variance - squares[3::2].sum()
        even_tail = expansion.even_variance - squares[2::2].sum()
        rows.append([*expansion.coefficients, math.sqrt(max(odd_tail, 0)), math.sqrt(max(even_tail, 0))])
    polynomials = chebyshev.chebfit(nodes, rows, _INTERPOLATION_DEGREE)
    return np.asarray(chebyshev.chebval((scales - center) / (radius or 1), polynomials))


def sample_moments(
    weights: Sequence[Array],
    activation: Activation,
    layers: Sequence[LayerMoments],
    generator: np.random.Generator,
    threads: int | None,
) -> FeatureMoments:
    """Return the moments of any number of layers, as means over random inputs.

    The cross moment refers to the whitened inputs, so that no fit explains more than a latent teacher's variance.
    """
    width, input_count = len(weights[-1]), weights[0].shape[1]
    block_count = math.ceil(max(_SAMPLED_ROWS_PER_FEATURE * width, 2 * input_count) / _SAMPLED_BLOCK_ROWS)
    weights32 = [matrix.astype(np.float32) for matrix in weights]
    # The rows are (features, inputs, 1), so one Gram matrix holds every moment.
    gram = np.zeros((width + input_count + 1,) * 2)
    for _ in range(block_count):
        inputs = generator.standard_normal((_SAMPLED_BLOCK_ROWS, input_count), np.float32)
        features: Any = inputs
        for matrix, layer in zip(weights32, layers, strict=True):
            features = random_features(features, matrix, activation, threads=threads) - np.float32(layer.mean)
        rows = np.hstack([features, inputs, np.ones((len(inputs), 1))])
        gram += rows.T @ rows
    gram /= gram[-1, -1]
    variances, axes = np.linalg.eigh(gram[width:-1, width:-1])
    input_moment = gram[:width, width:-1] @ (axes / np.sqrt(variances)) @ axes.T
    return FeatureMoments(gram[:width, :width], input_moment, gram[:width, -1])
