"""The theory of a `CustomPenalty` matches that of the built-in penalty."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.models import LASSO, TANH_LASSO
from helpers.reference import make_custom_elastic_net


@pytest.mark.parametrize("with_prox", [True, False])
@pytest.mark.parametrize(
    "model",
    [
        LASSO,
        LASSO.replace(lam=0),
        TANH_LASSO,
        LASSO.replace(design=rc.Diagonal([4, 0.5], [0.2, 0.8]), loss=rc.Huber(0.2)),
        rc.Classification(n_samples=600, n_features=1000, teacher=rc.Sparse(0.1, 30), lam=0.1),
        rc.TwoClasses(n_samples=300, means=np.outer([-1, 1], np.arange(200) % 4 / 20), lam=10, intercept=True),
    ],
)
def test_custom_penalty_matches_elastic_net(model, with_prox):
    actual, expected = (
        rc.theory(model.replace(penalty=penalty))
        for penalty in (make_custom_elastic_net(0.8, 0.3, with_prox), rc.ElasticNet(0.8, 0.3))
    )
    for name, value in expected.to_dict().items():
        np.testing.assert_allclose(getattr(actual, name), value, rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize("lam", [6, 7, 8])
def test_numerical_prox_is_accurate_at_large_step_sizes(lam):
    model = rc.TwoClasses(n_samples=4, means=[[2, -1, 0.5], [-2, 1, 0]], lam=lam, loss=rc.Huber(0.5))
    actual = rc.theory(model.replace(penalty=make_custom_elastic_net(1, 0.3, with_prox=False)))
    expected = rc.theory(model.replace(penalty=rc.ElasticNet(1, 0.3)))
    np.testing.assert_allclose(actual.score_std, expected.score_std, rtol=1e-4)
