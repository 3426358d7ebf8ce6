"""The selected alpha and its held-out error."""

import numpy as np
import pytest
from riskcurve.estimators import AutoLasso, AutoLassoClassifier
from sklearn.linear_model import ElasticNet, LassoCV
from sklearn.model_selection import KFold, LeaveOneOut

from helpers.data import make_regression


def make_word_counts(n, m):
    rng = np.random.default_rng(0)
    X = (rng.random((n, m)) < 0.6 / np.arange(1, m + 1) ** 0.8).astype(float)
    return X, X[:, :30] @ rng.standard_normal(30) + 0.5 * rng.standard_normal(n)


def compute_refit_error(model, X, y, splits):
    """Return the held-out error of scikit-learn's fits at the model's alpha."""
    squared_errors = []
    for training, test in splits:
        reference = ElasticNet(
            model.alpha_, l1_ratio=model.l1_ratio, fit_intercept=model.fit_intercept, tol=1e-9, max_iter=10**5
        )
        squared_errors += list((reference.fit(X[training], y[training]).predict(X[test]) - y[test]) ** 2)
    return np.mean(squared_errors)


@pytest.mark.parametrize("data", [make_regression(40, 80), make_regression(60, 10), make_word_counts(90, 200)])
@pytest.mark.parametrize("options", [{}, {"l1_ratio": 0.3}, {"fit_intercept": False}])
@pytest.mark.parametrize("cv", [LeaveOneOut(), KFold(4)])
def test_held_out_error_and_coefficients_match_refits(data, options, cv):
    X, y = data
    model = AutoLasso(cv=cv, **options).fit(X, y)
    assert model.mse_path_.min() == pytest.approx(compute_refit_error(model, X, y, cv.split(X)), rel=0.005)
    assert model.mse_path_.min() == pytest.approx(np.mean((model.held_out_scores_ - y) ** 2))
    reference = ElasticNet(model.alpha_, tol=1e-10, max_iter=10**5, **{"l1_ratio": 1} | options).fit(X, y)
    np.testing.assert_allclose(model.predict(X), reference.predict(X), atol=1e-5)


@pytest.mark.parametrize("shape", [(210, 450), (300, 8), (900, 5)])
@pytest.mark.parametrize("outlier_factor", [1, 1000])
def test_leverage_step_matches_leave_one_out_refits(shape, outlier_factor):
    X, y = make_regression(*shape, density=10 / shape[1])
    X[0, 0] *= outlier_factor
    model = AutoLasso().fit(X, y)
    exact = AutoLasso(alphas=[model.alpha_], cv=LeaveOneOut()).fit(X, y)
    assert model.mse_path_.min() == pytest.approx(exact.mse_path_.item(), rel=0.03)


def test_error_estimate_is_unbiased_and_its_intervals_cover():
    estimates = []
    stderrs = []
    actual = []
    for seed in range(150):
        X, y = make_regression(2060, 100, seed, noise=1, density=0.05)
        model = AutoLasso().fit(X[:60], y[:60])
        estimates.append(model.test_error_)
        stderrs.append(model.test_error_stderr_)
        actual.append(np.mean((model.predict(X[60:]) - y[60:]) ** 2))
    assert np.mean(estimates) == pytest.approx(np.mean(actual), rel=0.07)
    assert np.mean(np.abs(np.subtract(estimates, actual)) < 1.645 * np.array(stderrs)) > 0.85


def test_prediction_error_matches_lasso_cv():
    def compute_test_mse(estimator, seed):
        X, y = make_regression(2150, 200, seed, density=0.05)
        return np.mean((estimator.fit(X[:150], y[:150]).predict(X[150:]) - y[150:]) ** 2)

    auto_lasso_mse, lasso_cv_mse = (
        np.mean([compute_test_mse(estimator, seed) for seed in range(8)])
        for estimator in (AutoLasso(), LassoCV(max_iter=10**4))
    )
    assert auto_lasso_mse < 1.02 * lasso_cv_mse


def test_noiseless_teacher_is_recovered():
    X = make_regression(1040, 100)[0]
    y = X[:, [3, 50, 77]] @ [1, -2, 0.5]
    assert np.mean((AutoLasso().fit(X[:40], y[:40]).predict(X[40:]) - y[40:]) ** 2) < 1e-10 * y.var()


def test_large_column_scale_does_not_exclude_other_columns():
    X, y = make_regression(200, 20, noise=0.1)
    assert AutoLasso().fit(X * np.r_[1e6, np.ones(19)], y).test_error_ < 0.015


@pytest.mark.parametrize(("majority_fraction", "expected"), [(0.9, 0.1), (0.75, 0.25), (0.5, 0.5)])
def test_error_without_signal_is_minority_fraction(majority_fraction, expected):
    X = make_regression(400, 50)[0]
    model = AutoLassoClassifier().fit(X[:200], np.where(np.arange(200) < 200 * majority_fraction, "yes", "no"))
    assert model.test_error_ == pytest.approx(expected, rel=0.15)
    assert majority_fraction == 0.5 or set(model.predict(X[200:])) == {"yes"}


@pytest.mark.parametrize("noise", [1, 3])
def test_classifier_error_estimate_matches_error_on_new_data(noise):
    estimated = []
    actual = []
    for seed in range(10):
        X, y = make_regression(3000, 20, seed, noise)
        model = AutoLassoClassifier().fit(X[:500], y[:500] > 0)
        estimated.append(model.test_error_)
        actual.append(1 - model.score(X[500:], y[500:] > 0))
    # The estimate is clamped at one half, which must not be why it matches.
    assert max(estimated) < 0.5
    assert np.mean(estimated) == pytest.approx(np.mean(actual), abs=0.02)


def test_identical_rows_are_separate_samples():
    rng = np.random.default_rng(0)
    levels = rng.integers(0, 10, 3000)
    probabilities = np.linspace(0.1, 0.9, 10)
    model = AutoLassoClassifier().fit(np.eye(10)[levels], rng.random(3000) < probabilities[levels])
    assert np.mean(model.predict(np.eye(10)) == (probabilities > 0.5)) >= 0.9
    assert model.test_error_ == pytest.approx(np.minimum(probabilities, 1 - probabilities).mean(), abs=0.025)


@pytest.mark.parametrize(("row_count", "column_count", "difference"), [(500, 3, 1e-2), (60, 20, 5e-2), (300, 8, 1e-4)])
def test_grid_reaches_a_signal_in_the_difference_of_two_columns(row_count, column_count, difference):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((row_count, column_count))
    signal = rng.standard_normal(row_count)
    X[:, 0] = X[:, 1] + difference * signal
    assert AutoLasso().fit(X, signal + 3 * X[:, 2] + 0.1 * rng.standard_normal(row_count)).test_error_ < 0.025


@pytest.mark.parametrize("column_count", [60, 300])
def test_grid_passes_irrelevant_columns_in_large_units(column_count):
    X, y = make_regression(120, column_count, noise=0.1, density=3 / column_count)
    X[:, -40:] *= 1e6
    assert AutoLasso().fit(X, y).test_error_ < 0.05


@pytest.mark.parametrize("l1_ratio", [1e-4, 1e-12])
def test_grid_reaches_the_minimum_at_a_tiny_l1_ratio(l1_ratio):
    assert AutoLasso(l1_ratio=l1_ratio).fit(*make_regression(200, 20, noise=0.1)).test_error_ < 0.015


def test_polynomial_features_give_a_model():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 1, 400)
    y = np.sin(12 * x) + 0.1 * rng.standard_normal(400)
    assert AutoLasso().fit(x[:, None] ** np.arange(1, 13), y).test_error_ < 0.015
