"""Exact risk curves of the Lasso, the elastic net and random features, and their simulation."""

from riskcurve._errors import ConvergenceError
from riskcurve._features import feature_covariance, hermite, random_features
from riskcurve._model.custom_penalty import CustomPenalty
from riskcurve._model.designs.covariance import Covariance
from riskcurve._model.designs.independent import IID, Diagonal
from riskcurve._model.designs.random_features import RandomFeatures
from riskcurve._model.designs.surrogate import GaussianSurrogate
from riskcurve._model.losses import Absolute, Hinge, Huber, Logistic, Squared
from riskcurve._model.penalties import L1, L2, Bridge, ElasticNet
from riskcurve._model.supervised import Classification, Regression
from riskcurve._model.teachers.distributions import Mixture, Sparse
from riskcurve._model.teachers.latent import Latent
from riskcurve._model.two_classes import TwoClasses
from riskcurve._results.prediction import Prediction
from riskcurve._solver.solve import Solution, solve
lazy from riskcurve._forecast.forecast import forecast_error
lazy from riskcurve._forecast.result import Forecast
lazy from riskcurve._model.multiclass import Multiclass
lazy from riskcurve._planning.optimize import optimize
lazy from riskcurve._planning.sample_size import sample_size
lazy from riskcurve._results.curve import Curve
lazy from riskcurve._results.simulation import Simulation
lazy from riskcurve._simulation.simulate import simulate
lazy from riskcurve._sweep.sweep import sweep
lazy from riskcurve._theory.bayes import BayesError, compute_bayes_error
lazy from riskcurve._theory.predict import theory
lazy from riskcurve._theory.saddle import saddle_point

__version__ = "0.2.0"

__all__ = [
    "IID",
    "L1",
    "L2",
    "Absolute",
    "BayesError",
    "Bridge",
    "Classification",
    "ConvergenceError",
    "Covariance",
    "Curve",
    "CustomPenalty",
    "Diagonal",
    "ElasticNet",
    "Forecast",
    "GaussianSurrogate",
    "Hinge",
    "Huber",
    "Latent",
    "Logistic",
    "Mixture",
    "Multiclass",
    "Prediction",
    "RandomFeatures",
    "Regression",
    "Simulation",
    "Solution",
    "Sparse",
    "Squared",
    "TwoClasses",
    "compute_bayes_error",
    "feature_covariance",
    "forecast_error",
    "hermite",
    "optimize",
    "random_features",
    "saddle_point",
    "sample_size",
    "simulate",
    "solve",
    "sweep",
    "theory",
]
