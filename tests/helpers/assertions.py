"""Statistical comparison of theory with simulation."""

import numpy as np
import riskcurve as rc


def assert_theory_matches_simulation(model, metrics=None, trials=16, **options):
    """Assert that each metric is finite, and that they agree within three standard errors plus 2%."""
    prediction = rc.theory(model)
    simulation = rc.simulate(model, trials=trials, **options)
    for name in metrics or [name for name in prediction.to_dict() if not name.startswith("coef")]:
        predicted = getattr(prediction, name)
        simulated = getattr(simulation, name)
        stderr = np.hypot(getattr(prediction.stderr, name), getattr(simulation.stderr, name))
        message = f"{name}: predicted {predicted}, simulated {simulated}, standard error {stderr}"
        assert np.isfinite([predicted, simulated, stderr]).all(), message
        assert np.all(np.abs(predicted - simulated) <= 3 * stderr + 0.02 * np.abs(simulated) + 1e-9), message
