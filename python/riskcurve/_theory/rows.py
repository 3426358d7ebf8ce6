"""The theory of models of real rows."""

from typing import Any

import numpy as np

from riskcurve import _core
from riskcurve._errors import ConvergenceError
from riskcurve._model.base import Model
from riskcurve._model.row_sampling import RowSampling
from riskcurve._resources.context import make_context
from riskcurve._results.prediction import Prediction
from riskcurve._theory.multiclass import build_multiclass_prediction
from riskcurve._theory.request import TheoryRequest, estimate_moment_errors, make_unsupported_error, select_values
from riskcurve._theory.row_check import RELATIVE_ACCURACY, check_against_fits, get_absolute_accuracy

# Tuned: the default draws stop, between these counts, when the standard error is this fraction of the accuracy.
_MIN_DEFAULT_DRAWS = 16
_MAX_DEFAULT_DRAWS = 400
_STANDARD_ERROR_FRACTION = 0.2
# Tuned: the closed form is cubic in the smaller side of the matrix. Beyond this, ridge takes draws like any penalty.
_MAX_CLOSED_FORM_SIZE = 4000
# Tuned: this multiple of its natural scale stands for lam=0. A smaller one is lost in the roundoff of a Gram matrix.
_VANISHING_LAM_RATIO = 1e-8


def predict_rows(model: Model, request: TheoryRequest) -> Prediction:
    """Return a prediction whose test error real fits confirm, or raise NotImplementedError."""
    if not model.loss._properties.is_quadratic:
        raise make_unsupported_error(f"real rows with loss={model.loss}")
    sampling = model._get_row_sampling()
    assert sampling is not None
    model = model.replace(n_samples=sampling.count_training_rows())
    loss_divisor, penalty_divisor = model._get_objective_divisors()
    lam = model.lam or _VANISHING_LAM_RATIO * (model._estimate_lam_scale() or 1)
    predict = _predict_one_vs_rest if sampling.is_one_vs_rest else _predict_single_output
    try:
        prediction = predict(model, sampling, lam * loss_divisor / penalty_divisor, request)
    except ConvergenceError as error:
        raise make_unsupported_error(
            f"these rows at n_samples={model.n_samples}, lam={model.lam:g}, where it does not converge: {error}"
        ) from error
    check_against_fits(model, sampling, prediction.test_error, request)
    return prediction


def _predict_single_output(model: Model, sampling: RowSampling, lam: float, request: TheoryRequest) -> Prediction:
    result = _core.predict_rows(
        x=sampling.data.features._core_matrix,
        rows=sampling.to_core(),
        penalty=model.penalty._to_core(),
        lam=lam,
        sampling=_make_sampling_options(model, sampling, request),
        context=make_context(request.threads),
    )
    return _build_prediction(model, result)


def _predict_one_vs_rest(model: Model, sampling: RowSampling, lam: float, request: TheoryRequest) -> Prediction:
    if not model.penalty._is_ridge():
        raise make_unsupported_error(f"Multiclass.from_data with penalty={model.penalty}, only with L2()")
    if _make_sampling_options(model, sampling, request) is not None:
        raise make_unsupported_error(f"Multiclass.from_data with over {_MAX_CLOSED_FORM_SIZE} rows and features")
    result = _core.predict_ridge_multiclass(
        x=sampling.data.features._core_matrix,
        rows=sampling.to_core(),
        penalty=model.penalty._to_core(),
        lam=lam,
        context=make_context(request.threads),
    )
    return build_multiclass_prediction(model, result, np.arange(len(result.coef_mean)))


def _make_sampling_options(
    model: Model, sampling: RowSampling, request: TheoryRequest
) -> _core.RowSamplingOptions | None:
    """Return None for the closed form."""
    if model.penalty._is_ridge() and min(sampling.data.features._shape) <= _MAX_CLOSED_FORM_SIZE:
        return None
    return _core.RowSamplingOptions(
        seed=request.seed,
        min_draw_count=request.draws or _MIN_DEFAULT_DRAWS,
        max_draw_count=request.draws or _MAX_DEFAULT_DRAWS,
        absolute_tolerance=_STANDARD_ERROR_FRACTION * get_absolute_accuracy(sampling),
        relative_tolerance=_STANDARD_ERROR_FRACTION * RELATIVE_ACCURACY,
    )


def _build_prediction(model: Model, result: _core.RowTheoryResult) -> Prediction:
    def convert_metrics(values: dict[str, Any]) -> dict[str, Any]:
        loss_divisor, _ = model._get_objective_divisors()
        return select_values(values, model._get_metric_names()) | {"objective": values["objective"] / loss_divisor}

    metrics = convert_metrics(result.metrics)
    errors = None if result.standard_errors is None else convert_metrics(result.standard_errors)
    if model._reports_coefficient_moments():
        metrics |= {"coef_mean": result.coef_mean.copy(), "coef_std": result.coef_std.copy()}
        if errors is not None:
            errors |= estimate_moment_errors(result.coef_std, result.draw_count)
    order_parameters = {"kappa": result.kappa, "q": result.q}
    state = {name: values.item() if len(values) == 1 else values.copy() for name, values in order_parameters.items()}
    return Prediction(metrics, state, errors)
