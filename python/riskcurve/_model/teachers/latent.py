"""The teacher that acts on the inputs of random features."""

from collections.abc import Collection

import numpy as np

from riskcurve import _core
from riskcurve._model.component import component
from riskcurve._model.designs.base import Design
from riskcurve._model.mixtures import (
    to_core_mixture_table,
)
from riskcurve._model.parameters import Column, ParameterTable
from riskcurve._model.teachers.base import Teacher, TeacherDraws
from riskcurve._model.teachers.distributions import Sparse
from riskcurve._types import Array
from riskcurve._validation.scalars import validate_real


@component
class Latent(Teacher):
    """A teacher that is linear in the inputs of `RandomFeatures`, rather than in the features.

    Parameters
    ----------
    variance : float, default 1
        The variance of the true score.

    Examples
    --------
    >>> design = rc.RandomFeatures("tanh", n_inputs=10)
    >>> rc.Regression(n_samples=20, n_features=30, design=design, teacher=rc.Latent(), lam=0.1).sample().coef.shape
    (10,)
    """

    variance: float = 1

    def __post_init__(self) -> None:
        self._set_fields(variance=validate_real(self.variance, "variance"))

    def _get_tabulated_fields(self) -> Collection[str]:
        return ("variance",)

    def _acts_on_features(self) -> bool:
        return False

    def _get_latent_variance(self, parameters: ParameterTable) -> Column:
        return parameters.get("variance", self.variance)

    def _build_mixture_table(self, design: Design, parameters: ParameterTable) -> _core.MixtureTable:
        return to_core_mixture_table([(1.0, 0.0, 0.0, False, 1.0)])

    def _sample(self, design: Design, uniforms: Array) -> TeacherDraws:
        normals = Sparse(1)._sample(design, uniforms).coef
        norms = np.linalg.norm(normals, axis=1, keepdims=True)
        return TeacherDraws(normals * (self.variance**0.5 / norms), normals[:, :0])

    def _is_symmetric(self) -> bool:
        return True

    def _is_zero(self) -> bool:
        return self.variance == 0

    def _make_factory(self, design: Design, feature_count: int) -> _core.TeacherFactory:
        return _core.LatentTeacherFactory(
            input_count=design._get_layer_widths(feature_count)[0], variance=self.variance
        )
