"""The metrics that a search compares: those of theory, or on real rows the means of real fits."""

import math
from collections.abc import Sequence

from riskcurve._model.base import Model
from riskcurve._results.metrics import Metrics
from riskcurve._results.simulation import Simulation
from riskcurve._simulation.job import Job
from riskcurve._simulation.options import SimulationOptions
from riskcurve._simulation.samples import stack_samples
from riskcurve._theory.predict import compute_prediction
from riskcurve._theory.request import TheoryRequest

# Tuned: between these counts, the trials are as many as test each row this often on average.
_MIN_TRIAL_COUNT = 20
_MAX_TRIAL_COUNT = 200
_TESTS_PER_ROW = 3
# Tuned: a search over n_samples stops at this fraction of the largest size, as fewer test rows are too noisy.
_MAX_SEARCHED_FRACTION = 0.9
# Tuned: this relative duality gap changes the metrics by far less than their standard errors.
_FIT_TOLERANCE = 1e-6


def has_real_rows(model: Model) -> bool:
    return model._get_max_sample_count() is not None


def get_max_searched_size(model: Model) -> int | None:
    """Return the largest n_samples that a search tries on real rows, and None for any other model."""
    max_size = model._get_max_sample_count()
    return None if max_size is None else math.ceil(_MAX_SEARCHED_FRACTION * max_size)


def compute_metrics(model: Model, request: TheoryRequest) -> Metrics:
    if has_real_rows(model):
        return simulate_lams(model, [model.lam], request)[0]
    return compute_prediction(model, request)


def simulate_lams(model: Model, lams: Sequence[float], request: TheoryRequest) -> list[Simulation]:
    """Fit a model of real rows along a path. Every call with one seed has the same, nested, training sets."""
    sampling = model._get_row_sampling()
    assert sampling is not None
    trial_count = math.ceil(_TESTS_PER_ROW * len(sampling.data.labels) / sampling.count_test_rows())
    trial_count = request.draws or max(_MIN_TRIAL_COUNT, min(_MAX_TRIAL_COUNT, trial_count))
    options = SimulationOptions(seed=request.seed, tol=_FIT_TOLERANCE)
    job = Job(model.replace(n_samples=sampling.count_training_rows()), tuple(lams), options)
    return [Simulation(point) for point in stack_samples(job.run(range(trial_count), request.threads, lambda _: None))]
