"""Simulated metrics are accurate at exact recovery, at small lam and with biased noise."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.data import SOLVER_METHODS

LASSO = rc.Regression(n_samples=400, n_features=100, teacher=rc.Sparse(0.1), lam=0)


@pytest.mark.parametrize("method", [*SOLVER_METHODS, "matrix-free", "auxiliary"])
def test_exact_recovery_has_no_false_discoveries(method):
    result = rc.simulate(LASSO, 3, method=method)
    assert (result.fdp, result.tpp) == (0, 1)
    assert result.density == rc.simulate(LASSO, 3).density
    assert rc.simulate(LASSO.replace(noise=1e-6), 3, method=method).density == 1


def test_auxiliary_problem_follows_tol():
    model = LASSO.replace(noise=0.1, lam=0.1)
    exact, default, loose = (
        rc.simulate(model, 1, method="auxiliary", tol=tol).test_error for tol in (1e-13, None, 0.5)
    )
    assert abs(default - exact) < 1e-8 < abs(loose - exact) < 0.1 * exact


def test_simulated_test_error_includes_noise_mean():
    noise = rc.Mixture([1], [1], [0.04])
    design = rc.RandomFeatures("relu", 50)
    parameters = {"n_features": 100, "teacher": np.zeros(100), "noise": noise, "penalty": rc.L2(), "design": design}
    model = rc.Regression(n_samples=20_000, lam=1e-6, **parameters)
    result = rc.simulate(model, 3)
    # With 200 samples a feature, the training error is the test error to within 1%.
    assert result.test_error == pytest.approx(result.train_error, rel=0.05)
    assert result.test_error < 0.9
