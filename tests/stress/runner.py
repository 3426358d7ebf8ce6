"""Runs the cases of one suite, and bounds the number of errors of each kind."""

import faulthandler
import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import riskcurve as rc
from scipy.stats import binom

CASE_TIMEOUT_SECONDS = 120
# The probability that a count exceeds its limit although the true fraction is at the bound.
FALSE_ALARM_PROBABILITY = 1e-3

# Errors that state why no result exists: the exception type, and a pattern of the message.
EXPECTED_ERRORS = {
    "separable": (ValueError, "separable"),
    "single class": (ValueError, "only one class"),
    "unsupported": (NotImplementedError, "does not cover"),
    "unresolvable": (rc.ConvergenceError, "too large to resolve"),
    "inexact prox": (rc.ConvergenceError, "its prox"),
    "inaccurate": (AssertionError, "^inaccurate"),
    "roundoff": (rc.ConvergenceError, "roundoff limits the gap"),
}


@dataclass(frozen=True)
class Suite:
    """`check_case(rng, log)` draws one case, passes its description to `log`, and raises if it fails."""

    name: str
    check_case: Callable
    default_case_count: int
    max_error_fractions: dict[str, float]


def classify_error(error):
    for outcome, (error_type, pattern) in EXPECTED_ERRORS.items():
        if isinstance(error, error_type) and re.search(pattern, str(error)):
            return outcome
    return "failed"


def run_case(suite, seed, index):
    """Return "passed", "failed" or a key of EXPECTED_ERRORS."""
    descriptions = []
    faulthandler.dump_traceback_later(CASE_TIMEOUT_SECONDS, exit=True)
    try:
        suite.check_case(np.random.default_rng([seed, index]), descriptions.append)
    except Exception as error:
        outcome = classify_error(error)
        if outcome not in suite.max_error_fractions:
            print(index, type(error).__name__, error, *descriptions, flush=True)
        return outcome
    finally:
        faulthandler.cancel_dump_traceback_later()
    return "passed"


def run_suite(suite, case_count, seed):
    """Print the outcomes, and return whether every count of errors is within its limit."""
    outcomes = Counter()
    max_seconds = 0.0
    for index in range(case_count):
        start = time.perf_counter()
        outcomes[run_case(suite, seed, index)] += 1
        max_seconds = max(max_seconds, time.perf_counter() - start)
    print(f"{suite.name}: {dict(outcomes)}; slowest case {max_seconds:.2f} s")
    is_within_limits = True
    for outcome in outcomes.keys() - {"passed"}:
        limit = binom.isf(FALSE_ALARM_PROBABILITY, case_count, suite.max_error_fractions.get(outcome, 0))
        if outcomes[outcome] > limit:
            print(f"{suite.name}: FAILED, {outcomes[outcome]} cases are {outcome!r} and the limit is {limit:.0f}")
            is_within_limits = False
    return is_within_limits
