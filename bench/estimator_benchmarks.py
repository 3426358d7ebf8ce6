"""Benchmarks of the estimators, against the faster of scikit-learn's five-fold estimator and cv.glmnet."""

from functools import partial

import numpy as np
from datasets import Dataset, load_dataset
from problems import draw_labels
from report import Result, summarize_results
from riskcurve.estimators import AutoLasso, AutoLassoClassifier
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LassoCV, LogisticRegressionCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import StandardScaler
from timing import finishes_within, interleave_measurements, measure_seconds

# The peers take seconds, so these rows have fewer rounds than the others.
ROUND_COUNT = 3


def make_gaussian_dataset(n, m):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, m))
    return Dataset(f"Gaussian {n:,} × {m:,}", X, draw_labels(X, rng, density=20 / m), 0)


def make_indicator_dataset(n, m, ones_per_column):
    rng = np.random.default_rng(0)
    X = 1.0 * (rng.random((n, m)).argsort(axis=0) < ones_per_column)
    return Dataset(f"Indicators {n} × {m}", X, draw_labels(X, rng), 0)


def list_cases(data_directory):
    """Yield training data, and whether it is standardized."""
    yield make_indicator_dataset(1000, 500, 3), False
    for shape in ((50_000, 200), (300, 20_000), (301, 20_000)):
        yield make_gaussian_dataset(*shape), False
    for dataset in map(load_dataset, sorted(data_directory.glob("*.npz"))):
        small_size, large_size = dataset.get_training_sizes()
        for row_count, standardize in ((small_size, False), (large_size, True)):
            training = dataset.split(row_count, seed=0)[0]
            name = f"`{dataset.name}`, {row_count} rows, {'standardized' if standardize else 'raw'}"
            yield Dataset(name, training.X, training.y, training.class_count), standardize
        if dataset.name == "basehock":
            training = dataset.split(300, seed=0)[0]
            tfidf = sparse.csr_array(TfidfTransformer().fit_transform(training.X))
            yield Dataset("`basehock` as tf-idf, 300 rows", tfidf, training.y, 2), False


def fit_scikit_learn(dataset, standardize):
    X = StandardScaler(with_mean=not sparse.issparse(dataset.X)).fit_transform(dataset.X) if standardize else dataset.X
    classifier = LogisticRegressionCV(l1_ratios=[1], solver="liblinear", scoring="neg_log_loss", random_state=0)
    estimators = {0: LassoCV(), 2: classifier}
    estimators.get(dataset.class_count, OneVsRestClassifier(classifier)).fit(X, dataset.y)


def compare_with_peers(dataset, standardize, glmnet):
    estimator = (AutoLassoClassifier if dataset.class_count else AutoLasso)(standardize=standardize, threads=1)
    fit_peer = partial(fit_scikit_learn, dataset, standardize)
    peer_name = "cv.glmnet"
    measure_peer = partial(glmnet.time_fit, dataset, standardize)
    if finishes_within(fit_peer, timeout_seconds=measure_peer()):
        peer_name = "LogisticRegressionCV" if dataset.class_count else "LassoCV"
        measure_peer = partial(measure_seconds, fit_peer)
    measure_own = partial(measure_seconds, partial(estimator.fit, dataset.X, dataset.y))
    return Result(dataset.name, f"`{peer_name}`", interleave_measurements(measure_own, measure_peer, ROUND_COUNT))


def benchmark_estimators(glmnet, data_directory):
    results = (compare_with_peers(*case, glmnet) for case in list_cases(data_directory))
    return summarize_results(results, "These fits, in geometric mean")
