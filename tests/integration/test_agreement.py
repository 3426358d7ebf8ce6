"""Theory and simulation share only losses and penalties, so their agreement tests both."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.assertions import assert_theory_matches_simulation
from helpers.data import make_ar1_covariance
from helpers.models import CLASS_MEANS, DESIGNS, FEATURE_COUNT, MEDIUM_CLASSES, MEDIUM_LASSO


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"lam": 0},
        {"lam": 0, "n_samples": 800},
        {"lam": 0, "n_samples": 200, "penalty": rc.L2()},
        {"lam": 0, "n_samples": 800, "loss": rc.Huber(0.3)},
        {"lam": 0, "noise": 0},
        {"lam": np.inf},
        {"teacher": rc.Sparse(0.1, 5, tail=0.01)},
        {"teacher": np.arange(FEATURE_COUNT) % 5 // 4 * 2.0, "design": DESIGNS["Diagonal"]},
        {"teacher": [rc.Sparse(0.5), rc.Sparse(0.05)], "design": DESIGNS["Diagonal"]},
        {"design": rc.IID("rademacher")},
        {"design": rc.IID("uniform")},
        {"design": rc.IID("laplace")},
        {"design": rc.GaussianSurrogate(DESIGNS["RandomFeatures, hidden"])},
        {"design": rc.GaussianSurrogate(DESIGNS["RandomFeatures, odd"], 0.5), "teacher": rc.Latent()},
        {"design": rc.RandomFeatures("identity", 150), "lam": 0},
        {"design": rc.RandomFeatures("identity", 300, hidden=(200,)), "loss": rc.Huber(0.3)},
        {"design": rc.Covariance(np.cov(np.random.default_rng(0).standard_normal((FEATURE_COUNT, 250))))},
    ],
    ids=str,
)
def test_regression_theory_matches_simulation(changes):
    assert_theory_matches_simulation(MEDIUM_LASSO.replace(**changes), trials=30)


@pytest.mark.parametrize("design", ["IID", "RandomFeatures, odd", "Covariance"])
@pytest.mark.parametrize(
    "penalty",
    [
        rc.L2(),
        rc.ElasticNet(0.5, 0.5),
        rc.Bridge(1.5),
        rc.CustomPenalty(lambda x: np.abs(x) * np.where(x > 0, 0.5, 2), lambda x, t: x - np.clip(x, -2 * t, 0.5 * t)),
    ],
    ids=lambda penalty: type(penalty).__name__,
)
def test_theory_matches_simulation_for_each_penalty(design, penalty):
    assert_theory_matches_simulation(MEDIUM_LASSO.replace(design=DESIGNS[design], penalty=penalty))


@pytest.mark.parametrize(
    "changes",
    [{"link": "sign"}, {"loss": rc.Squared()}, {"loss": rc.Squared(), "lam": 0}, {"lam": 0, "n_samples": 2500}],
    ids=str,
)
def test_classification_theory_matches_simulation(changes):
    assert_theory_matches_simulation(
        rc.Classification(n_samples=600, n_features=FEATURE_COUNT, teacher=rc.Sparse(0.2, 10), lam=0.1).replace(
            **changes
        )
    )


@pytest.mark.parametrize("design", ["IID", "RandomFeatures, odd", "Covariance"])
@pytest.mark.parametrize(("penalty", "lam"), [(rc.L1(), 0.1), (rc.L2(), 0.1), (rc.L2(), 5), (rc.L1(), np.inf)], ids=str)
def test_theory_matches_simulation_with_labels_beyond_huber_delta(design, penalty, lam):
    parameters = {"design": DESIGNS[design], "teacher": rc.Sparse(0.8, 3), "penalty": penalty, "lam": lam}
    model = rc.Classification(n_samples=1200, n_features=FEATURE_COUNT, link="sign", loss=rc.Huber(0.3), **parameters)
    assert_theory_matches_simulation(model, ["test_error", "objective", "excess_risk", "estimation_error", "density"])


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"intercept": True, "balance": 0.3, "means": CLASS_MEANS + 0.5},
        {"balance": 0.3, "means": CLASS_MEANS + 0.05, "penalty": rc.L2(), "lam": 200},
        {"lam": 0, "n_samples": 200},
        {"loss": rc.Logistic(), "intercept": True, "balance": 0.7, "lam": 5},
        {"loss": rc.Huber(0.5), "penalty": rc.Bridge(1.5), "lam": 30},
        {
            "covariances": [make_ar1_covariance(FEATURE_COUNT, 0.5), 2 * np.eye(FEATURE_COUNT)],
            "intercept": True,
            "balance": 0.4,
        },
        {
            "covariances": [make_ar1_covariance(FEATURE_COUNT, 0.5), 2 * np.eye(FEATURE_COUNT)],
            "penalty": rc.L2(),
            "lam": 200,
        },
    ],
    ids=lambda changes: "-".join(changes),
)
def test_two_class_theory_matches_simulation(changes):
    assert_theory_matches_simulation(MEDIUM_CLASSES.replace(**changes), trials=24)


def test_two_class_coefficient_moments_match_simulation():
    predicted = rc.theory(MEDIUM_CLASSES)
    simulated = rc.simulate(MEDIUM_CLASSES, trials=200)
    np.testing.assert_allclose(simulated.coef_mean, predicted.coef_mean, atol=0.35 * predicted.coef_std.max())
    assert simulated.coef_std.mean() == pytest.approx(predicted.coef_std.mean(), rel=0.03)


@pytest.mark.parametrize(
    "make_model",
    [
        lambda size: MEDIUM_LASSO.replace(n_samples=3 * size, n_features=2 * size, lam=0.01),
        lambda size: MEDIUM_LASSO.replace(
            n_samples=3 * size, n_features=2 * size, lam=0.01, design=rc.RandomFeatures("tanh", size)
        ),
        lambda size: rc.Classification(n_samples=3 * size, n_features=2 * size, teacher=rc.Sparse(0.2, 10), lam=0.1),
        lambda size: rc.TwoClasses(
            n_samples=3 * size, means=np.outer([-1, 1], np.ones(2 * size)) / np.sqrt(size), lam=0.1
        ),
    ],
)
def test_simulation_converges_to_theory_without_bias(make_model):
    def compute_distance(model):
        return np.abs(rc.simulate(model, trials=24).samples.test_error - rc.theory(model).test_error).mean()

    assert compute_distance(make_model(200)) < compute_distance(make_model(12)) / 2
    # The distance also shrinks through variance alone, so test the mean at a small standard error.
    expected = rc.theory(make_model(200)).test_error
    simulation = rc.simulate(make_model(200), trials=200)
    assert simulation.stderr.test_error < 0.01 * expected
    assert simulation.test_error == pytest.approx(expected, abs=3 * simulation.stderr.test_error + 0.005 * expected)


@pytest.mark.parametrize(
    "model",
    [
        MEDIUM_LASSO.replace(n_samples=1500, n_features=2000),
        MEDIUM_LASSO.replace(
            n_samples=1500, n_features=2000, design=DESIGNS["Diagonal"], penalty=rc.Bridge(1.5), loss=rc.Huber(0.5)
        ),
        MEDIUM_LASSO.replace(
            n_samples=1500, n_features=2000, design=rc.GaussianSurrogate(rc.RandomFeatures("tanh", 1000, (1500,)))
        ),
        MEDIUM_LASSO.replace(
            n_samples=1500,
            n_features=2000,
            design=rc.GaussianSurrogate(rc.RandomFeatures("relu", 700)),
            teacher=rc.Latent(),
        ),
        MEDIUM_LASSO.replace(n_samples=1000, n_features=2000, penalty=rc.L2(), lam=0),
        rc.Classification(n_samples=1500, n_features=2000, teacher=rc.Sparse(0.2, 10), lam=0.3),
        MEDIUM_CLASSES.replace(intercept=True, balance=0.3),
    ],
)
def test_matrix_free_simulation_matches_theory(model):
    assert_theory_matches_simulation(model, method="matrix-free")


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"lam": 0},
        {"design": DESIGNS["Diagonal"], "penalty": rc.Bridge(1.5)},
        {"design": DESIGNS["Covariance"]},
        {"design": DESIGNS["RandomFeatures, odd"], "teacher": rc.Latent()},
    ],
    ids=lambda changes: "-".join(changes),
)
def test_auxiliary_problem_matches_theory(changes):
    assert_theory_matches_simulation(MEDIUM_LASSO.replace(n_samples=200, **changes), method="auxiliary")
