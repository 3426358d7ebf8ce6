"""Models whose labels come from a teacher's score."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import Any

from numpy.typing import ArrayLike, NDArray

from riskcurve import _core
from riskcurve._enums import LINK_KINDS
from riskcurve._model.base import Model
from riskcurve._model.component import keyword_component
from riskcurve._model.designs.base import Design, validate_design
from riskcurve._model.designs.independent import IID
from riskcurve._model.losses import Logistic, Loss, Squared
from riskcurve._model.mixtures import (
    MixtureComponent,
    get_constant_mixture_table,
    to_core_mixture,
    to_core_mixture_table,
)
from riskcurve._model.parameters import SINGLE_POINT, FieldPath, ParameterTable
from riskcurve._model.penalties import L1, Penalty
from riskcurve._model.row_data import make_regression_data
from riskcurve._model.row_regression import RowRegression
from riskcurve._model.teachers.base import Teacher
from riskcurve._model.teachers.distributions import Distribution, Mixture
from riskcurve._model.teachers.latent import Latent
from riskcurve._model.teachers.validation import validate_teacher, wrap_teacher
from riskcurve._model.theory_kind import TheoryKind
from riskcurve._results.metrics import DECOMPOSITION
from riskcurve._validation.scalars import validate_choice, validate_real

_PREDICTION_METRICS = ("test_error", "train_error", "objective", "excess_risk", "density", "l1_norm")
# These add the metrics that compare each coefficient with the teacher's.
_RECOVERY_METRICS = (*_PREDICTION_METRICS, "estimation_error", "tpp", "fdp")
_REGRESSION_METRICS = (*_PREDICTION_METRICS, *DECOMPOSITION)
_REGRESSION_RECOVERY_METRICS = (*_RECOVERY_METRICS, *DECOMPOSITION)


@keyword_component
class Supervised(Model):
    """Minimizes (1/n)·Σ loss(y, xᵀθ/√m) + (lam/m)·Σ r(θ), for n samples and m features."""

    n_samples: float
    n_features: float
    teacher: Distribution | Latent | Sequence[Distribution] | ArrayLike
    lam: float
    design: Design = IID()
    penalty: Penalty = L1()

    def __post_init__(self) -> None:
        self._validate_common_fields()
        n_features = validate_real(self.n_features, "n_features", strict=True)
        validate_design(self.design)._check_feature_count(n_features)
        teacher = validate_teacher(self.teacher, self.design._unwrap(), n_features)
        self._set_fields(n_features=n_features, teacher=teacher)

    @property
    def alpha(self) -> float:
        """The `alpha` of `solve`, and of scikit-learn, that matches `lam` on a sample's X: lam/n_features."""
        return self.lam / self.n_features

    def _get_teacher(self) -> Teacher:
        return wrap_teacher(self.teacher)

    @abstractmethod
    def _get_link(self) -> _core.LinkKind | None:
        """Return the link of a classification, and None for regression."""

    @abstractmethod
    def _get_noise_components(self, parameters: ParameterTable = SINGLE_POINT) -> list[MixtureComponent]:
        """Return the additive noise of a regression. Empty for classification, whose link includes its noise."""

    def _get_noise_table(self, parameters: ParameterTable) -> _core.MixtureTable:
        """Return the additive noise at each point of a sweep."""
        components = self._get_noise_components(parameters)
        is_swept = ("noise",) in parameters.columns
        return to_core_mixture_table(components) if is_swept else get_constant_mixture_table(*components)

    def _get_tabulated_fields(self) -> Collection[str]:
        return ("n_samples", "n_features", "lam")

    def _check_axis(self, path: FieldPath, values: NDArray[Any]) -> None:
        if path == ("n_features",):
            for n_features in values.tolist():
                self.design._check_feature_count(n_features)

    def _get_theory_kind(self) -> TheoryKind | None:
        design = self.design._unwrap()
        if design._has_large_spectrum and self.penalty._is_ridge():
            return TheoryKind.SPECTRAL_RIDGE
        return design._get_theory_kind()

    def _has_conditional_theory(self) -> bool:
        return self.design._unwrap()._has_random_weights() or self._get_teacher()._get_fixed_coef() is None

    def _may_need_finite_size(self) -> bool:
        return True

    def _get_threshold_sizes(self) -> list[float]:
        return [self.n_features, *self.design._unwrap()._get_rank_bounds()]

    def _get_metric_names(self) -> tuple[str, ...]:
        return _RECOVERY_METRICS if self._get_teacher()._acts_on_features() else _PREDICTION_METRICS

    def _has_full_covariance(self) -> bool:
        return self.design._unwrap()._has_full_covariance()

    def _get_layer_widths(self) -> list[int]:
        _, feature_count = self._get_integer_sizes()
        return self.design._unwrap()._get_layer_widths(feature_count)

    def _estimate_sampling_bytes(self) -> float:
        return self.design._estimate_sampling_bytes(*self._get_integer_sizes())

    def _make_trial_factory(self, context: _core.ExecutionContext) -> _core.TrialFactory:
        sample_count, feature_count = self._get_integer_sizes()
        return _core.SupervisedTrialFactory(
            sample_count=sample_count,
            design=self.design._make_factory(feature_count, context),
            gaussian_fraction=self.design._get_gaussian_fraction(),
            teacher=self._get_teacher()._make_factory(self.design._unwrap(), feature_count),
            link=self._get_link(),
            noise=to_core_mixture(self._get_noise_components()),
        )

    def _get_objective_divisors(self) -> tuple[float, float]:
        return self.n_samples, self.n_features

    def _has_intercept(self) -> bool:
        return False

    def _reports_coefficient_moments(self) -> bool:
        return False

    def _supports_auxiliary_problem(self) -> bool:
        return self._get_link() is None and self.loss._properties.is_quadratic

    def _supports_message_passing(self) -> bool:
        return self._supports_auxiliary_problem() and self.design._unwrap()._has_independent_features

    def _describe_matrix_free_limitation(self) -> str | None:
        return None if self.design._supports_matrix_free(as_gaussian=False) else f"design={self.design}"


@keyword_component
class Regression(Supervised):
    """Linear regression on y = xᵀθ*/√m + noise, for n samples and m features.

    The estimator minimises (1/n)·Σ loss(y, xᵀθ/√m) + (lam/m)·Σ penalty(θ). All arguments are keywords.

    Parameters
    ----------
    n_samples, n_features : float
        n and m. Theory accepts any positive reals, and simulation needs integers.
    teacher : Sparse, Mixture, Latent, array_like or list
        The true coefficients θ*: their distribution, a vector, or a distribution for each group of a `Diagonal`.
    lam : float
        The penalty's strength, from 0 (the limit from above) to inf.
    design : IID, Diagonal, Covariance, RandomFeatures or GaussianSurrogate, default IID()
        The distribution of x.
    penalty : L1, L2, ElasticNet, Bridge or CustomPenalty, default L1()
        The penalty on each coefficient.
    noise : float or Mixture, default 0
        The variance of normal noise, or a mixture for outliers.
    loss : Squared, Huber or Absolute, default Squared()
        The training loss. The errors are mean squared errors under any.

    Examples
    --------
    >>> model = rc.Regression(n_samples=200, n_features=100, teacher=rc.Sparse(0.1), noise=1, lam=0)
    >>> round(rc.theory(model).test_error, 6)  # least squares: noise·n/(n - m)
    2.0
    """

    noise: float | Mixture = 0
    loss: Loss = Squared()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.noise, Mixture):
            self._set_fields(noise=validate_real(self.noise, "noise"))
        if self.loss._requires_binary_labels:
            raise ValueError(f"loss={self.loss} needs labels ±1: use Classification")

    @staticmethod
    def from_data(X: Any, y: ArrayLike, n_samples: float, lam: float, **fields: Any) -> RowRegression:
        """Describe the regression that is trained on `n_samples` of these rows, and tested on the others.

        The estimator minimises (1/n)·Σ loss(y, xᵀθ/√m + b) + (lam/m)·Σ penalty(θ).

        Parameters
        ----------
        X : array_like or sparse matrix of shape (n_rows, n_features)
            The features.
        y : array_like of shape (n_rows,)
            The labels.
        n_samples : float
            The size of the training set, which must leave a row to test on.
        lam : float
            The penalty's strength.
        **fields
            `penalty`, `loss`, and `intercept`, which is True by default.

        Returns
        -------
        RowRegression
            A model with these fields. It has no teacher, so its metrics are `test_error`, `train_error`, `objective`,
            `density` and `l1_norm`.

        Examples
        --------
        >>> X = np.random.default_rng(0).standard_normal((40, 3))
        >>> model = rc.Regression.from_data(X, X[:, 0] + 5, n_samples=20, lam=0)
        >>> rc.simulate(model).test_error < 1e-12
        True
        """
        return RowRegression(n_samples=n_samples, lam=lam, data=make_regression_data(X, y), **fields)

    def _get_tabulated_fields(self) -> Collection[str]:
        return (*super()._get_tabulated_fields(), "noise")

    def _get_metric_names(self) -> tuple[str, ...]:
        return _REGRESSION_RECOVERY_METRICS if self._get_teacher()._acts_on_features() else _REGRESSION_METRICS

    def _may_need_finite_size(self) -> bool:
        return not self.design._has_independent_features

    def _get_link(self) -> None:
        return None

    def _get_noise_components(self, parameters: ParameterTable = SINGLE_POINT) -> list[MixtureComponent]:
        if isinstance(self.noise, Mixture):
            return self.noise._get_components()
        return [(1.0, 0.0, parameters.get("noise", self.noise), False, 1.0)]


@keyword_component
class Classification(Supervised):
    """Binary classification, with labels ±1 drawn from the teacher's score z = xᵀθ*/√m.

    The estimator minimises (1/n)·Σ loss(y, xᵀθ/√m) + (lam/m)·Σ penalty(θ). All arguments are keywords.

    Parameters
    ----------
    n_samples, n_features, teacher, lam, design, penalty
        As in `Regression`.
    link : {"logistic", "sign"}, default "logistic"
        The label is +1 with probability 1/(1 + exp(-z)), or exactly when z ≥ 0.
    loss : Loss, default Logistic()
        The training loss. The errors are misclassification rates under any.

    Examples
    --------
    >>> model = rc.Classification(n_samples=400, n_features=100, teacher=rc.Sparse(0.1), link="sign", lam=0.01)
    >>> rc.theory(model).test_error < rc.theory(model.replace(link="logistic")).test_error < 0.5
    True
    """

    link: str = "logistic"
    loss: Loss = Logistic()

    def __post_init__(self) -> None:
        super().__post_init__()
        validate_choice(self.link, "link", LINK_KINDS)
        if self.link == "sign" and self._get_teacher()._is_zero():
            raise ValueError('teacher is all zeros, so link="sign" would give only one class')

    def _get_link(self) -> _core.LinkKind:
        return LINK_KINDS[self.link]

    def _get_noise_components(self, parameters: ParameterTable = SINGLE_POINT) -> list[MixtureComponent]:
        return []
