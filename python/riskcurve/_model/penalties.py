"""Convex penalties r(θ) on one coefficient."""

from abc import abstractmethod
from collections.abc import Collection
from typing import Any

from riskcurve import _core
from riskcurve._model.component import component
from riskcurve._model.objective_term import CoreConstructor, ObjectiveTerm
from riskcurve._validation.scalars import validate_instance, validate_real

_MAX_BRIDGE_POWER = 20


class Penalty(ObjectiveTerm[_core.Penalty, _core.PenaltyTable]):
    """A convex function of one coefficient."""

    @abstractmethod
    def _is_even(self) -> bool:
        """Return whether r(-θ) = r(θ)."""

    def _is_ridge(self) -> bool:
        """Return whether the penalty is a multiple of θ²."""
        weights = self._to_core().get_elastic_net_weights()
        return weights is not None and weights.l1 == 0


class EvenPenalty(Penalty):
    """A penalty that depends only on |θ|."""

    def _is_even(self) -> bool:
        return True


@component
class L1(EvenPenalty):
    """The Lasso penalty, |θ|.

    Examples
    --------
    >>> rc.solve([[1]], [3], alpha=1, penalty=rc.L1()).coef.round(3)
    array([2.])
    """

    def _get_core_constructor(self) -> CoreConstructor:
        return _core.ElasticNetPenalty, {"l1": 1.0, "l2": 0.0}


@component
class L2(EvenPenalty):
    """The ridge penalty, θ²/2.

    Examples
    --------
    >>> rc.solve([[1]], [3], alpha=1, penalty=rc.L2()).coef.round(3)
    array([1.5])
    """

    def _get_core_constructor(self) -> CoreConstructor:
        return _core.ElasticNetPenalty, {"l1": 0.0, "l2": 1.0}


@component
class ElasticNet(EvenPenalty):
    """The elastic net penalty, l1·|θ| + l2·θ²/2.

    Parameters
    ----------
    l1, l2 : float
        Non-negative weights, at least one of which is positive.

    Examples
    --------
    >>> rc.solve([[1]], [3], alpha=1, penalty=rc.ElasticNet(l1=1, l2=3)).coef.round(3)
    array([0.5])
    """

    l1: float
    l2: float

    def __post_init__(self) -> None:
        self._set_fields(l1=validate_real(self.l1, "l1"), l2=validate_real(self.l2, "l2"))
        if self.l1 == self.l2 == 0:
            raise ValueError("l1 and l2 cannot both be 0: for no penalty, set lam or alpha to 0")

    def _get_core_constructor(self) -> CoreConstructor:
        return _core.ElasticNetPenalty, {"l1": self.l1, "l2": self.l2}


@component
class Bridge(EvenPenalty):
    """The bridge penalty, |θ|^power / power.

    Parameters
    ----------
    power : float
        From 1, which is `L1`, to 20.

    Examples
    --------
    >>> rc.solve([[1]], [6], alpha=1, penalty=rc.Bridge(3)).coef.round(2)  # θ + θ² = 6
    array([2.])
    """

    power: float

    def __post_init__(self) -> None:
        self._set_fields(power=validate_real(self.power, "power", 1, _MAX_BRIDGE_POWER))

    def _get_core_constructor(self) -> CoreConstructor:
        if self.power in {1, 2}:
            return _core.ElasticNetPenalty, {"l1": 2 - self.power, "l2": self.power - 1}
        return _core.BridgePenalty, {"power": self.power}

    def _get_tabulated_fields(self) -> Collection[str]:
        return ()  # the core's class depends on the power


def validate_penalty(penalty: Any) -> Penalty:
    return validate_instance(penalty, "penalty", Penalty, "L1()")  # type: ignore[type-abstract]
