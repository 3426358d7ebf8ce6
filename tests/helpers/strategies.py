"""Hypothesis strategies."""

from hypothesis import strategies as st

PENALTY_STRENGTHS = st.floats(-3, 0).map(lambda exponent: 10**exponent)
ELASTIC_NET_WEIGHTS = st.sampled_from([(1, 0), (0, 1), (0.5, 0.5), (1, 1e-3)])
