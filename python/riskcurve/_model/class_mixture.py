"""The base class of the models that draw a fixed number of samples from each class."""

import bisect
import math
from abc import abstractmethod
from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from riskcurve import _core
from riskcurve._model.base import Model
from riskcurve._model.designs.base import SAMPLING_BYTES_PER_FEATURE
from riskcurve._model.row_data import RowData, Stratum, check_sample_count
from riskcurve._model.row_sampling import RowSampling
from riskcurve._types import Array
from riskcurve._validation.alignment import get_labels
from riskcurve._validation.arrays import MAX_AMPLITUDE, make_read_only, validate_array
from riskcurve._validation.scalars import validate_bool, validate_instance

CLASS_METRICS = ("test_error", "train_error", "objective", "density", "l1_norm", "score_mean", "score_std")


class ClassMixture(Model):
    """Gaussian classes, or classes of real rows. Each output minimises Σ loss(y, xᵀω + b) + lam·Σ penalty(ω)."""

    _is_one_vs_rest: ClassVar[bool]
    """Whether the labels are class indices with an output for each, rather than -1 and +1 with one output."""

    if TYPE_CHECKING:

        @property
        def means(self) -> ArrayLike: ...
        @property
        def intercept(self) -> bool: ...
        @property
        def data(self) -> RowData | None: ...

    @property
    def n_features(self) -> int:
        """The number of columns of `means`."""
        return int(np.shape(self.means)[1])

    @property
    def alpha(self) -> float:
        """The `alpha` of `solve`, and of scikit-learn, that matches `lam` on a sample's X: lam/n_samples."""
        return self.lam / self.n_samples

    @abstractmethod
    def _get_proportions(self) -> Sequence[float]:
        """Return the probability of each class."""

    @abstractmethod
    def _format_proportions(self) -> str:
        """Return the field that sets the proportions with its value, for an error message."""

    def _get_covariance_roots(self) -> list[Array]:
        """Return a root of each class's covariance. Empty for the identity."""
        return []

    def _validate_class_fields(self) -> dict[str, Any]:
        """Validate the fields that every mixture has. Return the pandas labels of the features in `means`."""
        self._validate_common_fields()
        means = make_read_only(validate_array(self.means, "means", 2, -MAX_AMPLITUDE, MAX_AMPLITUDE))
        feature_labels = _get_mean_labels(self.means)
        self._set_fields(means=means, intercept=validate_bool(self.intercept, "intercept"))
        return feature_labels

    def _check_data(self) -> None:
        if self.data is None:
            return
        data = validate_instance(self.data, "data", RowData, "the value that from_data sets")
        if self._has_full_covariance() or not np.array_equal(self.means, data._class_means):
            raise ValueError("the means and covariances of a from_data model come from its rows, and cannot be set")
        check_sample_count(self.n_samples, self._find_max_sample_count(data), "AutoLassoClassifier")

    def _find_max_sample_count(self, data: RowData) -> int:
        """Return the largest training set that leaves a row of each class."""

        def exhausts_class(sample_count: int) -> bool:
            classes = zip(self._split_sample_count(sample_count), data._class_rows, strict=True)
            return any(count >= len(rows) for count, rows in classes)

        return bisect.bisect_left(range(len(data.labels)), True, key=exhausts_class) - 1

    def _split_sample_count(self, sample_count: int) -> list[int]:
        """Return the number of training rows of each class. None of them decreases as `sample_count` grows."""
        proportions = self._get_proportions()
        counts = [sample_count] + [0] * (len(proportions) - 1)
        # Each class, from the last, takes its share of the rows that remain.
        for index in range(len(proportions) - 1, 0, -1):
            counts[index] = round(proportions[index] / math.fsum(proportions[: index + 1]) * counts[0])
            counts[0] -= counts[index]
        return counts

    def _get_class_counts(self) -> list[int]:
        """Split the nearest integer to n_samples. Raise ValueError if a class gets no samples."""
        counts = self._split_sample_count(round(self.n_samples))
        if min(counts) == 0:
            raise ValueError(
                f"n_samples={self.n_samples} with {self._format_proportions()} leaves a class without samples"
            )
        return counts

    def _get_row_sampling(self) -> RowSampling | None:
        if self.data is None:
            return None
        strata = map(Stratum, self.data._class_rows, self._get_class_counts(), self._get_proportions(), strict=True)
        return RowSampling(self.data, list(strata), self.intercept, self._is_one_vs_rest)

    def _get_max_sample_count(self) -> int | None:
        return None if self.data is None else self._find_max_sample_count(self.data)

    def _estimate_lam_scale(self) -> float:
        if self.data is not None:
            return self.data._estimate_lam_scale(
                self.n_samples, self.penalty, self._estimate_label_deviation(self.data)
            )
        feature_variance = np.mean([(root**2).sum(axis=0) for root in self._get_covariance_roots()] or 1)
        return math.sqrt(self.n_samples * feature_variance)

    @staticmethod
    def _estimate_label_deviation(data: RowData) -> float:
        """Return the mean standard deviation of the labels ±1 of one class against the rest."""
        fractions = data._compute_class_fractions()
        return float(np.mean(2 * np.sqrt(fractions * (1 - fractions))))

    def _has_full_covariance(self) -> bool:
        return bool(self._get_covariance_roots())

    def _get_layer_widths(self) -> list[int]:
        return []

    def _estimate_sampling_bytes(self) -> float:
        sample_count, feature_count = self._get_integer_sizes()
        return feature_count * (8 * sample_count if self._has_full_covariance() else SAMPLING_BYTES_PER_FEATURE)

    def _make_trial_factory(self, context: _core.ExecutionContext) -> _core.TrialFactory:
        if (sampling := self._get_row_sampling()) is not None:
            return sampling.make_trial_factory()
        moments = zip_longest(np.asarray(self.means), self._get_covariance_roots())
        distributions = [_core.GaussianClass(mean, root) for mean, root in moments]
        labels = range(len(distributions)) if self._is_one_vs_rest else (-1, 1)
        classes = map(
            _core.ClassSpec, distributions, labels, self._get_class_counts(), self._get_proportions(), strict=True
        )
        return _core.ClassTrialFactory(list(classes), self.intercept, self._is_one_vs_rest)

    def _get_objective_divisors(self) -> tuple[float, float]:
        return 1, 1

    def _has_intercept(self) -> bool:
        return self.intercept

    def _reports_coefficient_moments(self) -> bool:
        return True

    def _supports_auxiliary_problem(self) -> bool:
        return False


def _get_mean_labels(means: Any) -> dict[str, Any]:
    """Return the pandas labels of the features, from a DataFrame or from a Series for each class."""
    if isinstance(means, list | tuple):
        return {f"means[{index}].index": get_labels(mean) for index, mean in enumerate(means)}
    return {"means.columns": get_labels(means, 1)}
