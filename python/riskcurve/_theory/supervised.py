"""The limits of `Regression` and `Classification` for any penalty."""

from functools import partial

import numpy as np

from riskcurve import _core
from riskcurve._model.parameters import SINGLE_POINT
from riskcurve._model.supervised import Supervised
from riskcurve._resources.context import make_context
from riskcurve._results.prediction import Prediction
from riskcurve._theory.coverage import check_layer_coverage
from riskcurve._theory.request import TheoryRequest
from riskcurve._theory.results import make_prediction

# Tuned: enough draws for a usable standard error, and few enough to be quick with few features.
_MIN_DEFAULT_DRAWS = 16
_MAX_DEFAULT_DRAWS = 2000


def predict_scalar_channel(model: Supervised, request: TheoryRequest) -> Prediction:
    return make_prediction(
        model, solve_scalar_channel(model, request), partial(solve_scalar_channel, model, request, True)
    )


def solve_scalar_channel(model: Supervised, request: TheoryRequest, with_bias: bool = False) -> _core.TheoryResult:
    parameters = request.parameters
    design = model.design._unwrap()
    teacher = model._get_teacher()
    teacher_parameters = parameters.select("teacher")
    feature_count = parameters.get("n_features", model.n_features)
    layers = design._build_spectral_layers(model.design._unwrap_parameters(parameters.select("design")), feature_count)
    if layers:
        check_layer_coverage(model, len(layers))
    loss = model.loss._to_core_table(parameters.select("loss"))
    penalty = model.penalty._to_core_table(parameters.select("penalty"))
    lam = parameters.get("lam", model.lam)
    gamma = feature_count / parameters.get("n_samples", model.n_samples)
    link = model._get_link()
    noise = model._get_noise_table(parameters)
    mixture = teacher._build_mixture_table(design, teacher_parameters)
    latent = teacher._get_latent_variance(teacher_parameters)
    # The bias is computed later, when the warm start belongs to other points.
    warm_start = None if with_bias else request.warm_start
    # Keyword arguments would add a twentieth to the time of a single prediction.
    return _core.predict_scalar_channel(
        request.shape, loss, penalty, lam, gamma, link, noise, mixture, layers, latent, warm_start, with_bias
    )


def predict_full_covariance(model: Supervised, request: TheoryRequest) -> Prediction:
    design = model.design._unwrap()
    teacher = model._get_teacher()
    root = design._get_covariance_root()
    coef = teacher._get_fixed_coef()
    target = (
        None if coef is None else _core.FixedTarget(_core.Teacher(coef, np.array(coef != 0, float)), root @ coef, 0)
    )
    draw_count = request.resolve_draw_count(int(model.n_features), _MIN_DEFAULT_DRAWS, _MAX_DEFAULT_DRAWS)

    def solve(with_mean_fit: bool) -> _core.TheoryResult:
        return _core.predict_full_covariance(
            loss=model.loss._to_core_table(SINGLE_POINT),
            penalty=model.penalty._to_core_table(SINGLE_POINT),
            lam=model.lam,
            gamma=model.n_features / model.n_samples,
            link=model._get_link(),
            noise=model._get_noise_table(SINGLE_POINT),
            teacher=teacher._build_mixture_table(design, SINGLE_POINT),
            target=target,
            covariance=design._get_factored_covariance(request.threads),
            options=_core.MonteCarloOptions(draw_count=draw_count, seed=request.seed),
            with_mean_fit=with_mean_fit,
            warm_start=_core.TheoryWarmStart() if with_mean_fit else request.resolve_warm_start(),
            context=make_context(request.threads),
        )

    return make_prediction(model, solve(False), partial(solve, True))
