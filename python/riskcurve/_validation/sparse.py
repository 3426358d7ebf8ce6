"""Validation of SciPy's sparse matrices and arrays."""

import sys
from typing import Any

import numpy as np
lazy from scipy import sparse

# The core stores indices in 32 bits.
_MAX_LINE_COUNT = 2**31 - 1


def is_sparse(value: Any) -> bool:
    """Return whether `value` is a SciPy sparse matrix or array, without importing SciPy."""
    module = sys.modules.get("scipy.sparse")
    return module is not None and bool(module.issparse(value))


def validate_sparse_matrix(value: Any, name: str) -> sparse.csc_array:
    """Return `value` by columns, in float64 and with its duplicate entries summed. The entries are not checked."""
    if value.ndim != 2 or not 0 < min(value.shape) <= max(value.shape) <= _MAX_LINE_COUNT:
        raise ValueError(f"{name} must have 2 dimensions, each from 1 to {_MAX_LINE_COUNT}, not shape {value.shape}")
    if value.dtype.kind not in "fiub":
        raise TypeError(f"{name} must be a matrix of real numbers, but its dtype is {value.dtype}")
    matrix = sparse.csc_array(value)
    if not matrix.has_canonical_format:
        # Summing works in place, and `matrix` may share the caller's arrays.
        matrix = matrix.copy()
        matrix.sum_duplicates()
    return matrix.astype(np.float64, copy=False)
