"""The theory of ISTA's iterates, against a simulation of equal standard error."""

from functools import partial

import numpy as np
import riskcurve as rc
from report import Result
from task_benchmarks import make_lasso_model
from timing import time_interleaved

MAX_RELATIVE_ERROR = 0.003
PILOT_TRIAL_COUNT = 100


def benchmark_iterate_theory():
    model = make_lasso_model()
    options = {"method": "ista", "n_iterations": 50, "threads": 1}
    run_own = partial(rc.theory, model, **options)
    run_peer = partial(rc.simulate, model, PILOT_TRIAL_COUNT, **options)
    prediction, simulation = run_own(), run_peer()
    own_error, peer_error = prediction.stderr.test_error, simulation.stderr.test_error
    assert own_error <= MAX_RELATIVE_ERROR * prediction.test_error
    assert abs(prediction.test_error - simulation.test_error) < 4 * np.hypot(own_error, peer_error)
    # The time of a simulation is proportional to its trial count, and its squared standard error inversely so.
    trial_ratio = (peer_error / own_error) ** 2
    timings = time_interleaved(run_own, run_peer).divide(1, 1 / trial_ratio)
    note = f"{PILOT_TRIAL_COUNT} trials, scaled to {trial_ratio * PILOT_TRIAL_COUNT:.0f} for an equal standard error"
    yield Result(
        f"Theory of 50 ISTA iterations, to {own_error / prediction.test_error:.2%}", "`simulate`", timings, note
    )
