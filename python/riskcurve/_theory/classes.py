"""The theories of `TwoClasses`."""

import numpy as np

from riskcurve import _core
from riskcurve._model.grouping import group_equal_columns
from riskcurve._model.parameters import ParameterTable
from riskcurve._model.two_classes import TwoClasses
from riskcurve._resources.context import make_context
from riskcurve._results.metrics import PER_FEATURE
from riskcurve._results.prediction import Prediction
from riskcurve._theory.request import TheoryRequest, estimate_moment_errors, make_unsupported_error, select_values

# Tuned: 40 draws bring the error rate within about a point of real fits.
_MIN_DEFAULT_DRAWS = 40
_MAX_DEFAULT_DRAWS = 200


def predict_identity_classes(model: TwoClasses, request: TheoryRequest) -> Prediction:
    model._check_prediction_memory(request.parameters.point_count)
    groups = group_equal_columns(np.asarray(model.means))
    result = _core.predict_identity_classes(
        shape=request.shape,
        problem=_build_problem_table(model, request.parameters),
        groups=_core.FeatureGroups(means=groups.columns.T, sizes=groups.sizes),
        warm_start=request.resolve_warm_start(),
        context=make_context(request.threads),
    )
    metrics = select_values(result.metrics, model._get_metric_names())
    for name, group_values in select_values(result.metrics, PER_FEATURE).items():
        metrics[name] = group_values[..., groups.group_indices]
    return Prediction(metrics, select_values(result.order_parameters, ("tau", "kappa", "q")), None)


def predict_sampled_classes(model: TwoClasses, request: TheoryRequest) -> Prediction:
    if not model.loss._properties.is_quadratic:
        raise make_unsupported_error(f"TwoClasses with covariances and loss={model.loss}")
    draw_count = request.resolve_draw_count(model.n_features, _MIN_DEFAULT_DRAWS, _MAX_DEFAULT_DRAWS)
    moments = zip(np.asarray(model.means), model._get_covariance_roots(), strict=True)
    result = _core.predict_sampled_classes(
        problem=_build_problem_table(model, request.parameters),
        classes=[_core.ClassMoments(mean=mean, root=root) for mean, root in moments],
        options=_core.MonteCarloOptions(draw_count=draw_count, seed=request.seed),
        warm_start=request.resolve_warm_start(),
        context=make_context(request.threads),
    )
    names = model._get_metric_names()
    metrics = select_values(result.metrics, (*names, *PER_FEATURE))
    assert result.standard_errors is not None
    errors = select_values(result.standard_errors, names)
    errors |= estimate_moment_errors(metrics["coef_std"], draw_count)
    return Prediction(metrics, select_values(result.order_parameters, ("kappa", "q")), errors)


def _build_problem_table(model: TwoClasses, parameters: ParameterTable) -> _core.ClassProblemTable:
    return _core.ClassProblemTable(
        loss=model.loss._to_core_table(parameters.select("loss")),
        penalty=model.penalty._to_core_table(parameters.select("penalty")),
        lam=parameters.get("lam", model.lam),
        sample_count=parameters.get("n_samples", model.n_samples),
        balance=parameters.get("balance", model.balance),
        has_intercept=model.intercept,
    )
