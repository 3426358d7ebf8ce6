"""Simulation with `method="matrix-free"`."""

import numpy as np
import pytest
import riskcurve as rc
from scipy import stats

from helpers.models import SMALL_LASSO

LASSO = rc.Regression(n_samples=400, n_features=800, teacher=rc.Sparse(0.1), noise=0.04, lam=0.1)
METRICS = ("test_error", "train_error", "objective", "density", "l1_norm", "tpp", "fdp")


@pytest.mark.parametrize("shape", [(30, 50), (50, 8)])
def test_matrix_free_matches_dense_distribution_at_small_sizes(shape):
    model = SMALL_LASSO.replace(n_samples=shape[0], n_features=shape[1], teacher=rc.Sparse(0.5))
    lazy = rc.simulate(model, 1500, 1, "matrix-free", 1e-6, trace=True)  # a trace keeps a small matrix lazy
    dense = rc.simulate(model, 1500, 2)
    for name in ("test_error", "objective", "l1_norm"):
        assert stats.ks_2samp(getattr(lazy.samples, name), getattr(dense.samples, name)).pvalue > 0.005


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"lam": 1e-3},
        {"lam": 0},
        {"lam": 0, "n_features": 320},
        {"lam": 0, "penalty": rc.L2()},
        {"penalty": rc.ElasticNet(1, 0.5), "noise": rc.Mixture([0.98, 0.02], [0, 0], [0.01, 10])},
        {"design": rc.Diagonal([0.1, 10]), "lam": 0.02},
    ],
    ids=str,
)
def test_message_passing_matches_exact_dense_fits(changes):
    # With one seed, both methods draw the same teachers and noise, so the differences have a small variance.
    model = LASSO.replace(**changes)
    lazy = rc.simulate(model, 40, method="matrix-free")
    dense = rc.simulate(model, 40)
    for name in METRICS:
        differences = getattr(lazy.samples, name) - getattr(dense.samples, name)
        assert abs(differences.mean()) <= 4 * stats.sem(differences) + 1e-12, name


@pytest.mark.parametrize("lam", [0.1, 1e-5, 0])
def test_message_passing_reaches_theory_in_tens_of_iterations(lam):
    model = LASSO.replace(n_samples=50_000, n_features=100_000, lam=lam)
    result = rc.simulate(model, 1, method="matrix-free", trace=True)
    assert len(result.trace) < 100
    assert result.trace[-1] == result.test_error
    for name in METRICS:
        assert getattr(result, name) == pytest.approx(getattr(rc.theory(model), name), rel=0.04, abs=1e-20)


def test_message_passing_recovers_the_teacher_without_noise():
    model = LASSO.replace(n_samples=5000, n_features=10_000, noise=0, lam=0)
    result = rc.simulate(model, 2, method="matrix-free")
    assert result.test_error < 1e-9
    assert (result.fdp, result.tpp) == (0, 1)


def test_message_passing_resolves_an_error_far_under_the_signal():
    model = LASSO.replace(n_samples=20_000, n_features=40_000, noise=0, lam=1e-6)
    expected = rc.theory(model).test_error
    assert rc.simulate(model, 1, method="matrix-free").test_error == pytest.approx(expected, rel=0.15, abs=0)


def test_result_does_not_depend_on_the_thread_count():
    model = LASSO.replace(n_samples=310_000, n_features=320_000)
    serial, parallel = (rc.simulate(model, 1, method="matrix-free", threads=threads) for threads in (1, 3))
    assert (serial.test_error, serial.objective) == (parallel.test_error, parallel.objective)


@pytest.mark.parametrize("lam", [1e-3, 0])
def test_small_matrix_is_fitted_exactly(lam):
    model = LASSO.replace(n_samples=100, n_features=200, lam=lam)
    assert rc.simulate(model, 3, method="matrix-free").test_error == rc.simulate(model, 3).test_error


def test_missed_tolerance_raises():
    with pytest.raises(rc.ConvergenceError, match="gradient mapping"):
        rc.simulate(SMALL_LASSO.replace(lam=1e-7), 1, method="matrix-free", tol=1e-13, trace=True)


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (SMALL_LASSO.replace(design=rc.IID("laplace")), "laplace"),
        (SMALL_LASSO.replace(design=rc.RandomFeatures("tanh", 5)), "RandomFeatures"),
        (SMALL_LASSO.replace(design=rc.Covariance(np.eye(100))), "Covariance"),
        (rc.TwoClasses(n_samples=60, means=np.eye(2, 40), lam=3, covariances=[np.eye(40)] * 2), "covariances"),
    ],
)
def test_unsupported_design_error_names_the_design(model, name):
    with pytest.raises(ValueError, match=f"does not cover .*{name}"):
        rc.simulate(model, method="matrix-free")
