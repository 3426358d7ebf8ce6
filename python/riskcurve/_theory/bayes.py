"""The least test error that any estimator can reach."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from riskcurve import _core
from riskcurve._model.base import Model, validate_model
from riskcurve._model.designs.independent import IID
from riskcurve._model.parameters import SINGLE_POINT
from riskcurve._model.supervised import Supervised

# Tuned: the time is quadratic in the components of the teacher's distribution, and about a second at this count.
_MAX_DISTINCT_COEFFICIENTS = 100


@dataclass(frozen=True)
class BayesError:
    """The result of `compute_bayes_error`.

    Attributes
    ----------
    test_error : float
        The least test error of any estimator that knows the distributions of the teacher and of the labels.
    message_passing_error : float
        That of Bayes-optimal approximate message passing. Where it is higher, no efficient estimator is known to
        reach `test_error`.

    Examples
    --------
    >>> model = rc.Regression(n_samples=250, n_features=1000, teacher=rc.Sparse(0.15), noise=1e-5, lam=0)
    >>> bayes = rc.compute_bayes_error(model)
    >>> f"{bayes.test_error:.3g}, {bayes.message_passing_error:.3g}"
    '3.13e-05, 0.0611'
    """

    test_error: float
    message_passing_error: float


def compute_bayes_error(model: Model) -> BayesError:
    """Compute the least test error of any estimator, in the limit where the model's sizes grow in proportion.

    Parameters
    ----------
    model : Regression or Classification
        Its design must be `IID`, and the noise of a regression normal. Its `lam`, `penalty` and `loss` are ignored. A
        teacher that is a vector stands for the distribution of its entries, and may have up to 100 distinct values.

    Returns
    -------
    BayesError
        `.test_error`, and `.message_passing_error`, which is at least as large.

    Raises
    ------
    NotImplementedError
        For any other model.

    Examples
    --------
    >>> model = rc.Regression(n_samples=500, n_features=1000, teacher=rc.Sparse(0.1), noise=0.04, lam=0.1)
    >>> round(rc.compute_bayes_error(model).test_error, 4), round(rc.theory(rc.optimize(model)).test_error, 4)
    (0.0672, 0.072)
    """
    if limitation := describe_bayes_limitation(validate_model(model)):
        raise make_bayes_coverage_error(limitation)
    assert isinstance(model, Supervised)
    errors = _core.compute_bayes_errors(
        teacher=model._get_teacher()._build_mixture_table(model.design._unwrap(), SINGLE_POINT),
        link=model._get_link(),
        noise_variance=max((variance for _, variance in _get_noise_moments(model)), default=0),
        gamma=model.n_features / model.n_samples,
    )
    return BayesError(errors.test_error, errors.message_passing_error)


def describe_bayes_limitation(model: Model) -> str | None:
    """Return the part of the model that `compute_bayes_error` does not cover, or None."""
    if not isinstance(model, Supervised):
        return "real rows" if model._get_max_sample_count() is not None else type(model).__name__
    if not isinstance(design := model.design._unwrap(), IID):
        return f"the design {type(design).__name__}"
    noise_moments = _get_noise_moments(model)
    if len(noise_moments) > 1 or any(mean != 0 for mean, _ in noise_moments):
        return "noise that is not normal with mean 0"
    coef = model._get_teacher()._get_fixed_coef()
    if coef is not None and len(np.unique(coef)) > _MAX_DISTINCT_COEFFICIENTS:
        return f"a teacher vector of over {_MAX_DISTINCT_COEFFICIENTS} distinct values: pass their distribution"
    return None


def make_bayes_coverage_error(limitation: str) -> NotImplementedError:
    return NotImplementedError(
        f"the Bayes error does not cover {limitation}. It covers Regression with normal noise and Classification, "
        "on IID features; optimize and simulate give the error of the model's own estimator"
    )


def _get_noise_moments(model: Supervised) -> set[tuple[Any, Any]]:
    """Return the distinct means and variances of the components of the noise."""
    return {(mean, variance) for weight, mean, variance, *_ in model._get_noise_components() if weight > 0}
