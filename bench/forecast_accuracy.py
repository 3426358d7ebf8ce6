"""Accuracy of `forecast_error` against the true learning curves, beside no extrapolation and two power laws.

Errors are in points: of the error rate, or of the mean squared error over the variance of y. Rows are drawn at random,
so the groups of a file are not used. Empty the cache directory after a change to the estimators, or to what
`summarize_pilot` returns.
"""

import argparse
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from forecast_problems import (
    GENERATED_PROBLEMS,
    draw_split,
    generate_problems,
    has_rows_for,
    load_or_compute,
    load_true_error,
)
from power_laws import extrapolate_constant, extrapolate_power_law
from report import format_header, format_row
from riskcurve._forecast.forecast import build_forecast, summarize_pilot
from riskcurve._forecast.pilot import validate_pilot

PILOT_SIZES = (100, 300)
SIZE_FACTORS = (1, 2, 4, 8)
PEERS = {
    "No extrapolation": extrapolate_constant,
    "a·n⁻ᵇ + c": partial(extrapolate_power_law, has_floor=True),
    "a·n⁻ᵇ": partial(extrapolate_power_law, has_floor=False),
}
COLUMNS = ["Forecast", *PEERS, "Ratio", "Coverage", "Width"]


class Outcome(NamedTuple):
    """Of one pilot at one size."""

    name: str
    is_classification: bool
    pilot_size: int
    factor: int
    absolute_errors: np.ndarray
    """Of the forecast, and then of each peer."""
    is_covered: bool
    width: float


def summarize_random_pilot(dataset, pilot_size, index):
    rows, _ = draw_split(dataset, pilot_size, "pilot", index)
    pilot = validate_pilot(rows.X, rows.y, "auto", None, standardize=False)
    return summarize_pilot(pilot, pilot_size, seed=0, threads=1)


def evaluate_pilots(dataset, pilot_size, pilot_count, cache_directory):
    factors = [factor for factor in SIZE_FACTORS if has_rows_for(dataset, factor * pilot_size)]
    sizes = pilot_size * np.array(factors)
    truths = np.array([load_true_error(dataset, size, cache_directory) for size in sizes.tolist()])
    points = 100 / (1 if dataset.class_count else dataset.y.var())
    for index in range(pilot_count):
        path = cache_directory / "pilots" / f"{dataset.name}_{pilot_size}_{index}.pickle"
        summary = load_or_compute(path, partial(summarize_random_pilot, dataset, pilot_size, index))
        forecast = build_forecast(summary, sizes, confidence=0.9)
        peers = [extrapolate(summary.measured.sizes, summary.measured.errors, sizes) for extrapolate in PEERS.values()]
        errors = points * np.abs(np.array([forecast.test_error, *peers]) - truths).T
        is_covered = (forecast.lower <= truths) & (truths <= forecast.upper)
        for values in zip(factors, errors, is_covered, points * (forecast.upper - forecast.lower), strict=True):
            yield Outcome(dataset.name, dataset.class_count > 0, pilot_size, *values)


def format_outcomes(label, outcomes, interval_outcomes=None):
    """The ratio is to the better power law. The intervals are those of `interval_outcomes`, if given."""
    errors = np.mean([outcome.absolute_errors for outcome in outcomes], axis=0)
    coverage, width = np.mean([(item.is_covered, item.width) for item in interval_outcomes or outcomes], axis=0)
    cells = [*(f"{error:.2f}" for error in errors), f"{errors[0] / errors[2:].min():.2f}"]
    return format_row([label, *cells, f"{coverage:.0%}", f"{width:.1f}"])


def print_tables(outcomes):
    print(format_header(["Size", *COLUMNS]))
    for factor in SIZE_FACTORS:
        print(format_outcomes(f"{factor} × pilot", [outcome for outcome in outcomes if outcome.factor == factor]))

    subsets = {
        "All": outcomes,
        "Regression": [outcome for outcome in outcomes if not outcome.is_classification],
        "Two classes": [outcome for outcome in outcomes if outcome.is_classification],
        "Sparse teachers": [outcome for outcome in outcomes if outcome.name.startswith("sparse")],
        "Real data": [outcome for outcome in outcomes if not outcome.name.startswith(("sparse", "dense"))],
    }
    for size in PILOT_SIZES:
        subsets[f"Pilots of {size}"] = [outcome for outcome in outcomes if outcome.pilot_size == size]
    for outcome in outcomes:
        subsets.setdefault(f"`{outcome.name}`", []).append(outcome)
    print(f"\nErrors at {SIZE_FACTORS[-1]} × pilot, and intervals at all sizes:\n\n{format_header(['Set', *COLUMNS])}")
    for label, subset in subsets.items():
        print(format_outcomes(label, [outcome for outcome in subset if outcome.factor == SIZE_FACTORS[-1]], subset))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=GENERATED_PROBLEMS)
    parser.add_argument("files", nargs="*", type=Path, help=".npz files; those of the other half are skipped")
    parser.add_argument("--pilot-count", type=int, default=20, help="of each size, for each problem")
    parser.add_argument("--cache-directory", type=Path, default=Path(__file__).parents[1] / "build" / "forecast")
    arguments = parser.parse_args()
    outcomes = []
    for dataset in generate_problems(arguments.half, arguments.files):
        for pilot_size in PILOT_SIZES:
            outcomes += evaluate_pilots(dataset, pilot_size, arguments.pilot_count, arguments.cache_directory)
    print_tables(outcomes)


if __name__ == "__main__":
    main()
