"""`solve` on degenerate and badly scaled problems."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.data import ORTHOGONAL_X, ORTHOGONAL_Y, SOLVER_METHODS, make_regression

parametrize_methods = pytest.mark.parametrize("method", SOLVER_METHODS)


@parametrize_methods
def test_tied_columns_get_equal_coefficients(method):
    np.testing.assert_allclose(rc.solve(np.eye(2), [3, 3], 0.5, method=method).coef, [2, 2], atol=1e-4)


def test_tiny_alpha_selects_larger_collinear_column():
    np.testing.assert_allclose(rc.solve([[1, 2], [-1, -2]], [2, -2], 1e-5).coef, [0, 0.9999975], atol=1e-12)


@parametrize_methods
def test_duplicate_columns_sum_to_single_coefficient(method):
    coef = rc.solve(ORTHOGONAL_X[:, [0, 0, 1]], ORTHOGONAL_Y, 0.5, method=method, tol=1e-13).coef
    np.testing.assert_allclose([coef[0] + coef[1], coef[2]], [2.5, -0.5], atol=1e-6)


@parametrize_methods
@pytest.mark.parametrize("scale", [1e-8, 1e-60, 1e40])
def test_solution_scales_with_y(method, scale):
    coef = rc.solve(ORTHOGONAL_X, ORTHOGONAL_Y * scale, 0.5 * scale, method=method, tol=1e-13).coef
    np.testing.assert_allclose(coef / scale, [2.5, -0.5], atol=1e-6)


@parametrize_methods
@pytest.mark.parametrize("loss", [rc.Squared(), rc.Huber(10)])
def test_intercept_absorbs_large_offset(method, loss):
    solution = rc.solve(
        ORTHOGONAL_X + 1e8, ORTHOGONAL_Y + 1e8, 0.5, loss=loss, intercept=True, method=method, tol=1e-13
    )
    np.testing.assert_allclose([*solution.coef, solution.intercept / 1e8], [2.5, -0.5, -1], atol=1e-6)


@parametrize_methods
@pytest.mark.parametrize("alpha", [0.5, 0])
@pytest.mark.parametrize("loss", [rc.Squared(), rc.Huber(10)])
def test_constant_labels_and_columns_give_zero_coefficients(method, alpha, loss):
    solution = rc.solve(ORTHOGONAL_X, np.full(4, 0.1), alpha, loss=loss, intercept=True, method=method)
    assert (*solution.coef, solution.intercept, solution.gap) == (0, 0, 0.1, 0)
    X = np.tile(np.c_[ORTHOGONAL_X, np.full(4, 0.3), np.zeros(4)], (2, 1))
    solution = rc.solve(X, np.tile(ORTHOGONAL_Y, 2), alpha, loss=loss, intercept=True, method=method, tol=1e-13)
    np.testing.assert_allclose(solution.coef[:2], [3 - alpha, alpha - 1], atol=1e-6)
    assert not solution.coef[2:].any()


@parametrize_methods
@pytest.mark.parametrize(
    ("penalty_weight", "expected"),
    [((0, 1), (3, -0.5)), ((1, np.inf), (2.5, 0)), ((0, 0), (3, -1)), ((np.inf, np.inf), (0, 0))],
)
def test_zero_and_infinite_penalty_weights_free_and_exclude_columns(method, penalty_weight, expected):
    np.testing.assert_allclose(
        rc.solve(ORTHOGONAL_X, ORTHOGONAL_Y, 0.5, method=method, tol=1e-13, penalty_weight=penalty_weight).coef,
        expected,
        atol=1e-6,
    )


@parametrize_methods
def test_huge_column_acts_as_unpenalized(method):
    X, y = make_regression(60, 30)
    X[:, 0] *= 1e6
    coef = rc.solve(X, y, 0.05, method=method).coef
    expected = rc.solve(X, y, 0.05, penalty_weight=np.arange(30) > 0).coef
    np.testing.assert_allclose(X @ coef, X @ expected, atol=1e-3)


@parametrize_methods
def test_unpenalized_separation_is_rejected(method):
    with pytest.raises(ValueError, match="separable"):
        rc.solve(ORTHOGONAL_X, np.sign(ORTHOGONAL_Y), 0, loss=rc.Logistic(), method=method)
    with pytest.raises(ValueError, match="both classes"):
        rc.solve(ORTHOGONAL_X, np.ones(4), 0.1, loss=rc.Logistic(), intercept=True, method=method)


def test_partially_separating_unpenalized_column_removes_those_samples():
    X, y = make_regression(60, 100)
    y, separated = np.sign(y), np.flatnonzero(y > 0)[:8]
    remaining = np.setdiff1d(np.arange(60), separated)
    options = {"loss": rc.Logistic(), "intercept": True}
    solution = rc.solve(
        np.c_[np.isin(np.arange(60), separated), X], y, 1e-3, penalty_weight=np.arange(101) > 0, **options
    )
    # In the limit the separated samples have zero loss.
    np.testing.assert_allclose(
        solution.coef[1:], rc.solve(X[remaining], y[remaining], 1e-3 * 60 / 52, **options).coef, atol=1e-3
    )
