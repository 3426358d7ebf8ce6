"""Checks `solve` on one random problem."""

from types import SimpleNamespace

import numpy as np
import riskcurve as rc

from helpers.kinked_reference import KINKED_LOSSES, compute_objective, solve_linear_program
from helpers.reference import compute_kkt_residual
from stress.generators import choose_option, draw_log_uniform, draw_matrix, draw_penalty


def get_elastic_net_weights(penalty):
    """Return (l1, l2), or None if `penalty` is not an elastic net."""
    match penalty:
        case rc.L1() | rc.Bridge(power=1):
            return 1, 0
        case rc.L2() | rc.Bridge(power=2):
            return 0, 1
        case rc.ElasticNet(l1=l1, l2=l2):
            return l1, l2
    return None


def draw_labels_and_loss(rng, X):
    n, m = X.shape
    signal = X @ (rng.standard_normal(m) * (rng.random(m) < 0.2))
    y = signal / (np.abs(signal).mean() or 1) + choose_option(rng, 0, 0.01, 1) * rng.standard_normal(n)
    loss = choose_option(
        rng, *[rc.Squared()] * 3, rc.Huber(draw_log_uniform(rng, -2, 1)), rc.Logistic(), *KINKED_LOSSES
    )
    if loss in (rc.Logistic(), rc.Hinge()) or rng.random() < 0.2:
        y = np.where(y > 0, 1.0, -1)
    return y, loss


def check_kinked_objective(X, y, alpha, solution, weights, loss, intercept, **options):
    """A subgradient is not unique, so compare the objective with that of a linear program's solution and of others."""

    def evaluate(coef, offset):
        return compute_objective(X, y, alpha, loss, coef, offset, *weights, **options)

    candidates = [(factor * solution.coef, solution.intercept) for factor in (0, 0.9, 0.999, 1.001, 1.1)]
    if reference := solve_linear_program(X, y, alpha * weights[0], loss, intercept, **options):
        candidates.append(reference)
    excess = evaluate(solution.coef, solution.intercept) - min(evaluate(*candidate) for candidate in candidates)
    tolerance = 1e-7 * evaluate(0 * solution.coef, 0)
    assert excess <= tolerance, f"objective exceeds a candidate's by {excess} > {tolerance}"


def check_solver(rng, log):
    n, m = (int(draw_log_uniform(rng, 0, 2.4)) for _ in range(2))
    kind, X = draw_matrix(rng, n, m)
    y, loss = draw_labels_and_loss(rng, X)
    penalty = draw_penalty(rng, 0.1)
    intercept = rng.random() < 0.5
    sample_weight = choose_option(rng, None, None, rng.integers(0, 3, n) + np.eye(n)[0], 10 ** rng.uniform(-2, 2, n))
    penalty_weight = choose_option(rng, None, None, rng.uniform(0.1, 3, m) * (rng.random(m) < 0.95))
    exponent_ranges = [(-3, 0.3), (-3, 0.3), (-12, -3)]
    alpha_ratio = choose_option(rng, *(draw_log_uniform(rng, *bounds) for bounds in exponent_ranges), 0)
    alpha_max = np.abs(X.T @ y).max() / n or 1
    alphas = alpha_max * alpha_ratio * choose_option(rng, np.ones(1), np.geomspace(100, 1, 6))
    max_entry = np.abs(X).max()
    options = {"intercept": intercept, "sample_weight": sample_weight}
    if penalty_weight is not None:
        options["penalty_weight"] = penalty_weight
    log(f"{kind} {n}x{m} {max_entry=:.0e} {loss} {penalty} {alpha_ratio=:.1e} {intercept=} {len(alphas)} alphas")
    log(f"sample_weight: {sample_weight is not None}, penalty_weight: {penalty_weight is not None}")

    path = rc.solve(X, y, alphas, penalty, loss, **options)
    assert np.isfinite(path.coef).all(), "coef is not finite"
    weights = get_elastic_net_weights(penalty)
    weighted_y = y if sample_weight is None else y * sample_weight
    solution = SimpleNamespace(coef=path.coef[-1], intercept=path.intercept[-1])
    if weights and loss in KINKED_LOSSES:
        check_kinked_objective(X, y, alphas[-1], solution, weights, loss, **options)
    elif weights and np.abs(X.T @ weighted_y).max() > 1e-9 * max_entry:
        residual = compute_kkt_residual(X, y, alphas[-1], solution, *weights, loss, **options)
        # A gap of 1e-8 bounds the gradient by about its square root.
        tolerance = 1e-3 * max(max_entry, intercept) * np.abs(y).max()
        assert residual < tolerance, f"KKT residual {residual} >= {tolerance}"
