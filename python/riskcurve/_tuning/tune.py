"""Fits an elastic net at the alpha with the best held-out criterion."""

import contextlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from riskcurve import _core
from riskcurve._model.penalties import ElasticNet
from riskcurve._resources.context import make_context
from riskcurve._solver.data import TrainingData
from riskcurve._solver.solve import DEFAULT_MAX_ITER, DEFAULT_TOL
from riskcurve._tuning.grid import GridSearch, PathBounds
from riskcurve._tuning.scorers import CoreProblem, FoldScorer, LeverageScorer, Scorer, UnreliableLeverageError
from riskcurve._tuning.selection import ErrorCurve, choose_indices, estimate_error_stderr, estimate_selection_bias
from riskcurve._tuning.splits import Rows, Split, choose_fold_count, make_stratified_splits
from riskcurve._tuning.tasks import Task
from riskcurve._types import Array

_PATH_OPTIONS = _core.SolverOptions(tol=1e-6, max_iter=DEFAULT_MAX_ITER)
_FINAL_OPTIONS = _core.SolverOptions(tol=DEFAULT_TOL, max_iter=DEFAULT_MAX_ITER)
# A ridge fit is negligible once it explains, and spends on degrees of freedom, one over this factor of what it could.
_MAX_RIDGE_FACTOR = 100
# A column can enter once its penalty is under this many standard errors of its gradient.
_COMPETITIVE_DEVIATIONS = 10
# A matrix with a smaller fraction of nonzeros has rare columns, whose rows the leverage step cannot hold out.
_MIN_LEVERAGE_DENSITY = 0.25
# Under a loss without a minimum, this fraction of the null loss means that the classes are separated.
_SEPARATED_LOSS_FRACTION = 4e-3
# The leverage step costs less than folds with this many rows for each column, or this many columns for each row.
_TALL_ROWS_PER_COLUMN = 30
_LEVERAGE_COLUMNS_PER_ROW = 2
# A dense matrix with a smaller fraction of nonzeros is solved faster in sparse storage.
_MAX_SPARSE_DENSITY = 0.08
# On fewer rows the leverage step is less accurate than folds.
_MIN_LEVERAGE_ROW_COUNT = 200
# Under this bound, any leverage between zero and the bound gives nearly the same held-out error.
_MAX_BOUNDED_LEVERAGE = 0.1


@dataclass(frozen=True)
class TuningOptions:
    l1_ratio: float = 1
    has_intercept: bool = True
    one_standard_error: bool = False
    alphas: Array | None = None
    """A fixed grid, in decreasing order."""
    splits: Sequence[Split] | int | None = None
    """The folds, or their count. None lets the cost decide between folds and the leverage step."""
    threads: int | None = None
    standardize: bool = False


@dataclass(frozen=True, eq=False)
class AlphaSelection:
    alphas: Array
    chosen_index: int
    coefficients: Array
    """By alpha, output and feature."""
    intercepts: Array
    """By alpha and output."""
    criterion: ErrorCurve
    error: ErrorCurve
    test_error: float
    test_error_stderr: float
    held_out_scores: Array
    """At the chosen alpha, by row and output. NaN for a row that no split tests."""


def tune_alpha(
    data: TrainingData, task: Task, group_indices: Rows, error_weights: Array, options: TuningOptions
) -> AlphaSelection:
    """`group_indices` run from zero without gaps. `error_weights` weight the rows in the reported error."""
    labels = task.encode_labels(data.y)
    weights = np.ones(len(labels)) if data.sample_weights is None else data.sample_weights
    problem = _make_core_problem(data, task, labels, options)

    def search_grid(scorer: Scorer) -> tuple[Rows, dict[float, Array]]:
        if options.alphas is not None:
            return scorer.rows, {alpha: scorer.evaluate(alpha).scores for alpha in options.alphas.tolist()}
        test_labels = labels[scorer.rows]
        test_weights = weights[scorer.rows]

        def compute_mean_criterion(scores: Array) -> float:
            count = len(scores)
            total = task.compute_criterion(test_labels[:count], scores) @ test_weights[:count]
            return float(total / test_weights[:count].sum())

        bounds = _find_path_bounds(problem, data, task, labels, options.l1_ratio)
        return scorer.rows, GridSearch(scorer, compute_mean_criterion, bounds).run()

    rows, scores_by_alpha = _search_with_cheapest_scorer(search_grid, problem, data, task, group_indices, options)
    alphas = np.array(list(scores_by_alpha))
    scores = list(scores_by_alpha.values())

    test_labels = labels[rows]
    test_groups = np.unique(group_indices[rows], return_inverse=True)[1]
    row_criteria = np.array([task.compute_criterion(test_labels, entry) for entry in scores])
    row_errors = np.array([task.compute_error(test_labels, entry) for entry in scores])
    criterion = ErrorCurve.from_rows(row_criteria, weights[rows], test_groups)
    error = ErrorCurve.from_rows(row_errors, error_weights[rows], test_groups)
    chosen_index = int(choose_indices(criterion.means, criterion.compute_stderr(), options.one_standard_error))
    bias = estimate_selection_bias(criterion, error, options.one_standard_error)

    coefficients, intercepts = _fit_full_path(problem, alphas, chosen_index)
    if data.excluded_columns is not None:
        coefficients[..., data.excluded_columns] = 0
    return AlphaSelection(
        alphas=alphas,
        chosen_index=chosen_index,
        coefficients=coefficients,
        intercepts=intercepts,
        criterion=criterion,
        error=error,
        test_error=float(error.means[chosen_index] + bias),
        test_error_stderr=estimate_error_stderr(error, chosen_index, bias, task.unseen_error),
        held_out_scores=_average_by_row(scores[chosen_index], rows, len(labels)),
    )


def _make_core_problem(data: TrainingData, task: Task, labels: Array, options: TuningOptions) -> CoreProblem:
    context = make_context(options.threads)
    nonzero_count = data.x.count_nonzeros()
    x = data.x.to_sparse() if nonzero_count < _MAX_SPARSE_DENSITY * math.prod(data.x.shape) else data.x
    dataset = _core.Dataset(
        _core.InputMatrix(x.to_core(), context),
        task.loss._to_core(),
        ElasticNet(options.l1_ratio, 1 - options.l1_ratio)._to_core(),
        labels,
        options.has_intercept,
        options.standardize,
        data.sample_weights,
        data.penalty_weights,
    )
    return CoreProblem(
        dataset=dataset,
        full_path=_core.RegularizationPath(dataset),
        context=context,
        row_count=len(labels),
        entry_count=nonzero_count,
        bytes_per_fit=x.estimate_solver_bytes(),
    )


def _search_with_cheapest_scorer[T](
    search_grid: Callable[[Scorer], T],
    problem: CoreProblem,
    data: TrainingData,
    task: Task,
    group_indices: Rows,
    options: TuningOptions,
) -> T:
    splits = options.splits
    group_count = int(group_indices.max()) + 1
    if splits is None:
        splits = choose_fold_count(problem.row_count, group_count)
        if group_count == problem.row_count and (scorer := _make_leverage_scorer(problem, data, task, splits, options)):
            with contextlib.suppress(UnreliableLeverageError):
                return search_grid(scorer)
    if isinstance(splits, int):
        splits = make_stratified_splits(data.y, group_indices, splits)
    return search_grid(FoldScorer(problem, splits))


def _make_leverage_scorer(
    problem: CoreProblem, data: TrainingData, task: Task, fold_count: int, options: TuningOptions
) -> LeverageScorer | None:
    """Return None if folds cost less, or are more accurate."""
    row_count, column_count = data.x.shape
    is_sparse = problem.entry_count < _MIN_LEVERAGE_DENSITY * row_count * column_count
    if options.l1_ratio == 0 and task.loss._properties.is_quadratic and not is_sparse:
        return LeverageScorer(problem, fold_count)  # the step is exact for ridge
    if row_count < _MIN_LEVERAGE_ROW_COUNT or options.l1_ratio < 1 or is_sparse:
        return None
    if row_count >= _TALL_ROWS_PER_COLUMN * column_count and task.loss._properties.is_quadratic:
        max_leverages = problem.full_path.compute_max_leverages(problem.context)
        if max_leverages.max() <= _MAX_BOUNDED_LEVERAGE:
            return LeverageScorer(problem, fold_count, max_leverages, column_count)
    return LeverageScorer(problem, fold_count) if column_count >= _LEVERAGE_COLUMNS_PER_ROW * row_count else None


def _find_path_bounds(
    problem: CoreProblem, data: TrainingData, task: Task, labels: Array, l1_ratio: float
) -> PathBounds:
    row_count, column_count = data.x.shape
    penalty_weights = np.ones(column_count) if data.penalty_weights is None else data.penalty_weights
    norms = problem.full_path.get_column_norms(problem.context)[:column_count]
    gradient = problem.full_path.compute_null_gradient(problem.context)[:column_count]
    columns = np.flatnonzero((norms > 0) & (penalty_weights > 0))
    if not gradient[columns].any():
        return PathBounds(0, 0, 0, 0, False, 0, 0)

    # The alphas at which each part of the penalty, alone, has these effects.
    scales = norms[columns] / penalty_weights[columns] / row_count
    max_l1 = (gradient[columns] / penalty_weights[columns]).max() / row_count
    ridges = norms[columns] * scales
    weakest_l1 = max_l1 * scales.min() / scales.max()
    competitive_l1 = _COMPETITIVE_DEVIATIONS * scales.min() * labels.std(axis=0).max()

    # At a large alpha, those two fractions are these values over alpha. The sum of `ridges` bounds both.
    explained = (gradient[columns] ** 2 / penalty_weights[columns]).sum() / row_count**2
    label_variance = labels.var(axis=0).min()
    max_ridge = ridges.sum()
    if label_variance > 0:
        max_ridge = min(max_ridge, max(explained / label_variance, max_ridge / row_count))

    def combine(l1_alpha: float, l2_alpha: float) -> float:
        parts = ((l1_alpha, l1_ratio), (l2_alpha, 1 - l1_ratio))
        return min(float(alpha) / ratio for alpha, ratio in parts if ratio > 0)

    has_minimum = task.loss._properties.attains_minimum
    return PathBounds(
        max_alpha=combine(max_l1, _MAX_RIDGE_FACTOR * max_ridge if l1_ratio < 0.5 else np.inf),
        min_alpha=task.min_alpha_fraction * combine(weakest_l1, task.min_alpha_fraction * ridges.min()),
        competitive_alpha=combine(competitive_l1, ridges.min()),
        max_support_size=len(columns),
        is_wide=len(columns) >= row_count,
        min_loss_fraction=0 if has_minimum else _SEPARATED_LOSS_FRACTION,
        min_improvement=task.min_improvement,
    )


def _fit_full_path(problem: CoreProblem, alphas: Array, chosen_index: int) -> tuple[Array, Array]:
    points = [
        problem.full_path.solve(alpha, _FINAL_OPTIONS if index == chosen_index else _PATH_OPTIONS, problem.context)
        for index, alpha in enumerate(alphas.tolist())
    ]
    return np.array([point.coefficients.T for point in points]), np.array([point.intercepts for point in points])


def _average_by_row(scores: Array, rows: Rows, row_count: int) -> Array:
    sums = np.zeros((row_count, scores.shape[1]))
    np.add.at(sums, rows, scores)
    counts = np.bincount(rows, minlength=row_count)[:, None]
    return np.divide(sums, counts, out=np.full_like(sums, np.nan), where=counts > 0)
