"""The theories that use Monte Carlo: full covariances and real data."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.data import make_ar1_covariance
from helpers.models import LASSO


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"lam": 0},
        {"penalty": rc.L2()},
        {"penalty": rc.ElasticNet(0.5, 0.5)},
        {"penalty": rc.Bridge(1.5)},
        {"loss": rc.Huber(0.2)},
        {"lam": np.inf},
    ],
)
def test_diagonal_covariance_matches_diagonal_design(changes):
    model = LASSO.replace(n_samples=150, n_features=300, design=rc.Diagonal([3, 0.5]), **changes)
    exact = rc.theory(model)
    sampled = rc.theory(model.replace(design=rc.Covariance(np.diag(np.repeat([3, 0.5], 150)))))
    for name, value in exact.to_dict().items():
        assert abs(getattr(sampled, name) - value) <= 4 * getattr(sampled.stderr, name) + 0.005 * value + 1e-12, name


def test_identity_covariances_match_the_closed_form():
    model = rc.TwoClasses(
        n_samples=300, means=np.outer([-1, 1], np.arange(200) % 4 / 20), lam=10, intercept=True, balance=0.3
    )
    exact = rc.theory(model)
    sampled = rc.theory(model.replace(covariances=[np.eye(200)] * 2))
    for name in ("test_error", "train_error", "objective", "density", "score_mean", "score_std"):
        np.testing.assert_allclose(getattr(sampled, name), getattr(exact, name), rtol=0.03)


@pytest.mark.parametrize("changes", [{}, {"penalty": rc.Bridge(1.5)}, {"loss": rc.Huber(0.2)}], ids=str)
def test_standard_error_matches_standard_deviation_over_seeds(changes):
    model = LASSO.replace(n_samples=60, n_features=100, design=rc.Covariance(make_ar1_covariance(100, 0.5)), **changes)
    predictions = [rc.theory(model, seed, draws=30) for seed in range(30)]
    assert rc.theory(model, 0, draws=30).to_dict() == predictions[0].to_dict()
    assert np.std([prediction.test_error for prediction in predictions]) == pytest.approx(
        np.mean([prediction.stderr.test_error for prediction in predictions]), rel=0.4
    )


@pytest.mark.parametrize("penalty", [rc.L1(), rc.L2()], ids=str)
def test_real_data_theory_matches_simulation_across_threshold(penalty):
    labels = np.arange(100) % 2
    X = np.random.default_rng(0).standard_normal((100, 20)) + 0.3 * labels[:, None]
    model = rc.TwoClasses.from_data(X, labels, 20, 0, penalty=penalty)
    curve = rc.sweep(model, 100, n_samples=[18, 20, 22], lam=[0, 1e-7], draws=40)
    np.testing.assert_allclose(curve.theory.test_error, curve.simulation.test_error, atol=0.06)


def test_real_data_with_label_as_feature_has_zero_error():
    labels = np.arange(100) % 2
    X = np.c_[np.random.default_rng(0).standard_normal((100, 10)), labels]
    actual = rc.theory(rc.TwoClasses.from_data(X, labels, 40, 0))
    assert actual.test_error == 0
    np.testing.assert_allclose(actual.coef_mean, 2 * np.eye(11)[-1], atol=1e-5)


@pytest.mark.parametrize("lam", [1e-2, 1e-3, 1e-7])
def test_lasso_support_on_a_singular_covariance_is_within_the_rank(lam):
    rows = np.random.default_rng(1).standard_normal((60, 120))
    model = LASSO.replace(n_samples=75, n_features=120, design=rc.Covariance(rows.T @ rows / 60), lam=lam)
    actual, expected = rc.theory(model, draws=40), rc.simulate(model, 200)
    assert actual.density <= 0.505
    assert actual.density == pytest.approx(expected.density, rel=0.03)
    assert actual.l1_norm == pytest.approx(expected.l1_norm, rel=0.1)


def test_batched_draws_do_not_depend_on_the_thread_count():
    model = LASSO.replace(n_samples=100, n_features=200, penalty=rc.ElasticNet(0.5, 0.5))
    errors = [
        rc.theory(model.replace(design=rc.Covariance(make_ar1_covariance(200, 0.5))), threads=threads).test_error
        for threads in (1, 3)
    ]
    assert errors[0] == errors[1]


def test_class_with_a_singular_covariance_has_the_limit_at_zero_lam():
    rng = np.random.default_rng(0)
    factors = [rng.standard_normal((30, rank)) / np.sqrt(rank) for rank in (30, 8)]
    covariances = [factor @ factor.T for factor in factors]
    model = rc.TwoClasses(n_samples=29, means=rng.standard_normal((2, 30)), covariances=covariances, lam=0, balance=0.7)
    prediction = rc.theory(model, draws=30)
    np.testing.assert_allclose(prediction.score_mean, rc.simulate(model, 200).score_mean, atol=0.05)
