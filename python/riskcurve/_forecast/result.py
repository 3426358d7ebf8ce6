"""The results of `forecast_error` and of `Forecast.find_sample_size`."""

from dataclasses import dataclass
lazy from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
lazy import pandas as pd
lazy from matplotlib.axes import Axes

from riskcurve._errors import require_optional_dependency
from riskcurve._forecast.distribution import CurveDistribution
from riskcurve._types import Array
from riskcurve._validation.scalars import validate_real
lazy from riskcurve._forecast.plot import plot_forecast

_MAX_DISPLAYED_SIZES = 30


@dataclass(frozen=True)
class SampleSizeForecast:
    """The rows that a target error needs. A size that is out of reach is inf."""

    n_samples: float
    lower: float
    upper: float
    probability_reachable: float

    def __repr__(self) -> str:
        return (
            f"SampleSizeForecast(n_samples={self.n_samples}, lower={self.lower}, upper={self.upper}, "
            f"probability_reachable={self.probability_reachable:.2f})"
        )


class Forecast:
    """A learning curve, measured up to the size of the pilot and forecast beyond it. `forecast_error` returns one.

    Attributes
    ----------
    n_samples : ndarray of int
        The training sizes.
    test_error : ndarray
        The median forecast at each size: a mean squared error, or an error rate.
    lower, upper : ndarray
        The interval that holds the expected test error at each size with probability `confidence`.
    confidence : float
    pilot_size : int
    null_error : float
        The error of the best constant prediction, on the pilot.
    has_signal : bool
        Whether held-out predictions on the pilot follow the labels by more than chance, at the 5% level.

    Examples
    --------
    >>> data = rc.Regression(n_samples=60, n_features=20, teacher=rc.Sparse(0.5), noise=0.1, lam=0).sample()
    >>> forecast = rc.forecast_error(data.X, data.y, [60, 600])
    >>> forecast.pilot_size, forecast.has_signal
    (60, True)
    """

    def __init__(
        self,
        distribution: CurveDistribution,
        n_samples: NDArray[np.int64],
        confidence: float,
        pilot_size: int,
        has_signal: bool,
    ) -> None:
        self._distribution = distribution
        lower_score = NormalDist().inv_cdf((1 - confidence) / 2)
        self._standard_scores = (0.0, lower_score, -lower_score)
        self.n_samples = n_samples
        self.test_error, self.lower, self.upper = self._compute_band(n_samples.astype(float))
        self.confidence = confidence
        self.pilot_size = pilot_size
        self.null_error = distribution.metric.null_error
        self.has_signal = has_signal

    def find_sample_size(self, test_error: float) -> SampleSizeForecast:
        """Return the number of rows at which the test error falls to a target.

        The search starts at the smallest measured size, and does not end at the largest of `n_samples`.

        Parameters
        ----------
        test_error : float
            The target.

        Returns
        -------
        SampleSizeForecast
            `n_samples`, `lower` and `upper` are the sizes at which the forecast and the two edges of its band meet
            the target, or inf if they never do. `probability_reachable` is the probability that any size meets it.

        Examples
        --------
        >>> data = rc.Regression(n_samples=60, n_features=20, teacher=rc.Sparse(0.5), noise=0.1, lam=0).sample()
        >>> rc.forecast_error(data.X, data.y).find_sample_size(test_error=0.001)
        SampleSizeForecast(n_samples=inf, lower=inf, upper=inf, probability_reachable=0.00)
        """
        target = self._validate_target(test_error)
        size, lower, upper = (self._distribution.find_size(target, score) for score in self._standard_scores)
        return SampleSizeForecast(size, lower, upper, self._distribution.compute_reach_probability(target))

    def plot(self, ax: Axes | None = None, *, test_error: float | None = None) -> Axes:
        """Plot the measured curve, the forecast and the band, over the range of `n_samples` and the pilot's size.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw; by default, in a new figure.
        test_error : float, optional
            A target to draw, with the size that it needs.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> data = rc.Regression(n_samples=60, n_features=20, teacher=rc.Sparse(0.5), noise=0.1, lam=0).sample()
        >>> rc.forecast_error(data.X, data.y).plot(test_error=0.15).get_ylabel()
        'mean squared error'
        """
        target = None if test_error is None else self._validate_target(test_error)
        with require_optional_dependency("matplotlib", "plot"):
            draw = plot_forecast
        return draw(self, target, ax)

    def to_pandas(self) -> pd.DataFrame:
        """Return a table with a row for each size.

        Returns
        -------
        pandas.DataFrame
            The columns are `n_samples`, `test_error`, `lower` and `upper`.

        Examples
        --------
        >>> data = rc.Regression(n_samples=60, n_features=20, teacher=rc.Sparse(0.5), noise=0.1, lam=0).sample()
        >>> rc.forecast_error(data.X, data.y, [60, 600]).to_pandas().shape
        (2, 4)
        """
        with require_optional_dependency("pandas", "pandas"):
            frame_class = pd.DataFrame  # resolves the lazy import
        return frame_class({name: getattr(self, name) for name in ("n_samples", "test_error", "lower", "upper")})

    def __repr__(self) -> str:
        lines = [
            f"Forecast of the {self._distribution.metric.name} from {self.pilot_size} rows, "
            f"with {100 * self.confidence:g}% intervals",
            f"{'n_samples':>10} {'test_error':>11} {'lower':>10} {'upper':>10}",
        ]
        rows = list(zip(self.n_samples, self.test_error, self.lower, self.upper, strict=True))
        for size, error, lower, upper in rows[:_MAX_DISPLAYED_SIZES]:
            source = "measured" if size <= self.pilot_size else "forecast"
            lines.append(f"{size:>10} {error:>#11.3g} {lower:>#10.3g} {upper:>#10.3g}  {source}")
        if len(rows) > _MAX_DISPLAYED_SIZES:
            lines.append(f"... {len(rows) - _MAX_DISPLAYED_SIZES} more sizes")
        lines.append(f"A constant prediction has error {self.null_error:.3g}.")
        if not self.has_signal:
            lines.append("No signal was detected in the pilot: there is none, or it needs more rows to show.")
        return "\n".join(lines)

    def _compute_band(self, sizes: Array) -> list[Array]:
        """Return the median, the lower edge and the upper edge."""
        return [self._distribution.compute_errors(sizes, score) for score in self._standard_scores]

    def _validate_target(self, test_error: float) -> float:
        return validate_real(test_error, "test_error", 0, self._distribution.metric.max_target)
