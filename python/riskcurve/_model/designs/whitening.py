"""The second moments of a design's features, in the eigenbasis of their matrix."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from riskcurve import _core
from riskcurve._matrices import compute_gram
from riskcurve._resources.context import make_context
from riskcurve._resources.memory import check_available_memory
from riskcurve._types import Array

# The peak memory of an eigendecomposition, as a multiple of the size of the matrix.
_DECOMPOSITION_COPIES = 5
# Derived: an eigenvalue below this fraction of the largest has fewer than five correct digits.
_MIN_RESOLVED_EIGENVALUE = 1e-11


class CovarianceSummary(NamedTuple):
    """Means over the features j, for a covariance with diagonal r and off-diagonal part C."""

    variance: float = 1.0
    squared_variance: float = 1.0
    row_sum: float = 0.0
    """Of Σₖ Cⱼₖ."""
    squared_row_sum: float = 0.0
    squared_row_norm: float = 0.0


class FeatureMoments(NamedTuple):
    """For features x that are a function of inputs z."""

    second_moment: Array
    """E xxᵀ."""
    input_moment: Array
    """E xzᵀ."""
    mean: Array


@dataclass(frozen=True, eq=False)
class Whitening:
    """The map x = basis·diag(√eigenvalues)·g from uncorrelated variables g of unit second moment to the features."""

    eigenvalues: Array
    """The positive eigenvalues of E xxᵀ."""
    basis: Array | None = None
    """Their eigenvectors, as columns. None for independent features."""
    input_loadings: Array | None = None
    """E gzᵀ, if the features are a function of inputs z."""
    mean_loadings: Array | None = None
    """E g, unless it is zero."""
    _last_rotations: dict[int, tuple[Array, Array]] = field(default_factory=dict, init=False)
    _factors: list[_core.FactoredCovariance] = field(default_factory=list, init=False)

    @property
    def feature_count(self) -> int:
        return len(self.eigenvalues if self.basis is None else self.basis)

    def get_factored_covariance(self, threads: int | None) -> _core.FactoredCovariance:
        """Return the factorizations of E xxᵀ, with the root diag(√eigenvalues)·basisᵀ."""
        assert self.basis is not None
        if not self._factors:
            self._factors.append(factor_covariance((self.basis * np.sqrt(self.eigenvalues)).T, None, threads))
        return self._factors[0]

    @cached_property
    def squared_basis(self) -> Array | None:
        return None if self.basis is None else self.basis**2

    @cached_property
    def range_weights(self) -> Array:
        """The squared norm of each feature's unit vector after projection on the range of the covariance."""
        return np.ones(self.feature_count) if self.basis is None else np.einsum("ij,ij->i", self.basis, self.basis)

    def rotate(self, coef: Array) -> Array:
        """Return each row of coefficients in the eigenbasis. The last is cached, since a sweep repeats its teacher."""
        if self.basis is None:
            return coef
        last = self._last_rotations.get(coef.ndim)
        if last is not None and (last[0] is coef or np.array_equal(last[0], coef)):
            return last[1]
        rotated: Array = coef @ self.basis
        self._last_rotations[coef.ndim] = (coef, rotated)
        return rotated


def factor_covariance(root: Array, matrix: Array | None, threads: int | None) -> _core.FactoredCovariance:
    """`matrix` is rootᵀroot, or None to compute it."""
    matrix = compute_gram(root, threads) if matrix is None else matrix
    fortran_matrix = matrix.T if matrix.flags.c_contiguous else matrix
    return _core.FactoredCovariance(root, np.asfortranarray(fortran_matrix, float), make_context(threads))


def check_decomposition_memory(feature_count: int) -> None:
    required_bytes = _DECOMPOSITION_COPIES * 8 * feature_count**2
    check_available_memory(required_bytes, f"the eigendecomposition of {feature_count} features")


def whiten_covariance(matrix: Array, root: Array) -> Whitening:
    """Decompose matrix = rootᵀroot, whose rank is the number of rows of `root`."""
    check_decomposition_memory(len(matrix))
    rank = len(root)
    eigenvalues, basis = np.linalg.eigh(matrix)
    if eigenvalues[-rank] > _MIN_RESOLVED_EIGENVALUE * eigenvalues[-1]:
        return Whitening(eigenvalues[-rank:], np.ascontiguousarray(basis[:, -rank:]))
    # The root has the square root of the condition number.
    _, singular_values, right_vectors = np.linalg.svd(root, full_matrices=False)
    singular_values = np.maximum(singular_values, np.finfo(float).eps ** 2 * singular_values[0])
    return Whitening(singular_values**2, right_vectors.T)


def whiten_features(moments: FeatureMoments, *, has_mean: bool) -> Whitening:
    eigenvalues, basis = np.linalg.eigh(moments.second_moment)
    is_positive = eigenvalues > _MIN_RESOLVED_EIGENVALUE * eigenvalues[-1] / math.sqrt(len(eigenvalues))
    eigenvalues, basis = eigenvalues[is_positive], basis[:, is_positive]
    whitening_map = (basis / np.sqrt(eigenvalues)).T
    mean_loadings = whitening_map @ moments.mean if has_mean else None
    return Whitening(eigenvalues, basis, whitening_map @ moments.input_moment, mean_loadings)
