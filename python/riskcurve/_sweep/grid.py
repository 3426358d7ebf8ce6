"""The points of a sweep, and the validated models at them."""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from riskcurve._errors import add_context
from riskcurve._iterations import IterationPlan
from riskcurve._model import fields
from riskcurve._model.base import Model, validate_model
from riskcurve._model.parameters import ParameterTable
from riskcurve._resources.memory import check_available_memory
from riskcurve._sweep.axes import validate_numeric_axis, validate_object_axis

# The core's row of metrics at a point, with the parameter columns and the masks.
_BYTES_PER_POINT = 300


def make_model_grid(model: Model | Callable[..., Model], axes: Mapping[str, Any]) -> ModelGrid:
    """Validate the model and its axes. Raises if the model at any point is invalid."""
    return FunctionGrid(model, axes) if callable(model) else FieldGrid(validate_model(model), axes)


class Grid(ABC):
    """The Cartesian product of some axes, with a model at each point. Points are indexed in C order."""

    def __init__(self, axes: dict[str, NDArray[Any]]) -> None:
        self.axes = axes
        self.shape = tuple(map(len, axes.values()))
        self.size = math.prod(self.shape)
        check_available_memory(_BYTES_PER_POINT * self.size, f"a sweep of {self.size} points")

    @abstractmethod
    def get_models(self) -> list[Model]:
        """Return the model at each point."""

    def get_iteration_plan(self, indices: Sequence[int]) -> IterationPlan | None:
        """Return the iterations of these points of one run, or None if the points are minimizers."""
        return None

    def group_runs(self, indices: Iterable[int]) -> list[list[int]]:
        """Group the points that one run of a solver can fit."""
        runs: dict[object, list[int]] = {}
        for index in indices:
            runs.setdefault(self._get_run_key(index), []).append(index)
        return list(runs.values())

    def get_tabulated_grid(self) -> FieldGrid | None:
        """Return this grid if the core can compute the theory of many of its points in one call, and otherwise None."""
        return None

    def get_base_model(self) -> Model | None:
        """Return the model whose fields the axes replace, or None if a function builds the models."""
        return None

    def format_point(self, index: int) -> str:
        indices = np.unravel_index(index, self.shape)
        return self._format_values([axis.item(i) for axis, i in zip(self.axes.values(), indices, strict=True)])

    def _get_run_key(self, index: int) -> object:
        """Points that differ only in lam share their data, and are one warm-started path."""
        return self.get_models()[index]._without_lam()

    def _format_values(self, values: Sequence[Any]) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in zip(self.axes, values, strict=True))


class ModelGrid(Grid):
    """Every axis changes the model."""

    def __init__(self, axes: dict[str, NDArray[Any]]) -> None:
        super().__init__(axes)
        self._models: list[Model] = []

    def get_models(self) -> list[Model]:
        """Return the model at each point. The first call builds them."""
        if not self._models:
            models: list[Model] = []
            for values in itertools.product(*(axis.tolist() for axis in self.axes.values())):
                models.append(self._share_data(self._make_model(values), models))
            self._models = models
        return self._models

    @abstractmethod
    def _build_model(self, values: Sequence[Any]) -> Model:
        """Return the validated model with a value of each axis."""

    def _share_data(self, model: Model, previous_models: Sequence[Model]) -> Model:
        """Return a model equal to `model` that reuses the arrays of the points before it."""
        return model

    def _make_model(self, values: Sequence[Any]) -> Model:
        try:
            return self._build_model(values)
        except Exception as error:
            add_context(error, f"sweep has an invalid point, {self._format_values(values)}")
            raise


class FieldGrid(ModelGrid):
    """Each axis is a numeric field of one model."""

    def __init__(self, model: Model, axes: Mapping[str, Any]) -> None:
        self.model = model
        self._paths = [fields.find_path(model, name) for name in axes]
        super().__init__({name: validate_numeric_axis(values, name) for name, values in axes.items()})
        if len(set(self._paths)) < len(self._paths):
            raise ValueError(f"two of the axes {', '.join(axes)} name the same field")
        self._is_tabulated = model._has_tabulated_theory() and all(
            fields.is_tabulated(model, path) for path in self._paths
        )
        if self._is_tabulated:
            self._check_axes()
        else:
            self.get_models()

    def get_tabulated_grid(self) -> FieldGrid | None:
        return self if self._is_tabulated else None

    def get_base_model(self) -> Model:
        return self.model

    def make_parameter_table(self, indices: range) -> ParameterTable:
        """Return the values of the swept fields at these points."""
        axis_indices = np.unravel_index(np.arange(indices.start, indices.stop), self.shape)
        columns = [axis[i].astype(float) for axis, i in zip(self.axes.values(), axis_indices, strict=True)]
        return ParameterTable(dict(zip(self._paths, columns, strict=True)), len(indices))

    def _build_model(self, values: Sequence[Any]) -> Model:
        return fields.replace_values(self.model, dict(zip(self._paths, values, strict=True)))

    def _check_axes(self) -> None:
        """Validate every point without building every model, which would take far longer than its theory."""
        for corner in itertools.product(*((axis.min().item(), axis.max().item()) for axis in self.axes.values())):
            self._make_model(corner)
        for path, axis in zip(self._paths, self.axes.values(), strict=True):
            self.model._check_axis(path, axis)


class FunctionGrid(ModelGrid):
    """Each axis is a keyword argument of a function that returns the model."""

    def __init__(self, function: Callable[..., Model], axes: Mapping[str, Any]) -> None:
        self._function = function
        super().__init__({name: validate_object_axis(values, name) for name, values in axes.items()})
        self._strides = {math.prod(self.shape[axis + 1 :]) for axis in range(len(self.shape))}
        self.get_models()

    def _build_model(self, values: Sequence[Any]) -> Model:
        return validate_model(self._function(**dict(zip(self.axes, values, strict=True))))

    def _share_data(self, model: Model, previous_models: Sequence[Model]) -> Model:
        # The function may copy the same data into every model. Sharing it with the previous point along each axis
        # leaves one copy to keep, and to send to an executor.
        for stride in self._strides:
            if stride <= len(previous_models):
                model = model._share_fields(previous_models[-stride])
        return model
