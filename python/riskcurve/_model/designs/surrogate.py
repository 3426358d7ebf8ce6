"""The Gaussian equivalent of another design."""

from collections.abc import Collection

import numpy as np

from riskcurve import _core
from riskcurve._model.component import component
from riskcurve._model.designs.base import Design, validate_design
from riskcurve._model.designs.whitening import Whitening
from riskcurve._model.parameters import ParameterTable
from riskcurve._validation.scalars import validate_real


@component
class GaussianSurrogate(Design):
    """A design with some of its rows, training and test, replaced by their Gaussian equivalent.

    Parameters
    ----------
    design : IID, Diagonal, Covariance or RandomFeatures
        The original design, whose limit the surrogate shares.
    fraction : float, default 1
        The fraction of the rows that are replaced.

    Examples
    --------
    >>> design = rc.RandomFeatures("tanh", n_inputs=50)
    >>> model = rc.Regression(n_samples=100, n_features=200, design=design, teacher=rc.Sparse(0.1), lam=0.01)
    >>> rc.theory(model.replace(design=rc.GaussianSurrogate(design))).test_error == rc.theory(model).test_error
    True
    """

    design: Design
    fraction: float = 1

    def __post_init__(self) -> None:
        if validate_design(self.design)._unwrap() is not self.design:
            raise ValueError("design is already a GaussianSurrogate")
        self._set_fields(fraction=validate_real(self.fraction, "fraction", 0, 1))

    def _check_feature_count(self, n_features: float) -> None:
        self.design._check_feature_count(n_features)

    def _unwrap(self) -> Design:
        return self.design

    def _unwrap_parameters(self, parameters: ParameterTable) -> ParameterTable:
        return parameters.select("design")

    def _get_tabulated_fields(self) -> Collection[str]:
        return ("fraction",)

    def _get_gaussian_fraction(self) -> float:
        return self.fraction

    def _draw_whitening(
        self, feature_count: int, generator: np.random.Generator, threads: int | None, gaussian_fraction: float = 0
    ) -> Whitening:
        return self.design._draw_whitening(feature_count, generator, threads, self.fraction)

    def _estimate_sampling_bytes(self, sample_count: int, feature_count: int) -> float:
        return self.design._estimate_sampling_bytes(sample_count, feature_count)

    def _make_factory(self, feature_count: int, context: _core.ExecutionContext) -> _core.DesignFactory:
        return self.design._make_factory(feature_count, context)

    def _supports_matrix_free(self, *, as_gaussian: bool) -> bool:
        return self.design._supports_matrix_free(as_gaussian=as_gaussian or self.fraction == 1)
