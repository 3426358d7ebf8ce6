"""An invalid argument raises an error that names it."""

import dataclasses
import pickle

import numpy as np
import pytest
import riskcurve as rc

from helpers.data import ORTHOGONAL_X, ORTHOGONAL_Y, make_regression

LASSO = rc.Regression(n_samples=50, n_features=10, teacher=rc.Sparse(0.1), lam=0.1)
CLASSES = rc.TwoClasses(n_samples=50, means=np.eye(2), lam=1)
X, Y = make_regression(100, 5)

INVALID_CALLS = [
    ("n_samples", lambda: LASSO.replace(n_samples=0)),
    ("n_samples", lambda: LASSO.replace(n_samples="50")),
    ("n_samples", lambda: rc.simulate(LASSO.replace(n_samples=2.5))),
    ("n_features", lambda: LASSO.replace(n_features=np.inf)),
    ("n_features", lambda: LASSO.replace(design=rc.Covariance(np.eye(3)))),
    ("n_features", lambda: LASSO.replace(design=rc.Diagonal([1, 2, 3]))),
    ("lam", lambda: LASSO.replace(lam=np.nan)),
    ("lam", lambda: LASSO.replace(lam=-1)),
    ("noise", lambda: LASSO.replace(noise=np.inf)),
    ("teacher", lambda: LASSO.replace(teacher=np.ones(3))),
    ("teacher", lambda: LASSO.replace(teacher=np.full(10, np.nan))),
    ("teacher", lambda: LASSO.replace(teacher=[rc.Sparse(0.1)])),
    ("teacher", lambda: LASSO.replace(teacher=rc.Latent())),
    ("teacher", lambda: LASSO.replace(teacher=None)),
    ("penalty", lambda: LASSO.replace(penalty="l1")),
    ("penalty", lambda: LASSO.replace(penalty=rc.L1)),
    ("loss", lambda: LASSO.replace(loss=rc.Logistic())),
    ("design", lambda: LASSO.replace(design=np.eye(10))),
    ("link", lambda: rc.Classification(n_samples=5, n_features=5, teacher=rc.Sparse(1), lam=1, link="probit")),
    ("teacher", lambda: rc.Classification(n_samples=5, n_features=5, teacher=rc.Sparse(0), lam=1, link="sign")),
    ("density", lambda: rc.Sparse(1.5)),
    ("weights", lambda: rc.Mixture([0.5, 0.6], [0, 0], [1, 1])),
    ("variances", lambda: rc.Mixture([1], [0], [1, 1])),
    ("variances", lambda: rc.Diagonal([1, 0])),
    ("entries", lambda: rc.IID("cauchy")),
    ("symmetric", lambda: rc.Covariance([[1, 0.5], [0, 1]])),
    ("positive semidefinite", lambda: rc.Covariance([[1, 2], [2, 1]])),
    ("positive semidefinite", lambda: rc.Covariance([[1, 0], [0, -1e-12]])),
    ("activation", lambda: rc.RandomFeatures("swish", 5)),
    ("activation", lambda: rc.RandomFeatures(np.ones_like, 5)),
    ("activation", lambda: rc.hermite(np.log)),
    ("hidden", lambda: rc.RandomFeatures("tanh", 5, 7)),
    ("fraction", lambda: rc.GaussianSurrogate(rc.IID(), 2)),
    ("power", lambda: rc.Bridge(0.5)),
    ("l1 and l2", lambda: rc.ElasticNet(0, 0)),
    ("delta", lambda: rc.Huber(0)),
    ("not convex", lambda: rc.CustomPenalty(lambda x: np.sqrt(np.abs(x)))),
    ("not convex", lambda: rc.CustomPenalty(lambda x: np.minimum(np.abs(x), 50))),
    ("vectorised", lambda: rc.CustomPenalty(lambda x: np.abs(x).sum())),
    ("prox", lambda: rc.CustomPenalty(np.abs, lambda x, step: x / (1 + step))),
    ("minimum", lambda: rc.solve(ORTHOGONAL_X, ORTHOGONAL_Y, 1, rc.CustomPenalty(lambda x: x))),
    ("means", lambda: CLASSES.replace(means=np.eye(3))),
    ("balance", lambda: CLASSES.replace(balance=1)),
    ("covariances", lambda: CLASSES.replace(covariances=[np.eye(3)] * 2)),
    ("covariances", lambda: CLASSES.replace(covariances=[np.eye(2), -np.eye(2)])),
    ("two labels", lambda: rc.TwoClasses.from_data(X, np.arange(100) % 3, 10, 1)),
    ("AutoLassoClassifier", lambda: rc.TwoClasses.from_data(X, Y > 0, 99, 1)),
    ("model", lambda: rc.theory("lasso")),
    ("draws", lambda: rc.theory(LASSO, draws=1)),
    ("seed", lambda: rc.simulate(LASSO, seed=-1)),
    ("trials", lambda: rc.simulate(LASSO, trials=0)),
    ("method", lambda: rc.simulate(LASSO, method="lars")),
    ("auxiliary", lambda: rc.simulate(CLASSES, method="auxiliary")),
    ("threads", lambda: rc.simulate(LASSO, threads=0)),
    ("executor", lambda: rc.simulate(LASSO, executor=4)),
    ("statistics", lambda: rc.simulate(LASSO, statistics={"density": max})),
    ("trace", lambda: rc.simulate(LASSO, trace=True)),
    ("metric", lambda: rc.optimize(CLASSES, metric="fdp")),
    ("target", lambda: rc.sample_size(LASSO)),
    ("X", lambda: rc.solve(ORTHOGONAL_Y, ORTHOGONAL_Y, 1)),
    ("X", lambda: rc.solve(ORTHOGONAL_X * 1j, ORTHOGONAL_Y, 1)),
    ("y", lambda: rc.solve(ORTHOGONAL_X, ORTHOGONAL_Y[:3], 1)),
    ("y", lambda: rc.solve(ORTHOGONAL_X, ORTHOGONAL_Y, 1, loss=rc.Logistic())),
    ("alpha", lambda: rc.solve(ORTHOGONAL_X, ORTHOGONAL_Y, -1)),
    ("alpha", lambda: rc.solve(ORTHOGONAL_X, ORTHOGONAL_Y, [1, [2]])),
    ("Sparse", lambda: LASSO.replace(teacher=0.1)),
    ("Covariance", lambda: LASSO.replace(design=np.eye(10))),
    ("function", lambda: rc.sweep(LASSO, penalty=[rc.L1(), rc.L2()])),
    ("y", lambda: rc.TwoClasses.from_data(X, np.array([None, "a"] * 50), 20, 1)),
    ("custom", lambda: rc.simulate(LASSO, statistics={"custom": lambda coef, teacher: None})),
    ("custom", lambda: rc.simulate(LASSO, statistics={"custom": lambda coef, teacher: coef[coef != 0]})),
    ("tol", lambda: rc.solve(ORTHOGONAL_X, ORTHOGONAL_Y, 1, tol=0)),
    ("sample_weight", lambda: rc.solve(ORTHOGONAL_X, ORTHOGONAL_Y, 1, sample_weight=[0] * 4)),
    ("penalty_weight", lambda: rc.solve(ORTHOGONAL_X, ORTHOGONAL_Y, 1, penalty_weight=[1, -1])),
]


@pytest.mark.parametrize(("name", "call"), INVALID_CALLS, ids=[name for name, _ in INVALID_CALLS])
def test_error_names_the_invalid_argument(name, call):
    with pytest.raises((ValueError, TypeError), match=rf"\b{name}\b"):
        call()


def test_models_are_immutable_hashable_values():
    means = np.eye(2)
    model = CLASSES.replace(means=means, covariances=[np.eye(2)] * 2)
    means[0, 0] = 5
    assert model.means[0, 0] == 1
    assert pickle.loads(pickle.dumps(model)) == model != model.replace(lam=2)
    assert len({model, model.replace(lam=1)}) == 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        model.lam = 2
    with pytest.raises(TypeError, match="positional"):
        rc.Regression(50, 10, rc.Sparse(0.1), 0.1)


def test_missing_metric_error_lists_available_metrics():
    latent = LASSO.replace(design=rc.RandomFeatures("tanh", 5), teacher=rc.Latent())
    for result in (rc.theory(latent), rc.simulate(latent), rc.theory(CLASSES)):
        with pytest.raises(AttributeError, match="no 'tpp': it has test_error"):
            _ = result.tpp
