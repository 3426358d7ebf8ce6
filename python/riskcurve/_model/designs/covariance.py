"""The design with a full covariance matrix."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from riskcurve import _core
from riskcurve._matrices import compute_root
from riskcurve._model.component import component
from riskcurve._model.designs.base import Design
from riskcurve._model.designs.whitening import CovarianceSummary, Whitening, factor_covariance, whiten_covariance
from riskcurve._model.theory_kind import TheoryKind
from riskcurve._types import Array
from riskcurve._validation.alignment import check_alignment, copy_labels, get_labels
from riskcurve._validation.arrays import make_read_only, validate_array

# The largest difference between a correlation and its transpose. It allows for float32 roundoff.
_SYMMETRY_TOLERANCE = 1e-6


@component
class Covariance(Design):
    """Gaussian features with a given covariance matrix.

    Parameters
    ----------
    matrix : array_like of shape (n_features, n_features)
        Symmetric and positive semidefinite. It may be singular.

    Examples
    --------
    >>> design = rc.Covariance([[1, 1], [1, 1]])
    >>> X = rc.Regression(n_samples=5, n_features=2, design=design, teacher=rc.Sparse(1), lam=0.1).sample().X
    >>> np.allclose(X[:, 0], X[:, 1])
    True
    """

    matrix: ArrayLike

    _has_large_spectrum = True

    def __post_init__(self) -> None:
        self._validate_and_factor("matrix")

    @classmethod
    def _from_argument(cls, matrix: Any, name: str) -> Covariance:
        """Construct an instance, with error messages that call the matrix `name`."""
        design = object.__new__(cls)
        design._set_fields(matrix=matrix)
        design._validate_and_factor(name)
        return design

    def _validate_and_factor(self, name: str) -> None:
        check_alignment({f"{name}.index": get_labels(self.matrix), f"{name}.columns": get_labels(self.matrix, 1)})
        matrix = make_read_only(validate_array(self.matrix, name, 2))
        if matrix.shape[0] != matrix.shape[1]:
            raise ValueError(f"{name} must be square, not of shape {matrix.shape}")
        if not matrix.any():
            raise ValueError(f"{name} must not be all zeros")
        if not _is_symmetric(matrix):
            raise ValueError(f"{name} must be symmetric")
        root = make_read_only(compute_root(matrix, name))
        self._set_fields(matrix=matrix, _root=root, _feature_labels=copy_labels(self.matrix))

    @property
    def root(self) -> Array:
        """A matrix B with as many rows as the rank, and BᵀB = matrix."""
        return self.__dict__["_root"]  # type: ignore[no-any-return]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.matrix, dtype=dtype, copy=copy)

    def _check_feature_count(self, n_features: float) -> None:
        if n_features != self.root.shape[1]:
            raise ValueError(f"n_features is {n_features}, but the covariance matrix has {self.root.shape[1]} columns")

    def _has_full_covariance(self) -> bool:
        return True

    def _get_theory_kind(self) -> TheoryKind:
        return TheoryKind.FULL_COVARIANCE

    def _get_covariance_root(self) -> Array:
        return self.root

    def _get_factored_covariance(self, threads: int | None) -> _core.FactoredCovariance:
        return self._get_cached("factors", None, lambda: factor_covariance(self.root, np.asarray(self.matrix), threads))

    def _get_whitening(self, feature_count: int) -> Whitening:
        return self._get_cached("whitening", None, lambda: whiten_covariance(np.asarray(self.matrix), self.root))

    def _summarize_covariance(self) -> CovarianceSummary:
        return self._get_cached("summary", None, lambda: _summarize_matrix(np.asarray(self.matrix)))

    def _get_rank_bounds(self) -> list[float]:
        return [len(self.root)]

    def _estimate_sampling_bytes(self, sample_count: int, feature_count: int) -> float:
        return 8 * sample_count * feature_count  # the standard normal matrix that the root multiplies

    def _make_factory(self, feature_count: int, context: _core.ExecutionContext) -> _core.DesignFactory:
        return _core.CorrelatedDesignFactory(self.root, context)

    def _supports_matrix_free(self, *, as_gaussian: bool) -> bool:
        return False


def _summarize_matrix(matrix: Array) -> CovarianceSummary:
    variances = np.diag(matrix)
    row_sums = matrix.sum(axis=1) - variances
    squared_row_norms = np.einsum("ij,ij->i", matrix, matrix) - variances**2
    terms = (variances, variances**2, row_sums, row_sums**2, squared_row_norms)
    return CovarianceSummary(*(float(term.mean()) for term in terms))


def _is_symmetric(matrix: Array) -> bool:
    """Compare one row at a time, so that no temporary is as large as the matrix."""
    std = np.sqrt(np.abs(np.diag(matrix)))
    return not any(
        (np.abs(row - matrix[:, index]) > _SYMMETRY_TOLERANCE * std[index] * std).any()
        for index, row in enumerate(matrix)
    )
