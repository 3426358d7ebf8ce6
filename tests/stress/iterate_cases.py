"""Checks of the theory and the simulation of iterates, on one random model each."""

import numpy as np
import riskcurve as rc

from stress.generators import choose_option, draw_log_uniform, draw_penalty
from stress.model_cases import assert_metrics_in_range
from stress.random_models import draw_asymptotic_classes, draw_finite_model, draw_teacher


def draw_iteration_options(rng, supports_message_passing):
    """The steps include those that diverge slowly, and those that overflow at once."""
    method = choose_option(rng, "ista", "fista", "amp" if supports_message_passing else "fista")
    step_size = choose_option(rng, None, None, draw_log_uniform(rng, -3, 2), draw_log_uniform(rng, -90, 90))
    return {
        "method": method,
        "n_iterations": int(draw_log_uniform(rng, 0, 2)),
        "step_size": None if method == "amp" else step_size,
    }


def assert_result_is_valid(result, options):
    assert_metrics_in_range(result)
    assert not any(np.isnan(error).any() for error in result.stderr.to_dict().values()), "a standard error is NaN"
    assert len(result.trace) == options["n_iterations"]
    np.testing.assert_allclose(result.trace[-1], result.test_error, rtol=1e-9)


def check_iterate_theory(rng, log):
    gamma = choose_option(rng, 1, *[draw_log_uniform(rng, -1, 1)] * 3, draw_log_uniform(rng, -4, 2))
    lam = choose_option(rng, *[draw_log_uniform(rng, -3, 1)] * 4, draw_log_uniform(rng, -9, 4), 0, np.inf)
    penalty = draw_penalty(rng, 0.03)
    if rng.random() < 0.3:
        model = draw_asymptotic_classes(rng, gamma, lam, penalty).replace(loss=rc.Squared())
    else:
        noise = choose_option(rng, 0, draw_log_uniform(rng, -6, 2), draw_log_uniform(rng, -2, 0))
        model = rc.Regression(
            n_samples=1, n_features=gamma, teacher=draw_teacher(rng), noise=noise, lam=lam, penalty=penalty
        )
    options = draw_iteration_options(rng, isinstance(model, rc.Regression))
    log(model)
    log(options)
    assert_result_is_valid(rc.theory(model, draws=2, **options), options)


def check_iterate_simulation(rng, log):
    model = draw_finite_model(rng, uses_monte_carlo=rng.random() < 0.3)
    if model.loss in (rc.Hinge(), rc.Absolute()):
        model = model.replace(loss=rc.Squared())
    is_iid_regression = isinstance(model, rc.Regression) and isinstance(model.design, rc.IID)
    options = draw_iteration_options(rng, is_iid_regression and model.loss == rc.Squared())
    log(model)
    log(options)
    assert_result_is_valid(rc.simulate(model, 2, **options), options)
