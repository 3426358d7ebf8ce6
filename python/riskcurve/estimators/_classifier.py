"""The classifier."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets

from riskcurve._tuning.tasks import (
    LogisticClassificationTask,
    SquaredClassificationTask,
    compute_probabilities,
    predict_class_indices,
)
from riskcurve._types import Array
from riskcurve._validation.arrays import validate_array
from riskcurve._validation.scalars import validate_choice
from riskcurve.estimators._base import AutoLinearModel, check_samples

_TASKS = {"logistic": LogisticClassificationTask, "squared": SquaredClassificationTask}


def _check_logistic_loss(classifier: AutoLassoClassifier) -> bool:
    if classifier.loss != "logistic":
        raise AttributeError(f'predict_proba needs loss="logistic", not loss={classifier.loss!r}')
    return True


class AutoLassoClassifier(ClassifierMixin, AutoLinearModel):  # type: ignore[misc]
    """A sparse linear classifier, at the alpha with the best held-out Brier score.

    More than two classes are fitted one against the rest, at one alpha. The other parameters and attributes are those
    of `AutoLasso`.

    Parameters
    ----------
    loss : {"logistic", "squared"}
        The loss of the labels -1 and +1.
    class_weight : dict or "balanced", optional
        A factor on the weight of each class's rows, in the fit and in the choice of alpha.

    Attributes
    ----------
    classes_
        The labels, in sorted order. With more than two, `coef_` has a row for each.
    mse_path_, mse_stderr_
        The held-out squared error of the expected label, which lies in [-1, 1], and its standard error.
    error_path_
        The held-out error rate at each alpha.
    test_error_, test_error_stderr_
        The error rate to expect on new data, and its standard error.

    Examples
    --------
    >>> from riskcurve.estimators import AutoLassoClassifier
    >>> X = np.random.default_rng(0).standard_normal((100, 5))
    >>> classifier = AutoLassoClassifier().fit(X, np.where(X[:, 0] > 0, "yes", "no"))
    >>> classifier.predict([[2, 0, 0, 0, 0], [-2, 0, 0, 0, 0]]).tolist()
    ['yes', 'no']
    """

    def __init__(
        self,
        *,
        loss: str = "logistic",
        class_weight: Mapping[Any, float] | str | None = None,
        l1_ratio: float = 1.0,
        fit_intercept: bool = True,
        standardize: bool = False,
        penalty_weight: ArrayLike | None = None,
        alphas: ArrayLike | None = None,
        cv: Any = None,
        one_standard_error: bool = False,
        threads: int | None = None,
    ) -> None:
        super().__init__(
            l1_ratio=l1_ratio,
            fit_intercept=fit_intercept,
            standardize=standardize,
            penalty_weight=penalty_weight,
            alphas=alphas,
            cv=cv,
            one_standard_error=one_standard_error,
            threads=threads,
        )
        self.loss = loss
        self.class_weight = class_weight

    def fit(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> Self:
        """Choose alpha, and fit all rows at it. The parameters are those of `AutoLasso.fit`."""
        task_class = _TASKS[validate_choice(self.loss, "loss", _TASKS)]
        x, labels, weights = self._validate_fit_arguments(X, y, sample_weight, groups, y_numeric=False)
        check_classification_targets(labels)
        classes, class_indices = np.unique(labels, return_inverse=True)
        fit_weights = weights
        if self.class_weight is not None:
            fit_weights = self._compute_class_factors(classes, labels, weights)[class_indices]
            fit_weights *= 1 if weights is None else weights
        if np.count_nonzero(np.bincount(class_indices, fit_weights)) < 2:
            raise ValueError("y must hold at least two classes with positive weight, but has only one class")

        selection = self._fit_task(task_class(len(classes)), x, class_indices, groups, fit_weights, weights)
        self.classes_ = classes
        self.error_path_ = selection.error.means
        # Holding out rows tilts the training classes against them, so a model without signal can seem worse than
        # chance.
        self.test_error_ = min(selection.test_error, 1 - 1 / len(classes))
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Return the score of `classes_[1]`, or with more than two classes a column of scores for each."""
        return self._compute_scores(X)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the class with the highest score. A tie goes to the first."""
        scores = self._compute_scores(X)
        return np.take(self.classes_, predict_class_indices(scores.reshape(len(scores), -1)))

    @available_if(_check_logistic_loss)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> Array:
        """Return a column of probabilities for each of `classes_`. It needs loss="logistic"."""
        scores = self._compute_scores(X)
        return compute_probabilities(scores.reshape(len(scores), -1))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the accuracy on these samples."""
        check_samples(X, y, sample_weight)
        return float(super().score(X, y, sample_weight))

    def _compute_class_factors(self, classes: NDArray[Any], labels: NDArray[Any], weights: Array | None) -> Array:
        # A class of zero total weight has an infinite balanced weight, which no row uses.
        with np.errstate(divide="ignore"):
            factors = compute_class_weight(self.class_weight, classes=classes, y=labels, sample_weight=weights)
        if self.class_weight == "balanced":
            factors[np.isinf(factors)] = 0
        return validate_array(factors, "class_weight", low=0)
