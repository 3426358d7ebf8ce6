"""The theory that conditions on the teacher and the weights, and the default choice of it."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.assertions import assert_theory_matches_simulation
from helpers.models import LASSO, MEDIUM_CLASSES, TANH_LASSO

M = 150
COMMON_FACTOR = rc.Covariance(0.8 + 0.2 * np.eye(M))
POWER_LAW = rc.Diagonal(M / np.arange(1, M + 1) ** 2)
LOGISTIC = rc.Classification(n_samples=200, n_features=M, teacher=rc.Sparse(0.2, 30), lam=0.05, design=POWER_LAW)
FEW_INPUTS = rc.Regression(
    n_samples=400,
    n_features=M,
    design=rc.RandomFeatures("relu", 10),
    teacher=rc.Latent(),
    noise=0.01,
    lam=1e-3,
    penalty=rc.L2(),
)
RELU = FEW_INPUTS.replace(design=rc.RandomFeatures("relu", 80), teacher=rc.Sparse(0.2, 5), lam=0.01)
BIASED_NOISE = rc.Mixture([1], [1], [0.04])
SKEWED_NOISE = rc.Mixture([0.7, 0.3], [-0.9, 2.1], [0.04, 0.04])
NONNEGATIVE = rc.CustomPenalty(lambda x: np.where(x < 0, np.inf, x), lambda x, step: np.maximum(x - step, 0))


@pytest.mark.parametrize(
    "model",
    [
        LOGISTIC,
        LOGISTIC.replace(design=COMMON_FACTOR, penalty=rc.L2()),
        FEW_INPUTS,
        FEW_INPUTS.replace(design=rc.RandomFeatures("tanh", 15)),
        FEW_INPUTS.replace(design=rc.GaussianSurrogate(rc.RandomFeatures("relu", 30, [100]))),
        RELU.replace(teacher=np.ones(M)),
        RELU.replace(noise=BIASED_NOISE),
        RELU.replace(noise=BIASED_NOISE, loss=rc.Huber(0.3)),
        RELU.replace(noise=SKEWED_NOISE, loss=rc.Huber(0.3)),
    ],
)
def test_default_conditions_where_limit_fails(model):
    assert rc.theory(model).finite_size is True
    assert_theory_matches_simulation(model, ["test_error", "train_error", "excess_risk", "l1_norm"], trials=40)


def test_penalty_that_is_not_even_matches_simulation():
    model = RELU.replace(n_features=100, teacher=np.tile([2, -2, 0, 0], 25), penalty=NONNEGATIVE, lam=0.5)
    prediction = rc.theory(model, draws=2, threads=1)
    assert prediction.finite_size
    assert prediction.test_error == pytest.approx(rc.simulate(model, 6, threads=1).test_error, rel=0.1)


def test_empty_model_has_variance_of_labels_with_common_factor():
    model = LASSO.replace(n_features=M, design=COMMON_FACTOR, teacher=rc.Sparse(0.1, 10), lam=np.inf)
    assert rc.theory(model).test_error == pytest.approx(1.04, rel=0.05)


@pytest.mark.parametrize(
    "model", [LASSO, TANH_LASSO, LOGISTIC.replace(design=rc.IID()), FEW_INPUTS.replace(n_samples=99), MEDIUM_CLASSES]
)
def test_ordinary_models_and_ratios_keep_limit(model):
    prediction = rc.theory(model)
    assert prediction.finite_size is False
    assert prediction.test_error == rc.theory(model, finite_size=False).test_error


def test_conditional_theory_of_ordinary_model_is_near_limit():
    prediction = rc.theory(LASSO, finite_size=True)
    assert prediction.finite_size is True
    for name, expected in rc.theory(LASSO).to_dict().items():
        assert getattr(prediction, name) == pytest.approx(expected, rel=0.03), name


def test_result_depends_on_seed_and_not_on_threads():
    expected = rc.theory(FEW_INPUTS, threads=1).to_dict()
    fresh_design = rc.RandomFeatures("relu", 10)
    assert rc.theory(FEW_INPUTS.replace(design=fresh_design), threads=2).to_dict() == expected
    assert rc.theory(FEW_INPUTS, seed=1).test_error != expected["test_error"]


def test_sweep_chooses_at_each_point():
    sizes = [50, 400]
    theory = rc.sweep(FEW_INPUTS, n_samples=sizes).theory
    assert theory.finite_size.tolist() == [False, True]
    expected = [rc.theory(FEW_INPUTS.replace(n_samples=size)) for size in sizes]
    np.testing.assert_allclose(theory.bias, [prediction.bias for prediction in expected], rtol=1e-6)
    for choice in (False, True):
        assert rc.sweep(FEW_INPUTS, n_samples=sizes, finite_size=choice).theory.finite_size.tolist() == [choice] * 2


def test_optimize_uses_conditional_theory():
    grid_minimum = rc.sweep(FEW_INPUTS, lam=np.geomspace(1e-5, 1, 30), finite_size=True).theory.test_error.min()
    assert rc.theory(rc.optimize(FEW_INPUTS)).test_error == pytest.approx(grid_minimum, rel=5e-3)
    assert rc.optimize(FEW_INPUTS, finite_size=False).lam != rc.optimize(FEW_INPUTS).lam


def test_sample_size_reaches_target_that_limit_misses():
    size = rc.sample_size(FEW_INPUTS, test_error=0.035)
    assert rc.theory(FEW_INPUTS.replace(n_samples=size)).test_error == pytest.approx(0.035, rel=0.01)
    with pytest.raises(ValueError, match="not met"):
        rc.sample_size(FEW_INPUTS, test_error=0.035, finite_size=False)


@pytest.mark.parametrize("call", [rc.theory, rc.optimize, lambda model, **options: rc.sweep(model, lam=[1], **options)])
def test_finite_size_is_validated(call):
    with pytest.raises(TypeError, match="finite_size"):
        call(LASSO, finite_size="yes")


def test_default_refuses_very_wide_layer_with_few_inputs():
    with pytest.raises(NotImplementedError, match=r"finite_size=True.*simulate"):
        rc.theory(FEW_INPUTS.replace(n_features=20_000))
