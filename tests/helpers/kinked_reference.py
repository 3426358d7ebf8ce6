"""References for the losses with a kink, from NumPy and SciPy's linear programming."""

import numpy as np
import riskcurve as rc
from scipy import sparse
from scipy.optimize import linprog

KINKED_LOSSES = [rc.Hinge(), rc.Absolute()]


def normalize_weights(y, sample_weight):
    return np.full(len(y), 1 / len(y)) if sample_weight is None else sample_weight / sample_weight.sum()


def compute_objective(X, y, alpha, loss, coef, intercept, l1=1.0, l2=0.0, sample_weight=None, penalty_weight=1.0):
    score = X @ coef + intercept
    losses = np.maximum(1 - y * score, 0) if loss == rc.Hinge() else np.abs(y - score)
    penalty = np.sum(penalty_weight * (l1 * np.abs(coef) + l2 * coef**2 / 2))
    return normalize_weights(y, sample_weight) @ losses + alpha * penalty


def solve_linear_program(X, y, alpha, loss, intercept=False, sample_weight=None, penalty_weight=1.0):
    """Return the coefficients and the intercept under the l1 penalty, or None if HiGHS fails.

    The variables are the positive and negative parts of the coefficients and of the residuals.
    """
    n, m = X.shape
    weights = normalize_weights(y, sample_weight)
    design = sparse.hstack([sparse.csr_array(X), np.full((n, 1), float(intercept))])
    penalties = np.append(np.broadcast_to(alpha * penalty_weight, m), 0)
    residual_costs = [weights * (y > 0), weights * (y < 0)] if loss == rc.Hinge() else [weights, weights]
    constraints = sparse.hstack([design, -design, sparse.eye_array(n), -sparse.eye_array(n)])
    result = linprog(np.concatenate([penalties, penalties, *residual_costs]), A_eq=constraints, b_eq=y)
    if not result.success:
        return None
    solution = result.x[: m + 1] - result.x[m + 1 : 2 * m + 2]
    return solution[:m], solution[m] * intercept
