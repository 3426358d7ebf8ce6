"""Ridge in the eigenbasis of its covariance."""

import numpy as np
import pytest
import riskcurve as rc
from scipy.optimize import brentq

from helpers.assertions import assert_theory_matches_simulation
from helpers.data import make_ar1_covariance

M = 200
MATRIX = make_ar1_covariance(M, 0.7)
FIELDS = {"n_samples": 150, "n_features": M, "teacher": rc.Sparse(0.3, 4), "penalty": rc.L2(), "lam": 0.1}
RIDGE = rc.Regression(design=rc.Covariance(MATRIX), noise=0.2, **FIELDS)
SINGULAR = make_ar1_covariance(M, 0.5) * np.outer(np.arange(M) >= 50, np.arange(M) >= 50)


@pytest.mark.parametrize(
    "model",
    [
        RIDGE,
        RIDGE.replace(loss=rc.Huber(0.4)),
        RIDGE.replace(teacher=np.sin(np.arange(M)) * (np.arange(M) % 3 == 0)),
        RIDGE.replace(teacher=rc.Mixture([0.5, 0.5], [0, 1], [0, 0.2]), lam=0, n_samples=100),
        RIDGE.replace(design=rc.Covariance(SINGULAR), n_samples=300),
        rc.Classification(design=RIDGE.design, **FIELDS),
    ],
)
def test_ridge_matches_simulation_without_sampling(model):
    prediction = rc.theory(model)
    assert not any(prediction.stderr.to_dict().values())
    assert prediction.to_dict() == rc.theory(model, seed=1).to_dict()
    assert_theory_matches_simulation(model, trials=30)


@pytest.mark.parametrize("as_matrix", [False, True])
@pytest.mark.parametrize("changes", [{}, {"lam": np.inf}, {"lam": 0}, {"lam": 0, "n_samples": 600, "noise": 0}])
def test_spectral_sums_match_scalar_channel(as_matrix, changes):
    grouped = RIDGE.replace(n_features=400, design=rc.Diagonal([3, 0.5]), **changes)
    variances = np.repeat([3, 0.5], 200)
    actual = rc.theory(
        grouped.replace(design=rc.Covariance(np.diag(variances)) if as_matrix else rc.Diagonal(variances))
    )
    for name, expected in rc.theory(grouped).to_dict().items():
        # On a matrix, l1_norm comes from a quadrature rule over teachers.
        tolerance = 5e-3 if as_matrix and name == "l1_norm" else 1e-7
        assert getattr(actual, name) == pytest.approx(expected, rel=tolerance, abs=1e-12), name


def test_kernel_learning_curve_matches_closed_form():
    m, n, lam, noise = 100_000, 300, 20.0, 0.1
    eigenvalues = m / np.arange(1, m + 1) ** 2
    k = brentq(lambda k: k * (1 - np.sum(eigenvalues / (eigenvalues + k)) / n) - lam, lam, m)
    g = np.sum((eigenvalues / (eigenvalues + k)) ** 2) / n
    bias = np.mean(eigenvalues * (k / (eigenvalues + k)) ** 2)
    actual = rc.theory(
        RIDGE.replace(
            n_samples=n, n_features=m, design=rc.Diagonal(eigenvalues), teacher=np.ones(m), lam=lam, noise=noise
        )
    )
    assert (actual.bias, actual.variance) == pytest.approx((bias, (noise + bias) * g / (1 - g)))


def test_one_factorization_serves_sweep_and_searches(monkeypatch):
    calls = []
    eigh = np.linalg.eigh
    monkeypatch.setattr(np.linalg, "eigh", lambda matrix: calls.append(matrix.shape) or eigh(matrix))
    model = RIDGE.replace(design=rc.Covariance(MATRIX))
    rc.sweep(model, lam=[0.1, 1], n_samples=[100, 300]).to_pandas()
    rc.sample_size(model, test_error=0.4)
    # The best lam is noise·m/n over the variance of a coefficient, on any covariance.
    assert rc.optimize(model).lam == pytest.approx(0.2 * M / 150 / 1.2, rel=1e-4)
    assert calls == [(M, M)]


def test_least_squares_is_invariant_to_column_scales():
    scales = np.geomspace(1e-5, 1e5, M)
    model = RIDGE.replace(design=rc.Covariance(MATRIX * np.outer(scales, scales)), lam=0, n_samples=2 * M)
    assert rc.theory(model).test_error == pytest.approx(0.4)
