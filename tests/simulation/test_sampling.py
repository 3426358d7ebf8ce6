"""`sample` draws from the distribution that the model describes."""

import numpy as np
import pytest
import riskcurve as rc
from scipy import special, stats

from helpers.data import make_ar1_covariance
from helpers.models import SMALL_LASSO


@pytest.mark.parametrize(
    ("entries", "distribution"),
    [
        ("gaussian", stats.norm()),
        ("uniform", stats.uniform(-(3**0.5), 12**0.5)),
        ("laplace", stats.laplace(scale=0.5**0.5)),
    ],
)
def test_entries_follow_their_distribution(entries, distribution):
    X = 30 * SMALL_LASSO.replace(n_samples=1000, n_features=900, design=rc.IID(entries)).sample(3).X
    assert stats.kstest(X.ravel(), distribution.cdf).pvalue > 0.01
    # The edge of the Marchenko-Pastur distribution tests independence.
    assert np.linalg.norm(X, 2) == pytest.approx(np.sqrt(1000) + 30, rel=0.015)


def test_rademacher_entries_are_balanced_signs():
    X = 10 * SMALL_LASSO.replace(design=rc.IID("rademacher")).sample(0).X
    np.testing.assert_allclose(np.abs(X), 1)
    assert abs(X.mean()) < 0.05


def test_samples_have_the_covariance_and_labels_of_the_model():
    covariance = make_ar1_covariance(5, 0.7)
    data = rc.Classification(
        n_samples=200_000, n_features=5, design=rc.Covariance(covariance), teacher=np.arange(5), lam=1
    ).sample(0)
    np.testing.assert_allclose(5 * np.cov(data.X.T), covariance, atol=0.015)
    score = data.X @ data.coef
    assert np.mean(data.y * score) == pytest.approx(np.mean((2 * special.expit(score) - 1) * score), rel=0.005)


def test_surrogate_fraction_sets_number_of_gaussian_rows():
    design = rc.RandomFeatures("sign", 30)
    for fraction in (0, 0.25, 1):
        X = 10 * SMALL_LASSO.replace(design=rc.GaussianSurrogate(design, fraction)).sample(0).X
        assert np.isclose(np.abs(X), 1).all(axis=1).mean() == 1 - fraction
