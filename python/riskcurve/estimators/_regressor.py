"""The regressor."""

from typing import Self

from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from riskcurve._tuning.tasks import RegressionTask
from riskcurve._types import Array
from riskcurve.estimators._base import AutoLinearModel, check_samples


class AutoLasso(RegressorMixin, AutoLinearModel):  # type: ignore[misc]
    """The Lasso, elastic net or ridge regression, at the alpha with the least held-out squared error.

    Parameters
    ----------
    l1_ratio : float
        From 0 to 1. The penalty is alpha·(l1_ratio·|θ| + (1 - l1_ratio)·θ²/2), so 0 is ridge.
    fit_intercept : bool
        Whether to fit an unpenalized intercept.
    standardize : bool
        Whether to scale the columns to unit variance for the fit. `coef_` is in the original units.
    penalty_weight : array_like, optional
        A factor on each feature's penalty. 0 leaves it unpenalized, and inf leaves it out.
    alphas : array_like, optional
        The grid. By default it adapts to the data.
    cv : int, splitter or iterable, optional
        A fold count, or splits as scikit-learn takes them. By default, the cheaper of folds and leave-one-out.
    one_standard_error : bool
        Whether to take the largest alpha whose error is within one standard error of the least.
    threads : int, optional
        The most threads to use; by default, all that the process may.

    Attributes
    ----------
    coef_, intercept_, alpha_
        The chosen fit.
    alphas_, coef_path_
        The decreasing grid, and a row of coefficients for each of its alphas.
    mse_path_, mse_stderr_
        The held-out mean squared error at each alpha, and its standard error.
    test_error_, test_error_stderr_
        The mean squared error to expect on new data, and its standard error.
    held_out_scores_
        Each row's prediction at `alpha_`, from a fit without it.

    Examples
    --------
    >>> from riskcurve.estimators import AutoLasso
    >>> X = np.random.default_rng(0).standard_normal((100, 20))
    >>> AutoLasso().fit(X, 3 * X[:, 0] - X[:, 1]).coef_[:2].round(3)
    array([ 3., -1.])
    """

    def fit(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> Self:
        """Choose alpha, and fit all rows at it.

        Parameters
        ----------
        X : array_like or sparse matrix of shape (n, m)
        y : array_like of shape (n,)
        sample_weight : array_like of shape (n,), optional
            A row is held out with its whole weight.
        groups : array_like of shape (n,), optional
            Rows of one group are held out together.

        Returns
        -------
        self
        """
        x, labels, weights = self._validate_fit_arguments(X, y, sample_weight, groups, y_numeric=True)
        self._fit_task(RegressionTask(), x, labels, groups, weights, weights)
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Return X·coef_ + intercept_."""
        return self._compute_scores(X)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the coefficient of determination, R², on these samples."""
        check_samples(X, y, sample_weight)
        return float(super().score(X, y, sample_weight))
