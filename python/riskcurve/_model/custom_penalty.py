"""A penalty that the user defines by functions, and the numerical checks of those functions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from riskcurve import _core
from riskcurve._model.component import component
from riskcurve._model.objective_term import CoreConstructor
from riskcurve._model.parameters import ParameterTable
from riskcurve._model.penalties import Penalty
from riskcurve._types import Array
from riskcurve._validation.callbacks import wrap_elementwise

# Convexity and symmetry are tested at these points: uniformly spaced near 1, and geometrically spaced elsewhere.
_POSITIVE_PROBES = np.concatenate([np.geomspace(1e-4, 0.04, 40), np.arange(0.05, 10, 0.025), np.geomspace(10, 1e4, 60)])
_PROBES = np.concatenate([-_POSITIVE_PROBES[::-1], [0], _POSITIVE_PROBES])
_ZERO_PROBE_INDEX = len(_POSITIVE_PROBES)
# The roundoff allowed in `value`.
_RELATIVE_TOLERANCE = 1e-9
_ABSOLUTE_TOLERANCE = 1e-14

# At these inputs and steps, no perturbation of `prox` may lower the proximal objective by more than the tolerance.
_PROX_PROBES = np.linspace(-4, 4, 33)
_PROX_STEPS = (0.3, 2.0)
_PROX_PERTURBATION = 1e-3
_PROX_OBJECTIVE_TOLERANCE = 1e-8


@component
class CustomPenalty(Penalty):
    """Any convex penalty that is finite at zero and has a minimum.

    Parameters
    ----------
    value : callable
        `value(x)` is the penalty, elementwise on an array. It may return inf, for a constraint.
    prox : callable, optional
        `prox(x, step)` minimises (t - x)²/(2·step) + value(t) over t, elementwise. `step` is a number or an array
        like `x`. By default it is computed from `value`, which is slower.

    Examples
    --------
    >>> nonnegative = rc.CustomPenalty(lambda x: np.where(x < 0, np.inf, x), lambda x, step: np.maximum(x - step, 0))
    >>> rc.solve(np.eye(2), [3, -3], alpha=0.5, penalty=nonnegative).coef.round(3)
    array([2., 0.])
    """

    value: Callable[[Array], Array]
    prox: Callable[[Array, Any], Array] | None = None

    def __post_init__(self) -> None:
        if not callable(self.value) or not (self.prox is None or callable(self.prox)):
            raise TypeError("value and prox must be functions")
        _check_convexity(self.value)
        if self.prox is not None:
            _check_prox(self.value, self.prox)

    def _get_core_constructor(self) -> CoreConstructor:
        prox = None if self.prox is None else _wrap_prox(self.prox)
        return _core.CustomPenalty, {"value": _wrap_value(self.value), "prox": prox}

    def _to_core(self) -> _core.Penalty:
        # Not cached: the core's constructor evaluates the functions, which may read state that changes between calls.
        return self._build_core_term()

    def _to_core_table(self, parameters: ParameterTable) -> _core.PenaltyTable:
        return _core.PenaltyTable(self._to_core())

    def _is_ridge(self) -> bool:
        return False

    def _is_even(self) -> bool:
        value = _wrap_value(self.value)
        positive_values = value(_POSITIVE_PROBES.copy())
        return np.allclose(positive_values, value(-_POSITIVE_PROBES), _RELATIVE_TOLERANCE, _ABSOLUTE_TOLERANCE)


def _wrap_value(value: Callable[[Array], Array]) -> Callable[[Array], Array]:
    return wrap_elementwise(value, "value", finite=False)


def _wrap_prox(prox: Callable[[Array, Any], Array]) -> Callable[[Array, Array], Array]:
    """Return a prox that accepts zero steps. The user's gets only positive ones, as a number if they are all equal."""
    checked_prox = wrap_elementwise(prox, "prox", finite=True)

    def compute_prox(x: Array, step: Array) -> Array:
        is_positive = step > 0
        if not is_positive.any():
            return x
        max_step = float(step.max())
        positive_step = max_step if (step[is_positive] == max_step).all() else np.where(is_positive, step, max_step)
        return np.where(is_positive, checked_prox(x.copy(), positive_step), x)

    return compute_prox


def _check_convexity(value: Callable[[Array], Array]) -> None:
    """Raise if a probe lies above the chord between its neighbors, or if the domain is not an interval."""
    values = _wrap_value(value)(_PROBES.copy())
    domain_indices = np.flatnonzero(np.isfinite(values))
    if _ZERO_PROBE_INDEX not in domain_indices or (values == -np.inf).any():
        raise ValueError("value must be finite at 0, and never -inf")
    x = _PROBES[domain_indices]
    r = values[domain_indices]
    with np.errstate(all="ignore"):
        weight = (x[1:-1] - x[:-2]) / (x[2:] - x[:-2])
        excess = r[1:-1] - (1 - weight) * r[:-2] - weight * r[2:]
        is_above_chord = excess > _RELATIVE_TOLERANCE * np.abs(r[1:-1]) + _ABSOLUTE_TOLERANCE
    violations = x[1:-1][is_above_chord | (np.diff(domain_indices)[1:] > 1)]
    if violations.size:
        raise ValueError(f"value is not convex near {violations[np.abs(violations).argmin()]:g}")


def _check_prox(value: Callable[[Array], Array], prox: Callable[[Array, Any], Array]) -> None:
    for step in _PROX_STEPS:
        minimizer = _wrap_prox(prox)(_PROX_PROBES, np.full_like(_PROX_PROBES, step))
        candidates = minimizer + np.array([[0], [-_PROX_PERTURBATION], [_PROX_PERTURBATION]])
        penalty_values = _wrap_value(value)(candidates.flatten()).reshape(candidates.shape)
        objective = (candidates - _PROX_PROBES) ** 2 / (2 * step) + penalty_values
        if (objective[0] > objective.min(axis=0) + _PROX_OBJECTIVE_TOLERANCE).any():
            raise ValueError("prox(x, step) must minimise (t - x)**2 / (2 * step) + value(t), and does not")
