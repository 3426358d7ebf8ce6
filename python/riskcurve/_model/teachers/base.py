"""The base class of teachers."""

from abc import abstractmethod
from typing import Any, NamedTuple

from riskcurve import _core
from riskcurve._model.component import Component
from riskcurve._model.designs.base import Design
from riskcurve._model.parameters import Column, ParameterTable
from riskcurve._types import Array


class TeacherDraws(NamedTuple):
    """A row for each teacher."""

    coef: Array
    is_signal: Array
    """1 where a coefficient counts as nonzero. It has no columns for a latent teacher."""


class Teacher(Component):
    """The source of the true score. `wrap_teacher` gives this interface to a vector or a tuple of distributions."""

    def _acts_on_features(self) -> bool:
        """Return whether there is a true coefficient for each feature."""
        return True

    def _get_latent_variance(self, parameters: ParameterTable) -> Column:
        """Return the variance of the part of the score that does not come from coefficients on the features."""
        return 0.0

    def _get_fixed_coef(self) -> Array | None:
        """Return the coefficients, unless they are random."""
        return None

    def _get_mean_and_variance(self) -> tuple[Any, Any]:
        """Return those of a coefficient: numbers, or arrays over the groups or the features."""
        raise NotImplementedError(f"{type(self).__name__} has no coefficients on the features")

    def _compute_score_dispersion(self, design: Design, parameters: ParameterTable) -> Column:
        """Return m·Var ρ/(E ρ)² over teachers, where ρ is the variance of the score."""
        return 0.0

    @abstractmethod
    def _sample(self, design: Design, uniforms: Array) -> TeacherDraws:
        """Return a teacher for each row of uniform variates, which has an entry for each of its coefficients."""

    @abstractmethod
    def _build_mixture_table(self, design: Design, parameters: ParameterTable) -> _core.MixtureTable:
        """Return the joint distribution of a true coefficient and its feature's variance, for theory."""

    @abstractmethod
    def _is_symmetric(self) -> bool:
        """Return whether the distribution of a coefficient is unchanged by a change of sign."""

    @abstractmethod
    def _is_zero(self) -> bool:
        """Return whether the true score is always zero."""

    @abstractmethod
    def _make_factory(self, design: Design, feature_count: int) -> _core.TeacherFactory:
        """Return the core's sampler of this teacher. `design` is not a `GaussianSurrogate`."""
