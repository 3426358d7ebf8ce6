"""The function `solve`, and its result."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from riskcurve import _core
from riskcurve._enums import METHODS
from riskcurve._errors import ConvergenceError
from riskcurve._model.losses import Loss, Squared, validate_loss
from riskcurve._model.penalties import L1, Penalty, validate_penalty
from riskcurve._resources.context import make_context
from riskcurve._resources.memory import check_available_memory
from riskcurve._solver.data import validate_training_data
from riskcurve._types import Array
from riskcurve._validation.arrays import validate_array
from riskcurve._validation.scalars import validate_bool, validate_choice, validate_integer, validate_real

DEFAULT_TOL = 1e-8
DEFAULT_MAX_ITER = 100_000
# The core adds iteration counts in 64 bits.
_MAX_ITERATION_LIMIT = 2**62


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """The result of `solve`. For a path, each attribute has an entry for each alpha, in the order given.

    Attributes
    ----------
    coef : ndarray
        The coefficients.
    intercept : float or ndarray
        Zero unless an intercept was fitted.
    gap : float or ndarray
        The duality gap, over the objective at zero coefficients.
    n_iter : int or ndarray
        The iterations of all the solvers that ran.
    objective : float or ndarray
        The value of the objective.
    trace : ndarray, list of ndarray or None
        The objective after each iteration, if `trace` was set.

    Examples
    --------
    >>> rc.solve(np.eye(2), [3, 0.5], alpha=0.5)
    Solution(1 of 2 nonzero, intercept=0, gap=...)
    """

    coef: Array
    intercept: Any
    gap: Any
    n_iter: Any
    objective: Any
    trace: Any = None

    def __repr__(self) -> str:
        counts = np.count_nonzero(self.coef, axis=-1)
        feature_count = self.coef.shape[-1]
        if self.coef.ndim == 1:
            summary = f"{counts} of {feature_count} nonzero, intercept={self.intercept:.6g}"
        else:
            summary = f"{len(counts)} alphas, {counts.min()} to {counts.max()} of {feature_count} nonzero"
        return f"Solution({summary}, gap={np.max(self.gap):.1e})"


def solve(
    X: ArrayLike,
    y: ArrayLike,
    alpha: ArrayLike,
    penalty: Penalty = L1(),
    loss: Loss = Squared(),
    intercept: bool = False,
    method: str = "auto",
    tol: float = DEFAULT_TOL,
    max_iter: int | None = None,
    sample_weight: ArrayLike | None = None,
    penalty_weight: ArrayLike | None = None,
    *,
    trace: bool = False,
    threads: int | None = None,
) -> Solution:
    """Minimize (1/n)·Σ loss(y, Xθ + b) + alpha·Σ r(θ), which is scikit-learn's objective.

    Parameters
    ----------
    X : array_like or sparse matrix of shape (n, m)
        The features.
    y : array_like of shape (n,)
        The labels, which are -1 and +1 for the logistic and hinge losses.
    alpha : float or array_like
        The strength of the penalty. An array gives a path, and 0 is the limit from above.
    penalty : Penalty
        The function r.
    loss : Loss
        The loss of a label and its score.
    intercept : bool
        Whether to fit an unpenalized b.
    method : {"auto", "ista", "fista"}
        The solver. ISTA and FISTA need a loss with a continuous gradient, so not `Hinge` or `Absolute`.
    tol : float
        The bound on the duality gap, over the objective at zero coefficients.
    max_iter : int, optional
        The most iterations at each alpha; 100,000 by default.
    sample_weight : array_like of shape (n,), optional
        The weights of the losses in their mean.
    penalty_weight : array_like of shape (m,), optional
        A factor on each coefficient's penalty. 0 leaves it unpenalized, and inf holds it at zero.
    trace : bool
        Whether to record the objective after each iteration of ISTA or FISTA.
    threads : int, optional
        The most threads to use; by default, all that the process may.

    Returns
    -------
    Solution
        The coefficients, and the gap that certifies them.

    Raises
    ------
    ConvergenceError
        If a fit misses `tol`. Its `result` is the unfinished Solution.

    Examples
    --------
    >>> X = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
    >>> rc.solve(X, [2, 4, -4, -2], alpha=[2, 0.5]).coef
    array([[ 1. ,  0. ],
           [ 2.5, -0.5]])
    """
    has_intercept = validate_bool(intercept, "intercept")
    data = validate_training_data(X, y, sample_weight, penalty_weight, has_intercept)
    row_count, feature_count = data.x.shape
    is_path = np.iterable(alpha)
    alphas = validate_array(alpha, "alpha", low=0) if is_path else np.array([validate_real(alpha, "alpha")], float)
    check_available_memory(8 * feature_count * len(alphas), f"a path of {len(alphas)} alphas")
    validate_penalty(penalty)
    if validate_loss(loss)._requires_binary_labels and (np.abs(data.y) != 1).any():
        raise ValueError(f"y must hold the labels -1 and +1 for loss={loss}")
    validate_choice(method, "method", ("auto", "ista", "fista"))
    if validate_bool(trace, "trace") and method == "auto":
        raise ValueError('trace needs method="ista" or "fista"')
    if feature_count + has_intercept > row_count and not alphas.all():
        check_interpolation_method(method, penalty, "alpha")
    if max_iter is None:
        max_iter = DEFAULT_MAX_ITER
    options = _core.SolverOptions(
        validate_real(tol, "tol", strict=True), validate_integer(max_iter, "max_iter", high=_MAX_ITERATION_LIMIT)
    )

    path = _core.solve(
        data.x.to_core(),
        data.in_place,
        data.y,
        has_intercept,
        data.sample_weights,
        data.penalty_weights,
        alphas,
        loss._to_core(),
        penalty._to_core(),
        METHODS[method],
        options,
        bool(trace),
        make_context(threads),
    )
    solution = _make_solution(path, is_path)
    if data.excluded_columns is not None:
        solution.coef[..., data.excluded_columns] = 0
    if failure_messages := path.failure_messages:
        worst_index = max(failure_messages, key=path.relative_gaps.item)
        raise ConvergenceError(failure_messages[worst_index], path.relative_gaps.item(worst_index), solution)
    return solution


def check_interpolation_method(method: str, penalty: Penalty, parameter_name: str) -> None:
    """Reject a method that cannot find the interpolator of smallest penalty."""
    if method != "auto" and not penalty._is_ridge():
        raise ValueError(
            f"at {parameter_name}=0 with more features than samples, method={method!r} finds the interpolator of "
            'least l2 norm, which is the limit of penalty=L2() only: use method="auto"'
        )


def _make_solution(path: _core.PathSolution, is_path: bool) -> Solution:
    traces = [np.array(trace) for trace in path.traces]
    summary = (path.intercepts, path.relative_gaps, path.iteration_counts, path.objectives)
    if is_path:
        intercepts, gaps, iteration_counts, objectives = map(np.array, summary)
        return Solution(path.coefficients, intercepts, gaps, iteration_counts, objectives, traces or None)
    intercept, gap, iteration_count, objective = (values.item() for values in summary)
    return Solution(path.coefficients[0], intercept, gap, iteration_count, objective, traces[0] if traces else None)
