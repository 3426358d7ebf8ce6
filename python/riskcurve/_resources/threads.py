"""The default thread count."""

import functools
import math
import os
import sys

from riskcurve._validation.scalars import validate_integer
lazy from riskcurve._resources import cgroups

if sys.platform == "linux":
    import resource

# glibc reserves an 8 MiB stack and a 64 MiB malloc arena for each thread, and RLIMIT_AS counts both.
_THREAD_ADDRESS_BYTES = 72 * 2**20
# By default, those reservations take at most this fraction of RLIMIT_AS.
_MAX_THREAD_ADDRESS_FRACTION = 0.125
_MAX_THREAD_COUNT = 4096


def resolve_thread_count(threads: int | None) -> int:
    """Validate a `threads` argument. None gives the largest count that the limits of this process allow."""
    if threads is None:
        return _get_default_thread_count()
    return validate_integer(threads, "threads", high=_MAX_THREAD_COUNT)


def get_usable_address_space() -> float:
    """Return RLIMIT_AS in bytes, less what the default number of worker threads would reserve, or inf."""
    return _get_address_space_limit() - (_get_default_thread_count() - 1) * _THREAD_ADDRESS_BYTES


def _get_default_thread_count() -> int:
    limit = min(
        os.process_cpu_count() or 1,
        _get_cgroup_cpu_limit(),
        _get_openmp_thread_limit(),
        _get_address_space_limit() * _MAX_THREAD_ADDRESS_FRACTION / _THREAD_ADDRESS_BYTES,
    )
    return max(1, math.ceil(limit))


@functools.cache
def _get_cgroup_cpu_limit() -> float:
    """Cached, because reading the files takes longer than a small `solve`."""
    return cgroups.read_cpu_limit()


def _get_openmp_thread_limit() -> float:
    """OMP_NUM_THREADS lists a count for each nesting level. An invalid value is ignored, as in OpenMP runtimes."""
    outer_count = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return int(outer_count) if outer_count.isdecimal() and int(outer_count) > 0 else math.inf


def _get_address_space_limit() -> float:
    if sys.platform != "linux":
        return math.inf
    soft_limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    return math.inf if soft_limit == resource.RLIM_INFINITY else soft_limit
