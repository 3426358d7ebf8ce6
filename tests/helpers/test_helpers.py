"""The shared checks reject wrong results."""

import pytest
import riskcurve as rc

from helpers.assertions import assert_theory_matches_simulation
from helpers.data import ORTHOGONAL_X, ORTHOGONAL_Y
from helpers.models import SMALL_LASSO
from helpers.reference import compute_kkt_violation


@pytest.mark.parametrize("solver_intercept", [False, True])
@pytest.mark.parametrize("problem_intercept", [False, True])
def test_kkt_violation_detects_missing_or_spurious_intercept(solver_intercept, problem_intercept):
    y = ORTHOGONAL_Y + 3
    solution = rc.solve(ORTHOGONAL_X, y, 0.5, intercept=solver_intercept)
    violation = compute_kkt_violation(ORTHOGONAL_X, y, 0.5, solution, intercept=problem_intercept)
    assert violation == pytest.approx(0 if solver_intercept == problem_intercept else 1)


def test_agreement_check_rejects_infinite_standard_error():
    with pytest.raises(AssertionError, match="standard error inf"):
        assert_theory_matches_simulation(SMALL_LASSO, trials=1)
