"""Checks of theory, sweeps and simulation on one random model each."""

import numpy as np
import riskcurve as rc

from stress.generators import choose_option
from stress.random_models import draw_asymptotic_model, draw_finite_model


def assert_metrics_in_range(result):
    for name, value in result.to_dict().items():
        assert not np.isnan(value).any(), f"{name} is NaN"
        # A simulation's bias and variance are unbiased estimates, which can fall below zero.
        is_signed = "mean" in name or (name in ("bias", "variance") and isinstance(result, rc.Simulation))
        assert is_signed or np.all(value >= 0), f"{name} = {value} is negative"
        assert name not in ("density", "tpp", "fdp") or value <= 1 + 1e-9, f"{name} = {value} exceeds 1"


def check_theory(rng, log):
    model = draw_asymptotic_model(rng)
    log(model)
    assert_metrics_in_range(rc.theory(model))


def check_sweep(rng, log):
    """Shuffle lam, so that each point warm-starts from a distant solution."""
    model = draw_asymptotic_model(rng)
    lams = rng.permutation([0, np.inf, *10 ** rng.uniform(-6, 3, 4)])
    log(model)
    log(lams)
    expected = [rc.theory(model.replace(lam=lam)).test_error for lam in lams]
    np.testing.assert_allclose(rc.sweep(model, lam=lams).theory.test_error, expected, rtol=1e-4, atol=1e-9)


def check_monte_carlo_theory(rng, log):
    model = draw_finite_model(rng, uses_monte_carlo=True)
    log(model)
    try:
        assert_metrics_in_range(rc.theory(model, draws=30))
    except NotImplementedError as error:
        # On real rows, a prediction that the fits do not confirm is refused.
        if "real fits give" not in str(error):
            raise


def check_simulation(rng, log):
    model = draw_finite_model(rng, uses_monte_carlo=rng.random() < 0.3)
    supports_auxiliary = isinstance(model, rc.Regression) and model.loss == rc.Squared()
    method = choose_option(rng, "auto", "auto", "auxiliary" if supports_auxiliary else "auto")
    log(model)
    log(method)
    assert_metrics_in_range(rc.simulate(model, 2, method=method))
