"""The design of random features, with one layer or more."""

import functools
import itertools
import math
from collections.abc import Collection, Sequence

import numpy as np

from riskcurve import _core
from riskcurve._enums import ACTIVATION_KINDS
from riskcurve._features import Activation, to_core_activation
from riskcurve._model.component import component
from riskcurve._model.designs.base import Design, NonlinearStructure
from riskcurve._model.designs.feature_moments import (
    LayerMoments,
    compute_equivalent_moments,
    compute_series_moments,
    sample_moments,
)
from riskcurve._model.designs.whitening import FeatureMoments, Whitening, check_decomposition_memory, whiten_features
from riskcurve._model.parameters import Column, ParameterTable
from riskcurve._model.theory_kind import TheoryKind
from riskcurve._validation.scalars import validate_choice, validate_integer, validate_real

# The sampler's memory: the weights with their padding, two layers of activations, and a block of test rows.
_BYTES_PER_WEIGHT = 10
_BYTES_PER_ACTIVATION = 16
_TEST_BLOCK_ROWS = 512


@component
class RandomFeatures(Design):
    """The centred features activation(Wz/√d), for standard normal inputs z and weights W.

    Parameters
    ----------
    activation : str or callable
        "tanh", "erf", "relu", "sign", "abs", "sigmoid", "softplus", "gelu", "sin", "identity",
        or a vectorised function.
    n_inputs : float
        The dimension d of z.
    hidden : sequence of float, default ()
        The widths of the layers before the last one.

    Examples
    --------
    >>> design = rc.RandomFeatures("identity", n_inputs=3)
    >>> X = rc.Regression(n_samples=20, n_features=10, design=design, teacher=rc.Sparse(1), lam=0.1).sample().X
    >>> int(np.linalg.matrix_rank(X, tol=1e-4))
    3
    """

    activation: Activation
    n_inputs: float
    hidden: Sequence[float] = ()

    def __post_init__(self) -> None:
        if not callable(self.activation):
            validate_choice(self.activation, "activation", ACTIVATION_KINDS)
        if not isinstance(self.hidden, Sequence | np.ndarray):
            raise TypeError(f"hidden must be a sequence of widths, not {self.hidden!r}")
        self._set_fields(
            n_inputs=validate_real(self.n_inputs, "n_inputs", strict=True),
            hidden=tuple(validate_real(width, "hidden", strict=True) for width in self.hidden),
        )
        compute_moments = _compute_layer_moments if callable(self.activation) else _compute_named_layer_moments
        self._set_fields(_layer_moments=compute_moments(self.activation, len(self.hidden) + 1))
        is_odd = all(moments.is_odd for moments in self._get_layer_moments())
        self._set_fields(_is_odd=is_odd, _quadratic_term_count=self.n_inputs * (self.n_inputs + 1) / 2)

    def _get_tabulated_fields(self) -> Collection[str]:
        return ("n_inputs", "hidden")

    def _accepts_latent_teacher(self) -> bool:
        return True

    def _get_layer_moments(self) -> list[LayerMoments]:
        return self.__dict__["_layer_moments"]  # type: ignore[no-any-return]

    def _get_theory_kind(self) -> TheoryKind:
        return TheoryKind.SCALAR_CHANNEL

    def _build_spectral_layers(self, parameters: ParameterTable, n_features: Column) -> list[_core.SpectralLayerTable]:
        widths = [parameters.get("n_inputs", self.n_inputs)]
        for index, width in enumerate(self.hidden):
            widths.append(parameters.select("hidden").get(str(index), width))
        widths.append(n_features)
        return [
            _core.SpectralLayerTable(widths[index + 1] / widths[index], moments.linear**2, moments.nonlinear**2)
            for index, moments in enumerate(self._get_layer_moments())
        ]

    def _has_random_weights(self) -> bool:
        return True

    def _draw_whitening(
        self, feature_count: int, generator: np.random.Generator, threads: int | None, gaussian_fraction: float = 0
    ) -> Whitening:
        widths = [max(1, round(width)) for width in (self.n_inputs, *self.hidden, feature_count)]
        check_decomposition_memory(max(widths))
        weights = [generator.standard_normal((width, fan_in)) for fan_in, width in itertools.pairwise(widths)]
        layers = self._get_layer_moments()
        parts = []
        if gaussian_fraction > 0:
            parts.append([gaussian_fraction * moment for moment in compute_equivalent_moments(weights, layers)])
        if gaussian_fraction < 1:
            if self.hidden:
                moments = sample_moments(weights, self.activation, layers, generator, threads)
            else:
                moments = compute_series_moments(weights[0], self.activation, layers[0])
            parts.append([(1 - gaussian_fraction) * moment for moment in moments])
        mixed = FeatureMoments(*(functools.reduce(np.add, terms) for terms in zip(*parts, strict=True)))
        return whiten_features(mixed, has_mean=gaussian_fraction < 1 and self._has_even_component())

    def _get_nonlinear_structure(self, parameters: ParameterTable) -> NonlinearStructure:
        structure = self._nonlinear_structure
        if not parameters.columns:
            return structure
        return structure._replace(input_count=parameters.get("n_inputs", self.n_inputs))

    @functools.cached_property
    def _nonlinear_structure(self) -> NonlinearStructure:
        """The variances of each layer pass through the linear parts of the later ones."""
        linear, quadratic, cubic, nonlinear = 1.0, 0.0, 0.0, 0.0
        for layer in self._get_layer_moments():
            gain = layer.linear**2
            quadratic = gain * quadratic + layer.quadratic**2
            cubic = gain * cubic + layer.cubic**2
            nonlinear = gain * nonlinear + layer.nonlinear**2
            linear *= gain
        if nonlinear == 0:
            return NonlinearStructure(0, 0, 0, self.n_inputs)
        return NonlinearStructure(
            quadratic / nonlinear, cubic / nonlinear, cubic / (linear + cubic or 1), self.n_inputs
        )

    def _has_even_component(self) -> bool:
        return not self.__dict__["_is_odd"]

    def _get_rank_bounds(self) -> list[float]:
        return [self.n_inputs, *self.hidden]

    def _get_layer_widths(self, feature_count: int) -> list[int]:
        hidden_widths = [validate_integer(width, "hidden") for width in self.hidden]
        return [validate_integer(self.n_inputs, "n_inputs"), *hidden_widths, feature_count]

    def _estimate_sampling_bytes(self, sample_count: int, feature_count: int) -> float:
        widths = self._get_layer_widths(feature_count)
        weight_count = sum(fan_in * fan_out for fan_in, fan_out in itertools.pairwise(widths))
        activation_count = max(sample_count, _TEST_BLOCK_ROWS) * max(widths[:-1])
        test_block_bytes = 8 * _TEST_BLOCK_ROWS * feature_count
        return _BYTES_PER_WEIGHT * weight_count + _BYTES_PER_ACTIVATION * activation_count + test_block_bytes

    def _make_factory(self, feature_count: int, context: _core.ExecutionContext) -> _core.DesignFactory:
        input_count, *widths = self._get_layer_widths(feature_count)
        layers = [
            _core.FeatureLayer(width, mean=moments.mean, linear_gain=moments.linear, nonlinear_std=moments.nonlinear)
            for width, moments in zip(widths, self._get_layer_moments(), strict=True)
        ]
        return _core.RandomFeatureDesignFactory(to_core_activation(self.activation), input_count, layers)

    def _supports_matrix_free(self, *, as_gaussian: bool) -> bool:
        return as_gaussian


def _compute_layer_moments(activation: Activation, layer_count: int) -> list[LayerMoments]:
    core_activation = to_core_activation(activation)
    layers = []
    input_variance = 1.0
    for _ in range(layer_count):
        input_std = math.sqrt(input_variance)
        expansion = _core.compute_hermite_expansion(core_activation, scale=input_std, order=3)
        b0, b1, b2, b3 = expansion.coefficients.tolist()
        nonlinear_std = math.sqrt(expansion.nonlinear_variance)
        layers.append(LayerMoments(b0, b1 / input_std, nonlinear_std, expansion.even_variance == 0, b2, b3))
        input_variance = b1**2 + expansion.nonlinear_variance
        if input_variance == 0:
            raise ValueError("activation must not be constant")
    return layers


_compute_named_layer_moments = functools.cache(_compute_layer_moments)
