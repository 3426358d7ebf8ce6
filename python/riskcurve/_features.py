"""Random features as plain arrays: the feature map, its covariance and its Hermite expansion."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from riskcurve import _core
from riskcurve._enums import ACTIVATION_KINDS
from riskcurve._matrices import compute_gram
from riskcurve._resources.context import make_context
from riskcurve._resources.memory import check_available_memory
from riskcurve._types import Array
from riskcurve._validation.alignment import check_alignment, get_labels
from riskcurve._validation.arrays import validate_array, validate_float_array
from riskcurve._validation.callbacks import wrap_elementwise
from riskcurve._validation.scalars import validate_bool, validate_choice, validate_integer

type Activation = str | Callable[[Array], Array]

_MAX_HERMITE_ORDER = 1000
# The peak memory of `feature_covariance`: three float64 matrices of the size of the result.
_COVARIANCE_BYTES_PER_ENTRY = 24


def to_core_activation(activation: Any) -> _core.Activation:
    """Validate and convert an `activation` argument."""
    if callable(activation):
        return _core.Activation.from_function(wrap_elementwise(activation, "activation", finite=True))
    return _core.Activation(ACTIVATION_KINDS[validate_choice(activation, "activation", ACTIVATION_KINDS)])


@dataclass(frozen=True, eq=False)
class Hermite:
    """The expansion of an activation σ(x) for standard normal x, from `hermite`.

    Attributes
    ----------
    b0 : float
        The mean, E σ(x).
    b1 : float
        The linear coefficient, E x·σ(x).
    b_star : float
        The standard deviation of σ(x) - b0 - b1·x.
    coefficients : ndarray of shape (order + 1,)
        The coefficients on the orthonormal Hermite polynomials, from degree 0.
    """

    b0: float
    b1: float
    b_star: float
    coefficients: Array


def hermite(activation: Activation, order: int = 1) -> Hermite:
    """Expand an activation in the Hermite polynomials that are orthonormal under the standard normal distribution.

    Parameters
    ----------
    activation : str or callable
        A name that `RandomFeatures` accepts, or a vectorised function.
    order : int, default 1
        The highest degree, from 0 to 1000.

    Returns
    -------
    Hermite
        The mean `.b0`, the linear coefficient `.b1`, the standard deviation `.b_star` of the rest, and all the
        `.coefficients`.

    Examples
    --------
    >>> expansion = rc.hermite("relu")
    >>> round(expansion.b0, 4), round(expansion.b1, 4), round(expansion.b_star, 4)
    (0.3989, 0.5, 0.3014)
    """
    order = validate_integer(order, "order", 0, _MAX_HERMITE_ORDER)
    expansion = _core.compute_hermite_expansion(to_core_activation(activation), scale=1.0, order=max(order, 1))
    b0, b1 = expansion.coefficients[:2].tolist()
    return Hermite(b0, b1, math.sqrt(expansion.nonlinear_variance), expansion.coefficients[: order + 1].copy())


def random_features(
    Z: ArrayLike, W: ArrayLike, activation: Activation, *, threads: int | None = None
) -> NDArray[np.floating]:
    """Compute the uncentred features activation(Z·Wᵀ/√d).

    Parameters
    ----------
    Z : array_like of shape (n, d)
        The inputs.
    W : array_like of shape (m, d)
        The weights.
    activation : str or callable
        A name that `RandomFeatures` accepts, or a vectorised function.
    threads : int, optional
        The most threads to use. By default, all that the process may.

    Returns
    -------
    ndarray of shape (n, m)
        float32 if `Z` is, and otherwise float64.

    Examples
    --------
    >>> rc.random_features([[1, 1, 1, 1]], [[1, 1, 1, 1], [-1, -1, 0, 0]], "relu")
    array([[2., 0.]])
    """
    check_alignment({"Z.columns": get_labels(Z, 1), "W.columns": get_labels(W, 1)})
    inputs = validate_float_array(Z, "Z", 2)
    weights = validate_float_array(W, "W", 2)
    if inputs.shape[1] != weights.shape[1]:
        raise ValueError(f"Z and W must have the same number of columns, not {inputs.shape[1]} and {weights.shape[1]}")
    check_available_memory(len(inputs) * len(weights) * inputs.itemsize, "the matrix of features")
    features = np.empty((len(inputs), len(weights)), inputs.dtype)
    is_float32 = inputs.dtype == np.float32
    compute: Any = _core.compute_random_features_float32 if is_float32 else _core.compute_random_features_float64
    compute(
        inputs=np.ascontiguousarray(inputs).T,
        weights=np.ascontiguousarray(weights, inputs.dtype).T,
        activation=to_core_activation(activation),
        out=features.T,
        context=make_context(threads),
    )
    return features


def feature_covariance(W: ArrayLike, activation: Activation, equivalent: bool = False) -> Array:
    """Compute the covariance of the features activation(Wz/√d), for standard normal z.

    Parameters
    ----------
    W : array_like of shape (m, d)
        The weights.
    activation : str or callable
        A name that `RandomFeatures` accepts, or a vectorised function.
    equivalent : bool, default False
        Whether to return the covariance of the Gaussian equivalent instead, b1²·WWᵀ/d + b_star²·I.

    Returns
    -------
    ndarray of shape (m, m)
        The covariance of the centred features.

    Examples
    --------
    >>> rc.feature_covariance([[2, 0], [1, 1]], "sign").round(4)  # 1 - 2·angle/π
    array([[1. , 0.5],
           [0.5, 1. ]])
    """
    weights = validate_array(W, "W", 2)
    check_available_memory(_COVARIANCE_BYTES_PER_ENTRY * len(weights) ** 2, "the covariance matrix")
    covariance = compute_gram(weights.T)
    covariance /= weights.shape[1]
    if validate_bool(equivalent, "equivalent"):
        expansion = hermite(activation)
        covariance *= expansion.b1**2
        covariance[np.diag_indices_from(covariance)] += expansion.b_star**2
    else:
        _core.compute_feature_covariance(to_core_activation(activation), covariance.T, make_context(None))
    return covariance
