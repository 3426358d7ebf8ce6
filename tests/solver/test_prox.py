"""Identities of the proximal operators, evaluated through `solve`."""

import numpy as np
import riskcurve as rc
from hypothesis import given
from hypothesis import strategies as st

from helpers.reference import soft_threshold
from helpers.strategies import ELASTIC_NET_WEIGHTS, PENALTY_STRENGTHS

PROX_INPUTS = st.lists(st.floats(-20, 20).map(lambda x: round(x, 3)), min_size=1, max_size=8).map(np.array)


def compute_prox(penalty, x, step, method="auto", tol=1e-14):
    """With X = I, the solution is the prox."""
    return rc.solve(np.eye(len(x)), x, step / len(x), penalty, method=method, tol=tol).coef


@given(x=PROX_INPUTS, step=PENALTY_STRENGTHS, weights=ELASTIC_NET_WEIGHTS)
def test_elastic_net_prox_is_scaled_soft_threshold(x, step, weights):
    l1, l2 = weights
    penalty = rc.ElasticNet(l1, l2)
    expected = soft_threshold(x, step * l1) / (1 + step * l2)
    np.testing.assert_allclose(compute_prox(penalty, x, step), expected, atol=1e-9)
    # The default method factorizes, and only ISTA and FISTA call the prox. By strong convexity, a relative gap of tol
    # bounds their error by sqrt(tol)·‖x‖.
    for method in ("ista", "fista"):
        actual = compute_prox(penalty, x, step, method, tol=1e-12)
        assert np.linalg.norm(actual - expected) <= 1e-6 * np.linalg.norm(x)


@given(PROX_INPUTS, st.floats(0.2, 5), st.floats(1.2, 6))
def test_conjugate_bridge_powers_satisfy_moreau_identity(x, step, power):
    conjugate = rc.Bridge(power / (power - 1))
    np.testing.assert_allclose(
        compute_prox(rc.Bridge(power), x, step) + step * compute_prox(conjugate, x / step, 1 / step), x, atol=1e-5
    )


@given(PROX_INPUTS, st.floats(0.2, 5))
def test_numerical_prox_matches_bridge_prox(x, step):
    penalty = rc.CustomPenalty(lambda t: np.abs(t) ** 1.5 / 1.5)
    np.testing.assert_allclose(compute_prox(penalty, x, step), compute_prox(rc.Bridge(1.5), x, step), atol=1e-5)
