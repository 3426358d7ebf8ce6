"""`optimize` and `sample_size`."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.models import LASSO

LOGISTIC = rc.Classification(n_samples=600, n_features=1000, teacher=rc.Sparse(0.05, 60), lam=0.1)


@pytest.mark.parametrize("scale", [1, 1e-6, 1e6])
def test_optimal_ridge_is_bayes_estimator(scale):
    model = LASSO.replace(teacher=rc.Sparse(1, scale), noise=0.25 * scale, penalty=rc.L2())
    assert rc.optimize(model, "lam").lam == pytest.approx(2 * 0.25, rel=1e-4)


@pytest.mark.parametrize(
    "model",
    [
        LASSO,
        LOGISTIC,
        LASSO.replace(
            design=rc.Diagonal([100, 0.01], [0.1, 0.9]),
            teacher=[rc.Sparse(0.01), rc.Sparse(0.05, 100)],
            penalty=rc.L2(),
        ),
    ],
)
def test_optimize_matches_grid_minimum(model):
    grid_errors = rc.sweep(model, lam=np.geomspace(1e-5, 1e4, 300)).theory.test_error
    assert rc.theory(rc.optimize(model)).test_error <= grid_errors.min() + 1e-12


def test_optimal_lam_may_be_zero_or_infinite():
    assert rc.optimize(LASSO.replace(noise=0)).lam == 0
    assert rc.optimize(LASSO.replace(teacher=rc.Sparse(0))).lam == np.inf
    assert rc.optimize(LASSO.replace(n_samples=2000), metric="tpp").lam == 0


def test_optimize_delta_matches_grid_minimum():
    model = LASSO.replace(noise=rc.Mixture([0.9, 0.1], [0, 0], [0.04, 9]), loss=rc.Huber(1))
    grid_errors = rc.sweep(model, delta=np.geomspace(0.01, 10, 60)).theory.test_error
    assert rc.theory(rc.optimize(model, "delta")).test_error <= grid_errors.min()


def test_optimal_density_is_zero():
    assert rc.optimize(LASSO, "density").teacher.density == 0


def test_optimize_n_features_finds_integer_minimum():
    model = LASSO.replace(design=rc.RandomFeatures("identity", 300), teacher=rc.Latent(), noise=0.5)
    widths = np.arange(1, 5000)
    grid_errors = rc.sweep(model, n_features=widths).theory.test_error
    actual = rc.optimize(model, "n_features").n_features
    assert isinstance(actual, int)
    assert 1 < actual == widths[grid_errors.argmin()] < widths[-1]


def test_sample_size_of_least_squares_matches_closed_form():
    # σ²·n/(n - m) ≤ 0.0601, although the target is also met on an interval of much smaller n.
    model = LASSO.replace(teacher=rc.Sparse(0.001), lam=0)
    assert rc.theory(model.replace(n_samples=10)).test_error < 0.0601
    assert rc.sample_size(model, test_error=0.0601) == np.ceil(1000 * 0.0601 / 0.0201)


def test_sample_size_detects_peak_slightly_above_target():
    model = LASSO.replace(lam=0.003)
    sizes = np.arange(1, 3000)
    errors = rc.sweep(model, n_samples=sizes).theory.test_error
    target = errors[300:].max() * (1 - 1e-5)
    assert rc.sample_size(model, test_error=target) == sizes[errors > target].max() + 1


@pytest.mark.parametrize(("model", "target"), [(LASSO, 0.06), (LOGISTIC, 0.3)])
def test_tuned_sample_size_is_minimal(model, target):
    n = rc.sample_size(model, tune=True, test_error=target)
    error_below, error_at_size = (
        rc.theory(rc.optimize(model.replace(n_samples=size))).test_error for size in (n - 1, n)
    )
    assert error_below > target >= error_at_size
    assert n <= rc.sample_size(model, test_error=target)


def test_unreachable_target_error_reports_best_value():
    with pytest.raises(ValueError, match=r"best reachable is test_error=0\.04"):
        rc.sample_size(LASSO, tune=True, test_error=0.03)


def make_real_classes(**fields):
    data = rc.TwoClasses(n_samples=600, means=np.outer([-1, 1], np.arange(40) < 5) * 0.5, lam=1).sample(0)
    return rc.TwoClasses.from_data(data.X, data.y, 100, 1, **fields)


def make_real_regression(scale=1, noise=1, **fields):
    data = rc.Regression(n_samples=300, n_features=40, teacher=rc.Sparse(0.2), noise=noise, lam=1).sample(0)
    return rc.Regression.from_data(scale * data.X, data.y, 100, 1, **fields)


@pytest.mark.parametrize(
    ("model", "lams"),
    [
        (make_real_classes(), np.geomspace(1, 50, 8)),
        (make_real_classes(loss=rc.Logistic()), np.geomspace(0.5, 20, 6)),
        (make_real_regression(1e4, noise=0.1, penalty=rc.L2()), np.geomspace(1e3, 1e8, 16)),
    ],
)
def test_optimize_on_real_rows_matches_grid_minimum_of_fits(model, lams):
    least_error = min(rc.simulate(model.replace(lam=lam), 20).test_error for lam in lams)
    assert rc.simulate(rc.optimize(model), 20).test_error < 1.01 * least_error


def test_optimize_on_real_rows_reaches_the_ends_of_the_range():
    assert rc.optimize(make_real_regression(noise=0)).lam < 1e-6
    assert rc.optimize(make_real_regression(), metric="density").lam == np.inf
    assert 200 < rc.optimize(make_real_regression().replace(lam=0.01), "n_samples").n_samples <= 270


def test_sample_size_on_real_rows_matches_fits():
    model = make_real_classes()
    n = rc.sample_size(model, test_error=0.2)
    errors = [rc.simulate(model.replace(n_samples=size), 20).test_error for size in (n, n - 10)]
    assert errors[0] <= 0.2 < errors[1]
    tuned_size = rc.sample_size(model, tune=True, test_error=0.2)
    assert tuned_size < n
    assert rc.simulate(rc.optimize(model.replace(n_samples=tuned_size)), 20).test_error <= 0.2


def test_target_beyond_the_rows_points_to_the_forecast():
    with pytest.raises(ValueError, match=r"best reachable.*beyond these rows.*forecast_error"):
        rc.sample_size(make_real_classes(), test_error=0.01)
