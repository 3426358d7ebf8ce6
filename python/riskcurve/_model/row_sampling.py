"""How a model of real rows draws its training sets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from riskcurve import _core
from riskcurve._model.row_data import RowData, Stratum
from riskcurve._types import Array


@dataclass(frozen=True, eq=False)
class RowSampling:
    data: RowData
    strata: Sequence[Stratum]
    has_intercept: bool
    is_one_vs_rest: bool = False
    """Whether the labels are the indices of the strata."""

    def to_core(self) -> _core.ObservedRows:
        strata = [_core.RowStratum(*stratum) for stratum in self.strata]
        return _core.ObservedRows(self.data.labels, strata, self.has_intercept, self.is_one_vs_rest)

    def count_training_rows(self) -> int:
        return sum(stratum.training_count for stratum in self.strata)

    def count_test_rows(self) -> int:
        return len(self.data.labels) - self.count_training_rows()

    def make_trial_factory(self) -> _core.RowTrialFactory:
        return _core.RowTrialFactory(self.data.features._core_matrix, self.to_core())

    def draw_training_set(self, seed: int) -> tuple[Any, Array]:
        """Return copies of the features and the labels of the first trial with this seed."""
        rows = self.make_trial_factory().draw_training_rows(seed)
        return self.data.features._get_matrix()[rows], self.data.labels[rows]

    def estimate_solver_bytes(self) -> float:
        return self.data.features._estimate_solver_bytes(self.count_training_rows())
