"""A function of theory's metrics, as one numeric field of a model varies."""

import dataclasses
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from riskcurve import _core
from riskcurve._errors import ConvergenceError
from riskcurve._model import fields
from riskcurve._model.base import Model
from riskcurve._model.parameters import FieldPath, ParameterTable
from riskcurve._planning.evaluation import compute_metrics, get_max_searched_size
from riskcurve._results.metrics import Metrics
from riskcurve._theory.predict import compute_prediction
from riskcurve._theory.request import TheoryRequest

# Takes the metrics of one point or of a grid, and returns a number or an array.
type ComputeCost = Callable[[Metrics], Any]

LAM_PATH = ("lam",)
SAMPLE_COUNT_PATH = ("n_samples",)

# Tuned: the root at a value that differs by more than this factor is a worse start than the initial guess.
_MAX_WARM_START_RATIO = 5


class CostFunction[M: Model]:
    """Evaluates theory at most once at each value, and starts each fixed point from the previous one."""

    def __init__(self, model: M, path: FieldPath, compute_cost: ComputeCost, request: TheoryRequest) -> None:
        self.costs: dict[float, float] = {}
        self.last_error: ValueError | None = None
        self._model = model
        self._path = path
        self._compute_cost = compute_cost
        self._request = request
        self._last_value = math.nan
        self._warm_start: _core.TheoryWarmStart | None = None
        self._max_value = (get_max_searched_size(model) if path == SAMPLE_COUNT_PATH else None) or math.inf
        self._is_tabulated = (
            not request.finite_size and model._has_tabulated_theory() and fields.is_tabulated(model, path)
        )

    def make_model(self, value: float) -> M:
        return fields.replace_values(self._model, {self._path: value})

    def evaluate(self, value: float) -> float:
        """Return the cost, which is infinite if the value is invalid or the loss has no minimum there."""
        if value not in self.costs:
            try:
                self.costs[value] = math.inf if value > self._max_value else self._compute_point(value)
            except ValueError as error:
                self.costs[value] = math.inf
                self.last_error = error
        return self.costs[value]

    def prefetch(self, values: Sequence[float]) -> None:
        """Cache the costs at these monotone values from one call of the core, if theory has such a call.

        If any of them fails, none is cached, and `evaluate` reports the failure only if the search reaches it.
        """
        if not self._is_tabulated or not (missing := [value for value in values if value not in self.costs]):
            return
        column = np.array(missing, float)
        try:
            if self._path != LAM_PATH:  # every lam of a search is valid
                # The valid values of a tabulated field form an interval.
                self.make_model(missing[0])
                self.make_model(missing[-1])
                self._model._check_axis(self._path, column)
            costs = self._compute_table(column, column.shape, None)
        except ValueError, ConvergenceError:
            return
        self.costs.update(zip(missing, costs.tolist(), strict=True))

    def _compute_point(self, value: float) -> float:
        if not self._last_value / _MAX_WARM_START_RATIO < value < self._last_value * _MAX_WARM_START_RATIO:
            self._warm_start = _core.TheoryWarmStart()
        self._last_value = value
        if self._is_tabulated and self._path == LAM_PATH:  # building the model would take longer than its theory
            return float(self._compute_table(value, (), self._warm_start))
        request = dataclasses.replace(self._request, warm_start=self._warm_start)
        return float(self._compute_cost(compute_metrics(self.make_model(value), request)))

    def _compute_table(self, column: Any, shape: tuple[int, ...], warm_start: _core.TheoryWarmStart | None) -> Any:
        table = ParameterTable({self._path: column}, math.prod(shape))
        request = TheoryRequest(
            threads=self._request.threads, finite_size=False, parameters=table, shape=shape, warm_start=warm_start
        )
        return self._compute_cost(compute_prediction(self._model, request))
