"""Compares the estimators with LassoCV on one random messy data set."""

import warnings

import numpy as np
from riskcurve.estimators import AutoLasso, AutoLassoClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LassoCV

from stress.generators import choose_option, draw_log_uniform, draw_matrix

TEST_ROW_COUNT = 2000
# Tuned: both estimators select alpha from noisy estimates, so either can have the larger error on a small sample.
MAX_ERROR_RATIO = 1.5


def draw_features(rng, n, m):
    """Return the name of a distribution, and n independent rows from it."""
    match kind := choose_option(rng, "one-hot", "counts", "heavy-tailed", "polynomial", "matrix", "matrix"):
        case "one-hot":
            return kind, np.eye(m)[rng.integers(m, size=n)]
        case "counts":
            return kind, 1.0 * rng.poisson(2 / np.arange(1, m + 1), (n, m))
        case "heavy-tailed":
            return kind, rng.standard_t(3, (n, m))
        case "polynomial":
            return kind, rng.random((n, 1)) ** np.arange(1, m + 1)
    return draw_matrix(rng, n, m)


def draw_noise(rng, n):
    """Return the name of a distribution, and n draws from it."""
    gaussian = rng.standard_normal(n)
    distributions = {
        "gaussian": gaussian,
        "heavy-tailed": rng.standard_t(3, n),
        "outliers": gaussian * np.where(rng.random(n) < 0.03, 10, 1),
    }
    return choose_option(rng, *distributions.items())


def compute_test_mse(estimator, X, y, train_size):
    estimator.fit(X[:train_size], y[:train_size])
    return np.mean((X[train_size:] @ estimator.coef_ + estimator.intercept_ - y[train_size:]) ** 2)


def check_estimator(rng, log):
    n = int(draw_log_uniform(rng, 1.7, 2.8))
    m = int(draw_log_uniform(rng, 0.4, 2))
    feature_kind, X = draw_features(rng, n + TEST_ROW_COUNT, m)
    noise_kind, noise = draw_noise(rng, len(X))
    signal = X @ (rng.standard_normal(m) * (rng.random(m) < rng.uniform(0.05, 0.6)))
    y = (signal / signal.std() if np.ptp(signal) else 0) + draw_log_uniform(rng, -1.5, 0.3) * noise
    estimator = choose_option(rng, AutoLasso(), AutoLasso(), AutoLassoClassifier(loss="squared")).set_params(threads=1)
    if isinstance(estimator, AutoLassoClassifier):
        y = np.where(y > np.median(y[:n]), 1.0, -1)
    log(f"{estimator} on {n}x{m} {feature_kind} features with {noise_kind} noise")

    actual = compute_test_mse(estimator, X, y, n)
    assert np.isfinite([actual, estimator.test_error_]).all(), f"test MSE {actual}, estimate {estimator.test_error_}"
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        expected = compute_test_mse(LassoCV(), X, y, n)
    # The absolute term ignores differences between two nearly exact fits.
    if actual > MAX_ERROR_RATIO * expected + 1e-4 * y.var():
        raise AssertionError(f"test MSE {actual:.3g} exceeds {MAX_ERROR_RATIO} times LassoCV's, {expected:.3g}")
