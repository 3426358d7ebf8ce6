"""The largest sample size at which a target is missed.

A metric need not be monotone in the sample size, since it can peak at an interpolation threshold. So the search scans a
grid of sizes from the largest down to the first that misses the target, and then narrows that bracket.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from riskcurve._planning.brent import refine_minimum

# Tuned: the sizes in one call of the core.
_BLOCK_SIZE = 32
# Tuned: a Monte Carlo theory resolves the size to one part in this many.
_MONTE_CARLO_RESOLUTION = 200
# Derived: a peak is located to well within one sample.
_PEAK_TOLERANCE = 0.1


class SizeBracket(NamedTuple):
    low: int | None
    """A size that misses a target, or None if none does."""
    high: int
    """The next size that the search resolves. It meets the targets, as do all larger ones."""


@dataclass(frozen=True)
class SizeScan:
    compute_violation: Callable[[int], float]
    """Positive if and only if a target is missed. It should cache its values."""
    is_monte_carlo: bool
    prefetch: Callable[[Sequence[int]], None] = lambda sizes: None

    def find_bracket(self, sizes: Sequence[int]) -> SizeBracket:
        """`sizes` decrease, and the first meets the targets."""
        low = self._find_largest_violation(sizes)
        if low is None:
            return SizeBracket(None, sizes[-1])
        high = min(size for size in sizes if size > low)
        widths = [math.inf, math.inf]
        while high - low > (resolution := max(1, high // _MONTE_CARLO_RESOLUTION) if self.is_monte_carlo else 1):
            # Bisection takes over if two interpolations have not halved the bracket.
            middle = self._interpolate_root(low, high) if high - low < widths[-2] / 2 else (low + high) // 2
            middle = min(max(middle, low + resolution), high - resolution)
            middle = max(middle, low + 1)
            widths.append(high - low)
            low, high = (middle, high) if self.compute_violation(middle) > 0 else (low, middle)
        return SizeBracket(low, high)

    def _interpolate_root(self, low: int, high: int) -> int:
        """Errors decay about as 1/n, so the interpolation is linear in that."""
        low_violation, high_violation = self.compute_violation(low), self.compute_violation(high)
        fraction = low_violation / (low_violation - high_violation)
        return round(1 / ((1 - fraction) / low + fraction / high)) if 0 < fraction < 1 else (low + high) // 2

    def _find_largest_violation(self, sizes: Sequence[int]) -> int | None:
        """Return the first of the decreasing `sizes`, or of the peaks between them, that misses a target."""
        for i in range(1, len(sizes)):
            if (i - 1) % _BLOCK_SIZE == 0:
                self.prefetch(sizes[i : i + _BLOCK_SIZE])
            violation = self.compute_violation(sizes[i])
            if violation > 0:
                return sizes[i]
            if i < 2 or self.is_monte_carlo:
                continue
            if violation < self.compute_violation(sizes[i - 1]) > self.compute_violation(sizes[i - 2]):
                peak_size = self._find_peak(sizes[i], sizes[i - 1], sizes[i - 2])
                if self.compute_violation(peak_size) > 0:
                    return peak_size
        return None

    def _find_peak(self, low: int, middle: int, high: int) -> int:
        tolerance = max(_PEAK_TOLERANCE, 4 * math.ulp(high))
        return round(refine_minimum(lambda size: -self.compute_violation(round(size)), low, middle, high, tolerance))
