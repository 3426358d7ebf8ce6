"""Checks of theory and simulation on one random `Multiclass` each."""

import numpy as np
import riskcurve as rc

from stress.generators import choose_option, draw_log_uniform, draw_matrix, draw_penalty
from stress.model_cases import assert_metrics_in_range


def draw_lam(rng):
    return choose_option(rng, 0, np.inf, draw_log_uniform(rng, -6, 4), *10 ** rng.uniform(-1, 2.5, 3))


def draw_gaussian_model(rng):
    class_count = choose_option(rng, 2, 3, 4, 5, int(rng.integers(6, 13)))
    feature_count = choose_option(rng, 1, 3, 40, 100)
    _, means = draw_matrix(rng, class_count, feature_count)
    means *= choose_option(rng, 1, 1, draw_log_uniform(rng, -3, 3)) / (np.abs(means).max() or 1)
    weights = 10 ** rng.uniform(-1, 0, class_count)
    model = rc.Multiclass(
        n_samples=choose_option(rng, 100, 100, 300),
        means=means,
        lam=draw_lam(rng),
        proportions=choose_option(rng, None, weights / weights.sum()),
        intercept=rng.random() < 0.5,
        penalty=draw_penalty(rng, 0.05, prox_probability=1),
    )
    if isinstance(model.penalty, rc.Bridge | rc.CustomPenalty):
        # With larger means these penalties can exceed the timeout of a case, as docs/multiclass.md states.
        return model.replace(means=means / max(1, np.abs(means).max()))
    return model


def draw_row_model(rng):
    class_count = rng.integers(2, 7)
    labels = np.arange(120) % class_count
    _, X = draw_matrix(rng, len(labels), choose_option(rng, 2, 20, 150))
    X = X + np.abs(X).mean() * rng.standard_normal((class_count, X.shape[1]))[labels]
    lam = draw_lam(rng) * (X.var() or 1)
    return rc.Multiclass.from_data(X, labels, rng.integers(20, 80), lam, penalty=rc.L2(), intercept=rng.random() < 0.7)


def assert_consistent_errors(model, result):
    assert_metrics_in_range(result)
    np.testing.assert_allclose(result.confusion_matrix.sum(axis=1), 1)
    accuracy = np.average(np.diag(result.confusion_matrix), weights=model.proportions)
    np.testing.assert_allclose(result.test_error, 1 - accuracy, atol=1e-12)


def check_multiclass(rng, log):
    model = draw_row_model(rng) if rng.random() < 0.2 else draw_gaussian_model(rng)
    log(model)
    assert_consistent_errors(model, rc.theory(model))
    assert_consistent_errors(model, rc.simulate(model, 2))
