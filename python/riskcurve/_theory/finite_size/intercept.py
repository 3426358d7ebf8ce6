"""The intercept that features with nonzero means fit to noise that is not symmetric.

The score error h - z has a mean b. Near b, the loss acts on it as (κ/2)·(b - offset)² with offset = b + E g/κ, where g
is the loss's negative gradient. So the features fit the target z + offset. For the squared loss the offset is the mean
of the noise. For any other, the fixed point is repeated until the offset stops changing.
"""

import dataclasses
import math
from collections.abc import Sequence

from riskcurve import _core
from riskcurve._errors import ConvergenceError
from riskcurve._model.mixtures import MixtureComponent, to_core_mixture
from riskcurve._model.supervised import Supervised
from riskcurve._results.lazy_values import Values, combine_values
from riskcurve._results.prediction import Prediction
from riskcurve._theory.finite_size.draws import ConditionalDraw
from riskcurve._theory.finite_size.one_draw import solve_draw
from riskcurve._theory.request import TheoryRequest

# Tuned: the change in the offset at which the iteration stops, relative to the root of the test error.
_OFFSET_TOLERANCE = 5e-3
_MAX_ITERATIONS = 40


def predict_with_intercept(model: Supervised, draw: ConditionalDraw, request: TheoryRequest) -> Prediction:
    loadings = draw.whitening.mean_loadings
    assert loadings is not None
    noise = model._get_noise_components()
    scale = math.sqrt(draw.whitening.feature_count)
    projected_mean = float(loadings @ draw.scores) / scale
    teacher_mean = projected_mean if draw.teacher.is_signal.size else 0.0
    unexplained_fraction = max(1 - float(loadings @ loadings), 0.0)

    offset = sum(weight * mean for weight, mean, *_ in noise)
    # The part b - offset of the error is constant. It moves from the Gaussian part of the residual to the noise.
    constant_error = 0.0
    for _ in range(_MAX_ITERATIONS):
        added_variance = 2 * offset * (teacher_mean - projected_mean) + offset**2 * unexplained_fraction
        shifted_draw = dataclasses.replace(
            draw,
            scores=draw.scores + offset * scale * loadings,
            residual_variance=draw.residual_variance + added_variance - constant_error**2,
        )
        solution = solve_draw(model, shifted_draw, _shift_noise(noise, offset + constant_error), request)
        prediction = solution.prediction
        mean_error = float(loadings @ solution.compute_mean_scores()) / scale - teacher_mean
        variance_change = constant_error**2 - (mean_error - offset) ** 2
        kappa = prediction.state.kappa
        if model.loss._properties.is_quadratic or kappa == 0:
            return _add_excess_risk(prediction, variance_change + mean_error**2)

        gradient = _core.compute_mean_gradient(
            loss=model.loss._to_core(),
            noise=to_core_mixture(_shift_noise(noise, mean_error)),
            excess_risk=max(prediction.excess_risk + variance_change, 0),
            v=model.n_features / model.n_samples * solution.dof / kappa,
        )
        next_offset = mean_error + gradient / kappa
        change = max(abs(next_offset - offset), abs(mean_error - offset - constant_error))
        if change <= _OFFSET_TOLERANCE * math.sqrt(prediction.test_error):
            return _add_excess_risk(prediction, variance_change + mean_error**2)
        # The features fit about the same fraction of any offset.
        unfitted_fraction = min(max(1 - mean_error / offset, 0.0), 1.0) if offset else unexplained_fraction
        constant_error = mean_error - offset - unfitted_fraction * (next_offset - offset)
        offset = next_offset
    raise ConvergenceError(
        f"the theory's intercept did not converge at lam={model.lam}: it still changed by {change:.3g} after "
        f"{_MAX_ITERATIONS} iterations",
        change,
    )


def _shift_noise(noise: Sequence[MixtureComponent], shift: float) -> list[MixtureComponent]:
    return [(weight, mean - shift, variance, is_signal, scale) for weight, mean, variance, is_signal, scale in noise]


def _add_excess_risk(prediction: Prediction, change: float) -> Prediction:
    """Change the error from the shifted target into that from the teacher. The variance is the same for both."""

    def add_change(sources: list[Values]) -> Values:
        return {
            name: value + change if name in ("excess_risk", "bias") else value for name, value in sources[0].items()
        }

    return Prediction(combine_values([prediction._values], add_change), prediction._state, None)
