"""The caller's matrix, dense or sparse, with the few operations that precede the core."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
lazy from scipy import sparse

from riskcurve import _core
from riskcurve._resources.memory import check_available_memory
from riskcurve._types import Array
from riskcurve._validation.arrays import validate_float_array
from riskcurve._validation.scalars import MAX_MAGNITUDE
from riskcurve._validation.sparse import is_sparse, validate_sparse_matrix

# Column statistics are accumulated over blocks of this many entries, which bounds the temporary arrays.
_BLOCK_ENTRY_COUNT = 2**16
# The solvers hold a sparse matrix by columns and by rows, and a working set; and vectors over its rows and columns.
_SPARSE_BYTES_PER_ENTRY = 32
_SPARSE_BYTES_PER_LINE = 200


class InputMatrix(ABC):
    """No method changes the caller's data."""

    shape: tuple[int, ...]

    @abstractmethod
    def to_core(self) -> Any:
        """Return the matrix as the core's functions take it."""

    @abstractmethod
    def can_be_read_in_place(self) -> bool: ...

    @abstractmethod
    def estimate_solver_bytes(self, in_place: bool = False) -> float: ...

    @abstractmethod
    def count_nonzeros(self) -> int: ...

    @abstractmethod
    def to_sparse(self) -> SparseInput: ...

    @abstractmethod
    def check_finite(self) -> None: ...

    @abstractmethod
    def multiply(self, coefficients: Array) -> Array: ...

    @abstractmethod
    def select_rows(self, rows: NDArray[np.intp]) -> Self: ...

    @abstractmethod
    def scale_columns(self, scales: Array) -> Self: ...

    @abstractmethod
    def compute_moments(self, probabilities: Array) -> tuple[Array, Array]:
        """Return each column's mean and variance, under these probabilities of the rows."""


class DenseInput(InputMatrix):
    def __init__(self, array: NDArray[np.floating]) -> None:
        self._array = array
        self.shape = array.shape

    def to_core(self) -> NDArray[np.floating]:
        return self._array

    def can_be_read_in_place(self) -> bool:
        return self._array.dtype == np.float64 and self._array.flags.f_contiguous

    def estimate_solver_bytes(self, in_place: bool = False) -> float:
        return estimate_dense_solver_bytes(*self.shape) - self._array.nbytes * in_place

    def count_nonzeros(self) -> int:
        return sum(int(np.count_nonzero(self._array[rows] != 0)) for rows in self._make_row_blocks())

    def to_sparse(self) -> SparseInput:
        return SparseInput(sparse.csc_array(self._array, dtype=np.float64))

    def check_finite(self) -> None:
        check_finite_entries(self._array)

    def multiply(self, coefficients: Array) -> Array:
        # Unlike a BLAS product, this starts no threads, and its roundoff does not depend on their count.
        return np.asarray(np.einsum("ij,j->i", self._array, coefficients))

    def select_rows(self, rows: NDArray[np.intp]) -> Self:
        return type(self)(self._array[rows])

    def scale_columns(self, scales: Array) -> Self:
        check_available_memory(self.estimate_solver_bytes() + 8 * self._array.size, "solving with this X")
        return type(self)(self._array * scales)

    def compute_moments(self, probabilities: Array) -> tuple[Array, Array]:
        # Subtracting the first row is exact for a constant column.
        shifts = self._array[0].astype(np.float64)
        blocks = self._make_row_blocks()
        means = shifts + sum(probabilities[rows] @ (self._array[rows] - shifts) for rows in blocks)
        variances = sum(probabilities[rows] @ np.square(self._array[rows] - means) for rows in blocks)
        return means, np.asarray(variances)

    def _make_row_blocks(self) -> list[slice]:
        block_size = max(1, _BLOCK_ENTRY_COUNT // self.shape[1])
        return [slice(first, first + block_size) for first in range(0, self.shape[0], block_size)]


class SparseInput(InputMatrix):
    def __init__(self, matrix: sparse.csc_array) -> None:
        """`matrix` has float64 entries, and no duplicates."""
        self._matrix = matrix
        self.shape = matrix.shape

    def to_core(self) -> _core.SparseColumns:
        return _core.SparseColumns(self.shape[0], self._matrix.indptr, self._matrix.indices, self._matrix.data)

    def can_be_read_in_place(self) -> bool:
        return False

    def estimate_solver_bytes(self, in_place: bool = False) -> float:
        return _SPARSE_BYTES_PER_ENTRY * self._matrix.nnz + _SPARSE_BYTES_PER_LINE * sum(self.shape)

    def count_nonzeros(self) -> int:
        return int(np.count_nonzero(self._matrix.data))

    def to_sparse(self) -> Self:
        return self

    def check_finite(self) -> None:
        check_finite_entries(self._matrix.data)

    def multiply(self, coefficients: Array) -> Array:
        return np.asarray(self._matrix @ coefficients)

    def select_rows(self, rows: NDArray[np.intp]) -> Self:
        return type(self)(self._matrix[rows])

    def scale_columns(self, scales: Array) -> Self:
        return type(self)(self._replace_entries(self._matrix.data * self._repeat_by_column(scales)))

    def compute_moments(self, probabilities: Array) -> tuple[Array, Array]:
        means = probabilities @ self._matrix
        stored_variances = probabilities @ self._replace_entries(
            (self._matrix.data - self._repeat_by_column(means)) ** 2
        )
        stored_probabilities = probabilities @ self._replace_entries(np.ones(self._matrix.nnz))
        has_zeros = np.diff(self._matrix.indptr) < self.shape[0]
        return means, stored_variances + has_zeros * np.maximum(1 - stored_probabilities, 0) * means**2

    def _repeat_by_column(self, values: Array) -> Array:
        return np.repeat(values, np.diff(self._matrix.indptr))

    def _replace_entries(self, entries: Any) -> sparse.csc_array:
        return sparse.csc_array((entries, self._matrix.indices, self._matrix.indptr), self._matrix.shape)


def validate_matrix(value: Any, name: str) -> InputMatrix:
    if is_sparse(value):
        return SparseInput(validate_sparse_matrix(value, name))
    return DenseInput(validate_float_array(value, name, 2))


def estimate_dense_solver_bytes(row_count: float, column_count: float) -> float:
    """Return the bytes of the padded matrix, its 16-bit copy, and a Cholesky factor of half the rank."""
    return 10 * (row_count + 16) * column_count + 2 * min(row_count, column_count) ** 2


def check_finite_entries(entries: NDArray[np.floating]) -> None:
    if not -MAX_MAGNITUDE < float(entries.min(initial=0)) <= float(entries.max(initial=0)) < MAX_MAGNITUDE:
        raise ValueError(f"X must be finite, with entries under {MAX_MAGNITUDE:g}")
