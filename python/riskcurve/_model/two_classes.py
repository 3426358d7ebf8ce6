"""The model of two classes, Gaussian or from real data."""

from collections.abc import Collection, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from riskcurve._model.class_mixture import CLASS_METRICS, ClassMixture
from riskcurve._model.component import keyword_component
from riskcurve._model.designs.covariance import Covariance
from riskcurve._model.losses import Loss, Squared
from riskcurve._model.penalties import L1, Penalty
from riskcurve._model.row_data import RowData, make_class_data
from riskcurve._model.theory_kind import TheoryKind
from riskcurve._resources.memory import check_available_memory
from riskcurve._types import Array
from riskcurve._validation.alignment import check_alignment
from riskcurve._validation.scalars import validate_real

# coef_mean and coef_std, with their temporary copies.
_PREDICTION_BYTES_PER_FEATURE = 40


@keyword_component
class TwoClasses(ClassMixture):
    """Classification of a mixture of two Gaussians, labelled -1 and +1.

    The estimator minimises Σ loss(y, xᵀω + b) + lam·Σ penalty(ω). All arguments are keywords.

    Parameters
    ----------
    n_samples : float
        The size of the training set. Simulation needs an integer.
    means : array_like of shape (2, n_features)
        The means of the classes -1 and +1.
    lam : float
        The penalty's strength, from 0 (the limit from above) to inf.
    covariances : pair of array_like, optional
        The covariance matrix of each class. By default both are the identity.
    balance : float, default 0.5
        The fraction of the samples with label +1.
    intercept : bool, default False
        Whether to fit the unpenalised intercept b.
    penalty : L1, L2, ElasticNet, Bridge or CustomPenalty, default L1()
        The penalty on each coefficient.
    loss : Loss, default Squared()
        The training loss. The errors are misclassification rates under any.
    data : optional
        Set by `from_data`.

    Examples
    --------
    >>> mean = np.r_[np.ones(4), np.zeros(196)]
    >>> model = rc.TwoClasses(n_samples=100, means=[-mean, mean], lam=20)
    >>> 0.0227 < rc.theory(model).test_error < 0.05  # the Bayes error is Φ(-2) = 0.02275
    True
    """

    n_samples: float
    means: ArrayLike
    lam: float
    covariances: Sequence[ArrayLike] | None = None
    balance: float = 0.5
    intercept: bool = False
    penalty: Penalty = L1()
    loss: Loss = Squared()
    data: RowData | None = None

    _is_one_vs_rest = False

    def __post_init__(self) -> None:
        feature_labels = self._validate_class_fields()
        if np.shape(self.means)[0] != 2:
            raise ValueError(f"means must have a row for each of two classes, not shape {np.shape(self.means)}")
        self._set_fields(balance=validate_real(self.balance, "balance", 0, 1, strict=True))
        if self.covariances is not None:
            covariances = _validate_covariances(self.covariances, self.n_features)
            for index, covariance in enumerate(covariances):
                feature_labels[f"covariances[{index}].index"] = covariance._feature_labels
            self._set_fields(covariances=covariances)
        check_alignment(feature_labels)
        self._check_data()

    @classmethod
    def from_data(cls, X: Any, y: ArrayLike, n_samples: float, lam: float, **options: Any) -> Self:
        """Describe the classifier that is trained on `n_samples` of these rows, and tested on the others.

        Parameters
        ----------
        X : array_like or sparse matrix of shape (n_rows, n_features)
            The features.
        y : array_like of shape (n_rows,)
            Any two labels. The one that sorts last is +1.
        n_samples : float
            The size of the training set, which must leave a row of each class to test on.
        lam : float
            The penalty's strength.
        **options
            Other fields of the model. By default `intercept` is True, and `balance` is that of the data.

        Returns
        -------
        TwoClasses
            A model whose `means` are those of the data.

        Examples
        --------
        >>> X = np.random.default_rng(0).standard_normal((40, 3))
        >>> model = rc.TwoClasses.from_data(X, ["no"] * 30 + ["yes"] * 10, n_samples=20, lam=1)
        >>> model.n_features, model.balance, model.intercept
        (3, 0.25, True)
        """
        data = make_class_data(X, y)
        options = {"intercept": True, "balance": float(np.mean(data.labels > 0))} | options
        return cls(n_samples=n_samples, means=data._class_means, lam=lam, data=data, **options)

    def _get_proportions(self) -> Sequence[float]:
        return 1 - self.balance, self.balance

    def _format_proportions(self) -> str:
        return f"balance={self.balance:g}"

    def _get_covariance_roots(self) -> list[Array]:
        return [covariance.root for covariance in self.covariances or ()]  # type: ignore[union-attr]

    def _get_tabulated_fields(self) -> Collection[str]:
        return ("n_samples", "lam", "balance")

    def _check_prediction_memory(self, point_count: int) -> None:
        required_bytes = _PREDICTION_BYTES_PER_FEATURE * point_count * self.n_features
        check_available_memory(required_bytes, "coef_mean and coef_std over this grid")

    def _get_theory_kind(self) -> TheoryKind:
        if self.data is not None:
            return TheoryKind.REAL_ROWS
        return TheoryKind.IDENTITY_CLASSES if self.covariances is None else TheoryKind.SAMPLED_CLASSES

    def _get_metric_names(self) -> tuple[str, ...]:
        return CLASS_METRICS

    def _describe_matrix_free_limitation(self) -> str | None:
        if self.covariances is not None:
            return "TwoClasses with covariances"
        return None if self.data is None else "TwoClasses.from_data"


def _validate_covariances(matrices: Any, feature_count: int) -> tuple[Covariance, ...]:
    if not isinstance(matrices, Sequence | np.ndarray) or len(matrices) != 2:
        raise ValueError("covariances must be two matrices, one for each class")
    covariances = tuple(
        matrix if isinstance(matrix, Covariance) else Covariance._from_argument(matrix, "covariances")
        for matrix in matrices
    )
    if any(covariance.root.shape[1] != feature_count for covariance in covariances):
        raise ValueError(f"covariances must be {feature_count} by {feature_count}, to match means")
    return covariances
