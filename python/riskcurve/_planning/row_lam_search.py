"""The best lam on real rows, by real fits.

A warm-started path costs little more than its last fit, so the search evaluates runs of a geometric grid. It extends
the grid until the least cost is interior or on a plateau, and then halves the spacing around it.
"""

import contextlib
import math
from collections.abc import Callable, Iterable

from riskcurve._errors import ConvergenceError
from riskcurve._model.base import Model
from riskcurve._planning.evaluation import simulate_lams
from riskcurve._results.metrics import Metrics
from riskcurve._theory.request import TheoryRequest

# Tuned, all in powers of two: the grid's initial radius, the length of an extension, and the largest radius.
_INITIAL_RADIUS = 3
_EXTENSION_LENGTH = 3
_MAX_RADIUS = 50
# Tuned: the costs at an end of the grid that show a trend, and their relative range on a plateau.
_TREND_LENGTH = 3
_PLATEAU_TOLERANCE = 1e-3


class RowLamSearch[M: Model]:
    """One search. Its grid is indexed by the exponent e, where lam is 2**e times the model's natural scale."""

    def __init__(self, model: M, compute_cost: Callable[[Metrics], float], request: TheoryRequest) -> None:
        self._model = model
        self._compute_cost = compute_cost
        self._request = request
        self._scale = model._estimate_lam_scale() or 1
        self._metrics: dict[float, Metrics] = {}

    def find_best_exponent(self) -> float:
        """Return the exponent of the least cost, which is infinite for lam=inf and lam=0."""
        low, high = -_INITIAL_RADIUS, _INITIAL_RADIUS
        self._evaluate([math.inf, *range(low, high + 1)])
        while high < _MAX_RADIUS and not self._is_empty(high) and self._should_extend(high, 1):
            high += _EXTENSION_LENGTH
            self._evaluate(range(low, high + 1))
        while low > -_MAX_RADIUS and (self._is_empty(low + _TREND_LENGTH - 1) or self._should_extend(low, -1)):
            low -= _EXTENSION_LENGTH
            self._evaluate(range(low, high + 1))
        best = self._get_best_exponent()
        if math.isfinite(best):
            self._evaluate([best - 0.5, best + 0.5])
        if best < low + _TREND_LENGTH - 1:
            with contextlib.suppress(ValueError, ConvergenceError):  # the loss may have no minimum at lam=0
                self._evaluate([-math.inf])
        return self._get_best_exponent()

    def get_metrics(self, exponent: float) -> Metrics:
        self._evaluate([exponent])
        return self._metrics[exponent]

    def make_model(self, exponent: float) -> M:
        return self._model.replace(lam=self._scale * 2.0**exponent)

    def _evaluate(self, exponents: Iterable[float]) -> None:
        missing = [exponent for exponent in exponents if exponent not in self._metrics]
        if missing:
            results = simulate_lams(self._model, [self._scale * 2.0**exponent for exponent in missing], self._request)
            self._metrics.update(zip(missing, results, strict=True))

    def _get_cost(self, exponent: float) -> float:
        return self._compute_cost(self._metrics[exponent])

    def _get_best_exponent(self) -> float:
        """Among equal costs, prefer an end of the range, and then the larger lam."""
        return min(self._metrics, key=lambda exponent: (self._get_cost(exponent), math.isfinite(exponent), -exponent))

    def _is_empty(self, exponent: float) -> bool:
        return bool(self._metrics[exponent].density == 0)

    def _should_extend(self, end: int, direction: int) -> bool:
        """Return whether the least cost of the grid is near this end, and the costs there still vary."""
        costs = [self._get_cost(end - direction * offset) for offset in range(_TREND_LENGTH)]
        least_cost = min(map(self._get_cost, filter(math.isfinite, self._metrics)))
        return min(costs[:-1]) <= least_cost and max(costs) - min(costs) > _PLATEAU_TOLERANCE * abs(least_cost)
