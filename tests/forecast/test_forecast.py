"""`forecast_error` and its result, through the public interface."""

import math
import pickle
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import riskcurve as rc
from riskcurve.estimators import AutoLasso
from scipy import sparse

NOISE = 0.25


def draw_rows(row_count, feature_count=40, seed=0):
    generator = np.random.default_rng(seed)
    X = generator.standard_normal((row_count, feature_count))
    return X, X[:, :6].sum(axis=1) / 3 + np.sqrt(NOISE) * generator.standard_normal(row_count)


def get_band(forecast):
    return np.array([forecast.lower, forecast.test_error, forecast.upper])


def assert_band_is_ordered(forecast):
    band = get_band(forecast)
    assert np.isfinite(band).all()
    assert (band >= 0).all()
    assert (np.diff(band, axis=0) >= 0).all()
    assert (np.diff(band, axis=1) <= 0).all()


@pytest.fixture(scope="module")
def forecast():
    return rc.forecast_error(*draw_rows(80))


def test_default_sizes_run_from_a_quarter_to_sixteen_times_the_pilot(forecast):
    assert forecast.n_samples[[0, 4, -1]].tolist() == [20, 80, 1280]
    assert forecast.has_signal
    assert_band_is_ordered(forecast)


def test_intervals_cover_the_error_of_real_fits():
    sizes = [30, 60, 480]
    X_test, y_test = draw_rows(5000, seed=100)
    expected = [
        np.mean(
            [(AutoLasso().fit(*draw_rows(size, seed=seed)).predict(X_test) - y_test) ** 2 for seed in range(20, 30)]
        )
        for size in sizes
    ]
    bands = np.array([get_band(rc.forecast_error(*draw_rows(60, seed=seed), sizes)) for seed in range(12)])
    assert np.mean((bands[:, 0] < expected) & (expected < bands[:, 2])) > 0.75
    np.testing.assert_allclose(bands[:, 1].mean(axis=0), expected, rtol=0.2)


def test_curve_is_continuous_and_independent_of_the_requested_sizes(forecast):
    band = get_band(rc.forecast_error(*draw_rows(80), [81, 80, 79, 5, 10**6]))
    np.testing.assert_array_equal(band[:, 1], get_band(forecast)[:, 4])
    np.testing.assert_allclose(band[:, 0], band[:, 2], rtol=0.04)
    assert band[1, 3] > 0.8 * forecast.null_error
    assert band[0, 4] < NOISE < band[2, 4]


def test_one_seed_gives_one_result_on_any_thread_count():
    X, y = draw_rows(60, 200)
    first, second, third = (
        get_band(rc.forecast_error(X, y > 0, seed=seed, threads=threads)) for seed, threads in [(1, 1), (1, 3), (2, 1)]
    )
    np.testing.assert_array_equal(first, second)
    assert not np.array_equal(first, third)


def test_sparse_input_and_frames_match_arrays():
    X, y = draw_rows(60)
    X[X < 0.9] = 0
    X.flags.writeable = False
    expected = get_band(rc.forecast_error(X, y > 0))
    labels = pd.Series(np.where(y > 0, "yes", "no"))
    for matrix in (sparse.csr_array(X), pd.DataFrame(X)):
        np.testing.assert_allclose(get_band(rc.forecast_error(matrix, labels)), expected, rtol=0.02)


def test_standardize_removes_the_units_of_the_columns():
    X, y = draw_rows(60)
    expected = get_band(rc.forecast_error(X, y, standardize=True))
    scaled = X * np.geomspace(1e-3, 1e3, 40) + 1e4
    np.testing.assert_allclose(get_band(rc.forecast_error(scaled, y * 1e-6, standardize=True)), 1e-12 * expected, 0.02)
    assert rc.forecast_error(scaled, y).test_error[4] > 1.3 * expected[1, 4]


def test_groups_keep_copies_of_a_row_together():
    X, y = draw_rows(50, 100)
    groups = np.repeat(np.arange(50), 3)
    grouped = rc.forecast_error(X[groups], y[groups], [150, 1200], groups=groups)
    distinct = rc.forecast_error(X, y, [50, 400])
    np.testing.assert_allclose(grouped.test_error, distinct.test_error, rtol=0.25)
    assert rc.forecast_error(X[groups], y[groups], 150).test_error[0] < 0.5 * grouped.test_error[0]


@pytest.mark.parametrize("threshold", [None, 0, 1.2])
def test_independent_labels_give_no_signal(threshold):
    X, _ = draw_rows(300)
    y = np.random.default_rng(1).standard_normal(300)
    forecast = rc.forecast_error(X, y if threshold is None else y > threshold)
    assert not forecast.has_signal
    assert "No signal" in repr(forecast)
    np.testing.assert_allclose(forecast.test_error[4:], forecast.null_error, rtol=0.15)
    size = forecast.find_sample_size(forecast.null_error / 2)
    assert size.n_samples == math.inf
    assert size.probability_reachable < 0.1


def test_noiseless_labels_give_a_negligible_error():
    X, _ = draw_rows(60, 10)
    assert rc.forecast_error(X, X[:, 0] - X[:, 1], 600).upper.item() < 1e-4


@pytest.mark.parametrize(
    "transform",
    [
        pytest.param(lambda X, y: (X[:, :1], y), id="one column"),
        pytest.param(lambda X, y: (0 * X + 3, y), id="constant columns"),
        pytest.param(lambda X, y: (np.tile(X[:, :2], 5), y), id="duplicate columns"),
        pytest.param(lambda X, y: (X, np.arange(30) < 2), id="two positive rows"),
        pytest.param(lambda X, y: (X + 20 * (y > 0)[:, None], y > 0), id="separated classes"),
        pytest.param(lambda X, y: (X * np.r_[1e4, np.ones(29)][:, None], y), id="outlying row"),
        pytest.param(lambda X, y: (X.astype(np.float32), 1e60 * y), id="large labels"),
    ],
)
def test_degenerate_pilot_gives_an_ordered_band(transform):
    assert_band_is_ordered(rc.forecast_error(*transform(*draw_rows(30)), [2, 8, 30, 300, 10**9]))


def test_sample_size_inverts_each_edge_of_the_band(forecast):
    assert forecast.find_sample_size(forecast.test_error[6]).n_samples == forecast.n_samples[6]
    assert forecast.find_sample_size(forecast.lower[6]).lower == forecast.n_samples[6]
    assert forecast.find_sample_size(forecast.upper[4]).upper == forecast.n_samples[4]
    assert forecast.find_sample_size(100).probability_reachable == 1
    limits = get_band(rc.forecast_error(*draw_rows(80), 10**15))[:, 0]
    probabilities = [forecast.find_sample_size(limit).probability_reachable for limit in limits]
    np.testing.assert_allclose(probabilities, [0.05, 0.5, 0.95], atol=0.005)
    assert forecast.find_sample_size(0.99 * limits[1]).n_samples == math.inf


def test_table_text_and_plot_show_the_curve(forecast):
    np.testing.assert_array_equal(forecast.to_pandas()[["lower", "test_error", "upper"]].T, get_band(forecast))
    assert (repr(forecast).count("  measured"), repr(forecast).count("  forecast")) == (5, 8)
    assert repr(pickle.loads(pickle.dumps(forecast))) == repr(forecast)
    ax = forecast.plot(test_error=0.3)
    measured, extrapolated, target = ax.lines
    np.testing.assert_allclose(measured.get_xydata()[-1], extrapolated.get_xydata()[0])
    np.testing.assert_allclose(extrapolated.get_xydata()[-1], [1280, forecast.test_error[-1]])
    assert f"{forecast.find_sample_size(0.3).n_samples:,} rows" in target.get_label()
    plt.close(ax.figure)


def test_forecast_does_not_import_scikit_learn():
    code = (
        "import sys; sys.modules['sklearn'] = None; import numpy as np, riskcurve as rc;"
        "X = np.random.default_rng(0).standard_normal((40, 3)); print(rc.forecast_error(X, X[:, 0] > 0).has_signal)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"X": np.ones((29, 2)), "y": np.arange(29)}, "at least 30 rows"),
        ({"X": np.full((40, 2), np.nan)}, "X must be finite"),
        ({"y": np.arange(41)}, "y must have 40 entries"),
        ({"y": np.ones(40)}, "only one class"),
        ({"y": np.arange(40) % 3, "task": "classification"}, "3 classes"),
        ({"y": list("abcd") * 10}, "4 classes"),
        ({"y": np.arange(40) == 0}, "at least 2 rows"),
        ({"y": [None] + [1, 2, 3] * 13}, "y has missing values"),
        ({"groups": np.arange(40) % 5}, "at least 8 groups"),
        ({"n_samples": [100, 0]}, "n_samples"),
        ({"confidence": 90}, "confidence"),
        ({"task": "ranking"}, "task"),
        ({"seed": -1}, "seed"),
        ({"threads": 0}, "threads"),
    ],
)
def test_invalid_argument_is_named(arguments, message):
    X, y = draw_rows(40)
    with pytest.raises(ValueError, match=message):
        rc.forecast_error(**{"X": X, "y": y} | arguments)
