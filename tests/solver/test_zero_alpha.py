"""At alpha=0, `solve` returns the minimizer of the loss that has the least penalty."""

import numpy as np
import pytest
import riskcurve as rc
from scipy.optimize import linprog, minimize

from helpers.data import LOSSES, make_labels, make_regression
from helpers.reference import compute_kkt_violation, compute_mean_loss


def solve_basis_pursuit(X, y):
    """Minimize the ℓ1 norm subject to X @ coef == y, as a linear program."""
    positive, negative = np.split(linprog(np.ones(2 * X.shape[1]), A_eq=np.c_[X, -X], b_eq=y).x, 2)
    return positive - negative


@pytest.mark.parametrize("intercept", [False, True])
def test_basis_pursuit_matches_linear_program(intercept):
    X, y = make_regression(40, 90)
    expected = solve_basis_pursuit(X - X.mean(axis=0), y - y.mean()) if intercept else solve_basis_pursuit(X, y)
    np.testing.assert_allclose(rc.solve(X, y, 0, intercept=intercept).coef, expected, atol=1e-8)


def test_low_rank_solution_tends_to_minimum_l1_norm():
    rng = np.random.default_rng(0)
    X = np.tile(rng.standard_normal((20, 8)) @ rng.standard_normal((8, 60)), (2, 1))
    y = rng.standard_normal(40)
    minimum_l1_norm = np.abs(solve_basis_pursuit(X, X @ np.linalg.lstsq(X, y)[0])).sum()
    for alpha in (1e-2, 1e-6, 1e-12, 0):
        solution = rc.solve(X, y, alpha)
        assert compute_kkt_violation(X, y, alpha, solution) < 1e-10
        # The ℓ1 norm is piecewise linear in alpha, so it differs from its limit by O(alpha).
        assert np.abs(solution.coef).sum() == pytest.approx(minimum_l1_norm, rel=10 * alpha + 1e-9)


def test_basis_pursuit_recovers_noiseless_teacher():
    X = make_regression(40, 100)[0]
    teacher = np.zeros(100)
    teacher[[3, 50, 77]] = 1, -2, 0.5
    coef = rc.solve(X, X @ teacher, 0).coef
    np.testing.assert_allclose(coef, teacher, atol=1e-12)
    assert np.count_nonzero(coef) == 3


@pytest.mark.parametrize("method", ["auto", "fista"])
@pytest.mark.parametrize("shape", [(30, 70), (70, 30)])
@pytest.mark.parametrize("singular", [False, True])
def test_ridge_matches_pseudoinverse(method, shape, singular):
    X, y = make_regression(*shape)
    if singular:
        X[:, 1] = X[:, 0]
        X[1] = X[0]
    solution = rc.solve(X, y, 0, rc.L2(), method=method, tol=1e-14)
    np.testing.assert_allclose(solution.coef, np.linalg.pinv(X, rtol=1e-10) @ y, atol=1e-6)


@pytest.mark.parametrize(("n", "m", "rank"), [(30, 20, 1), (150, 90, 40), (90, 150, 70)])
def test_ridge_on_low_rank_data_matches_lstsq(n, m, rank):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, rank)) @ rng.standard_normal((rank, m))
    y = rng.standard_normal(n)
    np.testing.assert_allclose(rc.solve(X, y, 0, rc.L2()).coef, np.linalg.lstsq(X, y)[0], atol=1e-11)


@pytest.mark.parametrize("penalty", [rc.Bridge(1.5), rc.Bridge(3), rc.ElasticNet(1, 0.5)])
@pytest.mark.parametrize("loss", LOSSES[:2])
def test_zero_alpha_is_limit_of_small_alpha(penalty, loss):
    X, y = make_regression(20, 45)
    limit, near_limit = rc.solve(X, y, [0, 1e-8], penalty, loss).coef
    np.testing.assert_allclose(X @ limit, y, atol=1e-8)
    np.testing.assert_allclose(limit, near_limit, atol=1e-4)


@pytest.mark.parametrize("loss", LOSSES[1:])
def test_unpenalized_fit_matches_scipy(loss):
    X, y = make_regression(200, 5, noise=1)
    y = make_labels(y, loss)
    expected = minimize(lambda coef: compute_mean_loss(loss, y, X @ coef[:5] + coef[5]), np.zeros(6), tol=1e-9).x
    solution = rc.solve(X, y, 0, loss=loss, intercept=True)
    np.testing.assert_allclose([*solution.coef, solution.intercept], expected, atol=1e-5)


@pytest.mark.parametrize("method", ["ista", "fista"])
def test_first_order_methods_reject_basis_pursuit(method):
    with pytest.raises(ValueError, match="least l2 norm"):
        rc.solve(*make_regression(10, 20), 0, method=method)
