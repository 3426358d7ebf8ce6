"""The split of the excess risk into bias and variance."""

import pickle

import numpy as np
import pytest
import riskcurve as rc

from helpers.assertions import assert_theory_matches_simulation
from helpers.models import DESIGNS, MEDIUM_LASSO, SMALL_LASSO

TANH = DESIGNS["RandomFeatures, odd"]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"penalty": rc.Bridge(1.5), "loss": rc.Huber(0.5)},
        {"design": DESIGNS["Diagonal"], "penalty": rc.ElasticNet(1, 1)},
        {"design": DESIGNS["Covariance"]},
        {"design": TANH},
        {"design": TANH, "teacher": rc.Latent(), "lam": 0.05},
    ],
)
def test_parts_match_simulation(changes):
    assert_theory_matches_simulation(MEDIUM_LASSO.replace(**changes), ["bias", "variance"], trials=10)


def test_layered_bias_matches_eigendecomposition_of_drawn_weights():
    model = MEDIUM_LASSO.replace(design=rc.GaussianSurrogate(DESIGNS["RandomFeatures, hidden"]), penalty=rc.L2())
    expected = rc.theory(model, finite_size=True, draws=16)
    assert rc.theory(model).bias == pytest.approx(expected.bias, abs=3 * expected.stderr.bias)
    assert_theory_matches_simulation(model.replace(design=model.design.design), ["bias", "variance"], trials=30)


@pytest.mark.parametrize("method", ["auto", "matrix-free", "auxiliary"])
def test_simulated_parts_sum_to_excess_risk(method):
    simulation = rc.simulate(MEDIUM_LASSO, 8, method=method)
    assert "bias" not in repr(simulation)
    samples = simulation.samples
    np.testing.assert_allclose(samples.bias + samples.variance, samples.excess_risk)
    assert simulation.bias == pytest.approx(rc.theory(MEDIUM_LASSO).bias, abs=4 * simulation.stderr.bias)


def test_limits_of_lam():
    model = SMALL_LASSO.replace(penalty=rc.L2())
    theory = rc.sweep(model, n_samples=[50, 100, 200], lam=[0, np.inf]).theory
    # The interpolator of least norm is a projection on n of m directions, so its mean is (n/m)·θ*.
    np.testing.assert_allclose(theory.bias, [[0.05, 0.2], [0, 0.2], [0, 0.2]], atol=1e-9)
    np.testing.assert_allclose(theory.variance, [[0.15, 0], [np.inf, 0], [0.1, 0]], atol=1e-9)


def test_bias_at_threshold_is_approximation_error():
    model = MEDIUM_LASSO.replace(design=TANH, teacher=rc.Latent(), lam=0, n_samples=400)
    assert rc.theory(model).bias == pytest.approx(rc.theory(model.replace(n_samples=1e12)).excess_risk, rel=1e-5)


def test_sweep_matches_single_calls_and_survives_pickling():
    lams = [0.03, 0.3]
    curve = pickle.loads(pickle.dumps(rc.sweep(SMALL_LASSO, 4, lam=lams)))
    for index, lam in enumerate(lams):
        model = SMALL_LASSO.replace(lam=lam)
        assert curve.theory.bias[index] == pytest.approx(rc.theory(model).bias)
        assert curve.simulation.bias[index] == pytest.approx(rc.simulate(model, 4).bias, rel=1e-3)


def test_statistic_named_bias_takes_precedence():
    assert rc.simulate(SMALL_LASSO, 2, statistics={"bias": lambda coef, teacher: 7}).bias == 7
