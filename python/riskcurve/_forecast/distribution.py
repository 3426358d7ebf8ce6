"""The uncertain learning curve, as a family of quantiles on a dense grid of sizes."""

import math
from dataclasses import dataclass

import numpy as np

from riskcurve._forecast.metrics import ErrorMetric, compute_normal_cdf
from riskcurve._types import Array

# Derived: a size that exceeds an integer by a smaller fraction does so by the roundoff of its logarithm.
_SIZE_ROUNDOFF = 1e-9
# A probability is resolved to about 0.002, and is 0 or 1 beyond these standard scores.
_STANDARD_SCORES = np.linspace(-5, 5, 2001)


@dataclass(frozen=True, eq=False)
class CurveDistribution:
    """On the metric's stabilized scale, the error at each size is normal. The last size stands for infinity."""

    metric: ErrorMetric
    sizes: Array
    medians: Array
    deviations: Array

    def compute_errors(self, sizes: Array, standard_score: float) -> Array:
        """Return the quantile of the error with this standard score."""
        return np.interp(np.log(sizes), np.log(self.sizes), self._compute_quantiles(standard_score))

    def find_size(self, error: float, standard_score: float) -> float:
        """Return the least integer size on the grid's range at which the quantile is at most `error`, or inf."""
        errors = self._compute_quantiles(standard_score)
        if errors[-1] > error:
            return math.inf
        last = int(np.argmax(errors <= error))
        bracket = [last, max(0, last - 1)]
        log_size = np.interp(error, errors[bracket], np.log(self.sizes[bracket]))
        return math.ceil(math.exp(log_size) * (1 - _SIZE_ROUNDOFF))

    def compute_reach_probability(self, error: float) -> float:
        """Return the probability that some size has at most this error."""
        is_reached = self._compute_quantiles(_STANDARD_SCORES[:, None])[:, -1] <= error
        if is_reached.all() or not is_reached.any():
            return float(is_reached[0])
        return compute_normal_cdf(_STANDARD_SCORES[is_reached][-1:]).item()

    def _compute_quantiles(self, standard_scores: float | Array) -> Array:
        # More rows do not raise the expected error, so a bound at one size holds at every larger one.
        values = np.minimum.accumulate(self.medians + standard_scores * self.deviations, axis=-1)
        return self.metric.restore_errors(values)
