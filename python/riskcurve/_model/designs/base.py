"""The base class of designs."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riskcurve import _core
from riskcurve._model.component import Component
from riskcurve._model.designs.spectrum_quadrature import compress_spectrum
from riskcurve._model.designs.whitening import CovarianceSummary, Whitening, factor_covariance
from riskcurve._model.parameters import Column, ParameterTable
from riskcurve._model.theory_kind import TheoryKind
from riskcurve._types import Array
from riskcurve._validation.scalars import validate_instance

# The vectors that sampling keeps besides the matrix, such as the teacher and the feature variances.
SAMPLING_BYTES_PER_FEATURE = 100


class NonlinearStructure(NamedTuple):
    """The size of the terms of random features that the limit treats as noise."""

    quadratic_fraction: float
    """The part of the nonlinear variance that has degree 2."""
    cubic_fraction: float
    cubic_to_linear_ratio: float
    """The variance of degree 3 over that of degree 1."""
    input_count: Column


class Design(Component):
    """The distribution of a row of X."""

    # The index of the pandas object that the design was built from, if any.
    _feature_labels: tuple[Any, ...] | None = None
    _has_independent_features = False
    # Whether ridge is faster as a sum over the eigenvalues than by the design's theory for any penalty.
    _has_large_spectrum = False
    # The number of functions of degree 2 of the inputs of random features.
    _quadratic_term_count = 0.0

    @cached_property
    def _cache(self) -> dict[str, tuple[Hashable, Any]]:
        return {}

    def _get_cached[T](self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        """Return `compute()`. The design keeps one value for each `name`, which is that of the last `key`."""
        entry = self._cache.get(name)
        if entry is None or entry[0] != key:
            entry = self._cache[name] = (key, compute())
        return entry[1]

    def _check_feature_count(self, n_features: float) -> None:
        """Raise ValueError if the design cannot have `n_features` features."""

    def _accepts_latent_teacher(self) -> bool:
        """Return whether the features are a function of inputs that a `Latent` teacher can act on."""
        return False

    def _accepts_grouped_teacher(self, group_count: int) -> bool:
        """Return whether the teacher can be a list of `group_count` distributions."""
        return False

    def _unwrap(self) -> Design:
        """Return the design inside a `GaussianSurrogate`, which has the same limit, or else this design."""
        return self

    def _unwrap_parameters(self, parameters: ParameterTable) -> ParameterTable:
        """Return the table of `_unwrap()`, given that of this design."""
        return parameters

    def _get_gaussian_fraction(self) -> float:
        """Return the fraction of the rows that are replaced by their Gaussian equivalent."""
        return 0

    def _has_full_covariance(self) -> bool:
        return False

    def _get_theory_kind(self) -> TheoryKind | None:
        """Return the theory that applies, or None if there is none. A design has no theory unless it selects one."""
        return None

    def _get_covariance_root(self) -> Array:
        """Return a matrix B with BᵀB equal to the covariance. Only `TheoryKind.FULL_COVARIANCE` needs it."""
        raise NotImplementedError(f"{type(self).__name__} has no covariance matrix")

    def _get_factored_covariance(self, threads: int | None) -> _core.FactoredCovariance:
        """Return the factorizations that `TheoryKind.FULL_COVARIANCE` shares between its calls."""
        return self._get_cached("factors", None, lambda: factor_covariance(self._get_covariance_root(), None, threads))

    def _get_whitening(self, feature_count: int) -> Whitening:
        """Return the eigendecomposition of the covariance, for a design without random weights."""

        def compute_whitening() -> Whitening:
            return Whitening(np.repeat(self._get_group_arrays()[0], self._get_group_sizes(feature_count)))

        return self._get_cached("whitening", feature_count, compute_whitening)

    def _has_random_weights(self) -> bool:
        return False

    def _draw_whitening(
        self, feature_count: int, generator: np.random.Generator, threads: int | None, gaussian_fraction: float = 0
    ) -> Whitening:
        """Return the moments of one trial's features, with this fraction of rows from the Gaussian equivalent."""
        return self._get_whitening(feature_count)

    def _summarize_covariance(self) -> CovarianceSummary:
        """Return the summary of the covariance, which for random features is that of independent ones."""
        return CovarianceSummary()

    def _get_nonlinear_structure(self, parameters: ParameterTable) -> NonlinearStructure:
        raise NotImplementedError(f"{type(self).__name__} has no random weights")

    def _build_spectral_layers(self, parameters: ParameterTable, n_features: Column) -> list[_core.SpectralLayerTable]:
        """Return the layers that correlate the features in the scalar channel. Empty for independent features."""
        return []

    def _has_even_component(self) -> bool:
        """Return whether a centered activation is not odd."""
        return False

    def _get_rank_bounds(self) -> list[float]:
        """Return the sizes other than the feature count that may limit the rank, exactly or nearly."""
        return []

    def _get_group_fractions(self) -> Sequence[float]:
        """Return the fraction of the features in each group."""
        return (1.0,)

    def _get_group_variances(self) -> Sequence[float]:
        """Return the variance of each group of independent features. Any other features are one group of 1."""
        return (1.0,)

    def _get_group_arrays(self) -> tuple[Array, Array]:
        """Return the variances and the fractions of the groups, as cached arrays."""
        return self._get_cached(
            "groups", None, lambda: (np.array(self._get_group_variances()), np.array(self._get_group_fractions()))
        )

    def _get_group_quadrature(self) -> tuple[Array, Array]:
        """Return fewer variances and fractions than `_get_group_arrays`, with the same sums of smooth functions."""
        return self._get_cached("quadrature", None, lambda: compress_spectrum(*self._get_group_arrays()))

    def _get_group_sizes(self, feature_count: int) -> NDArray[np.intp]:
        """Return the sizes of the consecutive groups of features that may each have their own teacher."""
        return np.array([feature_count], np.intp)

    def _get_layer_widths(self, feature_count: int) -> list[int]:
        """Return the widths of the inputs and of each layer of random features. Empty for any other design."""
        return []

    @abstractmethod
    def _estimate_sampling_bytes(self, sample_count: int, feature_count: int) -> float:
        """Return the memory that drawing a matrix needs, in addition to the matrix."""

    @abstractmethod
    def _make_factory(self, feature_count: int, context: _core.ExecutionContext) -> _core.DesignFactory:
        """Return the core's sampler of this design."""

    @abstractmethod
    def _supports_matrix_free(self, *, as_gaussian: bool) -> bool:
        """Return whether matrix-free simulation covers the design, or with `as_gaussian` its Gaussian equivalent."""


def validate_design(design: Any) -> Design:
    return validate_instance(design, "design", Design, "IID() or Covariance(matrix)")  # type: ignore[type-abstract]
