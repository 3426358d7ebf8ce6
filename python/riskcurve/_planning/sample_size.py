"""The least sample size that meets a target.

With `tune`, any lam that meets the targets decides a size. So the search alternates between a scan of the sizes at a
fixed lam, and a search for the best lam at the largest size that this scan leaves. It ends when that lam misses a
target too. The cost is flat around the best lam, so a few rounds are usually enough.
"""

import functools
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from riskcurve._errors import ConvergenceError
from riskcurve._model.base import Model, validate_model
from riskcurve._planning.cost_function import LAM_PATH, SAMPLE_COUNT_PATH, CostFunction
from riskcurve._planning.evaluation import compute_metrics, get_max_searched_size, has_real_rows
from riskcurve._planning.minimizer import ScalarMinimizer, estimate_lam_scale
from riskcurve._planning.optimize import get_metric_sign
from riskcurve._planning.row_lam_search import RowLamSearch
from riskcurve._planning.size_choice import run_search
from riskcurve._planning.size_scan import SizeScan
from riskcurve._results.metrics import Metrics
from riskcurve._theory.request import TheoryRequest, make_request
from riskcurve._validation.scalars import validate_bool, validate_real

# Tuned: the metrics are monotone beyond this multiple of the largest threshold, so a sparse grid is enough there.
_MONOTONE_RATIO = 30
_DETERMINISTIC_TAIL_RATIOS = np.geomspace(_MONOTONE_RATIO, 1e9, 16)
_MONTE_CARLO_TAIL_RATIOS = np.geomspace(_MONOTONE_RATIO, 1e5, 4)
# Tuned: the grid's steps in log n below that. The coarse one is for sizes that are slow to evaluate.
_FINE_LOG_STEP = 0.1
_COARSE_LOG_STEP = 0.5
# Tuned: the least size in the grid for real rows.
_MIN_DATA_SAMPLE_COUNT = 10
# Tuned: the first lam of a tuned search, relative to its natural scale at the interpolation threshold.
_INITIAL_LAM_RATIO = 0.5
# Tuned: conflicting targets make the alternation slow, so after this many rounds every size is tuned.
_MAX_ALTERNATION_COUNT = 6


def sample_size(
    model: Model,
    tune: bool = False,
    *,
    seed: int = 0,
    draws: int | None = None,
    finite_size: bool | None = None,
    threads: int | None = None,
    **target: float,
) -> int:
    """Find the least n_samples such that every target holds in theory at that size and at all larger ones.

    For a `from_data` model it uses real fits in place of theory, at up to nine tenths of the rows.

    Parameters
    ----------
    model : Regression, Classification, TwoClasses or Multiclass
        Its own n_samples is ignored.
    tune : bool, default False
        Whether to use the best lam at each size, rather than the model's.
    seed, draws, threads
        As in `optimize`.
    finite_size : bool, optional
        As in `optimize`.
    **target : float
        Upper bounds on scalar metrics, such as `test_error=0.06`. A target on `tpp` is a lower bound.

    Returns
    -------
    int
        The sample size. For a Monte Carlo theory it is found to within 0.5%.

    Raises
    ------
    ValueError
        If a target does not hold at the largest size searched. The message gives the best reachable value.

    Examples
    --------
    >>> model = rc.Regression(n_samples=200, n_features=100, teacher=rc.Sparse(0.1), noise=1, lam=0)
    >>> rc.sample_size(model, test_error=1.3)  # least squares: noise·n/(n - m)
    434
    """
    validate_model(model)
    validate_bool(tune, "tune")
    if not target:
        raise ValueError("sample_size needs a target, such as test_error=0.06")

    def search(request: TheoryRequest) -> Model:
        return _SampleSizeSearch(model, target, request, tune=tune).find_model()

    # A target that the limit never reaches is decided at a large size.
    large_size = model._get_max_sample_count() or _MONOTONE_RATIO * max(model._get_threshold_sizes())
    request = make_request(seed, draws, threads, finite_size)
    return int(run_search(search, model.replace(n_samples=large_size), request).n_samples)


class _SampleSizeSearch:
    def __init__(self, model: Model, targets: Mapping[str, float], request: TheoryRequest, *, tune: bool) -> None:
        self._model = model
        self._signs = {name: get_metric_sign(model, name) for name in targets}
        self._bounds = {name: validate_real(bound, name) for name, bound in targets.items()}
        self._request = request
        self._tune = tune
        self._is_monte_carlo = model._uses_monte_carlo() or bool(request.finite_size)
        self._tuned_points: dict[int, tuple[Model, Metrics]] = {}

    def find_model(self) -> Model:
        """Return the model at the least size, with a lam that meets the targets or is the best one next to it."""
        sizes = self._build_size_grid()
        if self._tune:
            return self._find_tuned_model(sizes)
        self._check_reachable(sizes)
        function = self._make_size_function(self._model)
        scan = SizeScan(function.evaluate, self._is_monte_carlo, function.prefetch)
        return function.make_model(scan.find_bracket(sizes).high)

    def _find_tuned_model(self, sizes: list[int]) -> Model:
        model = self._model.replace(n_samples=min(max(self._model._get_threshold_sizes()), sizes[0]))
        model = model.replace(lam=_INITIAL_LAM_RATIO * estimate_lam_scale(model, self._request))
        function = self._make_size_function(model)
        if _evaluate_candidate(function, sizes[0]) > 0:
            self._check_reachable(sizes)
            model, _ = self._tune_lam(sizes[0])
            function = self._make_size_function(model)

        # Invariant: `model` meets the targets at sizes[0], and some lam meets them at each larger size.
        for _ in range(_MAX_ALTERNATION_COUNT):
            scan = SizeScan(functools.partial(_evaluate_candidate, function), self._is_monte_carlo, function.prefetch)
            low, high = scan.find_bracket(sizes)
            if low is None or self._evaluate(low) > 0:
                return model.replace(n_samples=high)
            model, metrics = self._tune_lam(low)
            function = self._make_size_function(model)
            function.costs[low] = self._compute_violation(metrics)
            sizes = [low, *(size for size in sizes if size < low)]
        return self._tune_lam(SizeScan(self._evaluate, self._is_monte_carlo).find_bracket(sizes).high)[0]

    def _make_size_function(self, model: Model) -> CostFunction[Model]:
        return CostFunction(model, SAMPLE_COUNT_PATH, self._compute_violation, self._request)

    def _compute_violation(self, metrics: Metrics) -> Any:
        """Return the largest relative excess over a bound, which is positive if and only if a target is missed."""
        excesses = (
            self._signs[name] * (getattr(metrics, name) - bound) / (bound or 1) for name, bound in self._bounds.items()
        )
        return functools.reduce(np.maximum, excesses)

    def _tune_lam(self, size: int) -> tuple[Model, Metrics]:
        """Return the model with the best lam at this size, and its metrics."""
        if size not in self._tuned_points:
            model = self._model.replace(n_samples=size)
            if has_real_rows(model):
                search = RowLamSearch(model, self._compute_violation, self._request)
                exponent = search.find_best_exponent()
                self._tuned_points[size] = search.make_model(exponent), search.get_metrics(exponent)
            else:
                # The minimizer's tolerances are relative to the cost, so it must not vanish at the target.
                model = ScalarMinimizer(
                    model, LAM_PATH, lambda metrics: 1 + self._compute_violation(metrics), self._request
                ).find_best_model()
                self._tuned_points[size] = model, compute_metrics(model, self._request)
        return self._tuned_points[size]

    def _predict(self, size: int) -> Metrics:
        if self._tune:
            return self._tune_lam(size)[1]
        return compute_metrics(self._model.replace(n_samples=size), self._request)

    def _evaluate(self, size: int) -> float:
        """Return the violation, which is infinite if the classes are separable at this size."""
        try:
            return float(self._compute_violation(self._predict(size)))
        except ValueError:
            return math.inf

    def _build_size_grid(self) -> list[int]:
        """Return sizes in decreasing order. Without real rows, they include every interpolation threshold."""
        max_size = get_max_searched_size(self._model)
        sizes: list[float]
        if max_size is not None:
            count = 2 + int(math.log(max_size) / _COARSE_LOG_STEP)
            sizes = list(np.geomspace(min(_MIN_DATA_SAMPLE_COUNT, max_size), max_size, count))
        else:
            thresholds = self._model._get_threshold_sizes()
            tail_ratios = _MONTE_CARLO_TAIL_RATIOS if self._is_monte_carlo else _DETERMINISTIC_TAIL_RATIOS
            log_step = _COARSE_LOG_STEP if self._tune or self._is_monte_carlo else _FINE_LOG_STEP
            log_sizes = np.arange(math.log(_MONOTONE_RATIO * max(thresholds)), 0, -log_step)
            sizes = [*(max(thresholds) * tail_ratios).tolist(), *np.exp(log_sizes).tolist(), *thresholds, 1]
        return sorted({max(1, round(size)) for size in sizes}, reverse=True)

    def _check_reachable(self, sizes: list[int]) -> None:
        """Raise ValueError if the first of `sizes` misses a target."""
        if self._compute_violation(self._predict(sizes[0])) <= 0:
            return

        def format_metrics(size: int) -> str:
            return ", ".join(f"{name}={getattr(self._predict(size), name):.6g}" for name in self._bounds)

        # A Monte Carlo theory is too slow to scan for a better size.
        best_size = sizes[0] if self._is_monte_carlo else min(sizes, key=self._evaluate)
        targets = ", ".join(f"{name}={bound:g}" for name, bound in self._bounds.items())
        advice = "" if self._tune else ". tune=True may do better"
        if has_real_rows(self._model):
            advice += ". The target is beyond these rows: riskcurve.forecast_error estimates the error at larger sizes"
        raise ValueError(
            f"the target {targets} is not met at the largest size searched, n_samples={sizes[0]:.6g}, which gives "
            f"{format_metrics(sizes[0])}. The best reachable is {format_metrics(best_size)}, at "
            f"n_samples={best_size:.6g}{advice}"
        )


def _evaluate_candidate(function: CostFunction[Model], size: int) -> float:
    """Return the violation at a candidate lam. Where theory cannot resolve that lam, the size needs its own."""
    try:
        return function.evaluate(size)
    except ConvergenceError:
        function.costs[size] = math.inf
        return math.inf
