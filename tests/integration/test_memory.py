"""Work that exceeds the available memory raises `MemoryError`, and work that fits runs."""

import os
import threading
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import riskcurve as rc

from helpers.process import requires_linux, run_python

skip_under_asan = pytest.mark.skipif(
    "asan" in os.environ.get("LD_PRELOAD", ""), reason="ASan reserves terabytes of addresses"
)


def set_available_memory(monkeypatch, byte_count):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=byte_count))


@requires_linux
@skip_under_asan
@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("rc.simulate(model.replace(n_samples=10**6, n_features=10**6))", "GB of memory, and"),
        ("rc.sweep(model, 1, n_samples=[10, 10**6], n_features=[10**6])", '"matrix-free"'),
        ("rc.simulate(model.replace(n_samples=10**9, n_features=10**9), method='matrix-free')", "GB of memory"),
        ("model.replace(n_samples=10**6, n_features=10**6).sample(0)", "GB of memory"),
        ("rc.solve(np.broadcast_to(1.0, (10**6, 10**6)), np.ones(10**6), 1)", "GB of memory"),
        ("rc.random_features(np.ones((10**6, 1)), np.ones((10**6, 1)), 'tanh')", "GB of memory"),
        ("rc.feature_covariance(np.ones((10**6, 1)), 'tanh')", "GB of memory"),
        ("rc.sweep(model, lam=np.ones(10**6), noise=np.ones(10**6))", "GB of memory"),
        ("rc.simulate(model, 10**9)", "GB of memory"),
        ("rc.simulate(model.replace(n_samples=50_000, n_features=50_000), 1)", "GB of memory"),
        ("rc.simulate(model.replace(n_samples=15_000, n_features=15_000), 1)", "GB of memory"),
    ],
)
def test_oversized_call_is_rejected_under_address_space_limit(statement, message):
    code = f"""
        import resource
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
        {statement}
    """
    assert message in run_python(code, OPENBLAS_NUM_THREADS="1").split("\nMemoryError")[1]


@requires_linux
@skip_under_asan
def test_matrix_free_budget_respects_address_space_limit():
    code = """
        import psutil, resource
        limit = psutil.Process().memory_info().vms + 100 * 2**20
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        rc.simulate(model.replace(n_samples=10_000, n_features=40_000, lam=1e-4), 1, method="matrix-free", tol=1e-12)
    """
    assert "would exceed the available memory" in run_python(code, OPENBLAS_NUM_THREADS="1")


@requires_linux
@pytest.mark.skipif(psutil.virtual_memory().available < 8e9, reason="the 16-bit copy of X takes 4.3 GB")
def test_solve_indexes_more_than_two_to_the_31_entries():
    # Zero pages that are never written take no memory, so only the solver's 16-bit copy does.
    code = """
        X = np.zeros((2**11, 2**20 + 8), order="F")
        y = np.zeros(2**11)
        X[0, 0] = X[-1, -1] = 1
        y[[0, -1]] = 3, -2
        coef = rc.solve(X, y, 0.5 / len(y)).coef
        print(np.flatnonzero(coef).tolist(), coef[coef != 0].round(6).tolist())
    """
    assert run_python(code) == f"[0, {2**20 + 7}] [2.5, -1.5]"


def test_allocation_beyond_initial_estimate_is_rejected(monkeypatch):
    # The limit covers the 16-bit copy and the Cholesky factor, but not the Gram matrix that a long path forms.
    set_available_memory(monkeypatch, 1.2e8)
    X = np.eye(6400, 4200, order="F")
    y = np.eye(1, 6400)[0]
    assert rc.solve(X, y, 0.25 / 6400).coef[0] == pytest.approx(0.75)
    with pytest.raises(MemoryError, match="next step"):
        rc.solve(X, y, np.linspace(0.25, 1, 200) / 6400)


def test_matrix_free_trials_run_serially_when_memory_is_limited(monkeypatch):
    model = rc.Regression(n_samples=2000, n_features=4000, teacher=rc.Sparse(0.1), noise=0.04, lam=0.02)
    model = model.replace(loss=rc.Huber(10))  # so that FISTA runs
    options = {"trials": 2, "method": "matrix-free", "tol": 1e-5, "threads": 2}
    # Concurrent trials finish on different threads.
    options["statistics"] = {"thread_id": lambda coef, teacher: threading.get_native_id()}
    unlimited = rc.simulate(model, trace=True, **options)
    assert len(set(unlimited.samples.thread_id)) == 2
    # Only one trial fits at a time. The iteration count depends on roundoff, and 50 MB holds about 650 iterations.
    single_trial_bytes = 5e7 if len(unlimited.trace) < 650 else 6.5e7
    set_available_memory(monkeypatch, single_trial_bytes)
    limited = rc.simulate(model, **options)
    assert limited.test_error == unlimited.test_error
    assert len(set(limited.samples.thread_id)) == 1
    set_available_memory(monkeypatch, 2.5e7)
    with pytest.raises(MemoryError, match="would exceed the available memory"):
        rc.simulate(model, **options)
