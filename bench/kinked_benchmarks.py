"""Benchmarks of `solve` with the hinge and absolute losses, against LinearSVC and QuantileRegressor.

Each side must come within GAP_TOLERANCE times the objective at zero of the minimum, which NumPy checks. LinearSVC gets
the loosest tolerance that does. It penalizes its intercept, so those rows fit none.
"""

from functools import partial

import numpy as np
import riskcurve as rc
from datasets import load_dataset
from problems import GAP_TOLERANCE
from report import Result, summarize_results
from scipy import sparse
from sklearn.linear_model import QuantileRegressor
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import LinearSVC
from timing import interleave_measurements, measure_seconds, time_call

# The peers take up to seconds, so these rows have fewer rounds than the others.
ROUND_COUNT = 3
PEER_TOLERANCES = np.geomspace(1, 1e-8, 17)
PEER_MAX_ITER = 10**7
# The search for a tolerance ends at a fit that takes this long, and the ratio is then a lower bound.
MAX_PEER_SECONDS = 3


def draw_problem(n, m, density=1.0):
    """Return features with rows of about unit norm, and a sparse teacher's scores with Laplace noise."""
    rng = np.random.default_rng(0)
    if density == 1:
        X = rng.standard_normal((n, m))
    else:
        X = sparse.random_array((n, m), density=density, rng=rng, data_sampler=rng.standard_normal, format="csr")
    scores = X @ (rng.standard_normal(m) * (np.arange(m) < max(20, 0.1 * min(n, m))))
    name = f"{'Gaussian' if density == 1 else 'Sparse'} {n:,} × {m:,}"
    return name, X / np.sqrt(density * m), scores / scores.std() + 0.3 * rng.laplace(size=n)


def load_problems(data_directory, names):
    """Yield the data sets that exist, with standardized columns or, if they are sparse, normalized rows."""
    for path in (data_directory / f"{name}.npz" for name in names):
        if path.exists():
            dataset = load_dataset(path)
            X = dataset.X
            X = normalize(X) if sparse.issparse(X) else StandardScaler().fit_transform(X) / np.sqrt(X.shape[1])
            yield f"`{dataset.name}`", X, (dataset.y - dataset.y.mean()) / dataset.y.std()


def compare_hinge(name, X, y, c):
    alpha = 1 / (c * len(y))
    solve = partial(rc.solve, X, y, alpha, rc.L2(), rc.Hinge(), threads=1)

    def compute_objective(coef):
        return np.maximum(1 - y * (X @ coef), 0).mean() + alpha * coef @ coef / 2

    max_objective = compute_objective(solve(tol=1e-10).coef) + GAP_TOLERANCE
    assert compute_objective(solve(tol=GAP_TOLERANCE).coef) <= max_objective, name
    for tol in PEER_TOLERANCES:
        peer = LinearSVC(loss="hinge", C=c, fit_intercept=False, tol=tol, max_iter=PEER_MAX_ITER, random_state=0)
        seconds, _ = time_call(partial(peer.fit, X, y))
        is_accurate = compute_objective(peer.coef_[0]) <= max_objective
        if is_accurate or seconds > MAX_PEER_SECONDS:
            break
    note = f"peer's tol {tol:.0e}" + ("" if is_accurate else ", which is not accurate enough")
    timings = time_fits(partial(solve, tol=GAP_TOLERANCE), partial(peer.fit, X, y))
    return Result(f"Hinge, {name}, C = {c:g}", "`LinearSVC`", timings, note)


def compare_absolute(name, X, y, alpha_ratio):
    alpha = alpha_ratio * np.abs(X.T @ np.sign(y - np.median(y))).max() / len(y)
    solve = partial(rc.solve, X, y, alpha, rc.L1(), rc.Absolute(), intercept=True, tol=GAP_TOLERANCE, threads=1)

    def compute_objective(coef, intercept):
        return np.abs(y - X @ coef - intercept).mean() + alpha * np.abs(coef).sum()

    # The pinball loss of the median is half of the absolute loss.
    peers = [QuantileRegressor(alpha=alpha / 2, solver=solver) for solver in ("highs-ds", "highs-ipm")]
    peer = min(peers, key=lambda candidate: time_call(partial(candidate.fit, X, y))[0])
    solution = solve()
    excess = compute_objective(solution.coef, solution.intercept) - compute_objective(peer.coef_, peer.intercept_)
    assert excess <= GAP_TOLERANCE * np.abs(y - np.median(y)).mean(), f"{name}: excess objective {excess}"
    job = f"Absolute, {name}, alpha = {alpha_ratio:g} of its largest"
    return Result(job, "`QuantileRegressor`", time_fits(solve, partial(peer.fit, X, y)), peer.solver)


def time_fits(fit_own, fit_peer):
    return interleave_measurements(partial(measure_seconds, fit_own), partial(measure_seconds, fit_peer), ROUND_COUNT)


def benchmark_hinge(data_directory):
    problems = [draw_problem(10_000, 100), draw_problem(1000, 1000), draw_problem(300, 5000)]
    problems += [draw_problem(10_000, 20_000, 0.002), *load_problems(data_directory, ["spam", "amazon_dvd", "pcmac"])]
    results = (compare_hinge(name, X, np.where(y > 0, 1.0, -1), c) for name, X, y in problems for c in (1, 100))
    return summarize_results(results, "These hinge fits, in geometric mean")


def benchmark_absolute(data_directory):
    problems = [draw_problem(2000, 50), draw_problem(100, 2000), draw_problem(1000, 2000, 0.01)]
    problems += load_problems(data_directory, ["crime", "riboflavin", "tecator"])
    results = (compare_absolute(*problem, alpha_ratio) for problem in problems for alpha_ratio in (0.3, 0.01))
    return summarize_results(results, "These median regressions, in geometric mean")
