# Generated from cpp/bindings by ./run stub. Do not edit.
from __future__ import annotations

import collections.abc
import typing

import numpy
import numpy.typing

__all__: list[str] = [
    "AbsoluteLoss",
    "Activation",
    "ActivationKind",
    "BayesErrors",
    "BridgePenalty",
    "ClassDistribution",
    "ClassMoments",
    "ClassProblemTable",
    "ClassSpec",
    "ClassTrialFactory",
    "CorrelatedDesignFactory",
    "CrossValidationFold",
    "CustomPenalty",
    "Dataset",
    "DesignFactory",
    "ElasticNetPenalty",
    "ElasticNetWeights",
    "EntryDistribution",
    "ExecutionContext",
    "FactorCovariance",
    "FactoredCovariance",
    "FeatureGroups",
    "FeatureLayer",
    "FixedTarget",
    "FixedTeacherFactory",
    "FoldPrediction",
    "GaussianClass",
    "HermiteExpansion",
    "HingeLoss",
    "HuberLoss",
    "IndependentDesignFactory",
    "InputMatrix",
    "LatentTeacherFactory",
    "LearningCurve",
    "LearningCurveOptions",
    "LinkKind",
    "LogisticLoss",
    "Loss",
    "LossArgument",
    "LossProperties",
    "LossSmoothness",
    "LossTable",
    "Method",
    "MixtureComponent",
    "MixtureTable",
    "MixtureTeacherFactory",
    "Momentum",
    "MonteCarloOptions",
    "MulticlassPrediction",
    "ObservedRows",
    "ParticleOptions",
    "PathPoint",
    "PathSolution",
    "Penalty",
    "PenaltyTable",
    "PivotedCholesky",
    "PosteriorDraws",
    "PosteriorOptions",
    "ProgressCounter",
    "RandomFeatureDesignFactory",
    "RegressionIterateProblem",
    "RegularizationPath",
    "RidgeSpectrum",
    "RowSamplingOptions",
    "RowStratum",
    "RowTheoryResult",
    "RowTrialFactory",
    "SimulationMethod",
    "SimulationOptions",
    "SolverOptions",
    "SparseColumns",
    "SpectralLayerTable",
    "SquaredLoss",
    "StandardizedMatrix",
    "SupervisedTrialFactory",
    "Teacher",
    "TeacherFactory",
    "TeacherGroup",
    "TheoryResult",
    "TheoryWarmStart",
    "TrainingSample",
    "TrialFactory",
    "TrialFit",
    "TrialResult",
    "compute_bayes_errors",
    "compute_feature_covariance",
    "compute_gram",
    "compute_hermite_expansion",
    "compute_learning_curves",
    "compute_mean_gradient",
    "compute_pivoted_cholesky",
    "compute_random_features_float32",
    "compute_random_features_float64",
    "estimate_factor_covariance",
    "list_simulated_metrics",
    "predict_class_iterates",
    "predict_cross_validation",
    "predict_full_covariance",
    "predict_identity_classes",
    "predict_identity_multiclass",
    "predict_message_passing",
    "predict_regression_iterates",
    "predict_ridge_multiclass",
    "predict_rows",
    "predict_sampled_classes",
    "predict_scalar_channel",
    "predict_spectral_ridge",
    "sample_posterior",
    "sample_teacher",
    "sample_training_set",
    "simulate_trials",
    "solve",
]

class ExecutionContext:
    def __init__(
        self,
        thread_count: typing.SupportsInt | typing.SupportsIndex,
        check_allocation: collections.abc.Callable[[int], None],
        on_poll: collections.abc.Callable[[], None] | None = None,
    ) -> None: ...
    @property
    def thread_count(self) -> int: ...

class ProgressCounter:
    def __init__(self) -> None: ...
    @property
    def count(self) -> int: ...

class ActivationKind:
    """
    Members:

      TANH

      ERF

      RELU

      SIGN

      ABS

      SIGMOID

      SOFTPLUS

      GELU

      SIN

      IDENTITY
    """

    ABS: typing.ClassVar[ActivationKind]
    ERF: typing.ClassVar[ActivationKind]
    GELU: typing.ClassVar[ActivationKind]
    IDENTITY: typing.ClassVar[ActivationKind]
    RELU: typing.ClassVar[ActivationKind]
    SIGMOID: typing.ClassVar[ActivationKind]
    SIGN: typing.ClassVar[ActivationKind]
    SIN: typing.ClassVar[ActivationKind]
    SOFTPLUS: typing.ClassVar[ActivationKind]
    TANH: typing.ClassVar[ActivationKind]
    __members__: typing.ClassVar[dict[str, ActivationKind]]
    @typing.overload
    def __eq__(self, other: ActivationKind, /) -> bool: ...
    @typing.overload
    def __eq__(self, other: typing.Any, /) -> bool: ...
    def __getstate__(self, /) -> int: ...
    def __hash__(self, /) -> int: ...
    def __index__(self, /) -> int: ...
    def __init__(self, value: typing.SupportsInt | typing.SupportsIndex) -> None: ...
    def __int__(self, /) -> int: ...
    @typing.overload
    def __ne__(self, other: ActivationKind, /) -> bool: ...
    @typing.overload
    def __ne__(self, other: typing.Any, /) -> bool: ...
    def __repr__(self, /) -> str: ...
    def __setstate__(self, state: typing.SupportsInt | typing.SupportsIndex, /) -> None: ...
    def __str__(self, /) -> str: ...
    @property
    def name(self, /) -> str: ...
    @property
    def value(self) -> int: ...

class EntryDistribution:
    """
    Members:

      GAUSSIAN

      RADEMACHER

      UNIFORM

      LAPLACE
    """

    GAUSSIAN: typing.ClassVar[EntryDistribution]
    LAPLACE: typing.ClassVar[EntryDistribution]
    RADEMACHER: typing.ClassVar[EntryDistribution]
    UNIFORM: typing.ClassVar[EntryDistribution]
    __members__: typing.ClassVar[dict[str, EntryDistribution]]
    @typing.overload
    def __eq__(self, other: EntryDistribution, /) -> bool: ...
    @typing.overload
    def __eq__(self, other: typing.Any, /) -> bool: ...
    def __getstate__(self, /) -> int: ...
    def __hash__(self, /) -> int: ...
    def __index__(self, /) -> int: ...
    def __init__(self, value: typing.SupportsInt | typing.SupportsIndex) -> None: ...
    def __int__(self, /) -> int: ...
    @typing.overload
    def __ne__(self, other: EntryDistribution, /) -> bool: ...
    @typing.overload
    def __ne__(self, other: typing.Any, /) -> bool: ...
    def __repr__(self, /) -> str: ...
    def __setstate__(self, state: typing.SupportsInt | typing.SupportsIndex, /) -> None: ...
    def __str__(self, /) -> str: ...
    @property
    def name(self, /) -> str: ...
    @property
    def value(self) -> int: ...

class LinkKind:
    """
    Members:

      LOGISTIC

      SIGN
    """

    LOGISTIC: typing.ClassVar[LinkKind]
    SIGN: typing.ClassVar[LinkKind]
    __members__: typing.ClassVar[dict[str, LinkKind]]
    @typing.overload
    def __eq__(self, other: LinkKind, /) -> bool: ...
    @typing.overload
    def __eq__(self, other: typing.Any, /) -> bool: ...
    def __getstate__(self, /) -> int: ...
    def __hash__(self, /) -> int: ...
    def __index__(self, /) -> int: ...
    def __init__(self, value: typing.SupportsInt | typing.SupportsIndex) -> None: ...
    def __int__(self, /) -> int: ...
    @typing.overload
    def __ne__(self, other: LinkKind, /) -> bool: ...
    @typing.overload
    def __ne__(self, other: typing.Any, /) -> bool: ...
    def __repr__(self, /) -> str: ...
    def __setstate__(self, state: typing.SupportsInt | typing.SupportsIndex, /) -> None: ...
    def __str__(self, /) -> str: ...
    @property
    def name(self, /) -> str: ...
    @property
    def value(self) -> int: ...

class LossArgument:
    """
    Members:

      RESIDUAL

      MARGIN
    """

    MARGIN: typing.ClassVar[LossArgument]
    RESIDUAL: typing.ClassVar[LossArgument]
    __members__: typing.ClassVar[dict[str, LossArgument]]
    @typing.overload
    def __eq__(self, other: LossArgument, /) -> bool: ...
    @typing.overload
    def __eq__(self, other: typing.Any, /) -> bool: ...
    def __getstate__(self, /) -> int: ...
    def __hash__(self, /) -> int: ...
    def __index__(self, /) -> int: ...
    def __init__(self, value: typing.SupportsInt | typing.SupportsIndex) -> None: ...
    def __int__(self, /) -> int: ...
    @typing.overload
    def __ne__(self, other: LossArgument, /) -> bool: ...
    @typing.overload
    def __ne__(self, other: typing.Any, /) -> bool: ...
    def __repr__(self, /) -> str: ...
    def __setstate__(self, state: typing.SupportsInt | typing.SupportsIndex, /) -> None: ...
    def __str__(self, /) -> str: ...
    @property
    def name(self, /) -> str: ...
    @property
    def value(self) -> int: ...

class LossSmoothness:
    """
    Members:

      ANALYTIC

      PIECEWISE_SMOOTH

      KINKED
    """

    ANALYTIC: typing.ClassVar[LossSmoothness]
    KINKED: typing.ClassVar[LossSmoothness]
    PIECEWISE_SMOOTH: typing.ClassVar[LossSmoothness]
    __members__: typing.ClassVar[dict[str, LossSmoothness]]
    @typing.overload
    def __eq__(self, other: LossSmoothness, /) -> bool: ...
    @typing.overload
    def __eq__(self, other: typing.Any, /) -> bool: ...
    def __getstate__(self, /) -> int: ...
    def __hash__(self, /) -> int: ...
    def __index__(self, /) -> int: ...
    def __init__(self, value: typing.SupportsInt | typing.SupportsIndex) -> None: ...
    def __int__(self, /) -> int: ...
    @typing.overload
    def __ne__(self, other: LossSmoothness, /) -> bool: ...
    @typing.overload
    def __ne__(self, other: typing.Any, /) -> bool: ...
    def __repr__(self, /) -> str: ...
    def __setstate__(self, state: typing.SupportsInt | typing.SupportsIndex, /) -> None: ...
    def __str__(self, /) -> str: ...
    @property
    def name(self, /) -> str: ...
    @property
    def value(self) -> int: ...

class SimulationMethod:
    """
    Members:

      AUTO

      ISTA

      FISTA

      AMP

      MATRIX_FREE

      AUXILIARY
    """

    AMP: typing.ClassVar[SimulationMethod]
    AUTO: typing.ClassVar[SimulationMethod]
    AUXILIARY: typing.ClassVar[SimulationMethod]
    FISTA: typing.ClassVar[SimulationMethod]
    ISTA: typing.ClassVar[SimulationMethod]
    MATRIX_FREE: typing.ClassVar[SimulationMethod]
    __members__: typing.ClassVar[dict[str, SimulationMethod]]
    @typing.overload
    def __eq__(self, other: SimulationMethod, /) -> bool: ...
    @typing.overload
    def __eq__(self, other: typing.Any, /) -> bool: ...
    def __getstate__(self, /) -> int: ...
    def __hash__(self, /) -> int: ...
    def __index__(self, /) -> int: ...
    def __init__(self, value: typing.SupportsInt | typing.SupportsIndex) -> None: ...
    def __int__(self, /) -> int: ...
    @typing.overload
    def __ne__(self, other: SimulationMethod, /) -> bool: ...
    @typing.overload
    def __ne__(self, other: typing.Any, /) -> bool: ...
    def __repr__(self, /) -> str: ...
    def __setstate__(self, state: typing.SupportsInt | typing.SupportsIndex, /) -> None: ...
    def __str__(self, /) -> str: ...
    @property
    def name(self, /) -> str: ...
    @property
    def value(self) -> int: ...

class Method:
    """
    Members:

      AUTO

      ISTA

      FISTA
    """

    AUTO: typing.ClassVar[Method]
    FISTA: typing.ClassVar[Method]
    ISTA: typing.ClassVar[Method]
    __members__: typing.ClassVar[dict[str, Method]]
    @typing.overload
    def __eq__(self, other: Method, /) -> bool: ...
    @typing.overload
    def __eq__(self, other: typing.Any, /) -> bool: ...
    def __getstate__(self, /) -> int: ...
    def __hash__(self, /) -> int: ...
    def __index__(self, /) -> int: ...
    def __init__(self, value: typing.SupportsInt | typing.SupportsIndex) -> None: ...
    def __int__(self, /) -> int: ...
    @typing.overload
    def __ne__(self, other: Method, /) -> bool: ...
    @typing.overload
    def __ne__(self, other: typing.Any, /) -> bool: ...
    def __repr__(self, /) -> str: ...
    def __setstate__(self, state: typing.SupportsInt | typing.SupportsIndex, /) -> None: ...
    def __str__(self, /) -> str: ...
    @property
    def name(self, /) -> str: ...
    @property
    def value(self) -> int: ...

class LossProperties:
    @property
    def argument(self) -> LossArgument: ...
    @property
    def attains_minimum(self) -> bool: ...
    @property
    def is_quadratic(self) -> bool: ...
    @property
    def is_translation_invariant(self) -> bool: ...
    @property
    def max_gradient(self) -> float: ...
    @property
    def max_hessian(self) -> float: ...
    @property
    def quadratic_radius(self) -> float: ...
    @property
    def smoothness(self) -> LossSmoothness: ...

class Loss:
    def get_properties(self) -> LossProperties: ...

class LossTable:
    def __init__(self, component: Loss) -> None: ...

class AbsoluteLoss(Loss):
    @staticmethod
    def tabulate() -> LossTable: ...
    def __init__(self) -> None: ...

class HingeLoss(Loss):
    @staticmethod
    def tabulate() -> LossTable: ...
    def __init__(self) -> None: ...

class HuberLoss(Loss):
    @staticmethod
    def tabulate(
        delta: typing.SupportsFloat
        | typing.SupportsIndex
        | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    ) -> LossTable: ...
    def __init__(self, delta: typing.SupportsFloat | typing.SupportsIndex) -> None: ...

class LogisticLoss(Loss):
    @staticmethod
    def tabulate() -> LossTable: ...
    def __init__(self) -> None: ...

class SquaredLoss(Loss):
    @staticmethod
    def tabulate() -> LossTable: ...
    def __init__(self) -> None: ...

class ElasticNetWeights:
    @property
    def l1(self) -> float: ...
    @property
    def l2(self) -> float: ...

class Penalty:
    def get_elastic_net_weights(self) -> ElasticNetWeights | None: ...

class PenaltyTable:
    def __init__(self, component: Penalty) -> None: ...

class CustomPenalty(Penalty):
    def __init__(
        self,
        value: collections.abc.Callable[
            [typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]],
            typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        ],
        prox: collections.abc.Callable[
            [
                typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"],
                typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"],
            ],
            typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        ]
        | None,
    ) -> None: ...

class BridgePenalty(Penalty):
    @staticmethod
    def tabulate(
        power: typing.SupportsFloat
        | typing.SupportsIndex
        | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    ) -> PenaltyTable: ...
    def __init__(self, power: typing.SupportsFloat | typing.SupportsIndex) -> None: ...

class ElasticNetPenalty(Penalty):
    @staticmethod
    def tabulate(
        l1: typing.SupportsFloat
        | typing.SupportsIndex
        | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        l2: typing.SupportsFloat
        | typing.SupportsIndex
        | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    ) -> PenaltyTable: ...
    def __init__(
        self, l1: typing.SupportsFloat | typing.SupportsIndex, l2: typing.SupportsFloat | typing.SupportsIndex
    ) -> None: ...

class Activation:
    @staticmethod
    def from_function(
        function: collections.abc.Callable[
            [typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]],
            typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        ],
    ) -> Activation: ...
    def __init__(self, kind: ActivationKind) -> None: ...

class MixtureComponent:
    def __init__(
        self,
        weight: typing.SupportsFloat | typing.SupportsIndex,
        mean: typing.SupportsFloat | typing.SupportsIndex,
        variance: typing.SupportsFloat | typing.SupportsIndex,
        is_signal: bool,
        feature_variance: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...

class MixtureTable:
    @staticmethod
    def from_arrays(
        weights: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        means: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        variances: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        is_signal: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        feature_variances: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    ) -> MixtureTable: ...
    def __init__(
        self,
        weights: collections.abc.Sequence[
            typing.SupportsFloat
            | typing.SupportsIndex
            | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"]
        ],
        means: collections.abc.Sequence[
            typing.SupportsFloat
            | typing.SupportsIndex
            | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"]
        ],
        variances: collections.abc.Sequence[
            typing.SupportsFloat
            | typing.SupportsIndex
            | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"]
        ],
        is_signal: collections.abc.Sequence[
            typing.SupportsFloat
            | typing.SupportsIndex
            | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"]
        ],
        feature_variances: collections.abc.Sequence[
            typing.SupportsFloat
            | typing.SupportsIndex
            | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"]
        ],
    ) -> None: ...

class HermiteExpansion:
    @property
    def coefficients(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def even_variance(self) -> float: ...
    @property
    def nonlinear_variance(self) -> float: ...

class SparseColumns:
    def __init__(
        self,
        row_count: typing.SupportsInt | typing.SupportsIndex,
        offsets: typing.Annotated[numpy.typing.ArrayLike, numpy.int64],
        indices: typing.Annotated[numpy.typing.ArrayLike, numpy.int32],
        values: typing.Annotated[numpy.typing.ArrayLike, numpy.float64],
    ) -> None: ...

class PivotedCholesky:
    @property
    def factor(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]"]: ...
    @property
    def max_residual(self) -> float: ...

class DesignFactory:
    pass

class IndependentDesignFactory(DesignFactory):
    def __init__(
        self,
        distribution: EntryDistribution,
        variances: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    ) -> None: ...

class CorrelatedDesignFactory(DesignFactory):
    def __init__(
        self, covariance_root: typing.Annotated[numpy.typing.ArrayLike, numpy.float64], context: ExecutionContext
    ) -> None: ...

class FeatureLayer:
    def __init__(
        self,
        width: typing.SupportsInt | typing.SupportsIndex,
        mean: typing.SupportsFloat | typing.SupportsIndex,
        linear_gain: typing.SupportsFloat | typing.SupportsIndex,
        nonlinear_std: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...

class RandomFeatureDesignFactory(DesignFactory):
    def __init__(
        self,
        activation: Activation,
        input_count: typing.SupportsInt | typing.SupportsIndex,
        layers: collections.abc.Sequence[FeatureLayer],
    ) -> None: ...

class TeacherFactory:
    pass

class FixedTeacherFactory(TeacherFactory):
    def __init__(self, coef: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"]) -> None: ...

class TeacherGroup:
    def __init__(
        self, size: typing.SupportsInt | typing.SupportsIndex, mixture: collections.abc.Sequence[MixtureComponent]
    ) -> None: ...

class MixtureTeacherFactory(TeacherFactory):
    def __init__(self, groups: collections.abc.Sequence[TeacherGroup]) -> None: ...

class LatentTeacherFactory(TeacherFactory):
    def __init__(
        self,
        input_count: typing.SupportsInt | typing.SupportsIndex,
        variance: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...

class ClassDistribution:
    pass

class GaussianClass(ClassDistribution):
    def __init__(
        self,
        mean: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        covariance_root: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, n]"] | None,
    ) -> None: ...

class ClassSpec:
    def __init__(
        self,
        distribution: ClassDistribution,
        label: typing.SupportsFloat | typing.SupportsIndex,
        training_count: typing.SupportsInt | typing.SupportsIndex,
        probability: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...

class TrialFactory:
    pass

class SupervisedTrialFactory(TrialFactory):
    def __init__(
        self,
        sample_count: typing.SupportsInt | typing.SupportsIndex,
        design: DesignFactory,
        gaussian_fraction: typing.SupportsFloat | typing.SupportsIndex,
        teacher: TeacherFactory,
        link: LinkKind | None,
        noise: collections.abc.Sequence[MixtureComponent],
    ) -> None: ...

class ClassTrialFactory(TrialFactory):
    def __init__(
        self, classes: collections.abc.Sequence[ClassSpec], has_intercept: bool, is_one_vs_rest: bool
    ) -> None: ...

class TrainingSample:
    @property
    def teacher_coef(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def x(
        self,
    ) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]", "flags.writeable", "flags.f_contiguous"]: ...
    @property
    def y(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...

class SimulationOptions:
    def __init__(
        self,
        *,
        method: SimulationMethod,
        tol: typing.SupportsFloat | typing.SupportsIndex,
        max_iter: typing.SupportsInt | typing.SupportsIndex,
        record_trace: bool,
        seed: typing.SupportsInt | typing.SupportsIndex,
        max_concurrent_trials: typing.SupportsInt | typing.SupportsIndex,
        lazy_budget_bytes: typing.SupportsFloat | typing.SupportsIndex,
        measure_bias: bool,
        iteration_counts: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
        step_size: typing.SupportsFloat | typing.SupportsIndex | None,
    ) -> None: ...

class TrialFit:
    @property
    def coef(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def has_diverged(self) -> bool: ...
    @property
    def trace(self) -> list[float]: ...

class TrialResult:
    @property
    def fits(self) -> list[TrialFit]: ...
    @property
    def teacher_coef(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...

class SolverOptions:
    def __init__(
        self, tol: typing.SupportsFloat | typing.SupportsIndex, max_iter: typing.SupportsInt | typing.SupportsIndex
    ) -> None: ...

class PathSolution:
    @property
    def coefficients(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]"]: ...
    @property
    def failure_messages(self) -> dict[int, str]: ...
    @property
    def intercepts(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def iteration_counts(self) -> typing.Annotated[numpy.typing.NDArray[numpy.int64], "[m, 1]"]: ...
    @property
    def objectives(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def relative_gaps(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def traces(self) -> list[list[float]]: ...

class InputMatrix:
    def __init__(self, x: SparseColumns | numpy.ndarray, context: ExecutionContext) -> None: ...

class Dataset:
    def __init__(
        self,
        x: InputMatrix,
        loss: Loss,
        penalty: Penalty,
        labels: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, n]"],
        has_intercept: bool,
        is_standardized: bool,
        sample_weights: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"] | None,
        penalty_weights: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"] | None,
    ) -> None: ...

class PathPoint:
    @property
    def coefficients(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]"]: ...
    @property
    def intercepts(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def max_relative_gap(self) -> float: ...

class RegularizationPath:
    def __init__(self, dataset: Dataset) -> None: ...
    def compute_held_out_scores(
        self, leverages: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, n]"], context: ExecutionContext
    ) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]"]: ...
    def compute_leverages(
        self, context: ExecutionContext
    ) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]"]: ...
    def compute_loss_fraction(self, context: ExecutionContext) -> float: ...
    def compute_max_leverages(
        self, context: ExecutionContext
    ) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    def compute_null_gradient(
        self, context: ExecutionContext
    ) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    def count_support(self) -> int: ...
    def get_column_norms(
        self, context: ExecutionContext
    ) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    def solve(
        self, alpha: typing.SupportsFloat | typing.SupportsIndex, options: SolverOptions, context: ExecutionContext
    ) -> PathPoint: ...

class FoldPrediction:
    @property
    def max_relative_gaps(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def scores(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]"]: ...

class CrossValidationFold:
    def __init__(
        self,
        dataset: Dataset,
        training_rows: typing.Annotated[numpy.typing.ArrayLike, numpy.int64, "[m, 1]"],
        test_rows: typing.Annotated[numpy.typing.ArrayLike, numpy.int64, "[m, 1]"],
    ) -> None: ...
    @property
    def path(self) -> RegularizationPath: ...

class StandardizedMatrix:
    def __init__(
        self,
        x: SparseColumns | numpy.ndarray,
        columns: typing.Annotated[numpy.typing.ArrayLike, numpy.int64, "[m, 1]"],
        means: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        deviations: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        context: ExecutionContext,
    ) -> None: ...

class FactorCovariance:
    def __init__(
        self,
        loadings: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, n]"],
        residual_variance: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...
    @property
    def loadings(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]"]: ...
    @property
    def residual_variance(self) -> float: ...

class PosteriorOptions:
    def __init__(
        self,
        concentrations: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        row_weight: typing.SupportsFloat | typing.SupportsIndex,
        chain_count: typing.SupportsInt | typing.SupportsIndex,
        draws_per_chain: typing.SupportsInt | typing.SupportsIndex,
        warmup_sweeps: typing.SupportsInt | typing.SupportsIndex,
        sweeps_per_draw: typing.SupportsInt | typing.SupportsIndex,
        seed: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...

class PosteriorDraws:
    def __init__(
        self,
        coefficients: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, n]"],
        noise_variances: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    ) -> None: ...
    @property
    def coefficients(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]"]: ...
    @property
    def noise_variances(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...

class LearningCurveOptions:
    def __init__(
        self,
        penalty_weights: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        first_size: typing.SupportsFloat | typing.SupportsIndex,
        replicate_count: typing.SupportsInt | typing.SupportsIndex,
        seed: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...

class LearningCurve:
    @property
    def excess_risks(self) -> list[float]: ...
    @property
    def signal_variance(self) -> float: ...
    @property
    def sizes(self) -> list[float]: ...

class TheoryResult:
    @property
    def metrics(self) -> dict[str, typing.Any]: ...
    @property
    def order_parameters(self) -> dict[str, typing.Any]: ...
    @property
    def standard_errors(self) -> dict[str, typing.Any] | None: ...

class TheoryWarmStart:
    def __init__(self) -> None: ...

class MonteCarloOptions:
    def __init__(
        self, draw_count: typing.SupportsInt | typing.SupportsIndex, seed: typing.SupportsInt | typing.SupportsIndex
    ) -> None: ...

class Teacher:
    def __init__(
        self,
        coef: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        is_signal: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    ) -> None: ...
    @property
    def coef(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def is_signal(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...

class FixedTarget:
    def __init__(
        self,
        teacher: Teacher,
        scores: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        residual_variance: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...

class FactoredCovariance:
    def __init__(self, root: numpy.ndarray, matrix: numpy.ndarray, context: ExecutionContext) -> None: ...

class RidgeSpectrum:
    def __init__(
        self,
        eigenvalues: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        fractions: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        energies: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        null_second_moment: typing.SupportsFloat | typing.SupportsIndex,
        residual_variance: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...

class SpectralLayerTable:
    def __init__(
        self,
        width_ratio: typing.SupportsFloat
        | typing.SupportsIndex
        | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        linear_variance: typing.SupportsFloat | typing.SupportsIndex,
        nonlinear_variance: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...

class ClassProblemTable:
    def __init__(
        self,
        loss: LossTable,
        penalty: PenaltyTable,
        lam: typing.SupportsFloat
        | typing.SupportsIndex
        | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        sample_count: typing.SupportsFloat
        | typing.SupportsIndex
        | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        balance: typing.SupportsFloat
        | typing.SupportsIndex
        | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        has_intercept: bool,
    ) -> None: ...

class FeatureGroups:
    def __init__(
        self,
        means: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, n]"],
        sizes: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    ) -> None: ...

class ClassMoments:
    def __init__(
        self,
        mean: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        root: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, n]"],
    ) -> None: ...

class Momentum:
    """
    Members:

      NONE

      NESTEROV
    """

    NESTEROV: typing.ClassVar[Momentum]
    NONE: typing.ClassVar[Momentum]
    __members__: typing.ClassVar[dict[str, Momentum]]
    @typing.overload
    def __eq__(self, other: Momentum, /) -> bool: ...
    @typing.overload
    def __eq__(self, other: typing.Any, /) -> bool: ...
    def __getstate__(self, /) -> int: ...
    def __hash__(self, /) -> int: ...
    def __index__(self, /) -> int: ...
    def __init__(self, value: typing.SupportsInt | typing.SupportsIndex) -> None: ...
    def __int__(self, /) -> int: ...
    @typing.overload
    def __ne__(self, other: Momentum, /) -> bool: ...
    @typing.overload
    def __ne__(self, other: typing.Any, /) -> bool: ...
    def __repr__(self, /) -> str: ...
    def __setstate__(self, state: typing.SupportsInt | typing.SupportsIndex, /) -> None: ...
    def __str__(self, /) -> str: ...
    @property
    def name(self, /) -> str: ...
    @property
    def value(self) -> int: ...

class ParticleOptions:
    def __init__(
        self,
        *,
        momentum: Momentum,
        step_size: typing.SupportsFloat | typing.SupportsIndex,
        iteration_counts: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
        particle_count: typing.SupportsInt | typing.SupportsIndex,
        min_group_count: typing.SupportsInt | typing.SupportsIndex,
        draw_count: typing.SupportsInt | typing.SupportsIndex,
        seed: typing.SupportsInt | typing.SupportsIndex,
    ) -> None: ...

class RegressionIterateProblem:
    def __init__(
        self,
        teacher: MixtureTable,
        noise: MixtureTable,
        gamma: typing.SupportsFloat | typing.SupportsIndex,
        penalty: Penalty,
        lam: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...

class RowStratum:
    def __init__(
        self,
        rows: typing.Annotated[numpy.typing.ArrayLike, numpy.int64, "[m, 1]"],
        training_count: typing.SupportsFloat | typing.SupportsIndex,
        probability: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...

class ObservedRows:
    def __init__(
        self,
        labels: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
        strata: collections.abc.Sequence[RowStratum],
        has_intercept: bool,
        is_one_vs_rest: bool,
    ) -> None: ...

class RowTrialFactory(TrialFactory):
    def __init__(self, x: InputMatrix, rows: ObservedRows) -> None: ...
    def draw_training_rows(self, seed: typing.SupportsInt | typing.SupportsIndex) -> list[int]: ...

class RowSamplingOptions:
    def __init__(
        self,
        seed: typing.SupportsInt | typing.SupportsIndex,
        min_draw_count: typing.SupportsInt | typing.SupportsIndex,
        max_draw_count: typing.SupportsInt | typing.SupportsIndex,
        absolute_tolerance: typing.SupportsFloat | typing.SupportsIndex,
        relative_tolerance: typing.SupportsFloat | typing.SupportsIndex,
    ) -> None: ...

class RowTheoryResult:
    @property
    def coef_mean(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def coef_std(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def draw_count(self) -> int: ...
    @property
    def kappa(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def metrics(self) -> dict[str, typing.Any]: ...
    @property
    def q(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def standard_errors(self) -> dict[str, typing.Any] | None: ...

class MulticlassPrediction:
    @property
    def coef_mean(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]"]: ...
    @property
    def coef_std(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]"]: ...
    @property
    def kappa(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...
    @property
    def metrics(self) -> dict[str, typing.Any]: ...
    @property
    def q(self) -> typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, 1]"]: ...

class BayesErrors:
    @property
    def message_passing_error(self) -> float: ...
    @property
    def test_error(self) -> float: ...

def compute_bayes_errors(
    teacher: MixtureTable,
    link: LinkKind | None,
    noise_variance: typing.SupportsFloat | typing.SupportsIndex,
    gamma: typing.SupportsFloat | typing.SupportsIndex,
) -> BayesErrors: ...
def compute_feature_covariance(
    activation: Activation,
    covariance: typing.Annotated[
        numpy.typing.NDArray[numpy.float64], "[m, n]", "flags.writeable", "flags.f_contiguous"
    ],
    context: ExecutionContext,
) -> None: ...
def compute_gram(
    x: typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]", "flags.f_contiguous"],
    out: typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]", "flags.writeable", "flags.f_contiguous"],
    context: ExecutionContext,
) -> None: ...
def compute_hermite_expansion(
    activation: Activation,
    scale: typing.SupportsFloat | typing.SupportsIndex,
    order: typing.SupportsInt | typing.SupportsIndex,
) -> HermiteExpansion: ...
def compute_learning_curves(
    covariance: FactorCovariance,
    draws: PosteriorDraws,
    options: LearningCurveOptions,
    progress: ProgressCounter,
    context: ExecutionContext,
) -> list[LearningCurve]: ...
def compute_mean_gradient(
    loss: Loss,
    noise: collections.abc.Sequence[MixtureComponent],
    excess_risk: typing.SupportsFloat | typing.SupportsIndex,
    v: typing.SupportsFloat | typing.SupportsIndex,
) -> float: ...
def compute_pivoted_cholesky(
    matrix: typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]", "flags.f_contiguous"],
    context: ExecutionContext,
) -> PivotedCholesky: ...
def compute_random_features_float32(
    inputs: typing.Annotated[numpy.typing.NDArray[numpy.float32], "[m, n]", "flags.f_contiguous"],
    weights: typing.Annotated[numpy.typing.NDArray[numpy.float32], "[m, n]", "flags.f_contiguous"],
    activation: Activation,
    out: typing.Annotated[numpy.typing.NDArray[numpy.float32], "[m, n]", "flags.writeable", "flags.f_contiguous"],
    context: ExecutionContext,
) -> None: ...
def compute_random_features_float64(
    inputs: typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]", "flags.f_contiguous"],
    weights: typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]", "flags.f_contiguous"],
    activation: Activation,
    out: typing.Annotated[numpy.typing.NDArray[numpy.float64], "[m, n]", "flags.writeable", "flags.f_contiguous"],
    context: ExecutionContext,
) -> None: ...
def estimate_factor_covariance(
    z: StandardizedMatrix,
    row_folds: typing.Annotated[numpy.typing.ArrayLike, numpy.int64, "[m, 1]"],
    seed: typing.SupportsInt | typing.SupportsIndex,
    context: ExecutionContext,
) -> FactorCovariance: ...
def list_simulated_metrics() -> list[str]: ...
def predict_class_iterates(
    penalty: Penalty,
    lam: typing.SupportsFloat | typing.SupportsIndex,
    sample_count: typing.SupportsFloat | typing.SupportsIndex,
    balance: typing.SupportsFloat | typing.SupportsIndex,
    has_intercept: bool,
    groups: FeatureGroups,
    options: ParticleOptions,
    context: ExecutionContext,
) -> dict[str, typing.Any]: ...
def predict_cross_validation(
    folds: collections.abc.Sequence[CrossValidationFold],
    alphas: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    options: SolverOptions,
    resident_count: typing.SupportsInt | typing.SupportsIndex,
    max_concurrency: typing.SupportsInt | typing.SupportsIndex,
    context: ExecutionContext,
) -> list[FoldPrediction]: ...
def predict_full_covariance(
    loss: LossTable,
    penalty: PenaltyTable,
    lam: typing.SupportsFloat | typing.SupportsIndex,
    gamma: typing.SupportsFloat | typing.SupportsIndex,
    link: LinkKind | None,
    noise: MixtureTable,
    teacher: MixtureTable,
    target: FixedTarget | None,
    covariance: FactoredCovariance,
    options: MonteCarloOptions,
    with_mean_fit: bool,
    warm_start: TheoryWarmStart,
    context: ExecutionContext,
) -> TheoryResult: ...
def predict_identity_classes(
    shape: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
    problem: ClassProblemTable,
    groups: FeatureGroups,
    warm_start: TheoryWarmStart,
    context: ExecutionContext,
) -> TheoryResult: ...
def predict_identity_multiclass(
    penalty: Penalty,
    lam: typing.SupportsFloat | typing.SupportsIndex,
    sample_count: typing.SupportsFloat | typing.SupportsIndex,
    proportions: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    has_intercept: bool,
    means: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, n]"],
    group_sizes: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    context: ExecutionContext,
) -> MulticlassPrediction: ...
def predict_message_passing(
    problem: RegressionIterateProblem,
    iteration_counts: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
    context: ExecutionContext,
) -> dict[str, typing.Any]: ...
def predict_regression_iterates(
    problem: RegressionIterateProblem, options: ParticleOptions, context: ExecutionContext
) -> dict[str, typing.Any]: ...
def predict_ridge_multiclass(
    x: InputMatrix,
    rows: ObservedRows,
    penalty: Penalty,
    lam: typing.SupportsFloat | typing.SupportsIndex,
    context: ExecutionContext,
) -> MulticlassPrediction: ...
def predict_rows(
    x: InputMatrix,
    rows: ObservedRows,
    penalty: Penalty,
    lam: typing.SupportsFloat | typing.SupportsIndex,
    sampling: RowSamplingOptions | None,
    context: ExecutionContext,
) -> RowTheoryResult: ...
def predict_sampled_classes(
    problem: ClassProblemTable,
    classes: typing.Annotated[collections.abc.Sequence[ClassMoments], "FixedSize(2)"],
    options: MonteCarloOptions,
    warm_start: TheoryWarmStart,
    context: ExecutionContext,
) -> TheoryResult: ...
def predict_scalar_channel(
    shape: collections.abc.Sequence[typing.SupportsInt | typing.SupportsIndex],
    loss: LossTable,
    penalty: PenaltyTable,
    lam: typing.SupportsFloat
    | typing.SupportsIndex
    | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    gamma: typing.SupportsFloat
    | typing.SupportsIndex
    | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    link: LinkKind | None,
    noise: MixtureTable,
    teacher: MixtureTable,
    layers: collections.abc.Sequence[SpectralLayerTable],
    latent_variance: typing.SupportsFloat
    | typing.SupportsIndex
    | typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    warm_start: TheoryWarmStart | None,
    with_bias: bool,
) -> TheoryResult: ...
def predict_spectral_ridge(
    loss: Loss,
    penalty: Penalty,
    lam: typing.SupportsFloat | typing.SupportsIndex,
    gamma: typing.SupportsFloat | typing.SupportsIndex,
    link: LinkKind | None,
    noise: MixtureTable,
    spectrum: RidgeSpectrum,
    warm_start: TheoryWarmStart,
    context: ExecutionContext,
) -> TheoryResult: ...
def sample_posterior(
    z: StandardizedMatrix,
    y: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    options: PosteriorOptions,
    progress: ProgressCounter,
    context: ExecutionContext,
) -> PosteriorDraws: ...
def sample_teacher(
    mixture: collections.abc.Sequence[MixtureComponent],
    uniforms: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
) -> Teacher: ...
def sample_training_set(
    factory: TrialFactory, seed: typing.SupportsInt | typing.SupportsIndex, context: ExecutionContext
) -> TrainingSample: ...
def simulate_trials(
    *,
    factory: TrialFactory,
    loss: Loss,
    penalty: Penalty,
    lams: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    options: SimulationOptions,
    first_trial: typing.SupportsInt | typing.SupportsIndex,
    trial_count: typing.SupportsInt | typing.SupportsIndex,
    on_trial: collections.abc.Callable[[int, TrialResult], None] | None,
    completed: ProgressCounter,
    context: ExecutionContext,
) -> dict[str, typing.Any]: ...
def solve(
    x: SparseColumns | numpy.ndarray,
    in_place: bool,
    y: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    has_intercept: bool,
    sample_weights: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"] | None,
    penalty_weights: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"] | None,
    alphas: typing.Annotated[numpy.typing.ArrayLike, numpy.float64, "[m, 1]"],
    loss: Loss,
    penalty: Penalty,
    method: Method,
    options: SolverOptions,
    trace: bool,
    context: ExecutionContext,
) -> PathSolution: ...
