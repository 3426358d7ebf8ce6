"""Runs random extreme and degenerate inputs.

It fails on a NaN, a value out of range, a wrong result, a timeout, an unexpected error, or too many expected errors.
"""

import argparse
import sys

from stress.accuracy_cases import check_accuracy
from stress.bayes_cases import check_bayes_error
from stress.estimator_cases import check_estimator
from stress.iterate_cases import check_iterate_simulation, check_iterate_theory
from stress.model_cases import check_monte_carlo_theory, check_simulation, check_sweep, check_theory
from stress.multiclass_cases import check_multiclass
from stress.runner import Suite, run_suite
from stress.solver_cases import check_solver

# The largest fraction of cases that may end in each expected error. Tuned: these are about 1.3 times the observed
# fractions for errors that the model implies, and near zero for numerical failures.
THEORY_ERROR_FRACTIONS = {"unsupported": 0.12, "single class": 0.006, "unresolvable": 1e-3, "inexact prox": 1e-4}
SUITES = [
    Suite("theory", check_theory, 100_000, THEORY_ERROR_FRACTIONS | {"separable": 0.015}),
    Suite("solver", check_solver, 10_000, {"separable": 0.075, "roundoff": 1e-3, "inexact prox": 1e-3}),
    Suite("sweep", check_sweep, 5000, THEORY_ERROR_FRACTIONS | {"separable": 0.065}),
    Suite("sampled", check_monte_carlo_theory, 1000, {"separable": 0.02, "unresolvable": 1e-3, "roundoff": 1e-3}),
    Suite("simulation", check_simulation, 5000, {"separable": 0.01, "roundoff": 1e-3, "inexact prox": 1e-3}),
    Suite("iterate_theory", check_iterate_theory, 1000, {}),
    Suite("iterate_simulation", check_iterate_simulation, 5000, {}),
    Suite("accuracy", check_accuracy, 500, {"inaccurate": 0.02}),
    Suite("multiclass", check_multiclass, 1000, {"unsupported": 0.05, "roundoff": 1e-3}),
    Suite("bayes", check_bayes_error, 2000, {}),
    Suite("estimator", check_estimator, 500, {}),
]


def main():
    parser = argparse.ArgumentParser(prog="./run stress", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    for suite in SUITES:
        parser.add_argument(f"--{suite.name}", type=int, default=suite.default_case_count, metavar="CASE_COUNT")
    arguments = vars(parser.parse_args())
    passed = [run_suite(suite, arguments[suite.name], arguments["seed"]) for suite in SUITES]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
