"""Sweeps of iterates: the axes `n_iterations` and `step_size`, and theory that takes one run for all the counts."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from riskcurve._iterations import IterationPlan, make_iteration_plan
from riskcurve._model.base import Model
from riskcurve._progress import ProgressBar
from riskcurve._sweep.axes import validate_numeric_axis
from riskcurve._sweep.failures import FailureLog
from riskcurve._sweep.grid import Grid, make_model_grid
from riskcurve._sweep.predictions import GridPredictor
from riskcurve._theory.iterates import predict_iterates
from riskcurve._theory.request import TheoryRequest

_ITERATION_ARGUMENTS = ("n_iterations", "step_size")


def extract_iteration_arguments(model: Any, method: str, axes: dict[str, Any]) -> dict[str, Any]:
    """Return `n_iterations` and `step_size`, and remove them from `axes` unless they are sequences.

    They remain arguments of a function that builds the models, unless they select iterates.
    """
    if callable(model) and (method == "auto" or "n_iterations" not in axes):
        return dict.fromkeys(_ITERATION_ARGUMENTS)
    return {name: axes[name] if np.iterable(axes.get(name)) else axes.pop(name, None) for name in _ITERATION_ARGUMENTS}


class IterateGrid(Grid):
    """A grid of models, times the values of `n_iterations` and `step_size` that are sequences."""

    def __init__(
        self, model: Model | Callable[..., Model], axes: Mapping[str, Any], method: str, arguments: Mapping[str, Any]
    ) -> None:
        option_axes = {name: validate_numeric_axis(axes[name], name) for name in arguments if name in axes}
        model_grid = make_model_grid(model, {name: axis for name, axis in axes.items() if name not in option_axes})
        super().__init__({name: (model_grid.axes | option_axes)[name] for name in axes})
        plans = [
            make_iteration_plan(method, **{**arguments, **dict(zip(option_axes, values, strict=True))})
            for values in itertools.product(*(axis.tolist() for axis in option_axes.values()))
        ]
        self._plans: list[IterationPlan] = self._broadcast(plans, option_axes)
        self._models = self._broadcast(model_grid.get_models(), model_grid.axes)

    def get_models(self) -> list[Model]:
        return self._models

    def get_iteration_plan(self, indices: Sequence[int]) -> IterationPlan:
        return replace(self._plans[indices[0]], counts=tuple(self._plans[index].counts[0] for index in indices))

    def _get_run_key(self, index: int) -> object:
        return self._models[index], self._plans[index].step_size

    def _broadcast(self, items: Sequence[Any], names: Iterable[str]) -> list[Any]:
        """Return the item at each point, given those over the axes `names`, in the order of `names`."""
        point_indices = dict(zip(self.axes, np.indices(self.shape).reshape(len(self.shape), -1), strict=True))
        item_indices = np.zeros(self.size, int)
        for name in names:
            item_indices = item_indices * len(self.axes[name]) + point_indices[name]
        return [items[index] for index in item_indices]


class IteratePredictor(GridPredictor):
    """Computes the theory of the points that differ only in `n_iterations` in one run."""

    def __init__(self, grid: IterateGrid, failures: FailureLog, *, requires_theory: bool) -> None:
        super().__init__(grid, failures, requires_theory=requires_theory)
        self._get_plan = grid.get_iteration_plan

    def run(self, seed: int, draws: int | None, threads: int | None, finite_size: bool | None) -> None:
        grid = self._grid
        request = TheoryRequest(seed, draws, threads, finite_size)
        runs = grid.group_runs(range(grid.size))
        with ProgressBar(len(runs), "run") as progress:
            for run_index, indices in enumerate(runs):
                model = grid.get_models()[indices[0]]
                try:
                    predictions = predict_iterates(
                        model, self._get_plan(indices), request, trace="n_iterations" not in grid.axes
                    )
                    self._points.update(zip(indices, predictions, strict=True))
                except Exception as error:
                    for index in indices:
                        self._record_error(range(index, index + 1), error)
                progress.set_completed(run_index + 1)
