"""Held-out scores at any alpha: from the leverage step on one fit, or from real fits on folds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from riskcurve import _core
from riskcurve._resources.memory import get_memory_budget
from riskcurve._tuning.splits import Rows, Split
from riskcurve._types import Array

# The error that this gap leaves in a held-out criterion is far under its sampling noise.
HELD_OUT_OPTIONS = _core.SolverOptions(tol=1e-4, max_iter=20_000)
# A probe uses the fewest folds that hold this many test rows.
_MIN_PROBE_ROW_COUNT = 30
# The folds keep their matrices between alphas within this many bytes, or this fraction of the available memory.
_MAX_RESIDENT_BYTES = 2**31
_RESIDENT_MEMORY_FRACTION = 0.4
# Starting a thread costs more than a fold of fewer entries takes at one alpha.
_MIN_PARALLEL_ENTRY_COUNT = 5000
# The leverage step is not trusted for a row whose 1 - H is under this fraction of the mean of 1 - H.
_MIN_RELATIVE_LEVERAGE_COMPLEMENT = 0.1


class HeldOutPoint(NamedTuple):
    scores: Array
    """A row for each of the scorer's `rows`, or for the first `probe_size` of them, and a column for each output."""
    relative_gap: float
    loss_fraction: float
    """The training loss of one of the fits, over its null loss."""
    support_size: int
    """Of that fit, for its largest output."""


class UnreliableLeverageError(Exception):
    """So many rows need an exact refit that folds cost less."""


@dataclass(frozen=True, eq=False)
class CoreProblem:
    dataset: _core.Dataset
    full_path: _core.RegularizationPath
    context: _core.ExecutionContext
    row_count: int
    entry_count: int
    bytes_per_fit: float

    def make_fold(self, split: Split) -> _core.CrossValidationFold:
        return _core.CrossValidationFold(self.dataset, *split)

    def predict_folds(self, folds: Sequence[_core.CrossValidationFold], alpha: float) -> tuple[Array, float]:
        """Return the scores of the folds' test rows in order, and the largest relative gap."""
        requested_bytes = min(_MAX_RESIDENT_BYTES, len(folds) * self.bytes_per_fit)
        budget = _RESIDENT_MEMORY_FRACTION * get_memory_budget(requested_bytes / _RESIDENT_MEMORY_FRACTION)
        resident_count = round(budget / self.bytes_per_fit)
        max_concurrency = max(1, resident_count) if self.entry_count >= _MIN_PARALLEL_ENTRY_COUNT else 1
        predictions = _core.predict_cross_validation(
            folds, np.array([alpha]), HELD_OUT_OPTIONS, resident_count, max_concurrency, self.context
        )
        scores = np.concatenate([prediction.scores for prediction in predictions])
        return scores, max(prediction.max_relative_gaps.item() for prediction in predictions)


class Scorer(ABC):
    rows: Rows
    """The row of the data set that each held-out score belongs to."""
    probe_size: int

    @abstractmethod
    def evaluate(self, alpha: float) -> HeldOutPoint: ...

    @abstractmethod
    def probe(self, alpha: float) -> HeldOutPoint:
        """Return a cheaper and less accurate evaluation, which only decides whether a full one is worthwhile."""


class FoldScorer(Scorer):
    def __init__(self, problem: CoreProblem, splits: Sequence[Split]) -> None:
        self._problem = problem
        self._folds = [problem.make_fold(split) for split in splits]
        self.rows = np.concatenate([test for _, test in splits])
        cumulative_sizes = np.cumsum([len(test) for _, test in splits])
        self._probe_fold_count = min(len(splits), int(np.searchsorted(cumulative_sizes, _MIN_PROBE_ROW_COUNT)) + 1)
        self.probe_size = int(cumulative_sizes[self._probe_fold_count - 1])

    def evaluate(self, alpha: float) -> HeldOutPoint:
        return self._predict(self._folds, alpha)

    def probe(self, alpha: float) -> HeldOutPoint:
        return self._predict(self._folds[: self._probe_fold_count], alpha)

    def _predict(self, folds: Sequence[_core.CrossValidationFold], alpha: float) -> HeldOutPoint:
        scores, relative_gap = self._problem.predict_folds(folds, alpha)
        path = folds[0].path
        return HeldOutPoint(
            scores, relative_gap, path.compute_loss_fraction(self._problem.context), path.count_support()
        )


class LeverageScorer(Scorer):
    """Leave-one-out scores by the leverage step, with an exact refit for each row of very high leverage.

    `max_leverages`, if given, are those of all `column_count` columns, and must be small. A Lasso's leverages lie
    under them and sum to its support size, so a multiple of them is accurate enough, and costs nothing.
    """

    def __init__(
        self, problem: CoreProblem, max_refit_count: int, max_leverages: Array | None = None, column_count: int = 0
    ) -> None:
        self._problem = problem
        self._max_refit_count = max_refit_count
        self._max_leverages = max_leverages
        self._column_count = column_count
        self._refits: dict[int, _core.CrossValidationFold] = {}
        self.rows = np.arange(problem.row_count)
        self.probe_size = problem.row_count

    def evaluate(self, alpha: float) -> HeldOutPoint:
        point, leverages = self._take_leverage_step(alpha)
        complements = 1 - leverages
        is_unreliable = complements < _MIN_RELATIVE_LEVERAGE_COMPLEMENT * complements.mean(axis=0)
        refit_rows = np.flatnonzero(is_unreliable.any(axis=1)).tolist()
        if not refit_rows:
            return point
        if len(self._refits.keys() | refit_rows) > self._max_refit_count:
            raise UnreliableLeverageError
        for row in refit_rows:
            if row not in self._refits:
                self._refits[row] = self._problem.make_fold((np.delete(self.rows, row), np.array([row])))
        point.scores[refit_rows], gap = self._problem.predict_folds([self._refits[row] for row in refit_rows], alpha)
        return point._replace(relative_gap=max(point.relative_gap, gap))

    def probe(self, alpha: float) -> HeldOutPoint:
        return self._take_leverage_step(alpha)[0]

    def _take_leverage_step(self, alpha: float) -> tuple[HeldOutPoint, Array]:
        path = self._problem.full_path
        context = self._problem.context
        fit = path.solve(alpha, HELD_OUT_OPTIONS, context)
        if self._max_leverages is None:
            leverages = path.compute_leverages(context)
        else:
            support_fractions = np.count_nonzero(fit.coefficients, axis=0) / self._column_count
            leverages = np.outer(self._max_leverages, support_fractions)
        scores = path.compute_held_out_scores(leverages, context)
        point = HeldOutPoint(scores, fit.max_relative_gap, path.compute_loss_fraction(context), path.count_support())
        return point, leverages
