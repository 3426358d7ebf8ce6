"""The default choice between the limit and the conditional theory, from estimates of the limit's relative error.

The estimates use only arithmetic, so they apply to one point or to the columns of a sweep. The constants are tuned on
the `accuracy` stress suite.
"""

from functools import partial
from typing import Any

import numpy as np

from riskcurve import _core
from riskcurve._model.supervised import Supervised
from riskcurve._model.theory_kind import TheoryKind
from riskcurve._results.prediction import Prediction
from riskcurve._theory.coverage import describe_layer_limitation
from riskcurve._theory.request import TheoryRequest, make_unsupported_error
from riskcurve._theory.results import make_prediction
from riskcurve._theory.supervised import solve_scalar_channel

# A smaller n_samples or n_features stands for a ratio.
_MIN_ACTUAL_SIZE = 100
# The default refuses the conditional theory of more random features, whose decompositions would take minutes.
_MAX_DEFAULT_FEATURE_COUNT = 8000
_MAX_RELATIVE_ERROR = 0.1
# Tuned: the error per unit of Var ρ/(E ρ)², where ρ is the variance of the teacher's score.
_DISPERSION_WEIGHT = 0.3
# Tuned: the weights of the three errors of random features, and their relative effect on an error rate.
_STRUCTURE_WEIGHT = 1.5
_COHERENCE_WEIGHT = 3.0
_NOISE_FIT_WEIGHT = 0.4
_CLASSIFICATION_WEIGHT = 0.6
# Derived: the degrees of freedom are at most m and n, and the excess risk is at most the test error.
_MAX_DOF_PER_QUADRATIC_TERM = _MAX_RELATIVE_ERROR / (_STRUCTURE_WEIGHT + _NOISE_FIT_WEIGHT)


class NeedsPointwiseTheoryError(Exception):
    """Some point of a table needs the conditional theory, which computes one point at a time."""


def predict_if_limit_holds(model: Supervised, request: TheoryRequest, kind: TheoryKind) -> Prediction | bool:
    """Return False if the limit is far off, and otherwise True, or the limit itself if the estimate computed it."""
    parameters = request.parameters
    if not parameters.columns and _has_enough_inputs(model):
        return True
    feature_count = parameters.get("n_features", model.n_features)
    has_actual_sizes = (feature_count >= _MIN_ACTUAL_SIZE) & (
        parameters.get("n_samples", model.n_samples) >= _MIN_ACTUAL_SIZE
    )
    if has_actual_sizes is False:
        return True
    design = model.design._unwrap()
    limit: Prediction | bool = True
    error = _estimate_teacher_error(model, request, kind)
    if design._has_random_weights():
        if describe_layer_limitation(model, len(design._get_rank_bounds())) is None:
            result = solve_scalar_channel(model, request)
            limit = make_prediction(model, result, partial(solve_scalar_channel, model, request, True))
            error = error + _estimate_feature_error(model, request, result)
        else:
            error = np.inf
    is_far_off = has_actual_sizes & (error > _MAX_RELATIVE_ERROR)
    if is_far_off is False or not np.any(is_far_off):
        return limit
    if parameters.columns:
        raise NeedsPointwiseTheoryError
    if design._has_random_weights() and feature_count > _MAX_DEFAULT_FEATURE_COUNT:
        raise make_unsupported_error(
            f"n_features={feature_count:g} by default where the limit is far off, as finite_size=True is slow above "
            f"{_MAX_DEFAULT_FEATURE_COUNT} features. Pass finite_size=True, or False for the limit"
        )
    return False


def _has_enough_inputs(model: Supervised) -> bool:
    """Return whether this is regression on random features whose estimate is small at any fixed point.

    It spares the fastest theories the estimate, which would take over half as long as they do.
    """
    design = model.design._unwrap()
    return (
        model.n_features <= _MAX_DOF_PER_QUADRATIC_TERM * design._quadratic_term_count
        and model._get_link() is None
        and model._get_teacher()._acts_on_features()
        and not (design._has_even_component() and describe_layer_limitation(model, 1))
    )


def _estimate_teacher_error(model: Supervised, request: TheoryRequest, kind: TheoryKind) -> Any:
    """The limit replaces the variance of the teacher's score by its mean.

    The error of regression is nearly linear in that variance, so this matters only where the limit stratifies its
    teachers, which changes their variance along a common factor.
    """
    if model._get_link() is None and kind != TheoryKind.FULL_COVARIANCE:
        return 0.0
    parameters = request.parameters
    design = model.design._unwrap()
    dispersion = model._get_teacher()._compute_score_dispersion(design, parameters.select("teacher"))
    error = _DISPERSION_WEIGHT * dispersion / parameters.get("n_features", model.n_features)
    if kind == TheoryKind.FULL_COVARIANCE and model._get_teacher()._get_fixed_coef() is None:
        summary = design._summarize_covariance()
        error += max(summary.row_sum, 0) / (summary.variance * model.n_features)
    return error


def _estimate_feature_error(model: Supervised, request: TheoryRequest, result: _core.TheoryResult) -> Any:
    """The limit treats the nonlinear part of each feature as independent noise, which fails in three ways.

    Its terms of degree k span only about dᵏ/k! functions, which a fit with as many degrees of freedom cancels. Those
    few functions also fit more of the noise in the labels. And for a latent teacher the cubic terms add coherently, to
    an error of order 1/d.
    """
    parameters = request.parameters
    design = model.design._unwrap()
    design_parameters = model.design._unwrap_parameters(parameters.select("design"))
    quadratic_weight, cubic_weight, coherence, input_count = design._get_nonlinear_structure(design_parameters)
    dof_count = result.order_parameters["dof"] * parameters.get("n_features", model.n_features)
    quadratic_count = input_count * (input_count + 1) / 2
    cubic_count = quadratic_count * (input_count + 2) / 3
    structure = dof_count * (
        quadratic_weight / (dof_count + quadratic_count) + cubic_weight / (dof_count + cubic_count)
    )
    latent_variance = model._get_teacher()._get_latent_variance(parameters.select("teacher"))
    real_fraction = 1 - model.design._get_gaussian_fraction()
    if model._get_link() is not None:
        return real_fraction * _CLASSIFICATION_WEIGHT * _STRUCTURE_WEIGHT * structure
    metrics = result.metrics
    absolute_error = _STRUCTURE_WEIGHT * structure * metrics["excess_risk"]
    absolute_error += _COHERENCE_WEIGHT * coherence * latent_variance / input_count
    sample_count = parameters.get("n_samples", model.n_samples)
    noise_fit = _NOISE_FIT_WEIGHT * structure * dof_count * dof_count / ((dof_count + input_count) * sample_count)
    if not parameters.columns:
        return real_fraction * (noise_fit + absolute_error / (metrics["test_error"] or np.inf))
    with np.errstate(invalid="ignore", divide="ignore"):  # NaN, from an infinite or a zero error, keeps the limit
        return real_fraction * (noise_fit + absolute_error / metrics["test_error"])
