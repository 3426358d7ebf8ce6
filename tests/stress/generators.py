"""Random scalars, penalties and matrices."""

import numpy as np
import riskcurve as rc

from helpers.reference import make_custom_elastic_net

MATRIX_KINDS = [
    "gaussian",
    "gaussian",
    "correlated",
    "low rank",
    "duplicates",
    "binary",
    "scaled",
    "collinear",
    "constant",
]


def choose_option(rng, *options):
    return options[rng.integers(len(options))]


def draw_log_uniform(rng, min_exponent, max_exponent):
    return float(10 ** rng.uniform(min_exponent, max_exponent))


def draw_penalty(rng, general_probability, prox_probability=0.7):
    """Draw a Bridge or custom penalty with probability `general_probability`, and otherwise an elastic net."""
    if rng.random() < general_probability:
        l1 = choose_option(rng, 0, 1, 1)
        l2 = draw_log_uniform(rng, -2, 0)
        custom = make_custom_elastic_net(l1, l2, with_prox=rng.random() < prox_probability)
        bridge = rc.Bridge(1 + draw_log_uniform(rng, -1.3, 0.5))
        return choose_option(rng, custom, bridge, bridge, bridge)
    elastic_net = rc.ElasticNet(draw_log_uniform(rng, -3, 1), draw_log_uniform(rng, -3, 1))
    return choose_option(rng, rc.L1(), rc.L1(), rc.L2(), elastic_net)


def draw_matrix(rng, n, m):
    """Return one of MATRIX_KINDS, and an n × m matrix of that kind with a random layout and scale."""
    X = rng.standard_normal((n, m))
    kind = choose_option(rng, *MATRIX_KINDS)
    match kind:
        case "correlated":
            X = np.cumsum(X, axis=1)
        case "low rank":
            rank = max(1, min(n, m) // 3)
            X = X[:, :rank] @ rng.standard_normal((rank, m))
        case "duplicates":
            X = X[rng.integers(n, size=n)][:, rng.integers(m, size=m)]
        case "binary":
            X = 1.0 * (X > 1)
        case "scaled":
            X *= 10 ** rng.uniform(-3, 3, m)
        case "collinear":
            X = X[:, :1] + draw_log_uniform(rng, -5, -1) * X
        case "constant":
            value = choose_option(rng, 0, 1)
            X[:, rng.random(m) < 0.3] = value
    X = choose_option(rng, X, np.asfortranarray(X))
    return kind, X * choose_option(rng, 1, 1, draw_log_uniform(rng, -8, 8))
