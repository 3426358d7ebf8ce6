"""Compares the theory of `from_data` with real fits, at three sizes and three values of lam on each data set.

    real_data_theory.py [--penalty ridge] [--raw] [--cache DIRECTORY] file.npz ...

datasets.py describes the files. Of more than two classes, the most frequent is set against the rest. Dense columns are
standardized unless --raw is given. The exit status is 1 if a prediction is inaccurate, or over a tenth are refused.
"""

import argparse
import math
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import riskcurve as rc
from datasets import load_dataset
from scipy import sparse

PENALTIES = {"lasso": rc.L1(), "ridge": rc.L2(), "elastic-net": rc.ElasticNet(0.5, 0.5)}
# Each size is this count, or this fraction of the rows if that is smaller.
SIZES = [(50, 0.25), (150, 0.5), (400, 0.75)]
# Multiples of the natural scale of lam, from nearly interpolating to strongly regularized.
LAM_RATIOS = {"lasso": [0.03, 0.3, 1.5], "ridge": [0.003, 0.1, 3], "elastic-net": [0.03, 0.3, 1.5]}
TRIAL_COUNT = 100
# Theory checks itself against the fits of seed 0, so the reference takes another.
REFERENCE_SEED = 1
RELATIVE_ACCURACY = 0.1
ERROR_RATE_ACCURACY = 0.02
MAX_REFUSED_FRACTION = 0.1


def make_models(dataset, penalty_name, is_raw):
    """Yield a model and its values of lam, for each size."""
    X = dataset.X
    if sparse.issparse(X):
        variance = np.mean(X.power(2).mean(axis=0) - X.mean(axis=0) ** 2)
    else:
        if not is_raw:
            X = (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
        variance = np.median(X.var(axis=0)[np.ptp(X, axis=0) > 0])
    if dataset.class_count:
        y = np.where(dataset.y == np.bincount(dataset.y).argmax(), 1, -1)
        from_data = rc.TwoClasses.from_data
    else:
        y = dataset.y
        from_data = rc.Regression.from_data
        variance /= X.shape[1]
    for count, fraction in SIZES:
        size = min(count, int(fraction * len(y)))
        model = from_data(X, y, size, 1, penalty=PENALTIES[penalty_name])
        alpha_scale = variance if penalty_name == "ridge" else math.sqrt(variance / size) * y.std()
        yield model, np.array(LAM_RATIOS[penalty_name]) * alpha_scale / model.alpha


def simulate_reference(model, lams, cache_path):
    """Return the mean test error of real fits at each lam, and its standard error."""
    if cache_path and cache_path.exists():
        return np.load(cache_path)
    simulations = [rc.simulate(model.replace(lam=lam), TRIAL_COUNT, REFERENCE_SEED, tol=1e-6) for lam in lams]
    reference = np.array([(result.test_error, result.stderr.test_error) for result in simulations])
    if cache_path:
        cache_path.parent.mkdir(parents=True, exist_ok=True)
        np.save(cache_path, reference)
    return reference


def compare_prediction(model, expected, standard_error, is_classification):
    """Return the outcome of one case, and its cell in the table."""
    try:
        predicted = rc.theory(model).test_error
    except NotImplementedError:
        return "refused", f"refused / {expected:.3g}"
    accuracy = max(RELATIVE_ACCURACY * expected, ERROR_RATE_ACCURACY * is_classification)
    cell = f"{predicted:.3g} / {expected:.3g}"
    excess = abs(predicted - expected) - accuracy
    if excess <= 0:
        return "accurate", cell
    outcome = "within noise" if excess <= 2 * standard_error else "inaccurate"
    return outcome, f"**{cell} ± {standard_error:.2g}**"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--penalty", choices=PENALTIES, default="lasso")
    parser.add_argument("--raw", action="store_true")
    parser.add_argument("--cache", type=Path, help="a directory that keeps the real fits between runs")
    arguments = parser.parse_args()

    outcomes = Counter()
    print("| Data | n | Small lam: theory / fits | Medium lam | Large lam |\n|---|---|---|---|---|")
    for dataset in map(load_dataset, arguments.files):
        for model, lams in make_models(dataset, arguments.penalty, arguments.raw):
            cache_name = f"{dataset.name}-{arguments.penalty}-{'raw' if arguments.raw else 'scaled'}-{model.n_samples}"
            reference = simulate_reference(model, lams, arguments.cache and arguments.cache / f"{cache_name}.npy")
            cases = [
                compare_prediction(model.replace(lam=lam), *values, dataset.class_count > 0)
                for lam, values in zip(lams, reference, strict=True)
            ]
            outcomes.update(outcome for outcome, _ in cases)
            print(f"| {dataset.name} | {model.n_samples} | {' | '.join(cell for _, cell in cases)} |", flush=True)
    print(f"\n{outcomes.total()} cases: {', '.join(f'{count} {name}' for name, count in outcomes.most_common())}")
    return int(outcomes["inaccurate"] > 0 or outcomes["refused"] > MAX_REFUSED_FRACTION * outcomes.total())


if __name__ == "__main__":
    sys.exit(main())
