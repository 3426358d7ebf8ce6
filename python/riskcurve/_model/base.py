"""The base class of all models."""

import copy
import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from numpy.typing import NDArray

from riskcurve import _core
from riskcurve._model.component import Component
from riskcurve._model.losses import Loss, validate_loss
from riskcurve._model.parameters import FieldPath
from riskcurve._model.penalties import Penalty, validate_penalty
from riskcurve._model.row_sampling import RowSampling
from riskcurve._model.theory_kind import MONTE_CARLO_KINDS, TABULATED_KINDS, TheoryKind
from riskcurve._resources.context import make_context
from riskcurve._resources.memory import check_available_memory
from riskcurve._types import Array
from riskcurve._validation.scalars import validate_instance, validate_integer, validate_real, validate_seed

# The core pads each column of a matrix by at most this many rows.
_MAX_PADDING_ROWS = 16


@dataclass(frozen=True, eq=False)
class Sample:
    """One data set, from `model.sample`.

    Attributes
    ----------
    X : ndarray of shape (n_samples, n_features)
        The features, scaled so that `solve(X, y, model.alpha)` is the model's problem. Sparse if `from_data` had
        a sparse matrix.
    y : ndarray of shape (n_samples,)
        The labels. For `Multiclass` they are class indices, and output k is fitted to `np.where(y == k, 1, -1)`.
    coef : ndarray or None
        The teacher: on the inputs if it is `Latent`, and None for `TwoClasses`, `Multiclass` and for real rows.
    """

    X: Array
    y: Array
    coef: Array | None


class Model(Component):
    """A distribution of training sets, with the estimator that is fitted to them."""

    if TYPE_CHECKING:

        @property
        def n_samples(self) -> float: ...
        @property
        def n_features(self) -> float: ...
        @property
        def lam(self) -> float: ...
        @property
        def penalty(self) -> Penalty: ...
        @property
        def loss(self) -> Loss: ...

    @property
    @abstractmethod
    def alpha(self) -> float:
        """The `alpha` of `solve`, and of scikit-learn, that matches `lam` on a sample's X."""

    def sample(self, seed: int = 0) -> Sample:
        """Draw the training data of the first trial that `simulate` runs with this seed.

        Parameters
        ----------
        seed : int, default 0
            From 0 to 2**64 - 1.

        Returns
        -------
        Sample
            The features `.X`, the labels `.y` and the teacher `.coef`.

        Examples
        --------
        >>> data = rc.Regression(n_samples=20, n_features=5, teacher=rc.Sparse(0.5), lam=0.1).sample(seed=1)
        >>> data.X.shape, np.allclose(data.X @ data.coef, data.y)
        ((20, 5), True)
        """
        seed = validate_seed(seed)
        sample_count, feature_count = self._get_integer_sizes()
        if (sampling := self._get_row_sampling()) is not None:
            return Sample(*sampling.draw_training_set(seed), None)
        required_bytes = 8 * (sample_count + _MAX_PADDING_ROWS) * feature_count + self._estimate_sampling_bytes()
        check_available_memory(required_bytes, f"a sample of {sample_count} by {feature_count}")
        context = make_context(None)
        sample = _core.sample_training_set(self._make_trial_factory(context), seed, context)
        return Sample(sample.x, sample.y, sample.teacher_coef if sample.teacher_coef.size else None)

    def _validate_common_fields(self) -> None:
        validate_penalty(self.penalty)
        validate_loss(self.loss)
        self._set_fields(
            n_samples=validate_real(self.n_samples, "n_samples", strict=True),
            lam=validate_real(self.lam, "lam", 0, math.inf),
        )

    def _without_lam(self) -> Self:
        """Return a copy with lam=0, as a key that is equal for the models of one regularization path."""
        key = copy.copy(self)
        key._set_fields(lam=0)
        return key

    def _check_axis(self, path: FieldPath, values: NDArray[Any]) -> None:
        """Raise if a value of the field at `path` is invalid, given that the smallest and the largest are valid."""

    def _check_prediction_memory(self, point_count: int) -> None:
        """Raise MemoryError if theory's metrics for each feature do not fit in memory at this many points."""

    def _get_theory_kind(self) -> TheoryKind | None:
        """Return the theory that applies, or None if there is none."""
        return None

    def _uses_monte_carlo(self) -> bool:
        """Return whether the theory is an average over random draws."""
        return self._get_theory_kind() in MONTE_CARLO_KINDS

    def _has_tabulated_theory(self) -> bool:
        """Return whether the limit can compute many points of a sweep in one call."""
        return self._get_theory_kind() in TABULATED_KINDS

    def _has_conditional_theory(self) -> bool:
        """Return whether a trial draws a teacher or weights, on which the theory at finite sizes can condition."""
        return False

    def _may_need_finite_size(self) -> bool:
        """Return False if the limit is close at all sizes. It is the only test that the fastest theories pay for."""
        return False

    def _get_threshold_sizes(self) -> list[float]:
        """Return the sample sizes at which there may be an interpolation threshold."""
        return [self.n_features]

    def _get_row_sampling(self) -> RowSampling | None:
        """Return how training sets of the nearest integer size are drawn from real rows, or None if there are none."""
        return None

    def _get_max_sample_count(self) -> int | None:
        """Return the largest valid n_samples, or None if there is no limit."""
        return None

    def _estimate_lam_scale(self) -> float | None:
        """Return the standard deviation of the empty model's gradient in units of lam, or None to use theory's."""
        return None

    def _get_coef_shape(self) -> tuple[int, ...]:
        """Return the shape of the coefficients of a fit, which has a row for each output if there are several."""
        return (round(self.n_features),)

    def _get_integer_sizes(self) -> tuple[int, int]:
        """Return n_samples and n_features for sampling. Theory accepts any positive reals."""
        return validate_integer(self.n_samples, "n_samples"), validate_integer(self.n_features, "n_features")

    @abstractmethod
    def _get_metric_names(self) -> tuple[str, ...]:
        """Return the metrics that theory and simulation both report, other than those for each feature."""

    @abstractmethod
    def _has_full_covariance(self) -> bool:
        """Return whether the features are Gaussian with a covariance that is given as a matrix."""

    @abstractmethod
    def _get_layer_widths(self) -> list[int]:
        """Return the widths of the inputs and of each layer of random features. Empty for any other features."""

    @abstractmethod
    def _estimate_sampling_bytes(self) -> float:
        """Return the memory that drawing a training set needs, in addition to its matrix."""

    @abstractmethod
    def _make_trial_factory(self, context: _core.ExecutionContext) -> _core.TrialFactory:
        """Return the core's sampler of this model's trials."""

    @abstractmethod
    def _get_objective_divisors(self) -> tuple[float, float]:
        """Return a and b, where the objective is (1/a)·Σ loss + (lam/b)·Σ r."""

    @abstractmethod
    def _has_intercept(self) -> bool: ...

    @abstractmethod
    def _reports_coefficient_moments(self) -> bool:
        """Return whether results have `coef_mean` and `coef_std`."""

    @abstractmethod
    def _supports_auxiliary_problem(self) -> bool: ...

    def _supports_message_passing(self) -> bool:
        """Return whether this is regression under the squared loss, on independent features."""
        return False

    @abstractmethod
    def _describe_matrix_free_limitation(self) -> str | None:
        """Return the part of the model that matrix-free simulation does not cover, for an error message, or None."""


def validate_model(model: Any) -> Model:
    return validate_instance(model, "model", Model, "a Regression")  # type: ignore[type-abstract]
