"""The resources of one call into the core."""

from collections.abc import Callable

from riskcurve import _core
from riskcurve._resources.memory import check_available_memory
from riskcurve._resources.threads import resolve_thread_count


def make_context(threads: int | None, on_poll: Callable[[], None] | None = None) -> _core.ExecutionContext:
    """Validate a `threads` argument, and return a context that checks large allocations and responds to Ctrl-C.

    Use it on the thread that created it. That thread calls `on_poll` periodically, which can raise to cancel the work.
    """
    return _core.ExecutionContext(resolve_thread_count(threads), _check_allocation, on_poll)


def _check_allocation(byte_count: int) -> None:
    check_available_memory(byte_count, "the next step of this work")
