"""Theory against closed forms, NumPy implementations and published values."""

import numpy as np
import pytest
import riskcurve as rc
from scipy.optimize import brentq, root
from scipy.stats import norm

from helpers.models import LASSO
from helpers.reference import soft_threshold


@pytest.mark.parametrize("gamma", [0.3, 1, 4])
def test_lasso_satisfies_state_evolution_equations(gamma):
    x = np.linspace(-9, 9, 400_001)
    weights = norm.pdf(x) * (x[1] - x[0])

    def compute_residuals(log_unknowns):
        threshold, tau = np.exp(log_unknowns)
        estimates = [soft_threshold(mean + tau * x, threshold) for mean in (0, 2)]
        mse = 0.9 * weights @ estimates[0] ** 2 + 0.1 * weights @ (estimates[1] - 2) ** 2
        dof = (0.9 * weights @ (x * estimates[0]) + 0.1 * weights @ (x * estimates[1])) / tau
        return [threshold * (1 - gamma * dof) - 0.1, tau**2 - gamma * (0.04 + mse)]

    actual = rc.theory(LASSO.replace(n_samples=1000 / gamma, teacher=rc.Mixture([0.9, 0.1], [0, 2], [0, 0])))
    tau = np.exp(root(compute_residuals, np.log([0.1 / actual.state.kappa, 1.1 * actual.state.tau])).x[1])
    assert actual.test_error == pytest.approx(tau**2 / gamma, rel=1e-6)


@pytest.mark.parametrize("gamma", [1e-4, 0.5, 1, 2, 1e4])
def test_ridge_matches_marchenko_pastur_risk(gamma):
    # At lam = γσ²/ρ ridge is the posterior mean, whose risk solves a quadratic.
    linear_coefficient = 0.25 + (1 - gamma) / gamma
    expected = 2 * 0.25 / (linear_coefficient + np.sqrt(linear_coefficient**2 + 4 * 0.25))
    model = rc.Regression(
        n_samples=1, n_features=gamma, teacher=rc.Sparse(1), noise=0.25, penalty=rc.L2(), lam=0.25 * gamma
    )
    assert rc.theory(model).excess_risk == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize(("delta", "critical_ratio"), [(0.1, 0.189429), (0.5, 0.385690)])
def test_basis_pursuit_matches_donoho_tanner_transition(delta, critical_ratio):
    def predict_at_ratio(ratio):
        return rc.theory(rc.Regression(n_samples=delta, n_features=1, teacher=rc.Sparse(ratio * delta), lam=0))

    below = predict_at_ratio(critical_ratio - 2e-6)
    above = predict_at_ratio(critical_ratio + 2e-6)
    assert (below.test_error, below.fdp, below.tpp) == (0, 0, 1)
    assert below.density == pytest.approx((critical_ratio - 2e-6) * delta)
    assert above.test_error > 0
    assert above.density == pytest.approx(delta)


def test_lasso_fdp_matches_su_bogdan_candes_bound():
    def compute_fdp_at_target_tpp(teacher):
        model = rc.Regression(n_samples=1, n_features=1, teacher=teacher, lam=1)
        lam = np.exp(brentq(lambda log_lam: rc.theory(model.replace(lam=np.exp(log_lam))).tpp - 0.7, -14, 20))
        return rc.theory(model.replace(lam=lam)).fdp

    # The bound is approached by a teacher whose entries are huge or tiny.
    fdps = [
        compute_fdp_at_target_tpp(rc.Mixture([0.8, 0.2 * fraction, 0.2 * (1 - fraction)], [0, 1e5, 1], [0, 0, 0]))
        for fraction in (0.1, 0.5, 0.69)
    ]
    assert min(*fdps, compute_fdp_at_target_tpp(rc.Sparse(0.2))) > 0.069198

    def predict_at_fraction(fraction):
        teacher = rc.Mixture([0.8, 0.2 * fraction, 0.2 * (1 - fraction)], [0, 1e6, 1e-6], [0, 0, 0])
        return rc.theory(rc.Regression(n_samples=1, n_features=1, teacher=teacher, noise=1e-6, lam=1))

    critical_fraction = brentq(lambda fraction: predict_at_fraction(fraction).tpp - 0.7, 0.1, 0.7)
    assert predict_at_fraction(critical_fraction).fdp == pytest.approx(0.069198, abs=2e-6)


def test_logistic_mle_matches_sur_candes_values():
    state = rc.theory(rc.Classification(n_samples=10, n_features=1, teacher=rc.Sparse(1, 5), lam=0)).state
    assert (state.c, state.tau / np.sqrt(0.1)) == pytest.approx((1.1678, 3.3466), abs=1e-4)


def test_even_activation_matches_independent_features():
    actual = rc.theory(LASSO.replace(design=rc.RandomFeatures("abs", 300)))
    assert actual.to_dict() == pytest.approx(rc.theory(LASSO.replace(design=rc.Diagonal([1 - 2 / np.pi]))).to_dict())


def test_linear_activation_matches_least_squares_on_inputs():
    model = LASSO.replace(design=rc.RandomFeatures("identity", 100), lam=0)
    for teacher in (rc.Sparse(0.5), rc.Latent()):
        assert rc.theory(model.replace(teacher=teacher)).excess_risk == pytest.approx(0.04 * 100 / 400)
    assert rc.theory(model.replace(n_samples=100)).test_error == np.inf


@pytest.mark.parametrize(
    "design", [rc.RandomFeatures("identity", 10), rc.RandomFeatures("sigmoid", 1000, (400, 60, 15))], ids=str
)
def test_unpenalized_risk_depends_only_on_feature_rank(design):
    parameters = {"n_samples": 1000, "lam": 0, "noise": 0.002, "loss": rc.Huber(0.02)}
    teacher = rc.Mixture([0.5, 0.5], [-80, 80], [0, 0])
    actual = rc.theory(rc.Regression(n_features=600, design=design, teacher=teacher, **parameters))
    rank = 600 if design.hidden else 10
    expected = rc.theory(rc.Regression(n_features=rank, teacher=rc.Sparse(1), **parameters))
    assert actual.excess_risk == pytest.approx(expected.excess_risk, rel=1e-5)
