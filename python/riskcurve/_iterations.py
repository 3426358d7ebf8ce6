"""The arguments that select iterates instead of the minimizer, which theory and simulation share."""

from dataclasses import dataclass
from typing import Any

from riskcurve._model.base import Model
from riskcurve._model.curvature import compute_limit_curvature
from riskcurve._validation.scalars import validate_integer, validate_real

ITERATIVE_METHODS = ("ista", "fista", "amp")
# Tuned: a trace of this length takes tens of megabytes for each trial.
_MAX_ITERATION_COUNT = 1_000_000


@dataclass(frozen=True)
class IterationPlan:
    """One run of a method, with a result after each of `counts` iterations. Those may be in any order, and repeat."""

    method: str
    counts: tuple[int, ...]
    step_size: float | None

    def get_distinct_counts(self) -> list[int]:
        """Return the counts in the increasing order that the core takes."""
        return sorted(set(self.counts))

    def get_result_indices(self) -> list[int]:
        """Return the index in `get_distinct_counts()` of each of `counts`."""
        indices = {count: index for index, count in enumerate(self.get_distinct_counts())}
        return [indices[count] for count in self.counts]

    def resolve_step_size(self, model: Model) -> float | None:
        """Return `step_size`, or one over the limit of the largest curvature, or None if that limit is unknown."""
        if self.step_size is not None:
            return self.step_size
        curvature = compute_limit_curvature(model)
        return None if curvature is None else 1 / curvature


def make_iteration_plan(method: Any, n_iterations: Any, step_size: Any) -> IterationPlan | None:
    """Validate the arguments of a public function. Return None if they ask for the minimizer."""
    if n_iterations is None:
        if method == "amp":
            raise ValueError('method="amp" needs n_iterations. For the fit that it converges to, use method="auto"')
        if step_size is not None:
            raise ValueError("step_size needs n_iterations, because a run to convergence chooses its own steps")
        return None
    count = validate_integer(n_iterations, "n_iterations", 1, _MAX_ITERATION_COUNT)
    if method not in ITERATIVE_METHODS:
        raise ValueError(f'n_iterations needs method="ista", "fista" or "amp", not {method!r}')
    if step_size is None:
        return IterationPlan(method, (count,), None)
    if method == "amp":
        raise ValueError('step_size is for method="ista" and "fista": "amp" has none')
    return IterationPlan(method, (count,), float(validate_real(step_size, "step_size", strict=True)))
