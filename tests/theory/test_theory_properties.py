"""Properties that hold for every model's theory."""

import numpy as np
import pytest
import riskcurve as rc
from hypothesis import given
from hypothesis import strategies as st

from helpers.strategies import ELASTIC_NET_WEIGHTS, PENALTY_STRENGTHS


@given(
    st.floats(-1, 1),
    ELASTIC_NET_WEIGHTS,
    st.sampled_from([rc.IID(), rc.RandomFeatures("tanh", 1), rc.RandomFeatures("identity", 0.07)]),
    st.permutations([0, 1e-6, 1e-3, 0.2, 4, 1e3, np.inf]),
)
def test_sweep_matches_single_calls_in_any_order(log_gamma, weights, design, lams):
    parameters = {
        "teacher": rc.Sparse(0.3),
        "noise": 0.02,
        "design": design,
        "penalty": rc.ElasticNet(*weights),
        "lam": 1,
    }
    model = rc.Regression(n_samples=1.01, n_features=10**log_gamma, **parameters)
    expected = [rc.theory(model.replace(lam=lam)).test_error for lam in lams]
    np.testing.assert_allclose(rc.sweep(model, lam=lams).theory.test_error, expected, rtol=1e-6)


@given(st.floats(-2, 2), st.floats(0.01, 1), PENALTY_STRENGTHS, st.integers(-20, 20))
def test_theory_is_equivariant_under_scaling(log_gamma, density, lam, power):
    def predict_at_scale(scale):
        teacher = rc.Sparse(density, scale**2)
        return rc.theory(
            rc.Regression(n_samples=1, n_features=10**log_gamma, teacher=teacher, noise=0.1 * scale**2, lam=lam * scale)
        )

    assert predict_at_scale(10.0**power).test_error == pytest.approx(
        100.0**power * predict_at_scale(1).test_error, rel=1e-8, abs=0
    )
