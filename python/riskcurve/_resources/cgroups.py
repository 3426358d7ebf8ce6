"""The CPU and memory limits that Linux control groups, v1 or v2, put on this process.

A limit on any ancestor applies too. joblib and Dask read only the root of the hierarchy, which misses the nested
groups that Slurm and systemd create.
"""

import math
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

PROC_DIRECTORY = Path("/proc/self")


def read_cpu_limit() -> float:
    """The smallest CPU quota in cores, or inf."""
    limit = math.inf
    for directory in _find_directories("cpu"):
        fields = _read_text(directory / "cpu.max").split()
        if not fields:
            fields = [_read_text(directory / name) for name in ("cpu.cfs_quota_us", "cpu.cfs_period_us")]
        quota = _parse_limit(fields[0])
        if math.isfinite(quota):
            limit = min(limit, quota / int(fields[1]))
    return limit


def read_available_memory() -> float:
    """The bytes left under the tightest memory limit, or inf. Page cache is reclaimable, and counts as available."""
    available = math.inf
    for directory in _find_directories("memory"):
        statistics = dict(line.split() for line in _read_text(directory / "memory.stat").splitlines())
        if usage := _read_text(directory / "memory.current"):
            limits = [_read_text(directory / name) for name in ("memory.max", "memory.high")]
            cache_keys = ("active_file", "inactive_file")
        else:
            usage = _read_text(directory / "memory.usage_in_bytes")
            limits = [_read_text(directory / "memory.limit_in_bytes"), statistics.get("hierarchical_memory_limit", "")]
            cache_keys = ("total_active_file", "total_inactive_file")
        cache_bytes = sum(int(statistics.get(key, 0)) for key in cache_keys)
        used_bytes = max(0, int(usage or 0) - cache_bytes)
        available = min(available, min(map(_parse_limit, limits)) - used_bytes)
    return max(0, available)


def _find_directories(controller: str) -> Iterator[Path]:
    """The directories of this process's group and of its visible ancestors, in each hierarchy with `controller`."""
    groups = {}
    for line in _read_text(PROC_DIRECTORY / "cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers:
            groups["cgroup2"] = PurePosixPath(path)
        elif controller in controllers.split(","):
            groups["cgroup"] = PurePosixPath(path)
    for line in _read_text(PROC_DIRECTORY / "mountinfo").splitlines():
        mount_fields, _, filesystem_fields = line.partition(" - ")
        filesystem, *_, options = filesystem_fields.split(" ")
        if filesystem not in groups or (filesystem == "cgroup" and controller not in options.split(",")):
            continue
        mount_root, mount_point = map(_unescape_path, mount_fields.split(" ")[3:5])
        group = groups[filesystem]
        # The limits of a mounted subtree do not apply to a group outside it.
        if group.is_relative_to(mount_root) and ".." not in (relative := group.relative_to(mount_root)).parts:
            yield from (Path(mount_point, level) for level in (relative, *relative.parents))


def _unescape_path(path: str) -> str:
    """mountinfo writes whitespace and backslashes as octal escapes."""
    return re.sub(r"\\([0-7]{3})", lambda match: chr(int(match[1], 8)), path)


def _parse_limit(text: str) -> float:
    """No limit is "max" in v2, -1 in v1, or a missing file."""
    return int(text) if text.isdecimal() else math.inf


def _read_text(path: Path) -> str:
    """Empty if the file is unreadable, as it is for a disabled controller and on other operating systems."""
    try:
        return path.read_text(encoding="utf-8", errors="surrogateescape").strip()
    except OSError:
        return ""
