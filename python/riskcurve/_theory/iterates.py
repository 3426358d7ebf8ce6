"""The theory of the iterates of ISTA, FISTA and message passing."""

import math
from collections.abc import Mapping

import numpy as np

from riskcurve import _core
from riskcurve._iterations import IterationPlan
from riskcurve._model.base import Model
from riskcurve._model.curvature import is_identity_classes, is_iid_regression
from riskcurve._model.grouping import group_equal_columns
from riskcurve._model.parameters import SINGLE_POINT
from riskcurve._model.supervised import Regression
from riskcurve._model.two_classes import TwoClasses
from riskcurve._resources.context import make_context
from riskcurve._resources.memory import check_available_memory
from riskcurve._results.dispersion import compute_standard_error
from riskcurve._results.metrics import DECOMPOSITION
from riskcurve._results.prediction import Prediction
from riskcurve._theory.request import TheoryRequest, make_unsupported_error
from riskcurve._types import Array

# Tuned: the time of the particles can grow with the square of the iteration count, and their memory with the count.
MAX_ITERATION_COUNT = 1000
# Tuned: these give the test error to about 0.2% at usual sizes.
_DEFAULT_DRAW_COUNT = 8
_MIN_PARTICLE_COUNT = 16_384
# Tuned: a draw has the sampling error of a problem with this many samples, at least.
_PARTICLES_PER_GAMMA = 512
_MAX_GAMMA = 2000
# Tuned: for the moments of its coefficient, each distinct feature of two classes gets this many particles in a draw,
# or as many as keep their total within the budget.
_MAX_FEATURE_PARTICLE_COUNT = 32
_FEATURE_PARTICLE_BUDGET = 65_536
# Derived: the metrics of a draw at one count, and the two moments of a coefficient, with their copies.
_BYTES_PER_SUMMARY = 500
_BYTES_PER_COEFFICIENT = 64

_MOMENTA = {"ista": _core.Momentum.NONE, "fista": _core.Momentum.NESTEROV}

# Each metric in each draw, which is the first axis.
type DrawnValues = Mapping[str, Array]


def predict_iterates(model: Model, plan: IterationPlan, request: TheoryRequest, *, trace: bool) -> list[Prediction]:
    """Return a prediction for each of `plan.counts`, from one run."""
    _check_coverage(model, plan, request)
    context = make_context(request.threads)
    state = {} if plan.method == "amp" else {"step_size": plan.resolve_step_size(model)}
    coefficient_values: dict[str, Array] = {}
    coefficient_errors: dict[str, Array] = {}
    if isinstance(model, TwoClasses):
        drawn, coefficient_values, coefficient_errors = _iterate_classes(model, plan, request, context)
    else:
        assert isinstance(model, Regression)
        drawn = _iterate_regression(model, plan, request, context)

    names = [name for name in model._get_metric_names() if name not in DECOMPOSITION] + (["trace"] if trace else [])
    values = {name: drawn[name].mean(axis=0) for name in names} | coefficient_values
    errors = None
    if plan.method != "amp":
        errors = {name: compute_standard_error(drawn[name], 0) for name in names} | coefficient_errors
    return [
        Prediction(_select_iterate(values, index, count), state, errors and _select_iterate(errors, index, count))
        for index, count in zip(plan.get_result_indices(), plan.counts, strict=True)
    ]


def _check_coverage(model: Model, plan: IterationPlan, request: TheoryRequest) -> None:
    if not model.loss._properties.is_quadratic:
        raise make_unsupported_error(f"n_iterations with loss={model.loss}, only with Squared()")
    if plan.method == "amp" and not is_iid_regression(model):
        raise NotImplementedError('method="amp" covers only Regression on IID features with the squared loss')
    if not (is_iid_regression(model) or is_identity_classes(model)):
        raise make_unsupported_error(
            "n_iterations beyond Regression on IID features and TwoClasses with identity covariance"
        )
    if request.finite_size and model._has_conditional_theory():
        raise make_unsupported_error("n_iterations with finite_size=True")
    if max(plan.counts) > MAX_ITERATION_COUNT:
        raise make_unsupported_error(f"n_iterations={max(plan.counts)}, which is over {MAX_ITERATION_COUNT}")
    if plan.method != "amp" and model.n_features > _MAX_GAMMA * model.n_samples:
        raise make_unsupported_error(f"n_iterations with over {_MAX_GAMMA} features for each sample")


def _make_particle_options(
    model: Model, plan: IterationPlan, request: TheoryRequest, *, min_group_count: int = 1, coefficient_count: int = 0
) -> _core.ParticleOptions:
    """`coefficient_count` is the number of coefficients whose moments the result has."""
    draw_count = request.draws or _DEFAULT_DRAW_COUNT
    counts = plan.get_distinct_counts()
    summary_bytes = _BYTES_PER_SUMMARY + _BYTES_PER_COEFFICIENT * coefficient_count
    check_available_memory(draw_count * len(counts) * summary_bytes, f"theory with {draw_count} draws")
    step_size = plan.resolve_step_size(model)
    assert step_size is not None
    return _core.ParticleOptions(
        momentum=_MOMENTA[plan.method],
        step_size=step_size,
        iteration_counts=counts,
        particle_count=max(_MIN_PARTICLE_COUNT, math.ceil(_PARTICLES_PER_GAMMA * model.n_features / model.n_samples)),
        min_group_count=min_group_count,
        draw_count=draw_count,
        seed=request.seed,
    )


def _iterate_regression(
    model: Regression, plan: IterationPlan, request: TheoryRequest, context: _core.ExecutionContext
) -> DrawnValues:
    problem = _core.RegressionIterateProblem(
        teacher=model._get_teacher()._build_mixture_table(model.design._unwrap(), SINGLE_POINT),
        noise=model._get_noise_table(SINGLE_POINT),
        gamma=model.n_features / model.n_samples,
        penalty=model.penalty._to_core(),
        lam=model.lam,
    )
    if plan.method == "amp":
        return _core.predict_message_passing(problem, plan.get_distinct_counts(), context)
    return _core.predict_regression_iterates(problem, _make_particle_options(model, plan, request), context)


def _iterate_classes(
    model: TwoClasses, plan: IterationPlan, request: TheoryRequest, context: _core.ExecutionContext
) -> tuple[DrawnValues, dict[str, Array], dict[str, Array]]:
    """Return the metrics in each draw, then `coef_mean` and `coef_std` over all draws, then their standard errors."""
    groups = group_equal_columns(np.asarray(model.means))
    min_group_count = min(math.ceil(_FEATURE_PARTICLE_BUDGET / len(groups.sizes)), _MAX_FEATURE_PARTICLE_COUNT)
    drawn = _core.predict_class_iterates(
        penalty=model.penalty._to_core(),
        lam=model.lam,
        sample_count=model.n_samples,
        balance=model.balance,
        has_intercept=model.intercept,
        groups=_core.FeatureGroups(means=groups.columns.T, sizes=groups.sizes),
        options=_make_particle_options(
            model, plan, request, min_group_count=min_group_count, coefficient_count=model.n_features
        ),
        context=context,
    )
    values, errors = (
        {name: group_values[:, groups.group_indices] for name, group_values in moments.items()}
        for moments in _pool_moments(drawn["coef_mean"], drawn["coef_second_moment"])
    )
    return drawn, values, errors


def _pool_moments(means: Array, second_moments: Array) -> tuple[dict[str, Array], dict[str, Array]]:
    """Return `coef_mean` and `coef_std` from the moments in each draw, and then their standard errors."""
    mean = means.mean(axis=0)
    with np.errstate(invalid="ignore"):
        # Each draw's mean squared deviation from the pooled mean.
        variances = np.where(np.isinf(mean), np.inf, np.maximum(second_moments - mean * (2 * means - mean), 0))
    deviation = np.sqrt(variances.mean(axis=0))
    deviation_error = compute_standard_error(variances, 0)
    np.divide(deviation_error, 2 * deviation, out=deviation_error, where=(deviation > 0) & (deviation < np.inf))
    errors = {"coef_mean": compute_standard_error(means, 0), "coef_std": deviation_error}
    return {"coef_mean": mean, "coef_std": deviation}, errors


def _select_iterate(values: Mapping[str, Array], index: int, count: int) -> dict[str, Array | float]:
    """Return the metrics at the distinct count with this index, and the trace up to `count`."""
    selected = {name: value[:count] if name == "trace" else value[index] for name, value in values.items()}
    return {name: value if np.ndim(value) else float(value) for name, value in selected.items()}
