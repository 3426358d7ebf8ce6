"""Simulation of iterates against plain recursions, their sweeps, and their arguments."""

import itertools
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import riskcurve as rc
import scipy.sparse
from matplotlib.figure import Figure

from helpers.models import SMALL_LASSO

KEEP_COEFFICIENTS = {"coef": lambda coef, teacher: coef}
_rng = np.random.default_rng(0)
ROWS = _rng.standard_t(3, (120, 30)) * (_rng.random((120, 30)) < 0.4) * np.geomspace(0.1, 10, 30)
LABELS = ROWS[:, 10] + _rng.standard_normal(120) + 1
CLASSES = rc.TwoClasses(n_samples=60, means=ROWS[:2] / 10, lam=3)
# The keys are the row names of the coverage table in docs/iterates.md.
COVERAGE_MODELS = {
    "Regression on IID": SMALL_LASSO,
    "Regression on IID, Huber": SMALL_LASSO.replace(loss=rc.Huber(0.5)),
    "Regression on other designs": SMALL_LASSO.replace(design=rc.RandomFeatures("relu", 40)),
    "Regression.from_data": rc.Regression.from_data(ROWS, LABELS, 60, 0.1),
    "Classification": rc.Classification(n_samples=60, n_features=30, teacher=rc.Sparse(0.5, 4), lam=0.05),
    "TwoClasses": CLASSES,
    "TwoClasses with covariances": CLASSES.replace(covariances=[np.eye(30), 2 * np.eye(30)]),
    "TwoClasses.from_data": rc.TwoClasses.from_data(ROWS, LABELS > 1, 60, 3),
    "A loss with a kink": SMALL_LASSO.replace(loss=rc.Absolute()),
}


def soft_threshold(x, threshold):
    return x - np.clip(x, -threshold, threshold)


def run_proximal_gradient(X, y, alphas, step_size, iteration_count, is_accelerated):
    """Return each iterate of the Lasso on the mean loss."""
    coef = point = np.zeros(X.shape[1])
    t = 1
    iterates = []
    for _ in range(iteration_count):
        previous, previous_t = coef, t
        coef = soft_threshold(point + step_size * X.T @ (y - X @ point) / len(y), step_size * alphas)
        t = (1 + np.sqrt(1 + 4 * t**2)) / 2
        point = coef + is_accelerated * (previous_t - 1) / t * (coef - previous)
        iterates.append(coef)
    return np.array(iterates)


@pytest.mark.parametrize("method", ["ista", "fista"])
@pytest.mark.parametrize("step_size", [None, 0.05])
def test_regression_follows_plain_recursion(method, step_size):
    data = SMALL_LASSO.sample(seed=3)
    n, m = data.X.shape
    step = m * (step_size or (1 + np.sqrt(m / n)) ** -2)
    iterates = run_proximal_gradient(data.X, data.y, SMALL_LASSO.alpha, step, 15, method == "fista")
    result = rc.simulate(SMALL_LASSO, 1, 3, method, statistics=KEEP_COEFFICIENTS, n_iterations=15, step_size=step_size)
    np.testing.assert_allclose(result.coef, iterates[-1], atol=1e-12)
    np.testing.assert_allclose(result.trace, SMALL_LASSO.noise + ((iterates - data.coef) ** 2).mean(axis=1))
    assert result.train_error == pytest.approx(np.mean((data.y - data.X @ iterates[-1]) ** 2))


@pytest.mark.parametrize(
    "model",
    [
        CLASSES.replace(intercept=True, balance=0.3),
        COVERAGE_MODELS["TwoClasses.from_data"],
        rc.TwoClasses.from_data(scipy.sparse.csr_array(ROWS), LABELS > 1, 60, 3),
    ],
    ids=["gaussian", "dense rows", "sparse rows"],
)
def test_intercept_is_an_unpenalized_column(model):
    data = model.sample()
    X = np.column_stack([scipy.sparse.csr_array(data.X).toarray(), np.ones(len(data.y))])
    iterates = run_proximal_gradient(X, data.y, np.r_[np.full(30, model.alpha), 0], 1e-3, 10, True)
    result = rc.simulate(model, 1, method="fista", n_iterations=10, step_size=1e-3)
    assert iterates[-1, :-1].any()
    np.testing.assert_allclose(result.coef_mean, iterates[-1, :-1], atol=1e-12)


def test_message_passing_follows_plain_recursion():
    model = SMALL_LASSO.replace(penalty=rc.L2())
    data = model.sample()
    gamma = model.n_features / model.n_samples
    # For ridge D = 1/(1 + b), so b solves a quadratic equation.
    b = np.roots([1, 1 - gamma - model.lam, -model.lam]).max()
    coef, message = np.zeros(model.n_features), data.y
    for _ in range(6):
        coef = (coef + gamma * data.X.T @ message) / (1 + b)
        message = data.y - data.X @ coef + gamma / (1 + b) * message
    result = rc.simulate(model, 1, method="amp", statistics=KEEP_COEFFICIENTS, n_iterations=6)
    np.testing.assert_allclose(result.coef, coef, atol=1e-4)


@pytest.mark.parametrize("name", [name for name in COVERAGE_MODELS if "kink" not in name])
def test_default_step_converges_to_minimizer(name):
    model = COVERAGE_MODELS[name]
    result = rc.simulate(model, 2, method="fista", n_iterations=3000)
    assert result.objective == pytest.approx(rc.simulate(model, 2).objective, rel=1e-3)


def read_coverage_table():
    text = (Path(__file__).parents[2] / "docs/iterates.md").read_text(encoding="utf-8").replace("`", "")
    cell = "(theory|simulation|neither)"
    rows = re.findall(rf"^\| (.+?) \| {cell} \| {cell} \|$", text, re.MULTILINE)
    assert [name for name, *_ in rows] == list(COVERAGE_MODELS)
    return [
        (name, method, coverage)
        for name, gradient, amp in rows
        for method, coverage in [("ista", gradient), ("fista", gradient), ("amp", amp)]
    ]


@pytest.mark.parametrize(("name", "method", "coverage"), read_coverage_table())
def test_coverage_is_as_documented(name, method, coverage):
    model = COVERAGE_MODELS[name]
    options = {"method": method, "n_iterations": 3}
    if coverage == "theory":
        assert rc.theory(model, **options).trace.shape == (3,)
    else:
        with pytest.raises(NotImplementedError):
            rc.theory(model, **options)
    if coverage == "neither":
        with pytest.raises(ValueError, match="method"):
            rc.simulate(model, 2, **options)
    else:
        assert rc.simulate(model, 2, **options).samples.trace.shape == (2, 3)


def test_sweep_equals_separate_runs():
    axes = {"step_size": [0.1, 0.05], "lam": [0.1, 0.3], "n_iterations": [4, 1, 4]}
    with ThreadPoolExecutor(2) as executor:
        curve = rc.sweep(SMALL_LASSO, 3, method="fista", draws=2, executor=executor, **axes)
    assert curve.shape == (2, 2, 3)
    for index, (step_size, lam, count) in zip(np.ndindex(curve.shape), itertools.product(*axes.values()), strict=True):
        model = SMALL_LASSO.replace(lam=lam)
        options = {"method": "fista", "n_iterations": count, "step_size": step_size}
        assert curve.theory.objective[index] == pytest.approx(rc.theory(model, draws=2, **options).objective)
        simulation = rc.simulate(model, 3, **options)
        assert curve.simulation.objective[index] == pytest.approx(simulation.objective)
        assert curve.simulation.bias[index] == pytest.approx(simulation.bias)
    assert list(curve.to_pandas().columns[:4]) == [*axes, "theory_test_error"]
    assert curve.plot(ax=Figure().add_subplot()).get_xlabel() == "n_iterations"


def test_sweep_over_iteration_counts_is_one_run():
    prox_calls = []

    def apply_prox(x, step):
        prox_calls.append(len(x))
        return soft_threshold(x, step)

    model = SMALL_LASSO.replace(penalty=rc.CustomPenalty(np.abs, apply_prox))
    call_counts = []
    for iteration_counts in ([10], range(1, 11)):
        prox_calls.clear()
        rc.sweep(model, 2, method="ista", draws=2, n_iterations=iteration_counts)
        call_counts.append(sum(size >= model.n_features for size in prox_calls))
    assert call_counts[0] == call_counts[1] >= 40


def test_scalar_iteration_count_is_not_an_axis():
    curve = rc.sweep(lambda lam: SMALL_LASSO.replace(lam=lam), 2, method="amp", n_iterations=4, lam=[0.1, 0.2])
    assert curve.theory.trace.shape == curve.simulation.trace.shape == (2, 4)


def test_model_function_keeps_its_own_step_size_argument():
    curve = rc.sweep(lambda step_size: SMALL_LASSO.replace(lam=step_size), step_size=[0.1])
    assert curve.theory.test_error[0] == pytest.approx(rc.theory(SMALL_LASSO).test_error)


def test_diverged_curve_has_trace_table_and_plot():
    curve = rc.sweep(SMALL_LASSO, 2, method="ista", draws=2, n_iterations=150, step_size=[0.1, 0.5, 5])
    for result in (curve.theory, curve.simulation):
        assert np.isfinite(result.trace[:, 0]).all()
        assert result.trace[2, -1] == np.inf
    assert not curve.to_pandas().isna().any(axis=None)
    curve.plot(ax=Figure().add_subplot()).figure.canvas.draw()


@pytest.mark.parametrize(
    "function", [rc.theory, rc.simulate, lambda model, **options: rc.sweep(model, lam=[0.1], **options)]
)
@pytest.mark.parametrize(
    ("options", "error_type", "message"),
    [
        ({"n_iterations": 5}, ValueError, "n_iterations needs method"),
        ({"method": "amp"}, ValueError, "needs n_iterations"),
        ({"method": "ista", "step_size": 0.1}, ValueError, "step_size needs n_iterations"),
        ({"method": "amp", "n_iterations": 5, "step_size": 0.1}, ValueError, "step_size"),
        ({"method": "ista", "n_iterations": 0}, ValueError, "n_iterations"),
        ({"method": "ista", "n_iterations": 2.5}, ValueError, "n_iterations"),
        ({"method": "ista", "n_iterations": True}, TypeError, "n_iterations"),
        ({"method": "ista", "n_iterations": 5, "step_size": 0}, ValueError, "step_size"),
        ({"method": "ista", "n_iterations": 5, "step_size": np.nan}, ValueError, "step_size"),
    ],
)
def test_invalid_argument_is_named(function, options, error_type, message):
    with pytest.raises(error_type, match=message):
        function(SMALL_LASSO, **options)


def test_tolerance_is_rejected_with_iteration_count():
    with pytest.raises(ValueError, match="tol"):
        rc.simulate(SMALL_LASSO, method="ista", n_iterations=5, tol=1e-3)
