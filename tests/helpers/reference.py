"""NumPy reference implementations that results are checked against."""

import numpy as np
import riskcurve as rc


def soft_threshold(x, threshold):
    return np.sign(x) * np.maximum(np.abs(x) - threshold, 0)


def make_custom_elastic_net(l1, l2, with_prox):
    return rc.CustomPenalty(
        lambda x: l1 * np.abs(x) + l2 * x**2 / 2,
        (lambda x, step: soft_threshold(x, l1 * step) / (1 + l2 * step)) if with_prox else None,
    )


def compute_negative_gradient(loss, y, score):
    if isinstance(loss, rc.Logistic):
        return y * np.exp(-np.logaddexp(0, y * score))
    delta = loss.delta if isinstance(loss, rc.Huber) else np.inf
    return np.clip(y - score, -delta, delta)


def compute_mean_loss(loss, y, score):
    if isinstance(loss, rc.Logistic):
        return np.logaddexp(0, -y * score).mean()
    clipped_residual = compute_negative_gradient(loss, y, score)
    return np.mean(clipped_residual * (y - score - clipped_residual / 2))


def compute_kkt_residual(
    X, y, alpha, solution, l1=1.0, l2=0.0, loss=rc.Squared(), *, intercept=False, sample_weight=None, penalty_weight=1.0
):
    """Return the largest violation of the elastic net's optimality conditions.

    `intercept` states whether the problem has an intercept. If it has none, `solution.intercept` must be zero.
    """
    weights = np.full(len(y), 1 / len(y)) if sample_weight is None else sample_weight / sample_weight.sum()
    coef = solution.coef
    dual = weights * compute_negative_gradient(loss, y, X @ coef + solution.intercept)
    correlation = X.T @ dual - alpha * l2 * penalty_weight * coef
    threshold = alpha * l1 * penalty_weight
    violations = np.where(coef == 0, np.abs(correlation) - threshold, np.abs(correlation - threshold * np.sign(coef)))
    return max(violations.max(), abs(dual.sum() if intercept else solution.intercept))


def compute_kkt_violation(X, y, *arguments, sample_weight=None, **options):
    """Return `compute_kkt_residual` relative to the gradient of the squared loss at zero."""
    null_gradient = np.average(X.T * y, axis=1, weights=sample_weight)
    return compute_kkt_residual(X, y, *arguments, sample_weight=sample_weight, **options) / np.abs(null_gradient).max()
