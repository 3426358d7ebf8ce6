"""Learning curves of linear models with Gaussian features, drawn from their posterior given the pilot."""

import math
from dataclasses import dataclass

import numpy as np

from riskcurve import _core
from riskcurve._forecast.pilot import Pilot
from riskcurve._tuning.splits import Rows
from riskcurve._types import Array

# All of these are tuned.
_CHAIN_COUNT = 8
_DRAWS_PER_CHAIN = 2
_WARMUP_SWEEPS = 80
_SWEEPS_PER_DRAW = 30
_CONCENTRATIONS = (1, 0.5, 0.5, 0.5, 0.5)
_COVARIANCE_FOLD_COUNT = 4
# A curve averages over enough draws of the channel's noise to have this many entries.
_MIN_NOISE_ENTRY_COUNT = 200
# A standard deviation under this fraction of the mean is roundoff.
_CONSTANT_COLUMN_FRACTION = 1e-14

DRAW_COUNT = _CHAIN_COUNT * _DRAWS_PER_CHAIN


@dataclass(frozen=True, eq=False)
class ModelCurve:
    """Variances are relative to that of the labels."""

    noise_variance: float
    signal_variance: float
    sizes: Array
    excess_risks: Array

    def compute_errors(self, sizes: Array) -> Array:
        """Return the mean squared errors, at sizes from that of the pilot up."""
        # The excess risk falls as 1/n beyond the last point.
        scaled_risks = self.excess_risks * self.sizes
        if not scaled_risks.all():
            return np.full(len(sizes), self.noise_variance)
        log_scaled_risks = np.interp(np.log(sizes), np.log(self.sizes), np.log(scaled_risks))
        return np.asarray(self.noise_variance + np.exp(log_scaled_risks) / sizes)


def _compute_column_statistics(pilot: Pilot) -> tuple[Array, Array]:
    """Return each column's mean and standard deviation, which is exactly 0 for a constant column."""
    means, variances = pilot.data.x.compute_moments(np.full(pilot.row_count, 1 / pilot.row_count))
    deviations = np.sqrt(variances)
    return means, np.where(deviations > _CONSTANT_COLUMN_FRACTION * np.abs(means), deviations, 0)


def draw_model_curves(
    pilot: Pilot,
    positions: Rows,
    row_weight: float,
    seed: int,
    progress: _core.ProgressCounter,
    context: _core.ExecutionContext,
) -> list[ModelCurve]:
    """Each row counts as `row_weight` independent ones. `progress` rises by twice DRAW_COUNT."""
    means, deviations = _compute_column_statistics(pilot)
    columns = np.flatnonzero(deviations)
    if not len(columns):
        return [ModelCurve(1, 0, np.ones(1), np.zeros(1))] * DRAW_COUNT
    deviations = deviations[columns]
    z = _core.StandardizedMatrix(pilot.data.x.to_core(), columns, means[columns], deviations, context)
    row_folds = positions[pilot.group_indices] * _COVARIANCE_FOLD_COUNT // pilot.group_count
    covariance = _core.estimate_factor_covariance(z, row_folds, seed, context)

    penalty_weights = np.ones(len(columns)) if pilot.standardize else deviations.max() / deviations
    options = _core.PosteriorOptions(
        concentrations=np.array(_CONCENTRATIONS),
        row_weight=row_weight,
        chain_count=_CHAIN_COUNT,
        draws_per_chain=_DRAWS_PER_CHAIN,
        warmup_sweeps=_WARMUP_SWEEPS,
        sweeps_per_draw=_SWEEPS_PER_DRAW,
        seed=seed,
    )
    y = pilot.data.y
    draws = _core.sample_posterior(z, (y - y.mean()) / y.std(ddof=1), options, progress, context)

    replicate_count = math.ceil(_MIN_NOISE_ENTRY_COUNT / len(columns))
    curve_options = _core.LearningCurveOptions(penalty_weights, row_weight * pilot.row_count, replicate_count, seed)
    curves = _core.compute_learning_curves(covariance, draws, curve_options, progress, context)
    return [
        ModelCurve(
            noise_variance,
            curve.signal_variance,
            np.maximum.accumulate(curve.sizes) / row_weight,
            np.minimum.accumulate(curve.excess_risks),
        )
        for noise_variance, curve in zip(draws.noise_variances.tolist(), curves, strict=True)
    ]
