"""The classifier's losses, probabilities and classes."""

import numpy as np
import pytest
import riskcurve as rc
from riskcurve.estimators import AutoLassoClassifier
from scipy.special import expit

from helpers.data import make_regression


def make_logistic_data(n, m, offset=0.0):
    X, scores = make_regression(n, m, noise=0)
    probabilities = expit(3 * scores + offset)
    return X, np.random.default_rng(1).random(n) < probabilities, probabilities


@pytest.mark.parametrize(("name", "loss"), [("logistic", rc.Logistic()), ("squared", rc.Squared())])
def test_coefficients_match_solve(name, loss):
    X, y, _ = make_logistic_data(150, 40)
    model = AutoLassoClassifier(loss=name).fit(X, y)
    expected = rc.solve(X, 2.0 * y - 1, model.alpha_, loss=loss, intercept=True)
    np.testing.assert_allclose(model.decision_function(X), X @ expected.coef + expected.intercept, atol=1e-3)
    assert hasattr(model, "predict_proba") == (name == "logistic")


def test_probabilities_are_calibrated():
    X, y, probabilities = make_logistic_data(3000, 10)
    actual = AutoLassoClassifier().fit(X, y).predict_proba(X)
    np.testing.assert_allclose(actual.sum(axis=1), 1)
    assert np.abs(actual[:, 1] - probabilities).mean() < 0.02


def test_balanced_class_weight_finds_the_rare_class():
    X, y, _ = make_logistic_data(5000, 20, offset=-5)
    default, balanced = (AutoLassoClassifier(class_weight=w).fit(X[:800], y[:800]) for w in (None, "balanced"))
    assert balanced.predict(X[y]).mean() > max(0.8, default.predict(X[y]).mean() + 0.2)
    assert balanced.test_error_ == pytest.approx(1 - balanced.score(X[800:], y[800:]), abs=0.03)


@pytest.mark.parametrize("loss", ["logistic", "squared"])
def test_one_extreme_row_does_not_decide_alpha(loss):
    X, y, _ = make_logistic_data(3000, 30)
    clean_accuracy = AutoLassoClassifier(loss=loss).fit(X[:200], y[:200]).score(X[200:], y[200:])
    X[0] *= 30
    y[0] = ~y[0]
    assert AutoLassoClassifier(loss=loss).fit(X[:200], y[:200]).score(X[200:], y[200:]) > clean_accuracy - 0.03


@pytest.mark.parametrize("loss", ["logistic", "squared"])
def test_more_than_two_classes(loss):
    X = make_regression(2000, 10)[0]
    y = np.array(["c", "a", "b"])[X[:, :3].argmax(axis=1)]
    model = AutoLassoClassifier(loss=loss).fit(X[:200], y[:200])
    assert model.classes_.tolist() == ["a", "b", "c"]
    assert model.coef_path_.shape == (len(model.alphas_), 3, 10)
    assert model.score(X[200:], y[200:]) > 0.9
    assert model.test_error_ == pytest.approx(1 - model.score(X[200:], y[200:]), abs=0.04)


def test_tie_goes_to_the_first_class():
    X, y, _ = make_logistic_data(100, 5)
    model = AutoLassoClassifier(fit_intercept=False).fit(X, np.where(y, "b", "a"))
    assert model.predict(np.zeros((1, 5))).tolist() == ["a"]


def test_stderr_is_positive_without_held_out_errors():
    X = np.repeat([[-1.0], [1]], 20, axis=0)
    model = AutoLassoClassifier().fit(X, X[:, 0] > 0)
    assert model.error_path_.min() == 0
    assert 0.01 < model.test_error_stderr_ < 0.1
