"""Designs with independent features."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from riskcurve import _core
from riskcurve._enums import ENTRY_DISTRIBUTIONS
from riskcurve._model.component import component
from riskcurve._model.designs.base import SAMPLING_BYTES_PER_FEATURE, Design
from riskcurve._model.designs.whitening import CovarianceSummary
from riskcurve._model.theory_kind import TheoryKind
from riskcurve._validation.alignment import check_index_alignment, copy_labels
from riskcurve._validation.arrays import validate_array, validate_probabilities
from riskcurve._validation.scalars import MAX_MAGNITUDE, validate_choice

# Tuned: up to this many groups, the scalar channel computes a sweep of ridge faster than sums over the spectrum do.
_MAX_SMALL_GROUP_COUNT = 200


@component
class IID(Design):
    """Independent, identically distributed entries of mean 0 and variance 1.

    Parameters
    ----------
    entries : {"gaussian", "rademacher", "uniform", "laplace"}, default "gaussian"
        The distribution of an entry. Theory is the same for all of them.

    Examples
    --------
    >>> model = rc.Regression(n_samples=10, n_features=4, design=rc.IID("rademacher"), teacher=rc.Sparse(1), lam=0.1)
    >>> np.unique(model.sample().X)  # ±1/√n_features
    array([-0.5,  0.5])
    """

    entries: str = "gaussian"

    _has_independent_features = True

    def __post_init__(self) -> None:
        validate_choice(self.entries, "entries", ENTRY_DISTRIBUTIONS)

    def _get_theory_kind(self) -> TheoryKind:
        return TheoryKind.SCALAR_CHANNEL

    def _estimate_sampling_bytes(self, sample_count: int, feature_count: int) -> float:
        return SAMPLING_BYTES_PER_FEATURE * feature_count

    def _make_factory(self, feature_count: int, context: _core.ExecutionContext) -> _core.DesignFactory:
        return _core.IndependentDesignFactory(ENTRY_DISTRIBUTIONS[self.entries], np.ones(feature_count))

    def _supports_matrix_free(self, *, as_gaussian: bool) -> bool:
        return as_gaussian or self.entries == "gaussian"


@component
class Diagonal(Design):
    """Independent Gaussian features, in consecutive groups that each have one variance.

    Parameters
    ----------
    variances : sequence of float
        The positive variance of each group.
    fractions : sequence of float, optional
        The fraction of the features in each group. By default the groups are equal, so `variances` may also have an
        entry for each feature.

    Examples
    --------
    >>> design = rc.Diagonal([10, 1], fractions=[0.1, 0.9])
    >>> model = rc.Regression(n_samples=50, n_features=100, design=design, teacher=rc.Sparse(1), lam=np.inf)
    >>> round(rc.theory(model).test_error, 6)  # the mean variance
    1.9
    """

    variances: Sequence[float]
    fractions: Sequence[float] | None = None

    _has_independent_features = True

    def __post_init__(self) -> None:
        variances = validate_array(self.variances, "variances", low=1 / MAX_MAGNITUDE)
        check_index_alignment(variances=self.variances, fractions=self.fractions)
        self._set_fields(variances=tuple(variances.tolist()), _feature_labels=copy_labels(self.variances))
        self._set_fields(_has_large_spectrum=len(variances) > _MAX_SMALL_GROUP_COUNT)
        if self.fractions is not None:
            self._set_fields(fractions=validate_probabilities(self.fractions, "fractions", len(variances)))

    def _check_feature_count(self, n_features: float) -> None:
        if self.fractions is None and n_features % len(self.variances):
            raise ValueError(
                f"n_features={n_features} is not divisible by the number of variances, {len(self.variances)}: "
                "pass a variance for each feature, or pass fractions"
            )

    def _get_theory_kind(self) -> TheoryKind:
        return TheoryKind.SCALAR_CHANNEL

    def _get_group_variances(self) -> Sequence[float]:
        return self.variances

    def _summarize_covariance(self) -> CovarianceSummary:
        variances, fractions = self._get_group_arrays()
        return self._get_cached(
            "summary", None, lambda: CovarianceSummary(float(fractions @ variances), float(fractions @ variances**2))
        )

    def _accepts_grouped_teacher(self, group_count: int) -> bool:
        return group_count == len(self.variances)

    def _get_group_fractions(self) -> Sequence[float]:
        return self.fractions or [1 / len(self.variances)] * len(self.variances)

    def _get_group_sizes(self, feature_count: int) -> NDArray[np.intp]:
        group_ends = np.rint(np.cumsum(self._get_group_arrays()[1]) * feature_count)
        return np.asarray(np.diff(group_ends, prepend=0), np.intp)

    def _estimate_sampling_bytes(self, sample_count: int, feature_count: int) -> float:
        return SAMPLING_BYTES_PER_FEATURE * feature_count

    def _make_factory(self, feature_count: int, context: _core.ExecutionContext) -> _core.DesignFactory:
        variances = np.repeat(self.variances, self._get_group_sizes(feature_count))
        return _core.IndependentDesignFactory(_core.EntryDistribution.GAUSSIAN, variances)

    def _supports_matrix_free(self, *, as_gaussian: bool) -> bool:
        return True
