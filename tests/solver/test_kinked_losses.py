"""`solve` with the hinge and absolute losses."""

import numpy as np
import pytest
import riskcurve as rc
from scipy import sparse
from sklearn.linear_model import QuantileRegressor
from sklearn.svm import SVC, LinearSVC

from helpers.kinked_reference import KINKED_LOSSES, compute_objective, solve_linear_program
from helpers.reference import make_custom_elastic_net

SHAPES = [(120, 15), (30, 200)]
each_loss = pytest.mark.parametrize("loss", KINKED_LOSSES, ids=str)
each_shape = pytest.mark.parametrize("shape", SHAPES, ids=str)
with_and_without_intercept = pytest.mark.parametrize("intercept", [False, True])


def make_problem(shape, loss, kind="gaussian"):
    rng = np.random.default_rng(0)
    n, m = shape
    X = rng.standard_normal(shape) * (rng.random(shape) < 0.6)
    y = X[:, :5].sum(axis=1) + 0.7 + rng.standard_t(2, n)
    match kind:
        case "discrete":
            X, y = X.round(), y.round()
        case "duplicates":
            rows = rng.integers(n, size=n)
            X, y = X[rows][:, rng.integers(m, size=m)], y[rows]
        case "outlying row":
            X[0] *= 1e4
            y[1] = 1e9
        case "unequal scales":
            X *= np.geomspace(1e-3, 1e3, m)
    return X, np.where(y > 0, 1.0, -1) if loss == rc.Hinge() else y


@each_shape
@pytest.mark.parametrize("c", [0.01, 10])
def test_hinge_matches_linear_svc(shape, c):
    X, y = make_problem(shape, rc.Hinge())
    peer = LinearSVC(loss="hinge", C=c, fit_intercept=False, tol=1e-9, max_iter=10**7, random_state=0).fit(X, y)
    np.testing.assert_allclose(rc.solve(X, y, 1 / (c * len(y)), rc.L2(), rc.Hinge()).coef, peer.coef_[0], atol=1e-5)


@each_shape
@pytest.mark.parametrize("to_matrix", [np.asarray, sparse.csr_array])
def test_hinge_with_an_intercept_and_weights_matches_svc(shape, to_matrix):
    X, y = make_problem(shape, rc.Hinge())
    weights = np.linspace(0.5, 2, len(y))
    peer = SVC(kernel="linear", C=0.1, tol=1e-9).fit(X, y, sample_weight=weights)
    fit = rc.solve(to_matrix(X), y, 10 / weights.sum(), rc.L2(), rc.Hinge(), intercept=True, sample_weight=weights)
    np.testing.assert_allclose([*fit.coef, fit.intercept], [*peer.coef_[0], *peer.intercept_], atol=1e-5)


@each_shape
@pytest.mark.parametrize("alpha", [0.02, 0.2])
def test_absolute_matches_quantile_regressor_and_its_zeros(shape, alpha):
    X, y = make_problem((shape[0] + 1, shape[1]), rc.Absolute())
    peer = QuantileRegressor(alpha=alpha / 2).fit(X, y)
    fit = rc.solve(X, y, alpha, loss=rc.Absolute(), intercept=True, tol=1e-11)
    np.testing.assert_allclose([*fit.coef, fit.intercept], [*peer.coef_, peer.intercept_], atol=1e-6)
    np.testing.assert_array_equal(fit.coef != 0, np.abs(peer.coef_) > 1e-12)


@each_loss
@each_shape
@with_and_without_intercept
@pytest.mark.parametrize("kind", ["gaussian", "discrete", "duplicates", "outlying row", "unequal scales"])
def test_weighted_l1_path_attains_the_minimum_of_the_linear_program(loss, shape, intercept, kind):
    X, y = make_problem(shape, loss, kind)
    options = {"sample_weight": 1.0 + np.arange(len(y)) % 3, "penalty_weight": np.arange(shape[1]) % 100 / 10}
    alphas = [1, 0.01, 1e-4, 0]
    matrix = sparse.csc_array(X) if kind == "discrete" else X
    path = rc.solve(matrix, y, alphas, loss=loss, intercept=intercept, **options)
    for alpha, coef, offset, objective in zip(alphas, path.coef, path.intercept, path.objective, strict=True):
        reference = solve_linear_program(X, y, alpha, loss, intercept, **options)
        actual = compute_objective(X, y, alpha, loss, coef, offset, **options)
        # The outlying label enters the unit of the gap only where the scores follow it.
        tolerance = 1e-7 * (10 + np.abs(X @ coef).mean())
        assert actual <= compute_objective(X, y, alpha, loss, *reference, **options) + tolerance
        assert objective == pytest.approx(actual, abs=tolerance)


@each_loss
@each_shape
@with_and_without_intercept
@pytest.mark.parametrize("l1", [0, 1])
def test_elastic_net_solvers_match_the_general_penalty_solver(loss, shape, intercept, l1):
    X, y = make_problem(shape, loss)
    options = {"loss": loss, "intercept": intercept, "penalty_weight": np.arange(shape[1]) / 10, "tol": 1e-10}
    expected = rc.solve(X, y, [0.3, 0.01], make_custom_elastic_net(l1, 0.5, with_prox=True), **options)
    actual = rc.solve(X, y, [0.3, 0.01], rc.ElasticNet(l1, 0.5), **options)
    np.testing.assert_allclose(actual.objective, expected.objective, atol=1e-8)


@each_loss
@pytest.mark.parametrize("penalty", [rc.L1(), rc.L2(), rc.Bridge(1.5)], ids=str)
def test_gap_bounds_the_suboptimality_at_a_loose_tolerance(loss, penalty):
    X, y = make_problem((120, 40), loss)
    null, exact = rc.solve(X, y, [1e30, 0.05], penalty, loss, intercept=True, tol=1e-10).objective
    loose = rc.solve(X, y, 0.05, penalty, loss, intercept=True, tol=1e-2)
    assert loose.objective - exact <= (loose.gap + 1e-12) * null <= 1e-2 * null


@pytest.mark.parametrize("shape", [(100, 4), (30, 200)], ids=str)
def test_hinge_at_zero_alpha_is_the_maximum_margin_classifier(shape):
    X, _ = make_problem(shape, rc.Hinge())
    y = np.where(X[:, 0] + X[:, 1] > 0.3, 1, -1)
    peer = SVC(kernel="linear", C=1e8, tol=1e-10).fit(X, y)
    fit = rc.solve(X, y, 0, rc.L2(), rc.Hinge(), intercept=True)
    assert (y * (X @ fit.coef + fit.intercept)).min() == pytest.approx(1, abs=1e-5)
    np.testing.assert_allclose(fit.coef, peer.coef_[0], rtol=1e-3, atol=1e-5)
    with pytest.raises(ValueError, match=r"separable.*Hinge\(\)"):
        rc.solve(X, y, 0, rc.L2(), rc.Logistic(), intercept=True)


@pytest.mark.parametrize("penalty", [rc.L1(), rc.L2(), rc.Bridge(1.5)], ids=str)
def test_absolute_at_zero_alpha_is_the_interpolator_of_least_penalty(penalty):
    X, y = make_problem((30, 200), rc.Absolute())
    np.testing.assert_allclose(
        rc.solve(X, y, 0, penalty, rc.Absolute()).coef, rc.solve(X, y, 0, penalty).coef, atol=1e-4
    )


def test_zero_alpha_takes_the_least_penalty_among_several_medians():
    assert rc.solve(np.ones((4, 1)), [1, 2, 5, 9], 0, rc.L2(), rc.Absolute()).coef == pytest.approx([2], abs=1e-6)


@pytest.mark.parametrize(("y", "expected"), [([1, 1, 1, -1], 1), ([1, 1, -1, -1], 0), ([-1, -1, -1, -1], -1)])
def test_empty_hinge_model_has_the_intercept_of_the_larger_class(y, expected):
    fit = rc.solve([[1], [2], [3], [5]], y, 100, loss=rc.Hinge(), intercept=True)
    assert fit.coef == [0]
    assert fit.intercept == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("penalty", [rc.L1(), rc.L2()], ids=str)
def test_iteration_limit_raises_with_a_finite_result(penalty):
    X, y = make_problem((120, 15), rc.Hinge())
    with pytest.raises(rc.ConvergenceError, match="max_iter=2") as error:
        rc.solve(X, y, 1e-3, penalty, rc.Hinge(), max_iter=2)
    assert np.isfinite(error.value.result.coef).all()


@each_loss
@pytest.mark.parametrize("method", ["ista", "fista"])
def test_gradient_methods_name_the_missing_gradient(loss, method):
    with pytest.raises(NotImplementedError, match="continuous gradient"):
        rc.solve(*make_problem((20, 5), loss), 0.1, loss=loss, method=method)


def test_hinge_rejects_other_labels():
    with pytest.raises(ValueError, match=r"-1 and \+1"):
        rc.solve([[1], [2]], [0, 1], 0.1, loss=rc.Hinge())


def test_custom_penalty_path_converges_from_a_start_on_the_kink():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((6, 150))[[0, 1, 2, 3, 4, 5, 1, 2, 3]]
    y = np.r_[1.0, -np.ones(8)]
    alphas = np.geomspace(1.4, 0.014, 12)
    actual = rc.solve(X, y, alphas, make_custom_elastic_net(1, 0.5, with_prox=True), rc.Hinge())
    expected = rc.solve(X, y, alphas, rc.ElasticNet(1, 0.5), rc.Hinge())
    np.testing.assert_allclose(actual.objective, expected.objective, atol=1e-7)
