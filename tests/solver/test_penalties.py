"""`solve` with `Bridge` and `CustomPenalty`."""

import numpy as np
import pytest
import riskcurve as rc
from sklearn.linear_model import ElasticNet

from helpers.data import SOLVER_METHODS, make_regression
from helpers.reference import make_custom_elastic_net


@pytest.mark.parametrize("method", SOLVER_METHODS)
@pytest.mark.parametrize("power", [1.1, 1.5, 4])
def test_bridge_solution_has_zero_gradient(method, power):
    X, y = make_regression(50, 70)
    coef = rc.solve(X, y, 0.1, rc.Bridge(power), method=method, tol=1e-13).coef
    np.testing.assert_allclose(X.T @ (y - X @ coef) / 50, 0.1 * np.sign(coef) * np.abs(coef) ** (power - 1), atol=1e-5)


@pytest.mark.parametrize("with_prox", [False, True])
@pytest.mark.parametrize("l2", [0, 0.4])
def test_custom_penalty_matches_elastic_net(with_prox, l2):
    X, y = make_regression(40, 60)
    custom = rc.solve(X, y, 0.05, make_custom_elastic_net(0.7, l2, with_prox))
    np.testing.assert_allclose(custom.coef, rc.solve(X, y, 0.05, rc.ElasticNet(0.7, l2)).coef, atol=1e-6)


@pytest.mark.parametrize("with_prox", [False, True])
def test_custom_penalty_matches_elastic_net_at_zero_alpha(with_prox):
    X, y = make_regression(40, 90)
    custom = rc.solve(X, y, 0, make_custom_elastic_net(0.7, 0.2, with_prox))
    np.testing.assert_allclose(custom.coef, rc.solve(X, y, 0, rc.ElasticNet(0.7, 0.2)).coef, atol=1e-6)


def test_custom_nonnegativity_constraint_matches_scikit_learn():
    X, y = make_regression(40, 20)
    solution = rc.solve(X, y, 0.05, rc.CustomPenalty(lambda x: np.where(x < 0, np.inf, x)))
    expected = ElasticNet(alpha=0.05, l1_ratio=1, positive=True, fit_intercept=False, tol=1e-12).fit(X, y)
    np.testing.assert_allclose(solution.coef, expected.coef_, atol=1e-6)
