"""Minimization of a function of theory's metrics over one numeric field of a model.

The function may have several local minima, and plateaus. So the search scans a geometric grid outwards from a starting
value, in blocks that the core computes in one call. It then evaluates the ends of the field's range, and refines the
best local minima by Brent's method.
"""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from riskcurve._errors import ConvergenceError
from riskcurve._model import fields
from riskcurve._model.base import Model
from riskcurve._model.parameters import FieldPath
from riskcurve._planning.brent import refine_minimum
from riskcurve._planning.cost_function import LAM_PATH, SAMPLE_COUNT_PATH, ComputeCost, CostFunction
from riskcurve._planning.evaluation import get_max_searched_size
from riskcurve._theory.predict import compute_prediction
from riskcurve._theory.request import TheoryRequest

SIZE_FIELDS = frozenset({"n_samples", "n_features", "n_inputs", "hidden"})

# Tuned: the decades that a scan covers on each side of its start, for lam and for any other field.
_LAM_DECADES = 16
_FIELD_DECADES = 6
# Tuned: a geometric grid misses zero, negative values and narrow ranges, such as those of `density` and `power`.
_LINEAR_GRID = np.linspace(0, 4, 81)
_NEGATIVE_RATIOS = -np.geomspace(1e-3, 1e3, 25)
# Tuned: a trend needs this many costs.
_MIN_TREND_LENGTH = 3
# Tuned, all relative: a decrease that counts as progress, the distance from the empty model's cost that counts as its
# plateau, and the distance from the least cost within which an end of the range is preferred.
_PROGRESS_TOLERANCE = 1e-6
_EMPTY_MODEL_TOLERANCE = 1e-2
_TIE_TOLERANCE = 1e-9
# Tuned: a Monte Carlo search skips lam=0, its slowest point, if the scan went this factor below the best lam.
_INTERIOR_LAM_RATIO = 3
# Tuned: refinement lowers a local minimum by at most this multiple of its depth. So roundoff on a plateau is skipped.
_MAX_DECREASE_RATIO = 10
# Tuned: the values in one block of a scan. After a block whose last step changed the cost by less than this fraction of
# both the cost and its range, the next block takes this many steps at a time.
_BLOCK_SIZE = 12
_FLAT_STEP_TOLERANCE = 1e-2
_FLAT_STRIDE = 6


@dataclass(frozen=True)
class _ScanSettings:
    grid_ratio: float
    plateau_length: int
    plateau_tolerance: float
    """The relative range of the last `plateau_length` costs at which a scan ends."""
    refined_minimum_count: int
    refinement_tolerance: float
    """Relative to the width of the bracket."""


# Tuned: a Monte Carlo theory is slow, and resolves costs to about 1e-3 only.
_DETERMINISTIC_SCAN = _ScanSettings(
    grid_ratio=1.4, plateau_length=6, plateau_tolerance=1e-10, refined_minimum_count=3, refinement_tolerance=1e-5
)
_MONTE_CARLO_SCAN = _ScanSettings(
    grid_ratio=2.0, plateau_length=3, plateau_tolerance=1e-3, refined_minimum_count=1, refinement_tolerance=0.03
)


def estimate_lam_scale(model: Model, request: TheoryRequest) -> float:
    """Return about the lam at which an l1 penalty matches the noise in the gradient."""
    scale = model._estimate_lam_scale()
    if scale is None:
        state = compute_prediction(model.replace(lam=math.inf), request).state
        scale = float(np.mean(state.kappa * state.tau))
    return scale or 1


class ScalarMinimizer[M: Model]:
    """One search."""

    def __init__(self, model: M, path: FieldPath, compute_cost: ComputeCost, request: TheoryRequest) -> None:
        self._model = model
        self._path = path
        self._request = request
        self._is_monte_carlo = model._uses_monte_carlo() or bool(request.finite_size)
        self._settings = _MONTE_CARLO_SCAN if self._is_monte_carlo else _DETERMINISTIC_SCAN
        self._function = CostFunction(model, path, compute_cost, request)
        self._costs = self._function.costs
        self._evaluate = self._function.evaluate

    def find_best_model(self) -> M:
        end_values = self._scan_lam() if self._path == LAM_PATH else self._scan_field()
        for value in end_values:
            with contextlib.suppress(ConvergenceError):
                self._evaluate(value)
        self._refine_local_minima()

        best_value = self._get_best_value()
        least_cost = self._costs[best_value]
        if least_cost == math.inf and self._function.last_error is not None:
            raise self._function.last_error
        max_tied_cost = least_cost + _TIE_TOLERANCE * abs(least_cost)
        tied_ends = (value for value in end_values if self._costs.get(value, math.nan) <= max_tied_cost)
        best_value = next(tied_ends, best_value)
        if not SIZE_FIELDS.isdisjoint(self._path) and isinstance(fields.get_value(self._model, self._path), int):
            best_value = min(max(1, math.floor(best_value)), math.ceil(best_value), key=self._evaluate)
        return self._function.make_model(best_value)

    def _get_best_value(self) -> float:
        return min(self._costs, key=self._costs.__getitem__)

    def _scan_lam(self) -> list[float]:
        """Scan lam, and return the ends of its range that remain candidates."""
        self._scan_both_directions(
            estimate_lam_scale(self._model, self._request), _LAM_DECADES, self._evaluate(math.inf)
        )
        if self._is_monte_carlo and min(self._costs) < self._get_best_value() / _INTERIOR_LAM_RATIO:
            return [math.inf]
        return [math.inf, 0.0]

    def _scan_field(self) -> list[float]:
        """Scan any other field, and return the usual ends of a range."""
        start = abs(fields.get_value(self._model, self._path)) or 1
        if not self._is_monte_carlo:
            self._function.prefetch(_LINEAR_GRID[1:].tolist())
            for value in (*_LINEAR_GRID.tolist(), *(start * _NEGATIVE_RATIOS).tolist()):
                self._evaluate(value)
        self._scan_both_directions(start, _FIELD_DECADES, math.nan)
        max_sample_count = get_max_searched_size(self._model) if self._path == SAMPLE_COUNT_PATH else None
        return [0.0, 1.0] if max_sample_count is None else [max_sample_count]

    def _scan_both_directions(self, start: float, decades: int, empty_model_cost: float) -> None:
        ratio = self._settings.grid_ratio
        step_count = round(decades * math.log(10) / math.log(ratio))
        self._scan_geometric(start, ratio, step_count, empty_model_cost)
        self._scan_geometric(start, 1 / ratio, step_count, empty_model_cost)

    def _scan_geometric(self, start: float, ratio: float, step_count: int, empty_model_cost: float) -> None:
        costs: list[float] = []
        for value in self._generate_scan(start, ratio, step_count, costs):
            try:
                costs.append(self._evaluate(value))
            except ConvergenceError:
                # The end of what theory resolves also ends the scan, unless the cost was still decreasing.
                if len(costs) < _MIN_TREND_LENGTH or costs[-1] < costs[-2] - _PROGRESS_TOLERANCE * abs(costs[-2]):
                    raise
                return
            is_empty_model = math.isclose(costs[-1], empty_model_cost, rel_tol=_EMPTY_MODEL_TOLERANCE)
            if self._should_stop_scan(costs, is_increasing=ratio > 1, is_empty_model=is_empty_model):
                return

    def _generate_scan(self, start: float, ratio: float, step_count: int, costs: list[float]) -> Iterator[float]:
        """Yield the values of a scan. The caller appends the cost of each to `costs`."""
        first, stride = 0, 1
        while steps := range(first, step_count, stride)[:_BLOCK_SIZE]:
            values = [start * ratio**step for step in steps]
            self._function.prefetch(values)
            yield from values
            flat_change = _FLAT_STEP_TOLERANCE * min(abs(costs[-1]), max(costs) - min(costs))
            is_flat = not self._is_monte_carlo and abs(costs[-1] - costs[-2]) < flat_change
            stride = _FLAT_STRIDE if is_flat else 1
            first = steps[-1] + stride

    def _should_stop_scan(self, costs: list[float], *, is_increasing: bool, is_empty_model: bool) -> bool:
        if self._is_monte_carlo and is_increasing and is_empty_model:
            return True
        if len(costs) < _MIN_TREND_LENGTH:
            return False
        if self._is_monte_carlo and min(self._costs.values()) < costs[-3] < costs[-2] < costs[-1]:
            return True
        recent_costs = costs[-self._settings.plateau_length :]
        is_plateau = max(recent_costs) - min(recent_costs) <= self._settings.plateau_tolerance * abs(recent_costs[0])
        # Every large lam gives the empty model, so a decreasing scan must continue across that plateau.
        return is_plateau and (is_increasing or not is_empty_model)

    def _refine_local_minima(self) -> None:
        values = sorted(filter(math.isfinite, self._costs))
        costs = [self._costs[value] for value in values]
        local_minima = [i for i in range(1, len(values) - 1) if costs[i - 1] > costs[i] <= costs[i + 1]]
        for i in sorted(local_minima, key=costs.__getitem__)[: self._settings.refined_minimum_count]:
            least_cost = min(self._costs.values())
            max_decrease = _MAX_DECREASE_RATIO * (max(costs[i - 1], costs[i + 1]) - costs[i])
            if costs[i] - max_decrease > least_cost - _TIE_TOLERANCE * abs(least_cost):
                continue
            low, high = values[i - 1], values[i + 1]
            tolerance = (high - low) * self._settings.refinement_tolerance
            # The result is among the cached costs.
            refine_minimum(self._evaluate, low, values[i], high, tolerance)
