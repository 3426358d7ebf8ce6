"""Benchmarks of the default solver and of a simulated curve, against the fastest peer solver."""

from functools import partial

import numpy as np
import riskcurve as rc
from problems import GAP_TOLERANCE, Problem
from report import Result, summarize_results
from solver_cases import DEFAULT_ADELIE_JOBS, FIT_CASES, HEADLINE_CASES, PATH_CASES, list_sparse_cases
from timing import interleave_measurements, measure_seconds, time_interleaved


def make_solve_call(problem):
    penalty = rc.ElasticNet(problem.l1_ratio, 1 - problem.l1_ratio)
    loss = rc.Logistic() if problem.logistic else rc.Squared()
    return partial(
        rc.solve,
        problem.X,
        problem.y,
        problem.alphas,
        penalty,
        loss,
        intercept=problem.intercept,
        tol=GAP_TOLERANCE,
        threads=1,
    )


def run_comparison(job, problem, peers):
    solve = make_solve_call(problem)
    gap = problem.compute_max_gap(solve().coef)
    assert gap <= GAP_TOLERANCE, f"{job}: gap {gap} > {GAP_TOLERANCE}"
    peer_name = peers.select_fastest_peer(problem)
    timings = interleave_measurements(partial(measure_seconds, solve), peers.time_selected_peer)
    note = f"gap {max(gap, 1e-16):.0e}"
    if job in DEFAULT_ADELIE_JOBS:
        adelie_seconds, adelie_gap = peers.time_default_adelie()
        note += f"; adelie by default: {1e3 * adelie_seconds:.0f} ms, gap {adelie_gap:.0e}"
    return Result(job, peer_name, timings, note)


def compare_cases(cases, peers):
    for job, make_problem in cases.items():
        yield run_comparison(job, make_problem(), peers)


def benchmark_headline(peers):
    return compare_cases(HEADLINE_CASES, peers)


def benchmark_paths(peers):
    return summarize_results(compare_cases(PATH_CASES, peers), "These paths, in geometric mean")


def benchmark_sparse(peers, data_directory):
    return compare_cases(list_sparse_cases(data_directory), peers)


def benchmark_fits(peers):
    return compare_cases(FIT_CASES, peers)


def draw_trial(model, lams, seed):
    """Draw one trial of `model` with NumPy. Returns its problem and its teacher."""
    n = int(model.n_samples)
    m = int(model.n_features)
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, m)) / np.sqrt(m)
    teacher = rng.standard_normal(m) * (rng.random(m) < model.teacher.density)
    y = X @ teacher + np.sqrt(model.noise) * rng.standard_normal(n)
    return Problem(X, y, lams / m), teacher


def compute_test_errors(model, coefs, teacher):
    return model.noise + np.mean((coefs - teacher) ** 2, axis=1)


def benchmark_simulated_curve(peers):
    """The peer draws with NumPy, solves with the fastest peer solver, and scores with NumPy."""
    trial_count = 4
    lams = np.geomspace(1, 0.003, 20)
    model = rc.Regression(n_samples=500, n_features=1000, teacher=rc.Sparse(0.1), noise=0.04, lam=1)
    run_sweep = partial(rc.sweep, model, trial_count, lam=lams, threads=1)

    test_errors = []
    for seed in range(trial_count):
        problem, teacher = draw_trial(model, lams, seed)
        coefs = rc.solve(problem.X, problem.y, problem.alphas).coef
        test_errors.append(compute_test_errors(model, coefs, teacher))
    np.testing.assert_allclose(run_sweep().simulation.test_error, np.mean(test_errors, axis=0), rtol=0.25)

    # The trials are identically distributed, so the peer is timed on the last one.
    peer_name = peers.select_fastest_peer(problem)

    def measure_peer():
        draw_seconds = measure_seconds(partial(draw_trial, model, lams, 0))
        score_seconds = measure_seconds(partial(compute_test_errors, model, coefs, teacher))
        return trial_count * (draw_seconds + peers.time_selected_peer() + score_seconds)

    timings = interleave_measurements(partial(measure_seconds, run_sweep), measure_peer)
    yield Result("Simulated curve, 500 × 1000, 20 lams, 4 trials", f"NumPy and {peer_name}", timings)
    yield Result("The same on two threads", "one thread", time_interleaved(partial(run_sweep, threads=2), run_sweep))
