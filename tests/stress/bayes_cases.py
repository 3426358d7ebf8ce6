"""Checks of the Bayes error on one random model each."""

import numpy as np
import riskcurve as rc

from stress.generators import choose_option, draw_log_uniform


def draw_teacher(rng):
    scale = choose_option(rng, 1, 1, draw_log_uniform(rng, -8, 8))
    if rng.random() < 0.5:
        density = choose_option(rng, 1, rng.random(), draw_log_uniform(rng, -6, 0))
        return rc.Sparse(density, scale, choose_option(rng, 0, 0, scale * draw_log_uniform(rng, -10, 0)))
    count = rng.integers(2, 5)
    means = rng.standard_normal(count) * 10 ** rng.uniform(-2, 1, count) * scale**0.5
    variances = (rng.random(count) < 0.5) * 10 ** rng.uniform(-8, 1, count) * scale
    return rc.Mixture(rng.dirichlet(np.ones(count)), means, variances)


def check_bayes_error(rng, log):
    """Message passing is between the Bayes error and the Lasso's, and more samples raise neither error."""
    gamma = choose_option(rng, draw_log_uniform(rng, -1, 1), draw_log_uniform(rng, -6, 6))
    fields = {"n_samples": 1, "n_features": gamma, "teacher": draw_teacher(rng), "lam": draw_log_uniform(rng, -3, 1)}
    if rng.random() < 0.5:
        model = rc.Regression(noise=choose_option(rng, 0, draw_log_uniform(rng, -12, 3)), **fields)
    else:
        model = rc.Classification(link=choose_option(rng, "sign", "logistic"), loss=rc.Squared(), **fields)
    log(model)
    bayes = rc.compute_bayes_error(model)
    larger = rc.compute_bayes_error(model.replace(n_samples=1.1))
    log(f"{bayes}, and with more samples {larger}")
    margin = 1 + 1e-7
    assert 0 <= bayes.test_error <= bayes.message_passing_error
    assert larger.test_error <= margin * bayes.test_error
    assert larger.message_passing_error <= margin * bayes.message_passing_error
    assert bayes.message_passing_error <= margin * rc.theory(model, finite_size=False).test_error
