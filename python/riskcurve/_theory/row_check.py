"""The check of a prediction on real rows against real fits. The fits never enter the prediction.

Fits are added until their mean is clearly within the accuracy of the prediction or clearly outside it.
"""

import math

import numpy as np

from riskcurve._model.base import Model
from riskcurve._model.row_sampling import RowSampling
from riskcurve._simulation.job import Job
from riskcurve._simulation.options import SimulationOptions
from riskcurve._theory.request import TheoryRequest, make_unsupported_error

# The documented accuracy of the test error: relative, or for an error rate absolute.
RELATIVE_ACCURACY = 0.1
_ERROR_RATE_ACCURACY = 0.02
# Derived: the solver's tolerance does not resolve a mean squared error under this fraction of the labels' variance.
_NEGLIGIBLE_ERROR_RATIO = 1e-6
# Tuned: the total number of fits at each stage.
_FIT_COUNTS = (8, 16, 32, 64, 128, 256)
# Tuned: the standard errors by which a difference must be inside the accuracy, or outside it, to end the check early.
_ACCEPTANCE_MARGIN = 3
_REJECTION_MARGIN = 4


def get_absolute_accuracy(sampling: RowSampling) -> float:
    if len(sampling.strata) > 1:
        return _ERROR_RATE_ACCURACY
    labels = sampling.data.labels
    return _NEGLIGIBLE_ERROR_RATIO * float(labels.var() or labels[0] ** 2)


def check_against_fits(model: Model, sampling: RowSampling, predicted_error: float, request: TheoryRequest) -> None:
    """Raise NotImplementedError unless real fits confirm the predicted test error."""
    job = Job(model, (model.lam,), SimulationOptions(seed=request.seed))
    errors: list[float] = []
    for fit_count in _FIT_COUNTS:
        (samples,) = job.run(range(len(errors), fit_count), request.threads, lambda _: None)
        errors += samples["test_error"]
        mean = float(np.mean(errors))
        standard_error = float(np.std(errors, ddof=1)) / math.sqrt(fit_count)
        accuracy = max(RELATIVE_ACCURACY * mean, get_absolute_accuracy(sampling))
        excess = abs(predicted_error - mean) - accuracy
        # Few test rows can all be classified alike by chance, and then show no variation.
        if excess <= -_ACCEPTANCE_MARGIN * standard_error and _has_enough_test_rows(sampling, fit_count):
            return
        if not excess <= _REJECTION_MARGIN * standard_error and _has_enough_test_rows(sampling, fit_count):
            break
    if excess <= standard_error <= accuracy:
        return
    cause = "too noisy to confirm it" if excess <= standard_error else f"further from it than {accuracy:.2g}"
    raise make_unsupported_error(
        f"these rows at n_samples={model.n_samples}, lam={model.lam:g}: it predicts test_error={predicted_error:.4g}, "
        f"and {len(errors)} real fits give {mean:.4g} ± {standard_error:.2g}, which is {cause}"
    )


def _has_enough_test_rows(sampling: RowSampling, fit_count: int) -> bool:
    return fit_count * sampling.count_test_rows() * _ERROR_RATE_ACCURACY >= _REJECTION_MARGIN
