"""The limit of the largest curvature of the mean loss, whose inverse is the default step size of ISTA and FISTA."""

import math
from typing import TypeGuard

import numpy as np

from riskcurve._model.base import Model
from riskcurve._model.designs.independent import IID
from riskcurve._model.supervised import Regression, Supervised
from riskcurve._model.two_classes import TwoClasses

# Derived: this many bisections of the logarithm resolve any ratio of two doubles to roundoff.
_BISECTION_COUNT = 64


def is_iid_regression(model: Model) -> TypeGuard[Regression]:
    return isinstance(model, Regression) and _has_iid_design(model)


def is_identity_classes(model: Model) -> TypeGuard[TwoClasses]:
    return isinstance(model, TwoClasses) and model.covariances is None and model.data is None


def compute_limit_curvature(model: Model) -> float | None:
    """Return the largest eigenvalue of XᵀX/n, on unscaled features, times sup loss″. None if it has no closed form."""
    gamma = model.n_features / model.n_samples
    if is_identity_classes(model):
        spike = _find_class_spike(model, math.sqrt(gamma))
    elif _has_iid_design(model):
        spike = math.sqrt(gamma)
    else:
        return None
    # See Baik and Silverstein, "Eigenvalues of Large Sample Covariance Matrices of Spiked Population Models". A spike
    # of √γ gives the edge of the bulk, (1 + √γ)².
    return (1 + spike) * (1 + gamma / spike) * model.loss._properties.max_hessian


def _has_iid_design(model: Model) -> bool:
    return isinstance(model, Supervised) and isinstance(model.design._unwrap(), IID)


def _find_class_spike(model: TwoClasses, min_spike: float) -> float:
    """Return the λ ≥ `min_spike` at which the largest eigenvalue of A/λ + B/(1 + λ) is 1.

    A is the Gram matrix of the means and B that of the intercept's column, with each class weighted by the square root
    of its proportion. They differ in their divisors because that column has no noise.
    """
    roots = np.sqrt([1 - model.balance, model.balance])
    weighted_means = roots[:, None] * np.asarray(model.means)
    mean_gram = weighted_means @ weighted_means.T
    intercept_gram = model.intercept * np.outer(roots, roots)
    low = min_spike
    high = max(low, float(np.trace(mean_gram)) + 1)
    for _ in range(_BISECTION_COUNT):
        middle = math.sqrt(low) * math.sqrt(high)
        if np.linalg.eigvalsh(mean_gram / middle + intercept_gram / (1 + middle))[-1] > 1:
            low = middle
        else:
            high = middle
    return high
