"""The fixed point of random-features regression, in the variables of its four-dimensional saddle."""

import math
from dataclasses import dataclass

from riskcurve._model.base import Model, validate_model
from riskcurve._model.designs.random_features import RandomFeatures
from riskcurve._model.supervised import Regression
from riskcurve._theory.request import DEFAULT_REQUEST, make_unsupported_error, select_values
from riskcurve._theory.supervised import solve_scalar_channel


@dataclass(frozen=True)
class SaddlePoint:
    """The result of `saddle_point`.

    Attributes
    ----------
    beta, q, xi, t : float
        The variables of the saddle function at its stationary point. q² is the test error, and beta² the training
        error.
    value : float
        The function's value there, which is the metric `objective`.
    """

    beta: float
    q: float
    xi: float
    t: float
    value: float


def saddle_point(model: Model) -> SaddlePoint:
    """Find the stationary point of equation (65) in Bosch, "Asymptotic Analysis of Machine Learning Models".

    Parameters
    ----------
    model : Regression
        With one layer of `RandomFeatures`, the squared loss and a teacher on the features.

    Returns
    -------
    SaddlePoint
        The variables `.beta`, `.q`, `.xi` and `.t`, and the `.value` there.

    Raises
    ------
    NotImplementedError
        For any other model.
    ValueError
        If the risk is infinite, as at the interpolation threshold.

    Examples
    --------
    >>> design = rc.RandomFeatures("tanh", 700)
    >>> model = rc.Regression(n_samples=500, n_features=1000, teacher=rc.Sparse(0.1), lam=0.03, design=design)
    >>> bool(np.isclose(rc.saddle_point(model).q ** 2, rc.theory(model).test_error))
    True
    """
    validate_model(model)
    if not (
        isinstance(model, Regression)
        and isinstance(design := model.design._unwrap(), RandomFeatures)
        and not design.hidden
        and model.loss._properties.is_quadratic
        and model._get_teacher()._acts_on_features()
    ):
        raise make_unsupported_error(
            "a saddle point beyond one layer of RandomFeatures, the squared loss and a teacher on the features"
        )
    result = solve_scalar_channel(model, DEFAULT_REQUEST)
    names = ("kappa", "q", "mse", "dof", "effective_variance")
    kappa, q, mse, dof, effective_variance = select_values(result.order_parameters, names).values()
    if math.isinf(q):
        raise ValueError("the risk is infinite at these sizes with lam=0, so there is no saddle point")

    linear_variance = design._get_layer_moments()[0].linear ** 2
    effective_variance = max(effective_variance, 0)
    omega = effective_variance / (effective_variance + model.n_features / design.n_inputs * dof * linear_variance)
    scale = math.sqrt(linear_variance * mse + q**2 * design.n_inputs / model.n_samples)
    return SaddlePoint(beta=kappa * q, q=q, xi=omega * scale, t=kappa * scale, value=result.metrics["objective"])
