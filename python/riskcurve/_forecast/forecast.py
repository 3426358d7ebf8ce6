"""The entry point of forecasts."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from riskcurve._forecast.result import Forecast
from riskcurve._validation.arrays import validate_array
from riskcurve._validation.missing import check_unmasked
from riskcurve._validation.scalars import validate_real, validate_seed
lazy from riskcurve._forecast.calibration import calibrate_curves, detect_signal
lazy from riskcurve._forecast.pilot import validate_pilot
lazy from riskcurve._forecast.summary import PilotSummary, summarize_pilot

# The default sizes are the pilot's times 2 to these powers.
_DEFAULT_LOG_RATIOS = np.linspace(-2, 4, 13)
_MIN_SIZE = 2
# Larger integers are not exact as doubles.
_MAX_SIZE = 2**53


def forecast_error(
    X: ArrayLike,
    y: ArrayLike,
    n_samples: ArrayLike | None = None,
    *,
    task: Literal["auto", "regression", "classification"] = "auto",
    groups: ArrayLike | None = None,
    standardize: bool = False,
    confidence: float = 0.9,
    seed: int = 0,
    threads: int | None = None,
) -> Forecast:
    """Forecast the test error of `AutoLasso` or `AutoLassoClassifier` at other training sizes, from a pilot sample.

    Parameters
    ----------
    X : array_like or sparse matrix of shape (n, m)
        At least 30 rows, drawn as the later ones will be.
    y : array_like of shape (n,)
        Numbers, or the labels of two classes.
    n_samples : int or array_like, optional
        The training sizes. By default they run from n/4 to 16n. The cost does not depend on the largest.
    task : {"auto", "regression", "classification"}
        "auto" takes two distinct labels for classification.
    groups : array_like of shape (n,), optional
        Rows of one group are held out together, so the error is that on new groups. There must be at least 8.
    standardize : bool
        Whether the estimator scales the columns to unit variance.
    confidence : float
        The probability of the intervals.
    seed : int
        One seed gives one result, on any thread count.
    threads : int, optional
        The most threads to use; by default, all that the process may.

    Returns
    -------
    Forecast

    Examples
    --------
    >>> data = rc.Regression(n_samples=60, n_features=20, teacher=rc.Sparse(0.5), noise=0.1, lam=0).sample()
    >>> forecast = rc.forecast_error(data.X, data.y, [30, 60, 1000])
    >>> forecast.n_samples.tolist(), bool(forecast.lower[-1] < 0.1 < forecast.upper[-1])
    ([30, 60, 1000], True)
    """
    pilot = validate_pilot(X, y, task, groups, standardize)
    sizes = _validate_sizes(n_samples, pilot.row_count)
    confidence = validate_real(confidence, "confidence", 0, 1, strict=True)
    return build_forecast(summarize_pilot(pilot, int(sizes.min()), validate_seed(seed), threads), sizes, confidence)


def build_forecast(summary: PilotSummary, sizes: NDArray[np.int64], confidence: float) -> Forecast:
    return Forecast(calibrate_curves(summary), sizes, confidence, len(summary.y), detect_signal(summary))


def _validate_sizes(n_samples: ArrayLike | None, pilot_size: int) -> NDArray[np.int64]:
    if n_samples is None:
        return np.ceil(pilot_size * 2**_DEFAULT_LOG_RATIOS).astype(np.int64)
    check_unmasked(n_samples, "n_samples")
    sizes = validate_array(np.atleast_1d(n_samples), "n_samples", low=_MIN_SIZE, high=_MAX_SIZE)
    # Sizes from np.geomspace are rarely integers.
    return sizes.round().astype(np.int64)
