"""The model of any number of classes, fitted one against the rest."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from riskcurve._model.class_mixture import CLASS_METRICS, ClassMixture
from riskcurve._model.component import keyword_component
from riskcurve._model.losses import Loss, Squared
from riskcurve._model.penalties import L1, Penalty
from riskcurve._model.row_data import RowData, make_multiclass_data
from riskcurve._model.theory_kind import TheoryKind
from riskcurve._validation.alignment import check_alignment, get_labels
from riskcurve._validation.arrays import make_read_only, validate_probabilities

_LOSS = Squared()


@keyword_component
class Multiclass(ClassMixture):
    """Classification of a mixture of K Gaussians with identity covariance, labelled 0 to K - 1.

    Output l minimises Σ (y - xᵀω - b)²/2 + lam·Σ penalty(ω), where y is +1 in class l and -1 in the others. The largest
    score wins, and a tie goes to the later class. All arguments are keywords.

    The metrics are those of `TwoClasses`, and `confusion_matrix`, whose entry [k, l] is the probability that class k is
    predicted as l. `objective`, `density` and `l1_norm` are means over the outputs.

    Parameters
    ----------
    n_samples : float
        The size of the training set. Simulation needs an integer.
    means : array_like of shape (n_classes, n_features)
        The mean of each class.
    lam : float
        The penalty's strength, from 0 (the limit from above) to inf.
    proportions : array_like of shape (n_classes,), optional
        The positive fraction of the samples in each class. By default they are equal.
    intercept : bool, default False
        Whether each output has an unpenalised intercept b.
    penalty : L1, L2, ElasticNet, Bridge or CustomPenalty, default L1()
        The penalty on each coefficient.
    data : optional
        Set by `from_data`.

    Examples
    --------
    >>> model = rc.Multiclass(n_samples=300, means=3 * np.eye(3, 200), lam=30)
    >>> confusion_matrix = rc.theory(model).confusion_matrix
    >>> confusion_matrix.shape, confusion_matrix.diagonal().round(2).tolist()
    ((3, 3), [0.97, 0.97, 0.97])
    """

    n_samples: float
    means: ArrayLike
    lam: float
    proportions: ArrayLike | None = None
    intercept: bool = False
    penalty: Penalty = L1()
    data: RowData | None = None

    _is_one_vs_rest = True

    def __post_init__(self) -> None:
        class_labels = {"means.index": get_labels(self.means), "proportions.index": get_labels(self.proportions)}
        check_alignment(self._validate_class_fields())
        if self.n_classes < 2:
            raise ValueError(
                f"means must have a row for each of at least two classes, not shape {np.shape(self.means)}"
            )
        if self.proportions is not None:
            proportions = np.array(validate_probabilities(self.proportions, "proportions", self.n_classes))
            check_alignment(class_labels)
            if proportions.min() == 0 or proportions.max() == 1:
                raise ValueError(f"proportions must be strictly between 0 and 1, not {proportions}")
            self._set_fields(proportions=make_read_only(proportions))
        self._check_data()

    @classmethod
    def from_data(cls, X: Any, y: ArrayLike, n_samples: float, lam: float, **options: Any) -> Self:
        """Describe the classifier that is trained on `n_samples` of these rows, and tested on the others.

        It can be simulated with any penalty. Theory covers ridge, `penalty=L2()`.

        Parameters
        ----------
        X : array_like or sparse matrix of shape (n_rows, n_features)
            The features.
        y : array_like of shape (n_rows,)
            Two or more distinct labels. Class k is the k-th in sorted order, as in `np.unique(y)`.
        n_samples : float
            The size of the training set, which must leave a row of each class to test on.
        lam : float
            The penalty's strength.
        **options
            Other fields of the model. By default `intercept` is True, and `proportions` are those of the data.

        Returns
        -------
        Multiclass
            A model whose `means` are those of the data.

        Examples
        --------
        >>> X = np.random.default_rng(0).standard_normal((40, 3))
        >>> model = rc.Multiclass.from_data(X, ["b"] * 20 + ["a", "c"] * 10, n_samples=20, lam=1)
        >>> model.n_classes, model.proportions.tolist()
        (3, [0.25, 0.5, 0.25])
        """
        data = make_multiclass_data(X, y)
        defaults: dict[str, Any] = {"intercept": True, "proportions": data._compute_class_fractions()}
        return cls(n_samples=n_samples, means=data._class_means, lam=lam, data=data, **(defaults | options))

    @property
    def n_classes(self) -> int:
        """The number of rows of `means`."""
        return int(np.shape(self.means)[0])

    @property
    def loss(self) -> Loss:
        """The training loss of each output, which is always `Squared()`."""
        return _LOSS

    def _get_proportions(self) -> Sequence[float]:
        if self.proportions is None:
            return [1 / self.n_classes] * self.n_classes
        return np.asarray(self.proportions).tolist()  # type: ignore[no-any-return]

    def _format_proportions(self) -> str:
        return f"a least proportion of {min(self._get_proportions()):g}"

    def _get_coef_shape(self) -> tuple[int, ...]:
        return self.n_classes, self.n_features

    def _get_theory_kind(self) -> TheoryKind:
        return TheoryKind.IDENTITY_MULTICLASS if self.data is None else TheoryKind.REAL_ROWS

    def _get_metric_names(self) -> tuple[str, ...]:
        return (*CLASS_METRICS, "confusion_matrix")

    def _describe_matrix_free_limitation(self) -> str:
        return "Multiclass"
