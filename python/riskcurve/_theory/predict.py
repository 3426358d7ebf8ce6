"""The entry point of theory, which calls the one that the model selects."""

from collections.abc import Callable
from typing import Any

from riskcurve._iterations import ITERATIVE_METHODS, make_iteration_plan
from riskcurve._model.base import Model, validate_model
from riskcurve._model.theory_kind import TheoryKind
from riskcurve._results.prediction import Prediction
from riskcurve._theory.classes import predict_identity_classes, predict_sampled_classes
from riskcurve._theory.finite_size.conditional import predict_conditional
from riskcurve._theory.finite_size.selection import predict_if_limit_holds
from riskcurve._theory.iterates import predict_iterates
from riskcurve._theory.multiclass import predict_identity_multiclass
from riskcurve._theory.request import TheoryRequest, make_request, make_unsupported_error
from riskcurve._theory.ridge import predict_spectral_ridge
from riskcurve._theory.rows import predict_rows
from riskcurve._theory.supervised import predict_full_covariance, predict_scalar_channel
from riskcurve._validation.scalars import validate_choice

# Each function takes the models that select its kind.
_PREDICTORS: dict[TheoryKind, Callable[[Any, TheoryRequest], Prediction]] = {
    TheoryKind.SCALAR_CHANNEL: predict_scalar_channel,
    TheoryKind.FULL_COVARIANCE: predict_full_covariance,
    TheoryKind.SPECTRAL_RIDGE: predict_spectral_ridge,
    TheoryKind.IDENTITY_CLASSES: predict_identity_classes,
    TheoryKind.IDENTITY_MULTICLASS: predict_identity_multiclass,
    TheoryKind.SAMPLED_CLASSES: predict_sampled_classes,
    TheoryKind.REAL_ROWS: predict_rows,
}


def theory(
    model: Model,
    seed: int = 0,
    draws: int | None = None,
    *,
    finite_size: bool | None = None,
    threads: int | None = None,
    method: str = "auto",
    n_iterations: int | None = None,
    step_size: float | None = None,
) -> Prediction:
    """Predict a model's metrics, in the limit where its sizes grow in proportion or at its actual sizes.

    The theory at finite sizes is a Monte Carlo average over random problems. So is the limit with covariance matrices
    or real data, except for ridge with a teacher, and so are the iterates of ISTA and FISTA. Other predictions ignore
    `seed` and `draws`.

    Parameters
    ----------
    model : Regression, Classification, TwoClasses or Multiclass
        Its sizes may be any positive reals.
    seed : int, default 0
        Fixes the random problems. From 0 to 2**64 - 1.
    draws : int, optional
        The number of random problems, at least 2. More of them reduce `.stderr`. The default is 30,000/n_features,
        limited to 16 to 2000, or for `TwoClasses` to 40 to 200. On real rows it is as many, from 16 to 400, as
        the accuracy needs. At finite sizes it is 8 to 32, and for iterates 8.
    finite_size : bool, optional
        False gives the limit. True solves the fixed point for each of several draws of the teacher and of the weights
        of random features, and averages the metrics. The default does that only where the limit is estimated to be over
        about 10% off, and n_samples and n_features are at least 100. `TwoClasses` has neither, and ignores it.
    threads : int, optional
        The maximum thread count, which does not change the result. The default is all that the process may use.
    method : {"auto", "ista", "fista", "amp"}, default "auto"
        The recursion whose iterate `n_iterations` selects. "amp" is approximate message passing.
    n_iterations : int, optional
        Predict the iterate after this many steps from zero, at most 1000, instead of the minimizer. `.trace` is then
        the test error after each step. It covers the squared loss, for `Regression` on `IID` features and, except
        with "amp", for `TwoClasses` with identity covariance.
    step_size : float, optional
        The step of "ista" and "fista", as in `simulate`.

    Returns
    -------
    Prediction
        The metrics as attributes, their standard errors `.stderr`, the order parameters `.state`, and the choice
        `.finite_size`.

    Raises
    ------
    NotImplementedError
        If theory does not cover the model, or if real fits do not confirm a prediction on real rows.
    ValueError
        If lam is 0 and the loss has no minimum, as for the logistic loss on separable classes.
    ConvergenceError
        If the fixed point cannot be resolved, as at a tiny lam next to the interpolation threshold.

    Examples
    --------
    >>> model = rc.Regression(n_samples=500, n_features=1000, teacher=rc.Sparse(0.1), noise=0.04, lam=0.1)
    >>> round(rc.theory(model).test_error, 3)
    0.085
    >>> round(rc.theory(model.replace(lam=np.inf)).test_error, 3)  # the variance of the labels
    0.14
    >>> rc.theory(model, method="amp", n_iterations=3).trace.round(2)
    array([0.11, 0.1 , 0.09])
    """
    validate_model(model)
    request = make_request(seed, draws, threads, finite_size)
    # The default skips these checks, which would add to the time of the fastest theory.
    if method != "auto" or n_iterations is not None or step_size is not None:
        validate_choice(method, "method", ("auto", *ITERATIVE_METHODS))
        if (plan := make_iteration_plan(method, n_iterations, step_size)) is not None:
            return predict_iterates(model, plan, request, trace=True)[0]
    return compute_prediction(model, request)


def compute_prediction(model: Any, request: TheoryRequest) -> Prediction:
    kind = model._get_theory_kind()
    if kind is None:
        raise make_unsupported_error(repr(model))
    if request.finite_size is None:
        if model._may_need_finite_size():
            limit = predict_if_limit_holds(model, request, kind)
            if limit is False:
                return predict_conditional(model, request)
            if limit is not True:
                return limit
    elif request.finite_size and model._has_conditional_theory():
        return predict_conditional(model, request)
    return _PREDICTORS[kind](model, request)


def needs_finite_size(model: Any, request: TheoryRequest) -> bool:
    """Return whether `theory` takes the conditional theory for this model by default."""
    kind = model._get_theory_kind()
    return kind is not None and model._may_need_finite_size() and predict_if_limit_holds(model, request, kind) is False
