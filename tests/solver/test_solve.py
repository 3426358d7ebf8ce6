"""`solve` against scikit-learn, closed forms and the optimality conditions."""

import numpy as np
import pytest
import riskcurve as rc
from sklearn.linear_model import ElasticNet, enet_path

from helpers.data import LOSSES, ORTHOGONAL_X, ORTHOGONAL_Y, SOLVER_METHODS, make_labels, make_regression
from helpers.reference import compute_kkt_violation, compute_mean_loss, compute_negative_gradient, soft_threshold


@pytest.mark.parametrize("shape", [(40, 100), (100, 40), (60, 60), (200, 700)])
@pytest.mark.parametrize("l1_ratio", [1.0, 0.5, 0.02])
def test_path_matches_scikit_learn(shape, l1_ratio):
    X, y = make_regression(*shape)
    alphas, expected, _ = enet_path(X, y, l1_ratio=l1_ratio, alphas=12, eps=1e-2, tol=1e-12, max_iter=10**6)
    path = rc.solve(X, y, alphas, rc.ElasticNet(l1_ratio, 1 - l1_ratio), tol=1e-12)
    np.testing.assert_allclose(path.coef, expected.T, atol=1e-6)


@pytest.mark.parametrize("method", SOLVER_METHODS)
def test_weights_and_intercept_match_scikit_learn(method):
    X, y = make_regression(50, 30)
    weights = np.random.default_rng(1).integers(0, 4, 50)
    expected = ElasticNet(alpha=0.05, tol=1e-13, max_iter=10**5).fit(X + 3, y + 2, weights)
    solution = rc.solve(
        X + 3, y + 2, 0.05, rc.ElasticNet(0.5, 0.5), intercept=True, method=method, tol=1e-13, sample_weight=weights
    )
    np.testing.assert_allclose([*solution.coef, solution.intercept], [*expected.coef_, expected.intercept_], atol=1e-5)


@pytest.mark.parametrize("method", SOLVER_METHODS)
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(("l1", "l2"), [(1, 0), (0, 1), (0.5, 0.5)])
def test_weighted_solution_satisfies_kkt_conditions(method, loss, l1, l2):
    X, y = make_regression(60, 90)
    y = make_labels(y + 0.3, loss)
    rng = np.random.default_rng(2)
    sample_weight = rng.uniform(0.2, 2, 60)
    penalty_weight = np.r_[0, 0, rng.uniform(0.5, 2, 88)]
    options = {"intercept": True, "sample_weight": sample_weight, "penalty_weight": penalty_weight}
    solution = rc.solve(X, y, 0.03, rc.ElasticNet(l1, l2), loss, method=method, tol=1e-12, **options)
    assert compute_kkt_violation(X, y, 0.03, solution, l1, l2, loss, **options) < 1e-5


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("alpha", [0.02, 1e-5])
def test_large_single_fit_satisfies_kkt_conditions(loss, alpha):
    X, y = make_regression(500, 800)
    solution = rc.solve(X, make_labels(y, loss), alpha, loss=loss)
    assert compute_kkt_violation(X, make_labels(y, loss), alpha, solution, loss=loss) < 1e-6


@pytest.mark.parametrize("loss", LOSSES)
def test_gap_bounds_suboptimality(loss):
    X, y = make_regression(80, 120)
    y = make_labels(y, loss)
    approximate, optimal = (rc.solve(X, y, 0.02, loss=loss, method="ista", tol=tol) for tol in (1e-2, 1e-11))
    null_loss = compute_mean_loss(loss, y, 0 * y)
    objective = compute_mean_loss(loss, y, X @ approximate.coef) + 0.02 * np.abs(approximate.coef).sum()
    assert approximate.objective == pytest.approx(objective)
    assert 0 < (objective - optimal.objective) / null_loss <= approximate.gap <= 1e-2


@pytest.mark.parametrize("loss", LOSSES)
def test_ridge_at_huge_alpha_is_proportional_to_null_gradient(loss):
    X, y = make_regression(30, 20)
    y = make_labels(y, loss)
    np.testing.assert_allclose(
        1e10 * rc.solve(X, y, 1e10, rc.L2(), loss).coef, X.T @ compute_negative_gradient(loss, y, 0 * y) / 30, rtol=1e-4
    )


def test_trace_records_objective_at_each_iteration():
    X, y = make_regression(100, 200)
    ista, fista = (rc.solve(X, y, 0.01, method=method, trace=True) for method in ("ista", "fista"))
    assert len(ista.trace) == ista.n_iter > 3 * fista.n_iter
    assert np.all(np.diff(ista.trace) <= 1e-14)
    assert fista.trace[-1] == pytest.approx(fista.objective)


def test_orthogonal_design_gives_soft_threshold():
    Q = np.linalg.qr(make_regression(30, 30)[0])[0] * np.sqrt(30)
    y = np.arange(30.0)
    np.testing.assert_allclose(rc.solve(Q, y, 2).coef, soft_threshold(Q.T @ y / 30, 2), atol=1e-12)


@pytest.mark.parametrize("method", ["auto", "fista"])
def test_solution_is_independent_of_thread_count(method):
    X, y = make_regression(1500, 3000, density=0.05)
    serial, parallel = (
        rc.solve(X, y, [0.1, 0.05, 0.04, 0.03], method=method, threads=threads).coef for threads in (1, 2)
    )
    np.testing.assert_array_equal(serial, parallel)


@pytest.mark.parametrize("method", SOLVER_METHODS)
def test_path_preserves_order_of_alphas(method):
    alphas = np.array([0.1, 0.5, 0.5, 4, 0.2])
    expected = np.c_[np.maximum(3 - alphas, 0), np.minimum(alphas - 1, 0)]
    np.testing.assert_allclose(
        rc.solve(ORTHOGONAL_X, ORTHOGONAL_Y, alphas, method=method, tol=1e-13).coef, expected, atol=1e-6
    )
