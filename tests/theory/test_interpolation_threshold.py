"""Theory at and near the interpolation threshold."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.models import LASSO


@pytest.mark.parametrize("penalty", [rc.L1(), rc.L2(), rc.Bridge(1.5)])
def test_least_squares_risk_diverges_at_threshold(penalty):
    def predict_at_gamma(gamma):
        return rc.theory(LASSO.replace(n_samples=1, n_features=gamma, lam=0, penalty=penalty))

    for gamma in (1e-4, 0.5, 1 - 1e-9):
        assert predict_at_gamma(gamma).excess_risk == pytest.approx(0.04 * gamma / (1 - gamma), rel=1e-5)
    assert (predict_at_gamma(1).test_error, predict_at_gamma(1).train_error) == (np.inf, 0)


@pytest.mark.parametrize("loss", [rc.Squared(), rc.Huber(0.5)])
@pytest.mark.parametrize("gamma", [1 - 1e-9, 1, 1 + 1e-9])
def test_risk_at_threshold_increases_as_lam_decreases(gamma, loss):
    model = LASSO.replace(n_samples=1, n_features=gamma, loss=loss)
    errors = [rc.theory(model.replace(lam=lam)).test_error for lam in (1e-6, 1e-9, 1e-12, 0)]
    assert 10 < errors[0] < errors[1] < errors[2] < errors[3]


@pytest.mark.parametrize("covariances", [None, [np.eye(30)] * 2])
def test_two_classes_at_threshold_have_infinite_score_std(covariances):
    model = rc.TwoClasses(n_samples=30, means=np.outer([-1, 1], np.full(30, 0.2)), covariances=covariances, lam=0)
    actual = rc.theory(model)
    assert (actual.test_error, actual.train_error, *actual.score_std) == (0.5, 0, np.inf, np.inf)


@pytest.mark.parametrize("hidden", [(), (70, 53)])
@pytest.mark.parametrize("rank", [11, 36, 49])
def test_interpolation_threshold_allows_for_roundoff(rank, hidden):
    design = rc.RandomFeatures("identity", rank, hidden)
    parameters = {"n_samples": rank, "n_features": 100, "teacher": rc.Sparse(0.5), "lam": 0, "design": design}
    for loss in (rc.Squared(), rc.Huber(0.3)):
        assert rc.theory(rc.Regression(noise=0.1, loss=loss, **parameters)).test_error == np.inf
        assert rc.theory(rc.Classification(loss=loss, **parameters)).test_error == 0.5
    near_threshold = rc.Regression(noise=0.1, **parameters).replace(n_samples=rank * (1 + 1e-9))
    assert rc.theory(near_threshold).excess_risk == pytest.approx(0.1 / 1e-9, rel=1e-4)


def test_threshold_of_singular_covariance_is_at_its_rank():
    design = rc.Covariance(np.diag(1.0 * (np.arange(100) < 36)))
    model = LASSO.replace(n_samples=36, n_features=100, lam=0, design=design, loss=rc.Huber(0.3))
    assert rc.theory(model, draws=4).test_error == np.inf


@pytest.mark.parametrize("covariances", [None, [np.eye(30)] * 2])
def test_interpolation_threshold_of_two_classes_allows_for_roundoff(covariances):
    means = np.outer([-1, 1], np.full(30, 0.2))
    actual = rc.theory(rc.TwoClasses(n_samples=np.nextafter(30, 31), means=means, covariances=covariances, lam=0))
    assert (actual.test_error, *actual.score_std) == (0.5, np.inf, np.inf)
