"""An immutable copy of the caller's feature matrix, dense or sparse."""

from abc import abstractmethod
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
lazy from scipy import sparse

from riskcurve import _core
from riskcurve._model.component import Component, component
from riskcurve._resources.context import make_context
from riskcurve._resources.memory import check_available_memory
from riskcurve._solver.matrix import DenseInput, InputMatrix, SparseInput, estimate_dense_solver_bytes
from riskcurve._types import Array
from riskcurve._validation.arrays import MAX_AMPLITUDE, make_read_only, validate_array
from riskcurve._validation.sparse import is_sparse, validate_sparse_matrix


class RowMatrix(Component):
    """The features of real rows."""

    @abstractmethod
    def _get_matrix(self) -> Any:
        """Return a NumPy or SciPy array that shares this object's read-only memory."""

    @abstractmethod
    def _to_input(self) -> InputMatrix: ...

    @abstractmethod
    def _scale(self, factor: float) -> Self: ...

    @abstractmethod
    def _estimate_solver_bytes(self, row_count: int) -> float:
        """Return the memory of a fit to this many of the rows."""

    @cached_property
    def _shape(self) -> tuple[int, int]:
        row_count, column_count = self._get_matrix().shape
        return int(row_count), int(column_count)

    @cached_property
    def _core_matrix(self) -> _core.InputMatrix:
        return _core.InputMatrix(self._to_input().to_core(), make_context(1))


@component
class DenseRows(RowMatrix):
    transpose: Array
    """C-contiguous, so that the core reads the matrix in place."""

    def _get_matrix(self) -> Array:
        return self.transpose.T

    def _to_input(self) -> InputMatrix:
        return DenseInput(self._get_matrix())

    def _scale(self, factor: float) -> Self:
        return type(self)(_freeze(self.transpose * factor))

    def _estimate_solver_bytes(self, row_count: int) -> float:
        return estimate_dense_solver_bytes(row_count, self._shape[1])


@component
class SparseRows(RowMatrix):
    """The arrays of the CSC format."""

    values: Array
    indices: NDArray[np.integer]
    offsets: NDArray[np.integer]
    shape: NDArray[np.integer]
    """An array, so that `sweep` does not take its entries for numeric fields."""

    def _get_matrix(self) -> sparse.csc_array:
        row_count, column_count = self.shape.tolist()
        return sparse.csc_array((self.values, self.indices, self.offsets), (row_count, column_count))

    def _to_input(self) -> InputMatrix:
        return SparseInput(self._get_matrix())

    def _scale(self, factor: float) -> Self:
        return self.replace(values=_freeze(self.values * factor))

    def _estimate_solver_bytes(self, row_count: int) -> float:
        return self._to_input().estimate_solver_bytes() * row_count / self._shape[0]


def copy_row_matrix(X: Any) -> RowMatrix:
    """Validate and copy the argument X of `from_data`."""
    if not is_sparse(X):
        array = validate_array(X, "X", 2, -MAX_AMPLITUDE, MAX_AMPLITUDE)
        check_available_memory(array.nbytes, "a copy of X")
        return DenseRows(make_read_only(array.T))
    matrix = validate_sparse_matrix(X, "X").copy()
    matrix.eliminate_zeros()
    if matrix.nnz:
        validate_array(matrix.data, "X", 1, -MAX_AMPLITUDE, MAX_AMPLITUDE)
    return SparseRows(*map(_freeze, (matrix.data, matrix.indices, matrix.indptr, np.array(matrix.shape))))


def _freeze(array: Any) -> Any:
    """Make an array that nothing else refers to read-only, in place."""
    array.flags.writeable = False
    return array
