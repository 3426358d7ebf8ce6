"""The arguments of `simulate` that do not depend on the model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from riskcurve import _core
from riskcurve._enums import SIMULATION_METHODS
from riskcurve._iterations import ITERATIVE_METHODS, IterationPlan
from riskcurve._resources.threads import resolve_thread_count
from riskcurve._results.metrics import DECOMPOSITION
from riskcurve._solver.solve import DEFAULT_MAX_ITER, DEFAULT_TOL
from riskcurve._types import Array
from riskcurve._validation.scalars import validate_bool, validate_choice, validate_real, validate_seed

type Statistics = Mapping[str, Callable[[Array, Any], Any]]

# The cost of a matrix-free fit is quadratic in its iterations, so its defaults are looser than those of `solve`.
_MATRIX_FREE_TOL = 1e-3
_MATRIX_FREE_MAX_ITER = 5000
_TRACEABLE_METHODS = (*ITERATIVE_METHODS, "matrix-free")
# The attributes of a `Simulation`, which a statistic would hide or be hidden by.
_RESERVED_NAMES = frozenset(
    [*_core.list_simulated_metrics(), "coef_mean", "coef_std", "trace", "stderr", "samples", "trials", "to_dict"]
) - set(DECOMPOSITION)


@dataclass(frozen=True)
class SimulationOptions:
    """Validated on construction. The fields are the parameters of `simulate`."""

    seed: int = 0
    method: str = "auto"
    tol: float | None = None
    statistics: Statistics | None = None
    threads: int | None = None
    trace: bool = False
    iterations: IterationPlan | None = None
    """From `n_iterations` and `step_size`."""
    measure_bias: bool = False
    """Internal: whether each trial fits a second training set."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", validate_seed(self.seed))
        resolve_thread_count(self.threads)
        validate_choice(self.method, "method", SIMULATION_METHODS)
        if self.tol is not None:
            validate_real(self.tol, "tol", strict=True)
            if self.iterations is not None:
                raise ValueError("tol cannot be combined with n_iterations, which replaces the stopping rule")
        if validate_bool(self.trace, "trace") and self.method not in _TRACEABLE_METHODS:
            raise ValueError(f'trace needs method="ista", "fista", "amp" or "matrix-free", not {self.method!r}')
        if self.statistics is not None:
            _check_statistics(self.statistics)

    @property
    def is_matrix_free(self) -> bool:
        return self.method == "matrix-free"

    @property
    def is_auxiliary(self) -> bool:
        return self.method == "auxiliary"

    def to_core(
        self, max_concurrent_trials: int, lazy_budget_bytes: float, step_size: float | None
    ) -> _core.SimulationOptions:
        """`step_size` is in the units of the core."""
        return _core.SimulationOptions(
            method=SIMULATION_METHODS[self.method],
            tol=self.tol or (_MATRIX_FREE_TOL if self.is_matrix_free else DEFAULT_TOL),
            max_iter=_MATRIX_FREE_MAX_ITER if self.is_matrix_free else DEFAULT_MAX_ITER,
            record_trace=bool(self.trace),
            seed=self.seed,
            max_concurrent_trials=max_concurrent_trials,
            lazy_budget_bytes=lazy_budget_bytes,
            measure_bias=self.measure_bias,
            iteration_counts=self.iterations.get_distinct_counts() if self.iterations else [],
            step_size=step_size,
        )


def _check_statistics(statistics: Any) -> None:
    if not isinstance(statistics, Mapping) or not all(
        isinstance(name, str) and callable(function) for name, function in statistics.items()
    ):
        raise TypeError("statistics must map names to functions of (coef, teacher)")
    for name in statistics:
        if name in _RESERVED_NAMES or name.startswith("_"):
            raise ValueError(f"statistics cannot use the name {name!r}, which results reserve")
