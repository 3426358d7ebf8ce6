"""The available memory. Overcommit defers an allocation failure to the OOM killer, so large jobs check first."""

lazy import psutil

from riskcurve._resources.threads import get_usable_address_space
lazy from riskcurve._resources import cgroups

# Smaller requests are granted without querying the operating system.
_MIN_CHECKED_BYTES = 2**27
# The rest of the available memory is a margin for errors in the estimates.
_USABLE_FRACTION = 0.9


def get_memory_budget(requested_bytes: float) -> float:
    """Return `requested_bytes`, or the number of bytes that may be allocated if that is smaller."""
    if requested_bytes < _MIN_CHECKED_BYTES:
        return requested_bytes
    return min(requested_bytes, _USABLE_FRACTION * _get_available_memory())


def check_available_memory(required_bytes: float, description: str, advice: str = "") -> None:
    """Raise MemoryError if `required_bytes` exceeds the budget. The message starts with `description`."""
    budget = get_memory_budget(required_bytes)
    if required_bytes > budget:
        raise MemoryError(
            f"{description} needs about {required_bytes / 1e9:,.2f} GB of memory, "
            f"and {budget / 1e9:,.2f} GB is free{advice}"
        )


def _get_available_memory() -> float:
    """Return the bytes that the system, the control groups and RLIMIT_AS all allow this process to allocate."""
    address_bytes = max(0, get_usable_address_space() - psutil.Process().memory_info().vms)
    return min(psutil.virtual_memory().available, cgroups.read_available_memory(), address_bytes)
