"""Theory at the points of a sweep."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from riskcurve import _core
from riskcurve._progress import ProgressBar
from riskcurve._results.prediction import Prediction
from riskcurve._sweep.failures import FailureLog
from riskcurve._sweep.grid import FieldGrid, Grid
from riskcurve._sweep.stacking import Stack, stack_blocks, stack_lazily, stack_points
from riskcurve._theory.finite_size.selection import NeedsPointwiseTheoryError
from riskcurve._theory.predict import compute_prediction
from riskcurve._theory.request import TheoryRequest

# The most points in one call of the core. An interrupt loses only the current block.
_BLOCK_SIZE = 4096


class GridPredictor:
    """Computes theory at every point that it can, and keeps the finished points if it is interrupted."""

    def __init__(self, grid: Grid, failures: FailureLog, *, requires_theory: bool) -> None:
        """Without `requires_theory`, a point that theory does not cover is not a failure."""
        self._grid = grid
        self._failures = failures
        self._requires_theory = requires_theory
        self._points: dict[int, Prediction] = {}
        self._blocks: dict[range, Prediction] = {}
        self._first_error: Exception | None = None
        self._tabulated_grid = grid.get_tabulated_grid()
        if self._tabulated_grid is not None:
            self._tabulated_grid.model._check_prediction_memory(grid.size)

    def run(self, seed: int, draws: int | None, threads: int | None, finite_size: bool | None) -> None:
        size = self._grid.size
        with ProgressBar(size, "point") as progress:
            if self._tabulated_grid is not None and not finite_size:
                try:
                    for start in range(0, size, _BLOCK_SIZE):
                        indices = range(start, min(start + _BLOCK_SIZE, size))
                        self._predict_block(self._tabulated_grid, indices, threads, finite_size)
                        progress.set_completed(indices.stop)
                    return
                except NeedsPointwiseTheoryError:
                    self._blocks.clear()
            request = TheoryRequest(seed, draws, threads, finite_size, warm_start=_core.TheoryWarmStart())
            for index, model in enumerate(self._grid.get_models()):
                try:
                    self._points[index] = compute_prediction(model, request)
                except Exception as error:
                    self._record_error(range(index, index + 1), error)
                progress.set_completed(index + 1)

    def get_finished_mask(self) -> NDArray[np.bool_]:
        finished = np.zeros(self._grid.size, bool)
        finished[list(self._points)] = True
        for indices in self._blocks:
            finished[indices.start : indices.stop] = True
        return finished.reshape(self._grid.shape)

    def build_prediction(self) -> Prediction | Exception:
        """Return arrays over the grid, with NaN where a point has no theory. If none has, return the first error."""
        complete_block = self._blocks.get(range(self._grid.size))
        if complete_block is not None:
            return complete_block
        if self._blocks:
            return _stack_predictions(self._blocks, stack_blocks, self._grid.shape)
        if self._points:
            finite_size = np.zeros(self._grid.shape, bool)
            finite_size.flat[list(self._points)] = [point.finite_size for point in self._points.values()]
            return _stack_predictions(self._points, stack_points, self._grid.shape, finite_size)
        return self._first_error or RuntimeError("the sweep stopped before it computed the theory of any point")

    def _predict_block(self, grid: FieldGrid, indices: range, threads: int | None, finite_size: bool | None) -> None:
        """The core stops at the first point that fails, so a block that fails is bisected."""
        shape = grid.shape if len(indices) == grid.size else (len(indices),)
        try:
            request = TheoryRequest(
                threads=threads, finite_size=finite_size, parameters=grid.make_parameter_table(indices), shape=shape
            )
            self._blocks[indices] = compute_prediction(grid.model, request)
            return
        except NeedsPointwiseTheoryError:
            raise
        except Exception as error:
            # Coverage depends only on the fields that all the points of a tabulated grid share.
            if len(indices) == 1 or isinstance(error, NotImplementedError):
                self._record_error(indices, error)
                return
        middle = len(indices) // 2
        self._predict_block(grid, indices[:middle], threads, finite_size)
        self._predict_block(grid, indices[middle:], threads, finite_size)

    def _record_error(self, indices: range, error: Exception) -> None:
        if self._first_error is None:
            self._first_error = error
        if self._requires_theory or not isinstance(error, NotImplementedError):
            self._failures.record(indices, error)


def _stack_predictions[Key](
    predictions: Mapping[Key, Prediction],
    stack: Stack[Key],
    shape: tuple[int, ...],
    finite_size: NDArray[np.bool_] | bool = False,
) -> Prediction:
    values = stack_lazily(stack, {key: prediction._values for key, prediction in predictions.items()}, shape)
    state = stack({key: prediction._state for key, prediction in predictions.items()}, shape)
    errors = None
    if any(prediction._errors for prediction in predictions.values()):
        errors = stack_lazily(stack, {key: prediction.stderr._values for key, prediction in predictions.items()}, shape)
    return Prediction(values, state, errors, finite_size)
