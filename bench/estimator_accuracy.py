"""The estimators' test error against cv.glmnet's, and their own estimate of it, on random splits of real data."""

import argparse
import json
from pathlib import Path

import numpy as np
from datasets import load_dataset
from glmnet_client import GlmnetClient
from report import format_header, format_row
from riskcurve.estimators import AutoLasso, AutoLassoClassifier

SPLIT_COUNT = 10
COLUMNS = ["Data", "Rows", "Columns", "Test error", "Against `cv.glmnet`", "`test_error_` against it", "Covered"]
# A 90% interval is this many standard errors to each side.
INTERVAL_RADIUS = 1.645
KEY_FIELDS = ("name", "row_count", "standardize", "seed")


class GlmnetErrors:
    """cv.glmnet's test errors, which are slow to compute and so are kept in a file of JSON lines."""

    def __init__(self, rscript, cache_path):
        self._client = GlmnetClient(rscript)
        self._cache_path = cache_path
        cache_path.touch()
        records = map(json.loads, cache_path.read_text().splitlines())
        self._errors = {tuple(record[field] for field in KEY_FIELDS): record["error"] for record in records}

    def get(self, training, test, standardize, seed):
        key = (training.name, len(training.y), standardize, seed)
        if key not in self._errors:
            _, self._errors[key] = self._client.fit(training, test, standardize)
            with self._cache_path.open("a") as file:
                print(json.dumps(dict(zip(KEY_FIELDS, key, strict=True)) | {"error": self._errors[key]}), file=file)
        return self._errors[key]


def evaluate_split(dataset, row_count, standardize, seed, glmnet_errors):
    """Return the test error, that of cv.glmnet, the estimate, and whether its interval covers the test error."""
    training, test = dataset.split(row_count, seed)
    estimator = (AutoLassoClassifier if dataset.class_count else AutoLasso)(standardize=standardize)
    predictions = estimator.fit(training.X, training.y).predict(test.X)
    errors = predictions != test.y if dataset.class_count else (predictions - test.y) ** 2
    # The test set has a sampling error of its own.
    stderr = np.hypot(estimator.test_error_stderr_, errors.std() / np.sqrt(len(errors)))
    is_covered = abs(estimator.test_error_ - errors.mean()) <= INTERVAL_RADIUS * stderr
    return errors.mean(), glmnet_errors.get(training, test, standardize, seed), estimator.test_error_, is_covered


def compare_errors(actual, reference, is_classification):
    """Return the mean difference and its standard error: in points, or in percent of the reference."""
    is_valid = np.isfinite(actual + reference)
    differences = 100 * (actual - reference)[is_valid] / (1 if is_classification else reference[is_valid].mean())
    return differences.mean(), differences.std(ddof=1) / np.sqrt(len(differences))


def format_difference(mean, stderr, is_classification):
    return f"{mean:+.1f} ± {stderr:.1f}" + (" points" if is_classification else "%")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help=".npz files, as datasets.py describes them")
    parser.add_argument("--rscript", default="Rscript", help="an R that has glmnet")
    parser.add_argument("--cache", type=Path, default=Path("build/glmnet_errors.jsonl"))
    arguments = parser.parse_args()
    glmnet_errors = GlmnetErrors(arguments.rscript, arguments.cache)

    print(format_header(COLUMNS))
    summaries = {False: [], True: []}
    for dataset in map(load_dataset, arguments.files):
        is_classification = dataset.class_count > 0
        for row_count in dataset.get_training_sizes():
            for standardize in (False, True):
                splits = [evaluate_split(dataset, row_count, standardize, s, glmnet_errors) for s in range(SPLIT_COUNT)]
                errors, peer_errors, estimates, is_covered = np.array(splits).T
                differences = (
                    compare_errors(errors, peer_errors, is_classification),
                    compare_errors(estimates, errors, is_classification),
                )
                summaries[is_classification].append((differences[0][0], differences[1][0], is_covered.mean()))
                cells = [dataset.name, str(row_count), "standardized" if standardize else "raw", f"{errors.mean():.3g}"]
                cells += [format_difference(*difference, is_classification) for difference in differences]
                print(format_row([*cells, f"{is_covered.mean():.0%}"]), flush=True)
    for is_classification, rows in summaries.items():
        if rows:
            against_peer, against_real, coverage = np.mean(rows, axis=0)
            print(
                f"Mean of {len(rows)} {'classification' if is_classification else 'regression'} rows: "
                f"{against_peer:+.2f} against cv.glmnet, estimate {against_real:+.2f}, {coverage:.0%} covered"
            )


if __name__ == "__main__":
    main()
