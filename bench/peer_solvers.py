"""The peer solvers behind one signature: (problem, tol) to one row of coefficients for each alpha."""

from functools import partial

import adelie
import celer
import numpy as np
import skglm
from scipy import sparse
from sklearn import linear_model

MAX_ITERATIONS = 10**6
MAX_OUTER_ITERATIONS = 500


def convert_to_columns(X):
    """Return X in the layout that coordinate descent reads."""
    return sparse.csc_matrix(X) if sparse.issparse(X) else np.asfortranarray(X, float)


def fit_each_alpha(model, problem):
    X = convert_to_columns(problem.X)
    return [model.set_params(alpha=alpha).fit(X, problem.y).coef_.flatten() for alpha in problem.alphas]


def solve_with_sklearn_lasso(problem, tol):
    return fit_each_alpha(linear_model.Lasso(tol=tol, max_iter=MAX_ITERATIONS, warm_start=True), problem)


def solve_with_enet_path(problem, tol, use_gram=False):
    _, coefs, _ = linear_model.enet_path(
        problem.X,
        problem.y.astype(problem.X.dtype),
        l1_ratio=problem.l1_ratio,
        alphas=problem.alphas,
        precompute=use_gram,
        tol=tol,
        max_iter=MAX_ITERATIONS,
    )
    return coefs.T


def solve_with_lars(problem, _tol):
    """Interpolate the exact piecewise-linear path at the problem's alphas."""
    X = problem.X.astype(float, copy=False)
    knots, _, coefs = linear_model.lars_path(
        X, problem.y, method="lasso", alpha_min=problem.alphas[-1], max_iter=MAX_ITERATIONS
    )
    fractional_index = np.interp(-problem.alphas, -knots, np.arange(len(knots)))
    index = np.minimum(fractional_index.astype(int), len(knots) - 2)
    return (coefs[:, index] + (fractional_index - index) * (coefs[:, index + 1] - coefs[:, index])).T


def solve_with_liblinear(problem, tol):
    model = linear_model.LogisticRegression(
        l1_ratio=1, solver="liblinear", fit_intercept=False, tol=tol, max_iter=MAX_ITERATIONS, random_state=0
    )
    inverse_penalties = 1 / (problem.alphas * len(problem.y))
    return [model.set_params(C=C).fit(problem.X, problem.y).coef_[0] for C in inverse_penalties]


def solve_with_celer(problem, tol):
    if problem.intercept:
        return fit_each_alpha(celer.Lasso(tol=tol, max_iter=MAX_OUTER_ITERATIONS, warm_start=True), problem)
    if problem.logistic:
        options = {"pb": "logreg", "alphas": problem.alphas * len(problem.y)}
    else:
        options = {"pb": "lasso", "alphas": problem.alphas, "l1_ratio": problem.l1_ratio}
    y = problem.y.astype(problem.X.dtype)
    X = convert_to_columns(problem.X) if sparse.issparse(problem.X) else problem.X
    return celer.celer_path(X, y, tol=tol, max_iter=MAX_OUTER_ITERATIONS, prune=1, **options)[1].T


def solve_with_skglm(problem, tol):
    options = {"fit_intercept": problem.intercept, "tol": tol, "max_iter": MAX_OUTER_ITERATIONS, "warm_start": True}
    if problem.logistic:
        return fit_each_alpha(skglm.SparseLogisticRegression(**options), problem)
    model = skglm.Lasso(**options) if problem.l1_ratio == 1 else skglm.ElasticNet(l1_ratio=problem.l1_ratio, **options)
    return model.path(convert_to_columns(problem.X), problem.y, problem.alphas)[1][: problem.X.shape[1]].T


def solve_with_adelie(problem, tol):
    """`tol=None` selects adelie's defaults."""
    y = problem.y
    glm = adelie.glm.binomial((y > 0).astype(float)) if problem.logistic else adelie.glm.gaussian(y)
    options = {} if tol is None else {"tol": tol**2, "irls_tol": tol**2, "max_iters": 100 * MAX_ITERATIONS}
    X = convert_to_columns(problem.X)
    state = adelie.grpnet(
        adelie.matrix.sparse(X) if sparse.issparse(X) else X,
        glm,
        lmda_path=problem.alphas,
        alpha=problem.l1_ratio,
        intercept=problem.intercept,
        early_exit=False,
        progress_bar=False,
        **options,
    )
    return state.betas.toarray()


def list_peer_solvers(problem):
    """Return the applicable solvers by name. The likely fastest is first, which shortens the others' timeouts."""
    lars = {"lars_path": solve_with_lars}
    if problem.alphas[-1] == 0:
        return lars
    solvers = {"skglm": solve_with_skglm, "celer": solve_with_celer, "adelie": solve_with_adelie}
    if problem.logistic:
        return solvers | {"liblinear": solve_with_liblinear}
    if sparse.issparse(problem.X):
        return solvers | {"scikit-learn": solve_with_sklearn_lasso if problem.intercept else solve_with_enet_path}
    solvers = {"scikit-learn": solve_with_enet_path} | solvers
    if problem.X.shape[1] <= 5000:
        solvers = {"scikit-learn Gram": partial(solve_with_enet_path, use_gram=True)} | solvers
    if problem.l1_ratio < 1:
        return solvers
    return lars | solvers if problem.X.size < 4e6 else solvers | lars
