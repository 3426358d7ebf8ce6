"""A few weighted variances in place of many, for sums of smooth functions of the log variance.

The range of the log variances is cut into panels, and the variances of each become the Gaussian quadrature rule of
their own distribution. See Golub and Welsch, "Calculation of Gauss Quadrature Rules".
"""

import numpy as np

from riskcurve._types import Array

# Tuned: the moments of the scalar channel then keep about twelve digits.
_PANEL_WIDTH = 0.5
_NODES_PER_PANEL = 8
# Derived: a shorter Lanczos vector shows that the panel has no further distinct variances, up to roundoff.
_MIN_LANCZOS_NORM = 1e-9


def compress_spectrum(variances: Array, fractions: Array) -> tuple[Array, Array]:
    """Return the nodes and the weights of the rule."""
    order = np.argsort(variances)
    order = order[fractions[order] > 0]
    log_variances, fractions = np.log(variances[order]), fractions[order]
    panel_starts = np.flatnonzero(np.diff(np.floor(log_variances / _PANEL_WIDTH))) + 1
    rules = map(
        _build_gauss_rule, np.split(log_variances, panel_starts), np.split(fractions, panel_starts), strict=True
    )
    nodes, weights = map(np.concatenate, zip(*rules, strict=True))
    return np.exp(nodes), weights


def _build_gauss_rule(points: Array, weights: Array) -> tuple[Array, Array]:
    if len(points) <= _NODES_PER_PANEL:
        return points, weights
    offsets = points - points[0]
    basis = np.sqrt(weights / weights.sum())[None]
    while len(basis) < _NODES_PER_PANEL:
        vector = offsets * basis[-1]
        for _ in range(2):  # one orthogonalization is inexact where the vector nearly cancels
            vector -= (basis @ vector) @ basis
        if (length := np.linalg.norm(vector)) < _MIN_LANCZOS_NORM:
            break
        basis = np.vstack([basis, vector / length])
    nodes, eigenvectors = np.linalg.eigh((basis * offsets) @ basis.T)
    return points[0] + nodes, weights.sum() * eigenvectors[0] ** 2
