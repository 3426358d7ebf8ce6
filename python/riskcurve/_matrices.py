"""Gram matrices and their roots. Unlike NumPy's routines, the core's respond to Ctrl-C."""

import numpy as np

from riskcurve import _core
from riskcurve._resources.context import make_context
from riskcurve._resources.memory import check_available_memory
from riskcurve._types import Array

# The peak memory of the factorization, as a multiple of the size of the matrix.
_FACTORIZATION_COPIES = 5
# The largest error of BᵀB, as a correlation, that is attributed to roundoff in the matrix.
_SEMIDEFINITE_TOLERANCE = 1e-3


def compute_gram(x: Array, threads: int | None = None) -> Array:
    """Return xᵀx."""
    gram = np.empty((x.shape[1], x.shape[1]))
    _core.compute_gram(x=x, out=gram.T, context=make_context(threads))
    return gram


def compute_root(matrix: Array, name: str, threads: int | None = None) -> Array:
    """Return a read-only matrix B with as many rows as the rank, and BᵀB = matrix. Errors call the matrix `name`."""
    check_available_memory(_FACTORIZATION_COPIES * matrix.nbytes, f"factoring {name}")
    cholesky = _core.compute_pivoted_cholesky(matrix=matrix.T, context=make_context(threads))
    if cholesky.max_residual > _SEMIDEFINITE_TOLERANCE:
        raise ValueError(f"{name} must be positive semidefinite, but has a negative eigenvalue")
    return cholesky.factor
