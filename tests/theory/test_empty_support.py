"""The theory of `TwoClasses` where the support is small or empty."""

import numpy as np
import pytest
import riskcurve as rc
from scipy.stats import norm


def make_one_mean_model(strength, **parameters):
    mean = np.r_[strength, np.zeros(39)]
    return rc.TwoClasses(n_samples=200, means=[-mean, mean], **parameters)


def test_one_strong_mean_gives_the_bayes_error():
    mean = np.r_[2.0, np.zeros(499)]
    actual = rc.theory(rc.TwoClasses(n_samples=1000, means=[-mean, mean], lam=150))
    assert (actual.test_error, actual.train_error) == pytest.approx((norm.cdf(-2),) * 2, abs=1e-3)


@pytest.mark.parametrize("offset", [-1, 0, 1])
def test_empty_support_probability_matches_the_null_model_kkt_condition(offset):
    # The gradient of the null model is N(6n, n). With it above lam, the error is Φ(-6); below, it is one half.
    model = make_one_mean_model(6, lam=6 * 200 + offset * np.sqrt(200))
    assert rc.theory(model).test_error == pytest.approx(norm.cdf(offset) / 2, abs=1e-4)


@pytest.mark.parametrize(("intercept", "balance"), [(False, 0.5), (False, 0.3), (True, 0.3)])
def test_theory_matches_simulation_as_the_support_empties(intercept, balance):
    model = make_one_mean_model(2, lam=1, intercept=intercept, balance=balance)
    curve = rc.sweep(model, 400, lam=[80, 200, 280, 360, 400, 440, 560])
    distance = np.abs(curve.theory.test_error - curve.simulation.test_error)
    assert (distance < 0.03 + 2 * curve.simulation.stderr.test_error).all()


@pytest.mark.parametrize("delta", [0.05, 0.3, 0.8])
def test_small_huber_delta_reaches_null_model_monotonically(delta):
    means = np.random.default_rng(0).standard_normal((2, 60)) * 0.2
    model = rc.TwoClasses(n_samples=200, means=means, lam=1, balance=0.3, loss=rc.Huber(delta))
    prediction = rc.sweep(model, lam=delta * np.geomspace(20, 400, 40)).theory
    assert (np.diff(prediction.density) <= 0).all()
    assert prediction.objective[-1] == pytest.approx(200 * (delta - delta**2 / 2))
