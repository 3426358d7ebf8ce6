"""Losses of a label y and a score."""

from functools import cached_property
from typing import Any

from riskcurve import _core
from riskcurve._model.component import component
from riskcurve._model.objective_term import CoreConstructor, ObjectiveTerm
from riskcurve._validation.scalars import validate_instance, validate_real


class Loss(ObjectiveTerm[_core.Loss, _core.LossTable]):
    """A convex function of the score, for each label."""

    @cached_property
    def _properties(self) -> _core.LossProperties:
        return self._to_core().get_properties()

    @cached_property
    def _requires_binary_labels(self) -> bool:
        """Whether the loss is defined only for the labels ±1."""
        return self._properties.argument == _core.LossArgument.MARGIN


@component
class Squared(Loss):
    """The squared loss, (y - score)²/2.

    Examples
    --------
    >>> rc.solve([[1], [1], [1]], [0, 0, 9], alpha=0, loss=rc.Squared()).coef.round(3)
    array([3.])
    """

    def _get_core_constructor(self) -> CoreConstructor:
        return _core.SquaredLoss, {}


@component
class Huber(Loss):
    """The Huber loss of e = y - score: e²/2 up to |e| = delta, and delta·|e| - delta²/2 beyond.

    Parameters
    ----------
    delta : float
        The positive residual at which the loss becomes linear.

    Examples
    --------
    >>> rc.solve([[1], [1], [1]], [0, 0, 9], alpha=0, loss=rc.Huber(1)).coef.round(3)
    array([0.5])
    """

    delta: float

    def __post_init__(self) -> None:
        self._set_fields(delta=validate_real(self.delta, "delta", strict=True))

    def _get_core_constructor(self) -> CoreConstructor:
        return _core.HuberLoss, {"delta": self.delta}


@component
class Logistic(Loss):
    """The logistic loss, log(1 + exp(-y·score)), for labels ±1.

    Examples
    --------
    >>> rc.solve([[1], [1], [1]], [1, 1, -1], alpha=0, loss=rc.Logistic()).coef.round(3)  # log(2)
    array([0.693])
    """

    def _get_core_constructor(self) -> CoreConstructor:
        return _core.LogisticLoss, {}


@component
class Hinge(Loss):
    """The hinge loss of a support vector machine, max(0, 1 - y·score), for labels ±1.

    Without a penalty on separable classes it gives the maximum-margin classifier, which has the least penalty among
    those with every y·score ≥ 1.

    Examples
    --------
    >>> rc.solve([[0], [1], [5]], [-1, -1, 1], 0, rc.L2(), rc.Hinge(), intercept=True).coef.round(3)
    array([0.5])
    """

    def _get_core_constructor(self) -> CoreConstructor:
        return _core.HingeLoss, {}


@component
class Absolute(Loss):
    """The absolute loss of median regression, |y - score|.

    Examples
    --------
    >>> rc.solve([[1], [1], [1]], [0, 2, 9], alpha=0, loss=rc.Absolute()).coef.round(3)
    array([2.])
    """

    def _get_core_constructor(self) -> CoreConstructor:
        return _core.AbsoluteLoss, {}


def validate_loss(loss: Any) -> Loss:
    return validate_instance(loss, "loss", Loss, "Squared()")  # type: ignore[type-abstract]
