"""The metrics, determinism, traces and statistics of `simulate`."""

import numpy as np
import pytest
import riskcurve as rc
from scipy import special, stats

from helpers.models import SMALL_LASSO

SMALL_CLASSES = rc.TwoClasses(
    n_samples=60, means=np.outer([-1, 1], np.full(40, 0.2)), lam=3, intercept=True, balance=0.4
)


def test_regression_trial_matches_solve_on_sample():
    data = SMALL_LASSO.sample(7)
    trial = rc.simulate(SMALL_LASSO, trials=1, seed=7)
    coef = rc.solve(data.X, data.y, SMALL_LASSO.alpha).coef
    train_error = np.mean((data.y - data.X @ coef) ** 2)
    fitted_support = coef != 0
    true_support = data.coef != 0
    estimation_error = np.mean((coef - data.coef) ** 2)
    actual = trial.to_dict()
    assert actual.pop("bias") + actual.pop("variance") == pytest.approx(estimation_error)
    assert actual == pytest.approx(
        {
            "test_error": 0.1 + estimation_error,
            "excess_risk": estimation_error,
            "estimation_error": estimation_error,
            "train_error": train_error,
            "objective": train_error / 2 + 0.1 * np.abs(coef).mean(),
            "density": fitted_support.mean(),
            "l1_norm": np.abs(coef).mean(),
            "tpp": fitted_support[true_support].mean(),
            "fdp": (~true_support[fitted_support]).mean(),
        }
    )


def test_two_class_trial_matches_solve_on_sample():
    data = SMALL_CLASSES.sample(7)
    trial = rc.simulate(SMALL_CLASSES, trials=1, seed=7)
    solution = rc.solve(data.X, data.y, SMALL_CLASSES.alpha, intercept=True)
    scores = SMALL_CLASSES.means @ solution.coef + solution.intercept
    np.testing.assert_allclose(trial.coef_mean, solution.coef, atol=1e-12)
    np.testing.assert_allclose(trial.score_mean, scores)
    assert trial.test_error == pytest.approx(
        [0.6, 0.4] @ special.ndtr([1, -1] * scores / np.linalg.norm(solution.coef))
    )
    assert trial.objective == pytest.approx(60 * solution.objective)


@pytest.mark.parametrize("method", ["auto", "fista", "matrix-free", "auxiliary"])
def test_result_depends_on_seed_and_not_on_thread_count(method):
    test_errors = [
        rc.simulate(SMALL_LASSO, 5, seed, method, threads=threads).samples.test_error
        for seed, threads in [(1, 1), (1, 3), (2, 1)]
    ]
    np.testing.assert_array_equal(test_errors[0], test_errors[1])
    assert not np.isin(test_errors[0], test_errors[2]).any()


@pytest.mark.parametrize("method", ["auto", "matrix-free"])
def test_single_trial_is_independent_of_thread_count(method):
    model = (
        SMALL_LASSO.replace(n_samples=2100, n_features=3000)
        if method == "auto"
        else SMALL_LASSO.replace(n_samples=60_000, n_features=60_000)
    )
    serial, parallel = (rc.simulate(model, 1, method=method, threads=threads).to_dict() for threads in (1, 2))
    assert serial == parallel


@pytest.mark.parametrize("method", ["ista", "fista", "matrix-free"])
@pytest.mark.parametrize("model", [SMALL_LASSO, SMALL_CLASSES])
def test_the_trace_ends_at_the_test_error(method, model):
    result = rc.simulate(model, 3, method=method, trace=True)
    assert result.samples.trace.shape == (3, len(result.trace))
    assert result.trace[0] != result.trace[-1] == pytest.approx(result.test_error)


def test_statistics_are_averaged_and_propagate_exceptions():
    result = rc.simulate(SMALL_LASSO, 4, statistics={"mse": lambda coef, teacher: np.mean((coef - teacher) ** 2)})
    np.testing.assert_allclose(result.samples.mse, result.samples.estimation_error)
    assert result.stderr.mse == pytest.approx(stats.sem(result.samples.mse))
    with pytest.raises(ZeroDivisionError):
        rc.simulate(SMALL_LASSO, 4, statistics={"failing": lambda coef, teacher: 1 / 0})
