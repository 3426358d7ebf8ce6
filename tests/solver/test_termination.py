"""A missed tolerance raises `ConvergenceError` with its cause."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.data import SOLVER_METHODS, make_regression


@pytest.mark.parametrize("method", SOLVER_METHODS)
def test_iteration_limit_raises_with_partial_result(method):
    with pytest.raises(rc.ConvergenceError, match=r"duality gap.*max_iter=1") as raised:
        rc.solve(*make_regression(50, 100), 1e-3, method=method, max_iter=1)
    assert 1e-8 < raised.value.reached == raised.value.result.gap < np.inf


def test_tolerance_below_roundoff_names_the_cause():
    X, y = make_regression(30, 10)
    with pytest.raises(rc.ConvergenceError, match="roundoff limits the gap"):
        rc.solve(X[:, :1] + 1e-7 * X, y, 0, tol=1e-30)


@pytest.mark.parametrize("loss", [rc.Huber(0.1), rc.Logistic()], ids=str)
def test_max_iter_applies_at_alpha_zero(loss):
    X, y = make_regression(200, 10, noise=1)
    with pytest.raises(rc.ConvergenceError) as raised:
        rc.solve(X, np.sign(y), 0, loss=loss, max_iter=1)
    assert raised.value.result.n_iter == 1
