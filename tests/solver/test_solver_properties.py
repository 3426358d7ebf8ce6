"""Properties that hold for every solver problem."""

import numpy as np
import pytest
import riskcurve as rc
from hypothesis import given
from hypothesis import strategies as st

from helpers.data import make_labels, make_regression
from helpers.reference import compute_kkt_violation
from helpers.strategies import ELASTIC_NET_WEIGHTS, PENALTY_STRENGTHS

SIZES = st.integers(2, 30)
SEEDS = st.integers(0, 10**6)
LOSS_CHOICES = st.sampled_from([rc.Squared(), rc.Huber(0.2), rc.Logistic()])


@given(SIZES, SIZES, SEEDS, PENALTY_STRENGTHS, ELASTIC_NET_WEIGHTS, LOSS_CHOICES)
def test_solution_satisfies_kkt_conditions(n, m, seed, alpha, weights, loss):
    X, y = make_regression(n, m, seed)
    y = make_labels(y, loss)
    assert (
        compute_kkt_violation(
            X, y, alpha, rc.solve(X, y, alpha, rc.ElasticNet(*weights), loss, tol=1e-12), *weights, loss
        )
        < 1e-5
    )


@given(SIZES, SIZES, SEEDS, PENALTY_STRENGTHS, st.integers(-30, 30), st.integers(-30, 30))
def test_solution_is_equivariant_under_scaling(n, m, seed, alpha, x_power, y_power):
    X, y = make_regression(n, m, seed)
    x_scale = 10.0**x_power
    y_scale = 10.0**y_power
    np.testing.assert_allclose(
        rc.solve(x_scale * X, y_scale * y, x_scale * y_scale * alpha).coef * x_scale / y_scale,
        rc.solve(X, y, alpha).coef,
        atol=1e-8,
    )


@given(SIZES, SIZES, SEEDS, PENALTY_STRENGTHS, ELASTIC_NET_WEIGHTS)
def test_solution_is_equivariant_under_permutation(n, m, seed, alpha, weights):
    X, y = make_regression(n + 1, m, seed)
    rng = np.random.default_rng(seed)
    rows = rng.permutation(n + 1)
    columns = rng.permutation(m)
    coefs = [
        rc.solve(*data, alpha, rc.ElasticNet(*weights), intercept=True).coef
        for data in ((X, y), (X[rows][:, columns], y[rows]))
    ]
    np.testing.assert_allclose(coefs[0][columns], coefs[1], atol=1e-8)


@given(SIZES, SIZES, SEEDS, st.floats(0.02, 0.5), ELASTIC_NET_WEIGHTS, LOSS_CHOICES)
def test_methods_reach_same_objective(n, m, seed, alpha, weights, loss):
    X, y = make_regression(n, m, seed)
    y = make_labels(y, loss)
    objectives = [
        rc.solve(X, y, alpha, rc.ElasticNet(*weights), loss, method=method).objective
        for method in ("auto", "ista", "fista")
    ]
    assert objectives == pytest.approx([objectives[0]] * 3, abs=1e-7)
