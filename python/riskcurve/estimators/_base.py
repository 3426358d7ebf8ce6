"""What the regressor and the classifier share: validation, standardization and the fitted attributes."""

import numbers
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, is_classifier
from sklearn.model_selection import check_cv
from sklearn.utils.validation import check_is_fitted, validate_data
lazy from matplotlib.axes import Axes

from riskcurve._errors import require_optional_dependency
from riskcurve._solver.data import TrainingData, validate_sample_weight, validate_training_data
from riskcurve._tuning.splits import Rows, Split, index_groups, validate_splits
from riskcurve._tuning.tasks import Task
from riskcurve._tuning.tune import AlphaSelection, TuningOptions, tune_alpha
from riskcurve._types import Array
from riskcurve._validation.alignment import check_data_alignment, check_index_alignment
from riskcurve._validation.arrays import validate_array
from riskcurve._validation.missing import check_not_missing, check_unmasked
from riskcurve._validation.scalars import validate_bool, validate_integer, validate_real
lazy from riskcurve.estimators import _plots

_MATRIX_FORMATS: dict[str, Any] = {"dtype": [np.float64, np.float32], "accept_sparse": ["csr", "csc"]}


class AutoLinearModel(BaseEstimator):  # type: ignore[misc]
    # With metadata routing enabled, `groups` reaches `fit` without a call to `set_fit_request`.
    __metadata_request__fit: ClassVar = {"groups": True}

    def __init__(
        self,
        *,
        l1_ratio: float = 1.0,
        fit_intercept: bool = True,
        standardize: bool = False,
        penalty_weight: ArrayLike | None = None,
        alphas: ArrayLike | None = None,
        cv: Any = None,
        one_standard_error: bool = False,
        threads: int | None = None,
    ) -> None:
        self.l1_ratio = l1_ratio
        self.fit_intercept = fit_intercept
        self.standardize = standardize
        self.penalty_weight = penalty_weight
        self.alphas = alphas
        self.cv = cv
        self.one_standard_error = one_standard_error
        self.threads = threads

    def plot(self, ax: Axes | None = None) -> Axes:
        """Plot the held-out squared error against alpha, with its standard error and the chosen alpha.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw; by default, in a new figure.

        Returns
        -------
        matplotlib.axes.Axes
        """
        check_is_fitted(self)
        with require_optional_dependency("matplotlib", "plot"):
            plot_error_path = _plots.plot_error_path
        return plot_error_path(self.alphas_, self.mse_path_, self.mse_stderr_, self.alpha_, ax)

    def plot_path(self, ax: Axes | None = None) -> Axes:
        """Plot the coefficients against alpha. The legend names the largest ones at the chosen alpha.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw; by default, in a new figure.

        Returns
        -------
        matplotlib.axes.Axes
        """
        check_is_fitted(self)
        with require_optional_dependency("matplotlib", "plot"):
            plot_coefficient_path = _plots.plot_coefficient_path
        feature_names = getattr(self, "feature_names_in_", None)
        class_names = getattr(self, "classes_", None)
        return plot_coefficient_path(self.alphas_, self.coef_path_, self.alpha_, feature_names, class_names, ax)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _validate_fit_arguments(
        self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None, groups: ArrayLike | None, *, y_numeric: bool
    ) -> tuple[Any, Any, Array | None]:
        check_samples(X, y, sample_weight, self.penalty_weight)
        check_index_alignment(X=X, y=y, sample_weight=sample_weight, groups=groups)
        x, labels = validate_data(self, X, y, ensure_min_samples=2, y_numeric=y_numeric, **_MATRIX_FORMATS)
        if isinstance(sample_weight, numbers.Real):
            sample_weight = np.full(len(labels), sample_weight)
        return x, labels, None if sample_weight is None else validate_sample_weight(sample_weight, len(labels))

    def _fit_task(
        self,
        task: Task,
        x: Any,
        y: Array,
        groups: ArrayLike | None,
        fit_weights: Array | None,
        error_weights: Array | None,
    ) -> AlphaSelection:
        """Tune alpha, and set the attributes that both estimators have."""
        has_intercept = validate_bool(self.fit_intercept, "fit_intercept")
        data = validate_training_data(x, y, fit_weights, self.penalty_weight, has_intercept)
        kept_rows = slice(None) if data.kept_rows is None else data.kept_rows
        group_indices = index_groups(groups, len(y), kept_rows)
        options = TuningOptions(
            l1_ratio=validate_real(self.l1_ratio, "l1_ratio", 0, 1),
            has_intercept=has_intercept,
            one_standard_error=validate_bool(self.one_standard_error, "one_standard_error"),
            alphas=None if self.alphas is None else np.unique(validate_array(self.alphas, "alphas", low=0))[::-1],
            splits=self._make_splits(x, y, groups, data, group_indices),
            threads=self.threads,
            standardize=validate_bool(self.standardize, "standardize"),
        )
        error_weights = np.ones(len(y)) if error_weights is None else error_weights
        selection = tune_alpha(data, task, group_indices, error_weights[kept_rows], options)

        coefficients = selection.coefficients
        intercepts = selection.intercepts[selection.chosen_index]
        held_out_scores = selection.held_out_scores
        if data.kept_rows is not None:
            # A row of zero weight is held out of every fit.
            held_out_scores = x @ coefficients[selection.chosen_index].T + intercepts
            held_out_scores[kept_rows] = selection.held_out_scores
        is_single_output = len(intercepts) == 1
        self.alphas_ = selection.alphas
        self.alpha_ = float(selection.alphas[selection.chosen_index])
        self.coef_path_ = (coefficients[:, 0] if is_single_output else coefficients).astype(x.dtype, copy=False)
        self.coef_ = self.coef_path_[selection.chosen_index].copy()
        self.intercept_ = x.dtype.type(intercepts[0]) if is_single_output else intercepts.astype(x.dtype)
        self.held_out_scores_ = held_out_scores[:, 0] if is_single_output else held_out_scores
        self.mse_path_ = selection.criterion.means
        self.mse_stderr_ = selection.criterion.compute_stderr()
        self.test_error_ = selection.test_error
        self.test_error_stderr_ = selection.test_error_stderr
        return selection

    def _make_splits(
        self, x: Any, y: Array, groups: ArrayLike | None, data: TrainingData, group_indices: Rows
    ) -> list[Split] | int | None:
        if self.cv is None or isinstance(self.cv, numbers.Number):
            return None if self.cv is None else validate_integer(self.cv, "cv", low=2)
        splitter = check_cv(self.cv, y, classifier=is_classifier(self))
        return validate_splits(splitter.split(x, y, groups), len(y), data.kept_rows, group_indices)

    def _compute_scores(self, X: Any) -> Array:
        check_is_fitted(self)
        check_unmasked(X, "X")
        x = validate_data(self, X, reset=False, **_MATRIX_FORMATS)
        return np.asarray(x @ self.coef_.T + self.intercept_)


def check_samples(
    X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None, penalty_weight: ArrayLike | None = None
) -> None:
    """Check the pandas labels and the masks, which scikit-learn's validation discards."""
    check_data_alignment(X, y, sample_weight, penalty_weight)
    check_unmasked(X, "X")
    check_not_missing(y, "y")
    check_not_missing(sample_weight, "sample_weight")
