"""Hermite coefficients, random features and their covariance, against SciPy and closed forms."""

import numpy as np
import pytest
import riskcurve as rc
from scipy import integrate, special, stats

ACTIVATIONS = {
    "tanh": np.tanh,
    "erf": special.erf,
    "relu": lambda x: np.maximum(x, 0),
    "sign": np.sign,
    "abs": np.abs,
    "sigmoid": special.expit,
    "softplus": lambda x: np.logaddexp(0, x),
    "gelu": lambda x: x * special.ndtr(x),
    "sin": np.sin,
    "identity": lambda x: x,
}


def compute_gaussian_expectation(function, breakpoints=(0,)):
    return integrate.quad(
        lambda x: function(x) * stats.norm.pdf(x), -14, 14, points=breakpoints, epsabs=1e-13, epsrel=0, limit=200
    )[0]


def compute_hermite_coefficient(function, order, breakpoints=(0,)):
    return compute_gaussian_expectation(
        lambda x: function(x) * special.eval_hermitenorm(order, x) / np.sqrt(special.factorial(order)), breakpoints
    )


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_hermite_matches_quadrature(name):
    function = ACTIVATIONS[name]
    actual = rc.hermite(name, order=4)
    expected = [compute_hermite_coefficient(function, order) for order in range(5)]
    np.testing.assert_allclose(actual.coefficients, expected, rtol=0, atol=1e-12)
    b_star = np.sqrt(compute_gaussian_expectation(lambda x: (function(x) - expected[0] - expected[1] * x) ** 2))
    assert (actual.b0, actual.b1, actual.b_star) == pytest.approx((expected[0], expected[1], b_star), abs=1e-12)


def test_hermite_handles_kinks_and_jumps():
    def nonsmooth_activation(x):
        return np.abs(x - 0.3137) + (x > -1.2345)

    expected = [compute_hermite_coefficient(nonsmooth_activation, order, (0.3137, -1.2345)) for order in range(4)]
    np.testing.assert_allclose(rc.hermite(nonsmooth_activation, 3).coefficients, expected, rtol=0, atol=1e-11)
    assert rc.hermite(np.floor).b0 == pytest.approx(-0.5, abs=1e-11)


def test_high_order_coefficients_satisfy_parseval_identity():
    assert 0.49999 < np.sum(rc.hermite("relu", order=400).coefficients ** 2) < 0.5


@pytest.mark.parametrize("name", ACTIVATIONS)
@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-12), (np.float32, 1e-5)])
def test_random_features_match_numpy(name, dtype, tolerance):
    rng = np.random.default_rng(0)
    Z = rng.standard_normal((37, 19)).astype(dtype)
    W = rng.standard_normal((53, 19))
    for activation in (name, ACTIVATIONS[name]):
        actual = rc.random_features(Z, W, activation)
        assert actual.dtype == dtype
        np.testing.assert_allclose(actual, ACTIVATIONS[name](Z @ W.T / np.sqrt(19)), atol=tolerance)


def test_multithreaded_random_features_match_numpy():
    rng = np.random.default_rng(0)
    Z = rng.standard_normal((1300, 700))
    W = rng.standard_normal((1100, 700))
    np.testing.assert_allclose(rc.random_features(Z, W, "tanh", threads=2), np.tanh(Z @ W.T / np.sqrt(700)), atol=1e-12)


@pytest.mark.parametrize("d", [2, 30])
def test_exact_covariance_matches_closed_form_kernels(d):
    W = np.random.default_rng(0).standard_normal((20, d))
    W[1] = 2 * W[0]
    gram = W @ W.T / d
    norm_products = np.sqrt(np.outer(np.diag(gram), np.diag(gram)))
    angle = np.arccos(np.clip(gram / norm_products, -1, 1))
    erf_scale = np.sqrt(1 + 2 * np.diag(gram))
    expected = {
        "erf": 2 / np.pi * np.arcsin(2 * gram / np.outer(erf_scale, erf_scale)),
        "sign": 1 - 2 * angle / np.pi,
        "relu": norm_products * (np.sin(angle) + (np.pi - angle) * np.cos(angle) - 1) / (2 * np.pi),
    }
    for name, kernel in expected.items():
        np.testing.assert_allclose(rc.feature_covariance(W, name), kernel, atol=3e-8 if name == "sign" else 1e-9)


def test_equivalent_covariance_converges_only_for_odd_activation():
    def compute_distance(d, name):
        W = np.random.default_rng(0).standard_normal((d, d))
        return np.linalg.norm(rc.feature_covariance(W, name) - rc.feature_covariance(W, name, equivalent=True), 2)

    assert compute_distance(400, "tanh") < compute_distance(25, "tanh") / 2
    assert compute_distance(400, "relu") > 0.07
