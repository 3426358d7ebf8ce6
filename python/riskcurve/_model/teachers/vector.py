"""The teacher that is a given vector."""

from typing import Any

import numpy as np

from riskcurve import _core
from riskcurve._model.component import component
from riskcurve._model.designs.base import Design
from riskcurve._model.grouping import group_equal_columns
from riskcurve._model.parameters import ParameterTable
from riskcurve._model.teachers.base import Teacher, TeacherDraws
from riskcurve._types import Array


@component
class VectorTeacher(Teacher):
    """The same coefficients in every trial."""

    coef: Array

    def _get_fixed_coef(self) -> Array:
        return self.coef

    def _get_mean_and_variance(self) -> tuple[Any, Any]:
        return self.coef, 0.0

    def _sample(self, design: Design, uniforms: Array) -> TeacherDraws:
        coef = np.broadcast_to(self.coef, uniforms.shape)
        return TeacherDraws(coef, (coef != 0).astype(float))

    def _build_mixture_table(self, design: Design, parameters: ParameterTable) -> _core.MixtureTable:
        feature_variances = np.repeat(design._get_group_variances(), design._get_group_sizes(len(self.coef)))
        groups = group_equal_columns(np.stack([self.coef, feature_variances]))
        values, variances = groups.columns
        return _core.MixtureTable.from_arrays(
            weights=groups.sizes / len(self.coef),
            means=values,
            variances=np.zeros_like(values),
            is_signal=(values != 0).astype(float),
            feature_variances=variances,
        )

    def _is_symmetric(self) -> bool:
        sorted_coef = np.sort(self.coef)
        return np.array_equal(sorted_coef, -sorted_coef[::-1])

    def _is_zero(self) -> bool:
        return not self.coef.any()

    def _make_factory(self, design: Design, feature_count: int) -> _core.TeacherFactory:
        return _core.FixedTeacherFactory(self.coef)
