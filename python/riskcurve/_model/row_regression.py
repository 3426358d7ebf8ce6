"""Regression on real rows."""

import numpy as np

from riskcurve import _core
from riskcurve._model.base import Model
from riskcurve._model.component import keyword_component
from riskcurve._model.losses import Loss, Squared
from riskcurve._model.penalties import L1, Penalty
from riskcurve._model.row_data import RowData, Stratum, check_sample_count
from riskcurve._model.row_sampling import RowSampling
from riskcurve._model.theory_kind import TheoryKind
from riskcurve._validation.scalars import validate_bool, validate_instance

_METRICS = ("test_error", "train_error", "objective", "density", "l1_norm")


@keyword_component
class RowRegression(Model):
    """The model that `Regression.from_data` returns. It has no teacher, and so none of the metrics that need one."""

    n_samples: float
    lam: float
    data: RowData
    intercept: bool = True
    penalty: Penalty = L1()
    loss: Loss = Squared()

    def __post_init__(self) -> None:
        self._validate_common_fields()
        validate_instance(self.data, "data", RowData, "the value that from_data sets")
        self._set_fields(intercept=validate_bool(self.intercept, "intercept"))
        if self.loss._requires_binary_labels:
            raise ValueError(f"loss={self.loss} needs two classes: use TwoClasses.from_data")
        check_sample_count(self.n_samples, self._get_max_sample_count(), "AutoLasso")

    @property
    def n_features(self) -> int:
        """The number of columns of the data."""
        return self.data.features._shape[1]

    @property
    def alpha(self) -> float:
        """The `alpha` of `solve`, and of scikit-learn, that matches `lam` on a sample's X: lam/n_features."""
        return self.lam / self.n_features

    def _get_row_sampling(self) -> RowSampling:
        stratum = Stratum(np.arange(len(self.data.labels)), max(1, round(self.n_samples)), 1.0)
        return RowSampling(self.data, [stratum], self.intercept)

    def _get_theory_kind(self) -> TheoryKind:
        return TheoryKind.REAL_ROWS

    def _get_max_sample_count(self) -> int:
        return len(self.data.labels) - 1

    def _estimate_lam_scale(self) -> float:
        scale = self.data._estimate_lam_scale(self.n_samples, self.penalty, float(self.data.labels.std()))
        return scale * self.n_features / self.n_samples

    def _get_metric_names(self) -> tuple[str, ...]:
        return _METRICS

    def _has_full_covariance(self) -> bool:
        return False

    def _get_layer_widths(self) -> list[int]:
        return []

    def _estimate_sampling_bytes(self) -> float:
        return 0

    def _make_trial_factory(self, context: _core.ExecutionContext) -> _core.TrialFactory:
        return self._get_row_sampling().make_trial_factory()

    def _get_objective_divisors(self) -> tuple[float, float]:
        return self.n_samples, self.n_features

    def _has_intercept(self) -> bool:
        return self.intercept

    def _reports_coefficient_moments(self) -> bool:
        return False

    def _supports_auxiliary_problem(self) -> bool:
        return False

    def _describe_matrix_free_limitation(self) -> str:
        return "Regression.from_data"
