"""Wall-clock timing. Uses only the standard library, so that the peers' interpreter can import it."""

import multiprocessing
import time
from dataclasses import dataclass
from functools import partial
from statistics import median

ROUND_COUNT = 5
SECONDS_PER_ROUND = 0.2


@dataclass(frozen=True)
class Timings:
    """The time of each side in each round."""

    own_seconds: list[float]
    peer_seconds: list[float]

    @property
    def ratios(self):
        return [peer / own for own, peer in zip(self.own_seconds, self.peer_seconds, strict=True)]

    def divide(self, own_count, peer_count):
        """Return the times per item, for calls that process `own_count` and `peer_count` items."""
        return Timings(
            [seconds / own_count for seconds in self.own_seconds],
            [seconds / peer_count for seconds in self.peer_seconds],
        )


def time_call(function):
    """Return the duration of one call, and its result."""
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def measure_seconds(function):
    """Return the median duration of the calls that fill SECONDS_PER_ROUND."""
    durations = []
    total_seconds = 0.0
    while total_seconds < SECONDS_PER_ROUND:
        durations.append(time_call(function)[0])
        total_seconds += durations[-1]
    return median(durations)


def finishes_within(function, timeout_seconds):
    """Return whether one call, in a child process, succeeds before the timeout."""
    child = multiprocessing.get_context("fork").Process(target=function)
    child.start()
    child.join(timeout_seconds)
    child.kill()
    child.join()
    return child.exitcode == 0


def interleave_measurements(measure_own, measure_peer, round_count=ROUND_COUNT):
    """Alternate two functions that return a duration, so that a change in machine load affects both."""
    timings = Timings([], [])
    for _ in range(round_count):
        timings.peer_seconds.append(measure_peer())
        timings.own_seconds.append(measure_own())
    return timings


def time_interleaved(run_own, run_peer):
    """Time two functions in alternation."""
    return interleave_measurements(partial(measure_seconds, run_own), partial(measure_seconds, run_peer))
