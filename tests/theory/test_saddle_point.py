"""`saddle_point` against the saddle function of the one-layer elastic net."""

import numpy as np
import pytest
import riskcurve as rc
from scipy.stats import norm

from helpers.models import LASSO, TANH_LASSO


def test_saddle_point_has_zero_gradient():
    model = TANH_LASSO.replace(penalty=rc.ElasticNet(1, 0.5))
    hermite = rc.hermite("tanh")
    gamma = 2
    eta = 500 / 700
    linear_variance = hermite.b1**2
    nonlinear_variance = hermite.b_star**2
    l1 = 0.03
    l2 = 0.015

    def compute_moreau_envelope(std, step):
        """E min (θ - u)²/(2·step) + l1·|θ| + l2·θ²/2, for a centered normal u."""
        cutoff = l1 * step / std
        thresholded_second_moment = 2 * std**2 * ((1 + cutoff**2) * norm.sf(cutoff) - cutoff * norm.pdf(cutoff))
        return (std**2 - thresholded_second_moment / (1 + l2 * step)) / (2 * step)

    def compute_saddle_function(beta, q, xi, t):
        c1 = beta**2 * linear_variance * xi / (2 * q**2 * t) + beta * nonlinear_variance / (2 * q)
        c2_squared = beta**2 * xi**2 * linear_variance * eta / q**2 + beta**2 * nonlinear_variance
        noise_variance = c2_squared * gamma / (4 * c1**2)
        stds = np.sqrt([1 + noise_variance, noise_variance])
        mean_envelope = [0.1, 0.9] @ compute_moreau_envelope(stds, 1 / (2 * c1))
        scalar_terms = (
            xi * t + beta * q + beta * 0.04 / q + xi * beta**2 / (t * eta) - beta * xi**2 / q - q * beta / eta - beta**2
        )
        return mean_envelope - c2_squared * gamma / (4 * c1) + scalar_terms / 2

    actual = rc.saddle_point(model)
    point = np.array([actual.beta, actual.q, actual.xi, actual.t])
    assert compute_saddle_function(*point) == pytest.approx(actual.value) == rc.theory(model).objective
    gradient = [
        (compute_saddle_function(*point + step) - compute_saddle_function(*point - step)) / 2e-6
        for step in 1e-6 * np.eye(4)
    ]
    np.testing.assert_allclose(gradient, 0, atol=1e-7)


@pytest.mark.parametrize(
    "model", [LASSO, TANH_LASSO.replace(teacher=rc.Latent()), TANH_LASSO.replace(loss=rc.Huber(1))]
)
def test_saddle_point_rejects_unsupported_models(model):
    with pytest.raises(NotImplementedError):
        rc.saddle_point(model)
