"""Brent's method for a minimum, from "Algorithms for Minimization without Derivatives", chapter 5.

Unlike SciPy's, it starts from three known points, so its first step is parabolic, and it needs no import that would
take hundreds of times as long as a search.
"""

import math
from collections.abc import Callable

_GOLDEN_SECTION = (3 - math.sqrt(5)) / 2


def refine_minimum(function: Callable[[float], float], low: float, best: float, high: float, tolerance: float) -> float:
    """Return a local minimizer in (low, high), to within `tolerance`.

    `function` should cache its values, which may be infinite. At `best` it is no greater than at `low` and `high`.
    """
    second, third = sorted((low, high), key=function)
    step = previous_step = high - low
    while max(best - low, high - best) > 2 * tolerance:
        longer_side = high - best if high - best > best - low else low - best
        parabolic_step = _compute_parabolic_step(function, best, second, third)
        if abs(parabolic_step) < abs(previous_step) / 2 and low < best + parabolic_step < high:
            previous_step, step = step, parabolic_step
        else:
            previous_step, step = longer_side, _GOLDEN_SECTION * longer_side
        if abs(step) < tolerance or not low + tolerance < best + step < high - tolerance:
            step = math.copysign(tolerance, longer_side)
        trial = best + step
        if function(trial) < function(best):
            low, high = (best, high) if step > 0 else (low, best)
            best, second, third = trial, best, second
        else:
            low, high = (low, trial) if step > 0 else (trial, high)
            second, third, _ = sorted((trial, second, third), key=function)
    return best


def _compute_parabolic_step(function: Callable[[float], float], best: float, second: float, third: float) -> float:
    """Return the distance from `best` to the vertex of the parabola through the three points, or NaN."""
    second_term = (best - second) * (function(best) - function(third))
    third_term = (best - third) * (function(best) - function(second))
    if second_term == third_term:
        return math.nan
    return ((best - third) * third_term - (best - second) * second_term) / (2 * (second_term - third_term))
