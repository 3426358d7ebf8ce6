"""Solver inputs."""

import numpy as np
import riskcurve as rc

SOLVER_METHODS = ["auto", "ista", "fista"]
LOSSES = [rc.Squared(), rc.Huber(0.3), rc.Logistic()]

# The columns are orthogonal, so the Lasso solution is the soft threshold of (3, -1) at alpha.
ORTHOGONAL_X = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])
ORTHOGONAL_Y = ORTHOGONAL_X @ [3.0, -1]


def make_regression(n, m, seed=0, noise=0.5, density=0.2):
    """Return Gaussian X, and y with signal variance 1 and noise of standard deviation `noise`."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, m))
    coef = rng.standard_normal(m) * (np.arange(m) < max(1, density * m))
    return X, X @ coef / np.linalg.norm(coef) + noise * rng.standard_normal(n)


def make_labels(y, loss):
    """Return the signs of `y` if `loss` requires labels ±1, and otherwise `y`."""
    return np.sign(y) if isinstance(loss, rc.Logistic) else y


def make_ar1_covariance(m, rho):
    return rho ** np.abs(np.subtract.outer(np.arange(m), np.arange(m)))
