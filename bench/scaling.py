"""Measures time and peak memory against problem size, on one and two threads. Each trial runs in a new process."""

import resource
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor

import riskcurve as rc
from timing import time_call

# The method, n_samples and lam.
CASES = [
    ("auto", 1000, 0.1),
    ("auto", 10_000, 0.1),
    ("matrix-free", 100_000, 0.1),
    ("matrix-free", 1_000_000, 0.1),
    ("matrix-free", 1_000_000, 1e-5),
    ("matrix-free", 1_000_000, 0),
    ("matrix-free", 10_000_000, 0.1),
]
ROUND_COUNT = 3
BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def run_trial(method, n, lam, threads):
    """Return the seconds, the peak bytes, and the relative deviation of the test error from theory."""
    model = rc.Regression(n_samples=n, n_features=2 * n, teacher=rc.Sparse(0.1), noise=0.04, lam=lam)
    seconds, simulation = time_call(lambda: rc.simulate(model, 1, method=method, threads=threads))
    peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * BYTES_PER_RSS_UNIT
    return seconds, peak_bytes, simulation.test_error / rc.theory(model).test_error - 1


def format_seconds(runs):
    seconds = [run[0] for run in runs]
    return f"{statistics.median(seconds):.3g} s ({min(seconds):.3g}–{max(seconds):.3g})"


def main():
    print("| Method | n × m | lam | Matrix | Peak memory | One thread | Two threads | Against theory |")
    print("|---" * 8 + "|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for method, n, lam in CASES:
            runs = [pool.submit(run_trial, method, n, lam, threads).result() for threads in (1, 2) * ROUND_COUNT]
            _, peak_bytes, deviation = runs[-1]
            sizes = f"{n:,} × {2 * n:,} | {lam:g} | {16 * n * n / 1e9:,.2f} GB | {peak_bytes / 1e9:.2f} GB"
            times = f"{format_seconds(runs[::2])} | {format_seconds(runs[1::2])}"
            print(f"| {method} | {sizes} | {times} | {deviation:+.2%} |", flush=True)


if __name__ == "__main__":
    main()
