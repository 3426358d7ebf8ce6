"""The progress bar."""

import functools
import os
import sys
import time
from typing import Any, Self

lazy from tqdm.auto import tqdm
lazy from tqdm.std import TqdmDefaultWriteLock  # type: ignore[attr-defined]

_DELAY_SECONDS = 1
_FALSE_VALUES = frozenset({"", "0", "false", "no", "off"})


class ProgressBar:
    """A bar that appears after `_DELAY_SECONDS`, in a terminal or a notebook. A shorter job never imports tqdm."""

    def __init__(self, total: int, unit: str) -> None:
        self._total = total
        self._unit = unit
        self._display_time = time.monotonic() + _DELAY_SECONDS
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def set_completed(self, count: int) -> None:
        if self._bar is not None:
            self._bar.update(count - self._bar.n)
        elif time.monotonic() >= self._display_time and _is_bar_enabled():
            self._bar = _make_bar_class()(total=self._total, initial=count, unit=self._unit, leave=False, miniters=0)


def _is_bar_enabled() -> bool:
    # tqdm's notebook bar ignores TQDM_DISABLE, and its test for a terminal hides the text bar in a notebook.
    if sys.stderr is None or getattr(sys.stderr, "closed", False):
        return False
    if os.environ.get("TQDM_DISABLE", "").lower() not in _FALSE_VALUES:
        return False
    return "ipykernel" in sys.modules or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())


@functools.cache
def _make_bar_class() -> Any:
    """A tqdm without the monitor thread, and without the multiprocessing lock, which fixes the start method."""
    bar_class: Any = type("ProgressBar", (tqdm,), {"monitor_interval": 0})
    bar_class.set_lock(TqdmDefaultWriteLock.th_lock)
    return bar_class
