"""The teachers and weights that the conditional theory averages over.

Teachers are drawn as a trial draws them. The variance of the score is what differs most between them, so a large pool
is sorted by it and cut into equal strata. Each stratum contributes the teacher that is closest to its mean.
"""

import math
from dataclasses import dataclass

import numpy as np

from riskcurve._model.designs.whitening import Whitening
from riskcurve._model.supervised import Supervised
from riskcurve._model.teachers.base import TeacherDraws
from riskcurve._resources.memory import check_available_memory
from riskcurve._theory.request import TheoryRequest
from riskcurve._types import Array

# Tuned: the default number of draws where a draw takes a closed form, and where it takes Monte Carlo fits.
_CLOSED_FORM_DRAW_COUNT = 32
_MONTE_CARLO_DRAW_COUNT = 16
# Tuned: with random features the teacher concentrates, and the weights take most of the time.
_RANDOM_FEATURE_DRAW_COUNT = 8
_DRAWS_PER_WEIGHT_MATRIX = 4
# Tuned: the limits on the size of the pool, in teachers and in coefficients.
_MAX_POOL_SIZE = 4096
_MAX_POOL_COEFFICIENT_COUNT = 2_000_000
# Derived: the uniform variates, coefficients, signal flags and scores, with their temporaries.
_BYTES_PER_POOL_COEFFICIENT = 64
# Tuned: a smaller fraction of a latent teacher's variance outside the span of the features is roundoff.
_MIN_RESIDUAL_FRACTION = 1e-6


@dataclass(frozen=True, eq=False)
class ConditionalDraw:
    """The teacher's score is gᵀ·scores/√m, for the whitened features g, plus an uncorrelated residual."""

    whitening: Whitening
    teacher: TeacherDraws
    """One row. Its `is_signal` is empty for a latent teacher."""
    scores: Array
    residual_variance: float
    weight_index: int


def get_draws(model: Supervised, request: TheoryRequest) -> list[ConditionalDraw]:
    """Return draws in the order of their strata. The design caches the last ones, which a sweep or a search shares."""
    design = model.design
    feature_count = round_size(model.n_features, "n_features")
    draw_count = request.draws or _get_default_draw_count(model)
    weight_count = max(2, draw_count // _DRAWS_PER_WEIGHT_MATRIX) if design._unwrap()._has_random_weights() else 1
    if model._get_teacher()._get_fixed_coef() is not None and model.penalty._is_ridge():
        draw_count = weight_count  # further draws would repeat these

    def draw_whitening(index: int) -> Whitening:
        return design._draw_whitening(feature_count, np.random.default_rng([request.seed, 0, index]), request.threads)

    def draw_all() -> list[ConditionalDraw]:
        whitenings = design._get_cached(
            "whitenings",
            (feature_count, request.seed, weight_count),
            lambda: [*map(draw_whitening, range(weight_count))],
        )
        draws: dict[int, ConditionalDraw] = {}
        for index, whitening in enumerate(whitenings):
            generator = np.random.default_rng([request.seed, 1, index])
            draws |= _draw_strata(model, whitening, range(index, draw_count, weight_count), generator)
        return [draws[stratum] for stratum in range(draw_count)]

    return design._get_cached("draws", (feature_count, request.seed, draw_count, model._get_teacher()), draw_all)


def round_size(size: float, name: str) -> int:
    if round(size) < 1:
        raise ValueError(f"finite_size=True needs {name} of at least 1, not {size}")
    return round(size)


def _get_default_draw_count(model: Supervised) -> int:
    design = model.design._unwrap()
    if design._has_random_weights():
        return _RANDOM_FEATURE_DRAW_COUNT
    uses_fits = design._has_full_covariance() and not model.penalty._is_ridge()
    return _MONTE_CARLO_DRAW_COUNT if uses_fits else _CLOSED_FORM_DRAW_COUNT


def _draw_strata(
    model: Supervised, whitening: Whitening, strata: range, generator: np.random.Generator
) -> dict[int, ConditionalDraw]:
    """Return a draw for each of `strata`, out of `strata.stop` equally probable ones."""
    teacher = model._get_teacher()
    feature_count = whitening.feature_count
    loadings = None if teacher._acts_on_features() else whitening.input_loadings
    size = feature_count if loadings is None else loadings.shape[1]
    pool_limit = min(_MAX_POOL_SIZE, _MAX_POOL_COEFFICIENT_COUNT // feature_count) // strata.step
    stratum_size = max(1, pool_limit // strata.stop) if teacher._get_fixed_coef() is None else 1
    pool_size = stratum_size * strata.stop
    check_available_memory(_BYTES_PER_POOL_COEFFICIENT * pool_size * size, f"theory with {strata.stop} draws")
    pool = teacher._sample(model.design._unwrap(), generator.random((pool_size, size)))
    if loadings is None:
        scores = whitening.rotate(pool.coef) * np.sqrt(whitening.eigenvalues)
    else:
        scores = math.sqrt(feature_count) * pool.coef @ loadings.T
    variances = np.einsum("ij,ij->i", scores, scores) / feature_count

    members = np.argsort(variances, kind="stable").reshape(strata.stop, stratum_size)
    draws = {}
    for stratum in strata:
        stratum_variances = variances[members[stratum]]
        row = members[stratum][np.argmin(np.abs(stratum_variances - stratum_variances.mean()))]
        total_variance = variances[row] if loadings is None else pool.coef[row] @ pool.coef[row]
        residual = float(total_variance - variances[row])
        draws[stratum] = ConditionalDraw(
            whitening=whitening,
            teacher=TeacherDraws(pool.coef[[row]], pool.is_signal[[row]]),
            scores=scores[row].copy(),
            residual_variance=residual if residual > _MIN_RESIDUAL_FRACTION * total_variance else 0.0,
            weight_index=strata.start,
        )
    return draws
