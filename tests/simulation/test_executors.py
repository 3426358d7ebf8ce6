"""Simulation on executors matches the local result."""

import functools
import os
import pickle
import signal
import threading
from concurrent.futures import InterpreterPoolExecutor, ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
import riskcurve as rc
from distributed import Client, LocalCluster
from riskcurve._simulation.job import Job

LASSO = rc.Regression(n_samples=200, n_features=300, teacher=rc.Sparse(0.2), noise=0.1, lam=0.1)
AXES = {"n_samples": [100, 200, 400], "lam": [0.01, 0.1]}


def test_process_pool_matches_local_result():
    classes = rc.TwoClasses.from_data(LASSO.sample(0).X, LASSO.sample(0).y > 0, 100, 0.1)
    with ProcessPoolExecutor(2) as pool:
        curve = rc.sweep(LASSO, 5, executor=pool, **AXES)
        simulation = rc.simulate(classes, 5, executor=pool)
    np.testing.assert_array_equal(
        curve.simulation.samples.test_error, rc.sweep(LASSO, 5, **AXES).simulation.samples.test_error
    )
    np.testing.assert_array_equal(simulation.coef_std, rc.simulate(classes, 5).coef_std)


def test_dask_result_is_unchanged_by_killed_worker(tmp_path):
    marker_path = tmp_path / "killed"

    def kill_one_worker(coef, teacher):
        if len(coef) == 200 and not marker_path.exists():
            marker_path.touch()
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return 0

    axes = {"n_features": [100, 200, 300], "lam": [0.01, 0.1]}
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        curve = rc.sweep(LASSO, 6, executor=client.get_executor(), statistics={"kill": kill_one_worker}, **axes)
    assert marker_path.exists()
    np.testing.assert_array_equal(
        curve.simulation.samples.test_error, rc.sweep(LASSO, 6, **axes).simulation.samples.test_error
    )


class RecordingExecutor(ThreadPoolExecutor):
    def __init__(self):
        super().__init__(1)
        self.task_bytes = []

    def submit(self, function, *arguments):
        self.task_bytes.append(len(pickle.dumps((function, arguments))))
        return super().submit(function, *arguments)


@pytest.mark.parametrize(("threads", "expected"), [(None, 1), (3, 3)])
def test_tasks_are_small_and_default_to_one_thread(monkeypatch, threads, expected):
    thread_counts = []
    run_job = Job.run

    def record_thread_count(job, trials, thread_count, progress):
        thread_counts.append(thread_count)
        return run_job(job, trials, thread_count, progress)

    monkeypatch.setattr(Job, "run", record_thread_count)
    with RecordingExecutor() as pool:
        rc.simulate(LASSO, 2, executor=pool, threads=threads)
    assert thread_counts == [expected] * 2
    assert max(pool.task_bytes) < 2000


def make_megabyte_model(n_samples=20, seed=0):
    X = np.random.default_rng(seed).standard_normal((2500, 50))
    # Theory does not cover this loss, so a sweep only simulates.
    return rc.TwoClasses.from_data(X, X[:, 0] > 0, n_samples, 1, loss=rc.Huber(1))


def simulate_with_captured_data(executor):
    statistics = {"score": functools.partial(compute_mean_score, np.ones((12_500, 10)))}
    return rc.simulate(LASSO.replace(n_features=10), 300, statistics=statistics, executor=executor)


def compute_mean_score(X, coef, teacher):
    return (X @ coef).mean()


@pytest.mark.parametrize(
    "run",
    [
        lambda executor: rc.simulate(make_megabyte_model(), 301, executor=executor),
        lambda executor: rc.sweep(make_megabyte_model(), 3, n_samples=range(20, 120), executor=executor).simulation,
        lambda executor: (
            rc.sweep(
                lambda n, data_seed: make_megabyte_model(n, data_seed),
                1,
                n=range(20, 70),
                data_seed=[0, 1],
                executor=executor,
            ).simulation
        ),
        simulate_with_captured_data,
    ],
    ids=["trials", "points", "function", "statistic"],
)
def test_payload_is_bounded_and_results_match(monkeypatch, run):
    monkeypatch.setattr(os, "process_cpu_count", lambda: 2)
    with RecordingExecutor() as pool:
        actual = run(pool)
    assert 16 <= len(pool.task_bytes) <= 34
    assert sum(pool.task_bytes) < 70e6
    np.testing.assert_array_equal(actual.samples.test_error, run(None).samples.test_error)


def test_thread_pool_accepts_unpicklable_statistics():
    lock = threading.Lock()
    with ThreadPoolExecutor(2) as pool:
        result = rc.simulate(LASSO, 2, statistics={"locked": lambda coef, teacher: lock.locked()}, executor=pool)
    assert result.samples.locked.tolist() == [0, 0]


def test_interpreter_pool_is_rejected():
    with InterpreterPoolExecutor(1) as pool:
        with pytest.raises(TypeError, match=r"InterpreterPoolExecutor.*ThreadPoolExecutor"):
            rc.simulate(LASSO, 2, executor=pool)
        with pytest.raises(TypeError, match=r"InterpreterPoolExecutor.*ThreadPoolExecutor"):
            rc.sweep(LASSO, 2, executor=pool, **AXES)
