"""The default thread count and the available memory follow the process's limits."""

import math
import os

import numpy as np
import pytest
import riskcurve as rc
from riskcurve import _core
from riskcurve._resources import cgroups, threads

MB = 10**6
LASSO = rc.Regression(n_samples=40, n_features=20, teacher=rc.Sparse(0.3), noise=0.1, lam=0.1)


@pytest.fixture
def write_cgroup(tmp_path, monkeypatch):
    """Return a function that writes a cgroup hierarchy, and the /proc files that put this process in it."""
    monkeypatch.setattr(cgroups, "PROC_DIRECTORY", tmp_path)
    monkeypatch.setattr(os, "process_cpu_count", lambda: 64)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)

    def write(files, group="/job/step", controllers="", mount_root="/"):
        mount_point = tmp_path / "mount point"
        escaped = str(mount_point).replace("\\", r"\134").replace(" ", r"\040")
        filesystem = f"cgroup cgroup rw,{controllers}" if controllers else "cgroup2 cgroup2 rw"
        (tmp_path / "cgroup").write_text(f"9:pids:/other\n0:{controllers}:{group}\n")
        (tmp_path / "mountinfo").write_text(
            f"1 0 8:1 / / rw - ext4 /dev/sda rw\n2 1 0:9 {mount_root} {escaped} rw shared:4 - {filesystem}\n"
        )
        for name, content in files.items():
            (mount_point / name).parent.mkdir(parents=True, exist_ok=True)
            (mount_point / name).write_text(f"{content}\n")

    threads._get_cgroup_cpu_limit.cache_clear()
    yield write
    threads._get_cgroup_cpu_limit.cache_clear()


@pytest.mark.parametrize(
    ("files", "options", "expected"),
    [
        ({"job/step/cpu.max": "max 100000"}, {}, 64),
        ({"job/step/cpu.max": "800000 100000", "job/cpu.max": "250000 100000"}, {}, 3),
        ({"cpu.max": "1000 100000"}, {"group": "/"}, 1),
        ({"cpu.max": "200000 100000"}, {"group": "/../other"}, 64),
        ({"job/cpu.cfs_quota_us": 200000, "job/cpu.cfs_period_us": 50000}, {"controllers": "cpu,cpuacct"}, 4),
        ({"job/cpu.cfs_quota_us": -1, "job/cpu.cfs_period_us": 50000}, {"controllers": "cpu"}, 64),
        ({"cpu.cfs_quota_us": 500, "cpu.cfs_period_us": 100}, {"controllers": "cpu", "mount_root": "/job/step"}, 5),
        ({"cpu.cfs_quota_us": 500, "cpu.cfs_period_us": 100}, {"controllers": "cpu", "mount_root": "/other"}, 64),
    ],
)
def test_thread_count_follows_cgroup_quota(write_cgroup, files, options, expected):
    write_cgroup(files, **options)
    assert threads.resolve_thread_count(None) == expected


@pytest.mark.parametrize(("value", "expected"), [("3", 3), ("4,2", 4), ("100", 64), ("0", 64), ("", 64), ("all", 64)])
@pytest.mark.usefixtures("write_cgroup")
def test_thread_count_follows_omp_num_threads(monkeypatch, value, expected):
    monkeypatch.setenv("OMP_NUM_THREADS", value)
    assert threads.resolve_thread_count(None) == expected
    assert threads.resolve_thread_count(7) == 7


@pytest.mark.parametrize(
    ("files", "controllers", "expected"),
    [
        ({}, "", math.inf),
        ({"job/memory.max": "max", "job/memory.current": MB}, "", math.inf),
        ({"job/memory.max": 9 * MB, "job/memory.high": 5 * MB, "job/memory.current": MB}, "", 4 * MB),
        ({"job/memory.high": MB, "job/memory.current": 2 * MB}, "", 0),
        (
            {
                "job/step/memory.max": 800 * MB,
                "job/step/memory.current": 100 * MB,
                "job/memory.max": 900 * MB,
                "job/memory.current": 850 * MB,
                "job/memory.stat": f"shmem {100 * MB}\nactive_file {100 * MB}\ninactive_file {200 * MB}",
            },
            "",
            350 * MB,
        ),
        (
            {
                "job/step/memory.limit_in_bytes": 2**63 - 4096,
                "job/step/memory.usage_in_bytes": 300 * MB,
                "job/step/memory.stat": f"hierarchical_memory_limit {500 * MB}\ntotal_inactive_file {200 * MB}",
            },
            "memory",
            400 * MB,
        ),
        ({"job/memory.limit_in_bytes": 500 * MB, "job/memory.usage_in_bytes": 300 * MB}, "memory", 200 * MB),
    ],
)
def test_available_memory_follows_cgroup_limits(write_cgroup, files, controllers, expected):
    write_cgroup(files, controllers=controllers)
    assert cgroups.read_available_memory() == expected


def test_simulation_over_cgroup_limit_is_rejected(write_cgroup):
    write_cgroup({"job/memory.max": 300 * MB, "job/memory.current": 100 * MB})
    with pytest.raises(MemoryError, match=r"0\.18 GB is free"):
        rc.simulate(LASSO.replace(n_samples=5000, n_features=5000))


CORRELATED = LASSO.replace(design=rc.Covariance(np.eye(20)))
DATA = LASSO.replace(n_samples=200, n_features=5).sample(0)


@pytest.mark.parametrize(
    "call",
    [
        lambda **options: rc.theory(CORRELATED, **options),
        lambda **options: rc.theory(rc.TwoClasses.from_data(DATA.X, DATA.y > 0, 50, 1), **options),
        lambda **options: rc.sweep(CORRELATED, lam=[0.1, 1], **options),
        lambda **options: rc.sweep(rc.TwoClasses(n_samples=9, means=np.eye(2), lam=1), lam=[1, 2], **options),
        lambda **options: rc.optimize(CORRELATED, **options),
        lambda **options: rc.sample_size(CORRELATED, tune=True, test_error=10, **options),
    ],
    ids=["theory", "from_data", "sweep", "vectorized sweep", "optimize", "sample_size"],
)
@pytest.mark.usefixtures("write_cgroup")
def test_threads_argument_limits_theory(monkeypatch, call):
    thread_counts = set()

    context_class = _core.ExecutionContext

    def record_thread_count(thread_count, *arguments):
        thread_counts.add(thread_count)
        return context_class(thread_count, *arguments)

    monkeypatch.setattr(_core, "ExecutionContext", record_thread_count)
    call(threads=1, draws=16)
    assert thread_counts == {1}
