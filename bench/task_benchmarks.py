"""Benchmarks of every task but the default solver, against NumPy, SciPy or scikit-learn."""

import subprocess
import sys
from functools import partial

import numpy as np
import numpy_solvers
import riskcurve as rc
import scipy_theory
from problems import GAP_TOLERANCE, make_gaussian_problem
from report import Result
from sklearn.linear_model import LassoCV
from timing import interleave_measurements, time_interleaved


def make_lasso_model(n_samples=500, n_features=1000):
    return rc.Regression(n_samples=n_samples, n_features=n_features, teacher=rc.Sparse(0.1), noise=0.04, lam=0.1)


def benchmark_iterations():
    problem = make_gaussian_problem(2000, 4000, 1, 0.05)
    X = problem.X
    n, m = X.shape
    alpha = problem.alphas[0]
    for method in ("ista", "fista"):
        run_own = partial(rc.solve, X, problem.y, alpha, method=method, tol=GAP_TOLERANCE, threads=1)
        solution = run_own()
        run_peer = partial(
            numpy_solvers.solve_proximal_gradient,
            X.dot,
            X.T.dot,
            problem.y,
            n_features=m,
            l1_weight=n * alpha,
            step_size=(np.sqrt(n) + np.sqrt(m)) ** -2,
            max_iter=solution.n_iter,
            accelerated=method == "fista",
        )
        assert problem.compute_max_gap([solution.coef]) <= GAP_TOLERANCE
        np.testing.assert_allclose(solution.coef, run_peer(), atol=5e-3)
        timings = time_interleaved(run_own, run_peer).divide(solution.n_iter, solution.n_iter)
        yield Result(f"One {method.upper()} iteration, 2000 × 4000", "NumPy", timings, "set-up included")


def benchmark_sampling():
    model = make_lasso_model(1000, 1000)
    assert abs(1000 * model.sample().X.var() - 1) < 0.01
    timings = time_interleaved(model.sample, lambda: np.random.default_rng(0).standard_normal((1000, 1000)))
    yield Result("A million normal draws, through `sample`", "NumPy", timings)


def benchmark_random_features():
    for dtype in (np.float64, np.float32):
        Z, W = np.random.default_rng(0).standard_normal((2, 4000, 2000), dtype)
        run_own = partial(rc.random_features, Z, W, "tanh", threads=1)
        run_peer = partial(np.matmul, Z, W.T)
        np.testing.assert_allclose(run_own(), np.tanh(run_peer() / np.sqrt(2000)), atol=1e-4)
        job = f"`random_features`, tanh, 4000 × 2000 × 4000, {dtype.__name__}"
        yield Result(job, "NumPy's product alone", time_interleaved(run_own, run_peer))


def benchmark_matrix_free():
    model = make_lasso_model(50_000, 100_000)
    run_own = partial(rc.simulate, model, 1, method="matrix-free", threads=1)
    run_peer = partial(numpy_solvers.simulate_matrix_free_lasso, 50_000, 100_000, density=0.1, noise=0.04, lam=0.1)
    np.testing.assert_allclose([run_peer(), run_own().test_error], rc.theory(model).test_error, rtol=0.03)
    yield Result("Matrix-free, 50,000 × 100,000", "NumPy", time_interleaved(run_own, run_peer))


def benchmark_theory():
    peer_name = "SciPy's `root`"
    predict_lasso = partial(scipy_theory.predict_lasso_test_error, gamma=2, density=0.1, noise=0.04)
    lams = np.geomspace(0.01, 1, 1000)
    peer_lams = lams[::50]
    run_own = partial(rc.sweep, make_lasso_model(), lam=lams)

    def sweep_peer():
        return [predict_lasso(lam=lam) for lam in peer_lams]

    np.testing.assert_allclose(run_own().theory.test_error[::50], sweep_peer(), rtol=1e-6)
    timings = time_interleaved(run_own, sweep_peer).divide(len(lams), len(peer_lams))
    yield Result("Lasso theory, per point of a 1000-point sweep", peer_name, timings)

    def build_and_predict():
        return rc.theory(make_lasso_model())

    run_peer = partial(predict_lasso, lam=0.1)
    np.testing.assert_allclose(build_and_predict().test_error, run_peer(), rtol=1e-6)
    timings = time_interleaved(build_and_predict, run_peer)
    yield Result("Lasso theory, one call, building the model too", peer_name, timings)

    model = rc.Classification(n_samples=600, n_features=1000, teacher=rc.Sparse(0.05, 60), lam=0.15)
    run_own = partial(rc.theory, model)
    run_peer = partial(scipy_theory.predict_logistic_density, gamma=1 / 0.6, density=0.05, variance=60, lam=0.15)
    np.testing.assert_allclose(run_own().density, run_peer(), rtol=1e-4)
    yield Result("Logistic theory, one call", peer_name, time_interleaved(run_own, run_peer))


def benchmark_forecast():
    problem = make_gaussian_problem(150, 800, 1, 1, density=0.02)
    run_own = partial(rc.forecast_error, problem.X, problem.y, threads=1)
    run_peer = partial(LassoCV(cv=5).fit, problem.X, problem.y)
    forecast = run_own()
    # With many rows the error approaches the noise variance.
    assert forecast.lower[-1] < 0.25 < forecast.upper[-1]
    yield Result("`forecast_error`, 150 × 800", "one fit of `LassoCV(cv=5)`", time_interleaved(run_own, run_peer))


def measure_import_seconds(module):
    code = f"import time; start = time.perf_counter(); import {module}; print(time.perf_counter() - start)"
    return np.median([float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(3)])


def benchmark_import():
    timings = interleave_measurements(
        partial(measure_import_seconds, "riskcurve"), partial(measure_import_seconds, "numpy")
    )
    yield Result("`import riskcurve`", "`import numpy`", timings)
