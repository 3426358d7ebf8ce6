"""Teachers whose coefficients are independent draws from mixtures of normal distributions."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from riskcurve import _core
from riskcurve._model.component import component
from riskcurve._model.designs.base import Design
from riskcurve._model.mixtures import (
    MixtureComponent,
    compute_mixture_moments,
    get_constant_mixture_table,
    is_symmetric_mixture,
    to_core_mixture,
    to_core_mixture_table,
)
from riskcurve._model.parameters import SINGLE_POINT, Column, ParameterTable
from riskcurve._model.teachers.base import Teacher, TeacherDraws
from riskcurve._types import Array
from riskcurve._validation.alignment import check_index_alignment
from riskcurve._validation.arrays import MAX_AMPLITUDE, validate_array, validate_probabilities
from riskcurve._validation.scalars import validate_real


class Distribution(Teacher):
    """A mixture of normal distributions, from which entries are drawn independently."""

    @abstractmethod
    def _get_components(
        self, parameters: ParameterTable = SINGLE_POINT, fraction: float = 1.0, feature_variance: float = 1.0
    ) -> list[MixtureComponent]:
        """Return the components for a group with this `fraction` of the features, which scales their weights."""

    def _to_core(self) -> list[_core.MixtureComponent]:
        return self._core_mixture

    def _build_mixture_table(self, design: Design, parameters: ParameterTable) -> _core.MixtureTable:
        variances = design._get_group_variances()
        if not parameters.columns and variances == (1,):
            return get_constant_mixture_table(*self._get_components())
        if not design._has_large_spectrum:
            return _build_grouped_table([(self, parameters)] * len(variances), design._get_group_fractions(), variances)
        # Without means, the channel is smooth in the feature's variance at any noise level.
        is_centered = not any(mean for _, mean, *_ in self._get_components())
        group_variances, fractions = design._get_group_quadrature() if is_centered else design._get_group_arrays()
        if parameters.columns:
            groups = [(self, parameters)] * len(fractions)
            return _build_grouped_table(groups, fractions.tolist(), group_variances.tolist())
        weights, *fields, _ = np.repeat(np.array(self._get_components(), float), len(fractions), axis=0).T
        weights *= np.resize(fractions, len(weights))
        means, component_variances, is_signal = fields
        feature_variances = np.resize(group_variances, len(weights))
        return _core.MixtureTable.from_arrays(weights, means, component_variances, is_signal, feature_variances)

    def _get_mean_and_variance(self) -> tuple[Any, Any]:
        mean, second_moment, _ = compute_mixture_moments(self._get_components())
        return mean, max(second_moment - mean**2, 0)

    def _compute_score_dispersion(self, design: Design, parameters: ParameterTable) -> Column:
        mean, second_moment, fourth_moment = compute_mixture_moments(self._get_components(parameters))
        variance = second_moment - mean**2
        summary = design._summarize_covariance()
        return _divide_by_square(
            (fourth_moment - second_moment**2) * summary.squared_variance
            + 2 * variance * (variance * summary.squared_row_norm + 2 * mean**2 * summary.squared_row_sum),
            second_moment * summary.variance + mean**2 * summary.row_sum,
        )

    def _sample(self, design: Design, uniforms: Array) -> TeacherDraws:
        teacher = _core.sample_teacher(self._to_core(), uniforms.ravel())
        return TeacherDraws(teacher.coef.reshape(uniforms.shape), teacher.is_signal.reshape(uniforms.shape))

    @cached_property
    def _core_mixture(self) -> list[_core.MixtureComponent]:
        return to_core_mixture(self._get_components())

    def _is_symmetric(self) -> bool:
        return is_symmetric_mixture(self._get_components())

    def _is_zero(self) -> bool:
        return not any(weight and (mean or variance) for weight, mean, variance, *_ in self._get_components())

    def _make_factory(self, design: Design, feature_count: int) -> _core.TeacherFactory:
        return _core.MixtureTeacherFactory([_core.TeacherGroup(feature_count, self._to_core())])


@component
class Sparse(Distribution):
    """Coefficients that are normal with probability `density`, and otherwise zero or small.

    Parameters
    ----------
    density : float
        The expected fraction of nonzero coefficients, from 0 to 1.
    variance : float, default 1
        The variance of the nonzero coefficients.
    tail : float, default 0
        The variance of the other coefficients, which count as zeros in `tpp` and `fdp`.

    Examples
    --------
    >>> model = rc.Regression(n_samples=100, n_features=200, teacher=rc.Sparse(0.1, variance=4), lam=np.inf)
    >>> round(rc.theory(model).test_error, 6)  # the variance of the score
    0.4
    """

    density: float
    variance: float = 1
    tail: float = 0

    def __post_init__(self) -> None:
        self._set_fields(
            density=validate_real(self.density, "density", 0, 1),
            variance=validate_real(self.variance, "variance"),
            tail=validate_real(self.tail, "tail"),
        )

    def _get_components(
        self, parameters: ParameterTable = SINGLE_POINT, fraction: float = 1.0, feature_variance: float = 1.0
    ) -> list[MixtureComponent]:
        density = parameters.get("density", self.density)
        variance = parameters.get("variance", self.variance)
        return [
            (fraction * density, 0.0, variance, variance > 0, feature_variance),
            (fraction * (1 - density), 0.0, parameters.get("tail", self.tail), False, feature_variance),
        ]

    def _get_tabulated_fields(self) -> Collection[str]:
        return ("density", "variance", "tail")


@component
class Mixture(Distribution):
    """A mixture of normal distributions, as a teacher or as the noise of `Regression`.

    Parameters
    ----------
    weights : sequence of float
        The probability of each component. They sum to 1.
    means, variances : sequence of float
        The mean and variance of each component. A variance of 0 makes a point mass.

    Examples
    --------
    >>> signs = rc.Mixture(weights=[0.5, 0.5], means=[-1, 1], variances=[0, 0])
    >>> np.unique(rc.Regression(n_samples=5, n_features=50, teacher=signs, lam=0.1).sample().coef)
    array([-1.,  1.])
    """

    weights: Sequence[float]
    means: Sequence[float]
    variances: Sequence[float]

    def __post_init__(self) -> None:
        check_index_alignment(weights=self.weights, means=self.means, variances=self.variances)
        weights = validate_probabilities(self.weights, "weights")
        means = validate_array(self.means, "means", low=-MAX_AMPLITUDE, high=MAX_AMPLITUDE, size=len(weights))
        variances = validate_array(self.variances, "variances", low=0, size=len(weights))
        self._set_fields(weights=weights, means=tuple(means.tolist()), variances=tuple(variances.tolist()))

    def _get_components(
        self, parameters: ParameterTable = SINGLE_POINT, fraction: float = 1.0, feature_variance: float = 1.0
    ) -> list[MixtureComponent]:
        return [
            (fraction * weight, mean, variance, mean != 0 or variance > 0, feature_variance)
            for weight, mean, variance in zip(self.weights, self.means, self.variances, strict=True)
        ]


@component
class GroupedTeacher(Teacher):
    """A distribution for each group of a `Diagonal` design."""

    distributions: tuple[Distribution, ...]

    def _build_mixture_table(self, design: Design, parameters: ParameterTable) -> _core.MixtureTable:
        groups = [(distribution, parameters.select(str(i))) for i, distribution in enumerate(self.distributions)]
        return _build_grouped_table(groups, design._get_group_fractions(), design._get_group_variances())

    def _get_mean_and_variance(self) -> tuple[Any, Any]:
        means, variances = np.transpose([distribution._get_mean_and_variance() for distribution in self.distributions])
        return means, variances

    def _compute_score_dispersion(self, design: Design, parameters: ParameterTable) -> Column:
        mean = dispersion = 0.0
        groups = zip(self.distributions, design._get_group_variances(), design._get_group_fractions(), strict=True)
        for index, (distribution, variance, fraction) in enumerate(groups):
            _, second, fourth = compute_mixture_moments(distribution._get_components(parameters.select(str(index))))
            mean = mean + fraction * variance * second
            dispersion = dispersion + fraction * variance**2 * (fourth - second**2)
        return _divide_by_square(dispersion, mean)

    def _sample(self, design: Design, uniforms: Array) -> TeacherDraws:
        blocks = np.split(uniforms, np.cumsum(design._get_group_sizes(uniforms.shape[1]))[:-1], axis=1)
        groups = [part._sample(design, block) for part, block in zip(self.distributions, blocks, strict=True)]
        return TeacherDraws(*(np.hstack(arrays) for arrays in zip(*groups, strict=True)))

    def _is_symmetric(self) -> bool:
        return all(distribution._is_symmetric() for distribution in self.distributions)

    def _is_zero(self) -> bool:
        return all(distribution._is_zero() for distribution in self.distributions)

    def _make_factory(self, design: Design, feature_count: int) -> _core.TeacherFactory:
        groups = zip(design._get_group_sizes(feature_count).tolist(), self.distributions, strict=True)
        return _core.MixtureTeacherFactory(
            [_core.TeacherGroup(size, distribution._to_core()) for size, distribution in groups]
        )


def _divide_by_square(numerator: Any, denominator: Any) -> Column:
    """Return numerator/denominator², for numbers or columns. A zero denominator counts as 1."""
    denominator = denominator + (denominator == 0)
    return numerator / denominator / denominator  # type: ignore[no-any-return]


def _build_grouped_table(
    groups: Sequence[tuple[Distribution, ParameterTable]], fractions: Sequence[float], variances: Sequence[float]
) -> _core.MixtureTable:
    """Join the distributions of groups of features into one mixture."""
    components = []
    for (distribution, parameters), fraction, variance in zip(groups, fractions, variances, strict=True):
        components += distribution._get_components(parameters, fraction, variance)
    return to_core_mixture_table(components)
