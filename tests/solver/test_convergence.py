"""No single large value sets the scale of the solver's tolerance."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.data import SOLVER_METHODS, make_regression

SHIFTED_RIDGE = rc.CustomPenalty(lambda x: (x - 1) ** 2 / 2, lambda x, step: (x + step) / (1 + step))


@pytest.mark.parametrize("method", SOLVER_METHODS)
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("alpha", [0.03, 0])
@pytest.mark.parametrize("outlier", [1e8, 1e20, 1e90])
def test_huber_fit_is_independent_of_outlier_size(method, intercept, alpha, outlier):
    X, y = make_regression(120, 20)
    options = {"loss": rc.Huber(0.5), "intercept": intercept}
    expected = rc.solve(X, np.r_[30, -30, y[2:]], alpha, **options)
    actual = rc.solve(X, np.r_[outlier, -outlier, y[2:]], alpha, method=method, **options)
    np.testing.assert_allclose([*actual.coef, actual.intercept], [*expected.coef, expected.intercept], atol=1e-3)
    assert actual.objective == pytest.approx(expected.objective + (outlier - 30) / 120)


@pytest.mark.parametrize("penalty_weight", [0, 1e-6])
def test_huber_fits_an_outlier_that_a_column_explains(penalty_weight):
    X, y = make_regression(120, 20)
    X = np.c_[np.eye(120, 1), X]
    y = np.r_[1e9, y[1:]]
    solution = rc.solve(
        X, y, 0.03, loss=rc.Huber(0.5), intercept=True, penalty_weight=np.r_[penalty_weight, np.ones(20)]
    )
    expected = rc.solve(X[1:, 1:], y[1:], 0.03 * 120 / 119, loss=rc.Huber(0.5), intercept=True)
    assert solution.coef[0] == pytest.approx(1e9, abs=10)
    np.testing.assert_allclose(solution.coef[1:], expected.coef, atol=1e-3)


@pytest.mark.parametrize(
    ("method", "loss"), [*((method, rc.Squared()) for method in SOLVER_METHODS), ("auto", rc.Huber(2))]
)
@pytest.mark.parametrize(("column_scale", "coefficient"), [(1e5, 1), (1e9, 1), (1, 1e3)])
def test_one_dominant_signal_leaves_other_coefficients_accurate(method, loss, column_scale, coefficient):
    X, y = make_regression(200, 30)
    X[:, -1] *= column_scale
    penalty_weight = np.r_[np.ones(29), 0]
    expected = rc.solve(X, y, 0.05, loss=loss, penalty_weight=penalty_weight).coef
    actual = rc.solve(
        X, y + coefficient * X[:, -1], 0.05, loss=loss, method=method, penalty_weight=penalty_weight + 1e-9
    ).coef
    np.testing.assert_allclose(actual[:-1], expected[:-1], atol=1e-3)


@pytest.mark.parametrize("method", SOLVER_METHODS)
def test_least_squares_is_accurate_with_dominant_signal(method):
    X, y = make_regression(200, 30)
    y += 1e5 * X[:, -1]
    np.testing.assert_allclose(rc.solve(X, y, 0, method=method).coef, np.linalg.lstsq(X, y)[0], atol=1e-3, rtol=0)


@pytest.mark.parametrize("method", SOLVER_METHODS)
@pytest.mark.parametrize("label", [0, 1e-30])
def test_zero_null_loss_does_not_imply_convergence(method, label):
    X = make_regression(30, 20)[0]
    y = np.full(30, label)
    expected = np.linalg.solve(X.T @ X / 30 + np.eye(20), np.ones(20))
    np.testing.assert_allclose(rc.solve(X, y, 1, SHIFTED_RIDGE, method=method).coef, expected, atol=1e-3)
    with pytest.raises(rc.ConvergenceError):
        rc.solve(X, y, 1, SHIFTED_RIDGE, method=method, max_iter=1)


def test_zero_loss_at_alpha_zero_gives_least_penalty():
    X = make_regression(10, 20)[0]
    expected = 1 - np.linalg.pinv(X) @ X.sum(axis=1)
    np.testing.assert_allclose(rc.solve(X, np.zeros(10), 0, SHIFTED_RIDGE).coef, expected, atol=1e-6)


@pytest.mark.parametrize("common_factor", [0, 0.5])
def test_large_fit_is_optimal_for_any_thread_count(common_factor):
    # At this size coordinate descent updates blocks of columns at once, unless they are correlated.
    rng = np.random.default_rng(0)
    X = rng.standard_normal((800, 25_000), np.float32).T
    X += common_factor * rng.standard_normal((25_000, 1), np.float32)
    y = X @ rng.standard_normal(800) + rng.standard_normal(25_000)
    serial, parallel = (rc.solve(X, y, 0.3, threads=threads).coef for threads in (1, 3))
    np.testing.assert_array_equal(serial, parallel)
    gradient = X.T @ (y - X @ serial) / len(y)
    support = serial != 0
    np.testing.assert_allclose(gradient[support], 0.3 * np.sign(serial[support]), rtol=1e-4)
    assert np.abs(gradient[~support]).max() <= 0.3
