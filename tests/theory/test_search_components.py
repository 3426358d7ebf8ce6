"""The parts of `optimize` and `sample_size`, each against a plain reference."""

import functools
import math

import numpy as np
import pytest
import riskcurve as rc
from riskcurve._model.designs.spectrum_quadrature import compress_spectrum
from riskcurve._planning.brent import refine_minimum

from helpers.models import LASSO


@pytest.mark.parametrize(
    ("function", "max_call_count"),
    [
        (lambda x: math.log(x) ** 2, 15),
        (lambda x: max(1 - x, 5 * (x - 1)), 60),
        (lambda x: math.inf if x < 1 else x, 60),
    ],
)
def test_brent_finds_smooth_and_nonsmooth_minima(function, max_call_count):
    cached = functools.cache(function)
    assert refine_minimum(cached, 0.5, 1.1, 2, 1e-6) == pytest.approx(1, abs=2e-6)
    assert cached.cache_info().misses <= max_call_count


@pytest.mark.parametrize(
    "variances",
    [np.random.default_rng(0).lognormal(0, 3, 3000), 1 / np.arange(1, 3001) ** 2, np.repeat([1, 1 + 1e-12, 5], 1000)],
    ids=["lognormal", "power law", "repeated"],
)
def test_compressed_spectrum_keeps_the_theory(variances):
    nodes, weights = compress_spectrum(variances, np.full(3000, 1 / 3000))
    assert len(nodes) < 400
    assert weights.min() > 0
    model = LASSO.replace(n_samples=1500, n_features=3000, design=rc.Diagonal(variances))
    # A list of distributions is summed over every variance.
    actual, expected = rc.theory(model), rc.theory(model.replace(teacher=[model.teacher] * 3000))
    for name in ("test_error", "density", "estimation_error", "tpp"):
        assert getattr(actual, name) == pytest.approx(getattr(expected, name), rel=1e-8), name


@pytest.mark.parametrize(
    "targets", [{"tpp": 0.7, "fdp": 0.3}, {"test_error": 0.07, "density": 0.08}, {"estimation_error": 0.01}], ids=str
)
def test_tuned_sample_size_matches_grid_of_sizes_and_lams(targets):
    n = rc.sample_size(LASSO, tune=True, **targets)
    theory = rc.sweep(LASSO, n_samples=[n - 1, n + 1], lam=np.geomspace(0.05, 2, 10_000)).theory
    are_met = [
        getattr(theory, name) >= x if name == "tpp" else getattr(theory, name) <= x for name, x in targets.items()
    ]
    assert np.all(are_met, axis=0).any(axis=1).tolist() == [False, True]


def test_tuned_sample_size_on_a_covariance_matches_independent_features():
    model = LASSO.replace(n_features=150)
    expected = rc.sample_size(model, tune=True, test_error=0.06)
    actual = rc.sample_size(model.replace(design=rc.Covariance(np.eye(150))), tune=True, test_error=0.06)
    assert actual == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize("changes", [{}, {"lam": 20}, {"noise": 1e-6, "n_samples": 900, "lam": 1e-3}], ids=str)
def test_interpolated_channel_of_a_teacher_vector_matches_closed_form(changes):
    teacher = np.random.default_rng(0).standard_t(3, 600) / 3
    model = LASSO.replace(n_features=600, teacher=teacher, penalty=rc.ElasticNet(1, 1), **changes)
    custom = rc.CustomPenalty(lambda x: np.abs(x) + x**2 / 2, lambda x, t: (x - np.clip(x, -t, t)) / (1 + t))
    actual, expected = rc.theory(model.replace(penalty=custom)), rc.theory(model)
    for name in ("test_error", "density", "estimation_error", "l1_norm"):
        assert getattr(actual, name) == pytest.approx(getattr(expected, name), rel=1e-6, abs=1e-12), name
