"""Models that would get a wrong number from theory or from a first-order method raise instead."""

import numpy as np
import pytest
import riskcurve as rc

RELU = rc.Regression(n_samples=60, n_features=40, teacher=rc.Sparse(0.2), lam=0.1, design=rc.RandomFeatures("relu", 30))
BIASED_NOISE = rc.Mixture([1], [1], [0.04])
SKEWED_NOISE = rc.Mixture([0.9, 0.1], [-0.3, 2.7], [0.04, 0.04])


@pytest.mark.parametrize("call", [rc.theory, rc.saddle_point, rc.optimize, lambda model: rc.sweep(model, lam=[1, 2])])
def test_biased_noise_needs_odd_activation(call):
    with pytest.raises(NotImplementedError, match=r"nonzero mean.*simulate"):
        call(RELU.replace(noise=BIASED_NOISE))


def test_skewed_noise_with_huber_needs_odd_activation():
    with pytest.raises(NotImplementedError, match=r"asymmetric noise.*simulate"):
        rc.theory(RELU.replace(noise=SKEWED_NOISE, loss=rc.Huber(0.3)))


@pytest.mark.parametrize(
    ("activation", "noise", "second_moment"), [("tanh", BIASED_NOISE, 1.04), ("relu", SKEWED_NOISE, 0.85)]
)
def test_covered_noise_acts_through_second_moment(activation, noise, second_moment):
    model = RELU.replace(design=rc.RandomFeatures(activation, 30))
    expected = rc.theory(model.replace(noise=second_moment)).test_error
    assert rc.theory(model.replace(noise=noise)).test_error == pytest.approx(expected)


@pytest.mark.parametrize("method", ["ista", "fista", "matrix-free"])
def test_first_order_guard_counts_intercept(method):
    model = rc.TwoClasses(n_samples=10, means=np.outer([-1, 1], np.ones(10)), lam=0, intercept=True)
    with pytest.raises(ValueError, match='use method="auto"'):
        rc.simulate(model, 1, method=method)
