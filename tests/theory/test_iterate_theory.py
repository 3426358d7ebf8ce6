"""The theory of iterates, against reference values, simulation and the theory of the minimizer."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.models import CLASS_MEANS, FEATURE_COUNT, LASSO, MEDIUM_CLASSES, MEDIUM_LASSO

METHODS = ["ista", "fista", "amp"]
SHIFTED_CLASSES = MEDIUM_CLASSES.replace(means=CLASS_MEANS + 0.03, balance=0.3, intercept=True)
ASYMMETRIC_PENALTY = rc.CustomPenalty(lambda x: np.maximum(x, -2 * x), lambda x, step: x - np.clip(x, -2 * step, step))
FIXED_TEACHER = np.linspace(-2, 3, FEATURE_COUNT) * (np.arange(FEATURE_COUNT) % 8 == 0)
REGRESSIONS = {
    "lasso": MEDIUM_LASSO,
    "ridge": MEDIUM_LASSO.replace(penalty=rc.L2(), design=rc.IID("rademacher")),
    "elastic net": MEDIUM_LASSO.replace(penalty=rc.ElasticNet(1, 0.5), teacher=FIXED_TEACHER),
    "bridge": MEDIUM_LASSO.replace(penalty=rc.Bridge(1.5), noise=rc.Mixture([0.9, 0.1], [0, 1], [0.1, 1])),
    "custom": MEDIUM_LASSO.replace(penalty=ASYMMETRIC_PENALTY, teacher=rc.Mixture([0.8, 0.2], [0, 2], [0, 0.1])),
    "least squares": MEDIUM_LASSO.replace(lam=0, n_samples=900),
}
CLASSIFIERS = {
    "lasso": MEDIUM_CLASSES,
    "intercept": SHIFTED_CLASSES,
    "bridge": SHIFTED_CLASSES.replace(penalty=rc.Bridge(1.5), intercept=False),
}


def assert_metrics_agree(first, second, names, rtol):
    for name in names:
        values = getattr(first, name), getattr(second, name)
        stderr = np.hypot(getattr(first.stderr, name), getattr(second.stderr, name))
        assert np.isfinite([*values, stderr]).all(), name
        assert np.all(np.abs(values[0] - values[1]) <= 4 * stderr + rtol * np.abs(values[1]) + 1e-9), (name, values)


def list_metric_names(prediction):
    return [name for name in prediction.to_dict() if not name.startswith("coef")]


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("ista", [0.1168, 0.1094, 0.1015, 0.0967, 0.0920, 0.0887]),
        ("fista", [0.1168, 0.1094, 0.0996, 0.0926, 0.0861, 0.0850]),
    ],
)
def test_trace_matches_reference_values(method, expected):
    prediction = rc.theory(LASSO, method=method, n_iterations=35)
    np.testing.assert_allclose(prediction.trace[[0, 1, 4, 9, 19, 34]], expected, atol=5e-4)
    assert prediction.trace[-1] == pytest.approx(prediction.test_error)
    assert 0 < prediction.stderr.test_error < 0.003 * prediction.test_error
    assert prediction.state.step_size == pytest.approx((1 + np.sqrt(2)) ** -2)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", REGRESSIONS)
def test_regression_matches_simulation(name, method):
    curve = rc.sweep(REGRESSIONS[name], trials=40, draws=4, method=method, n_iterations=[1, 2, 5, 12])
    assert_metrics_agree(curve.theory, curve.simulation, list_metric_names(curve.theory), rtol=0.02)


@pytest.mark.parametrize("method", ["ista", "fista"])
@pytest.mark.parametrize("name", CLASSIFIERS)
def test_classes_match_simulation(name, method):
    curve = rc.sweep(CLASSIFIERS[name], trials=40, draws=4, method=method, n_iterations=[1, 2, 5, 12])
    assert_metrics_agree(curve.theory, curve.simulation, list_metric_names(curve.theory), rtol=0.02)


def test_coefficient_moments_match_simulation():
    mean = 0.3 * (np.arange(200) < 20)
    model = rc.TwoClasses(n_samples=150, means=[-mean, mean], lam=8)
    curve = rc.sweep(model, trials=200, method="fista", n_iterations=[1, 4, 15])
    for group in (slice(20), slice(20, None)):
        for name in ("coef_mean", "coef_std"):
            predicted, simulated = (getattr(result, name)[:, group] for result in (curve.theory, curve.simulation))
            np.testing.assert_allclose(predicted.mean(axis=1), simulated.mean(axis=1), rtol=0.04, atol=5e-4)


@pytest.mark.parametrize(
    ("model", "method", "iteration_count", "rtol"),
    [
        (LASSO.replace(lam=0.4), "ista", 100, 0.003),
        (LASSO, "fista", 80, 0.003),
        (LASSO, "amp", 100, 1e-4),
        (LASSO.replace(lam=0), "amp", 1000, 0.01),
        (REGRESSIONS["bridge"], "amp", 60, 1e-4),
        (SHIFTED_CLASSES, "fista", 100, 0.003),
        (rc.TwoClasses(n_samples=100, means=np.outer([-1, 1], np.arange(200) < 4), lam=110), "fista", 40, 0.003),
    ],
)
def test_iterates_tend_to_minimizer(model, method, iteration_count, rtol):
    prediction = rc.theory(model, method=method, n_iterations=iteration_count)
    names = set(list_metric_names(prediction)) - {"trace"}
    if model.lam == 0:
        names -= {"train_error", "objective"}  # their limit is zero
    assert_metrics_agree(prediction, rc.theory(model), names, rtol)


def test_standard_error_matches_spread_over_seeds():
    predictions = [rc.theory(LASSO, seed, 4, method="ista", n_iterations=4) for seed in range(30)]
    spread = np.std([prediction.test_error for prediction in predictions], ddof=1)
    reported = np.sqrt(np.mean([prediction.stderr.test_error**2 for prediction in predictions]))
    assert 0.6 < spread / reported < 1.6


def test_result_is_independent_of_thread_count():
    first, second = (rc.theory(SHIFTED_CLASSES, method="fista", n_iterations=5, threads=count) for count in (1, 3))
    np.testing.assert_equal(first.to_dict(), second.to_dict())


@pytest.mark.parametrize("method", METHODS)
def test_infinite_lam_keeps_coefficients_at_zero(method):
    prediction = rc.theory(LASSO.replace(lam=np.inf, penalty=rc.L2()), method=method, n_iterations=3)
    np.testing.assert_allclose(prediction.trace, 0.14, rtol=2e-3)
    assert (prediction.density, prediction.objective) == pytest.approx((0, 0.07), rel=2e-3)


@pytest.mark.parametrize("method", ["fista", "amp"])
def test_noiseless_error_vanishes_below_phase_transition(method):
    model = LASSO.replace(noise=0, lam=0, n_samples=4000)
    assert 0 <= rc.theory(model, draws=2, method=method, n_iterations=150).test_error < 1e-12


@pytest.mark.parametrize("model", [MEDIUM_CLASSES, SHIFTED_CLASSES, MEDIUM_CLASSES.replace(means=0 * CLASS_MEANS)])
def test_default_step_is_inverse_of_largest_curvature(model):
    model = model.replace(n_samples=1800, means=np.tile(model.means, 3))
    X = model.sample().X
    X = np.column_stack([X, np.full(len(X), float(model.intercept))])
    step_size = rc.theory(model, draws=2, method="ista", n_iterations=1).state.step_size
    assert 1 / step_size == pytest.approx(np.linalg.eigvalsh(X.T @ X / len(X))[-1], rel=0.05)


@pytest.mark.parametrize("method", ["ista", "fista"])
@pytest.mark.parametrize(("model", "final_error"), [(MEDIUM_LASSO, np.inf), (SHIFTED_CLASSES, 0.5)])
def test_large_step_diverges_without_nan(model, final_error, method):
    curve = rc.sweep(model, trials=2, draws=2, method=method, n_iterations=[1, 8, 200], step_size=[2, 1e90])
    for result in (curve.theory, curve.simulation):
        for values in (result.to_dict(), result.stderr.to_dict()):
            assert [name for name, value in values.items() if np.isnan(value).any()] == []
        assert 100 * result.objective[0, 0] < result.objective[1, 0] < np.inf
        assert np.all(result.objective[2] == np.inf)
        assert np.all(result.test_error[2] == final_error)


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (LASSO, {"n_iterations": 1001}, "n_iterations=1001, which is over 1000"),
        (LASSO, {"finite_size": True}, "finite_size"),
        (LASSO.replace(n_features=1e7), {}, "features for each sample"),
        (LASSO.replace(loss=rc.Huber(1)), {}, "Huber"),
    ],
)
def test_unsupported_request_names_its_cause(model, options, message):
    with pytest.raises(NotImplementedError, match=message):
        rc.theory(model, **{"method": "ista", "n_iterations": 5} | options)


def test_method_without_iteration_count_gives_minimizer():
    assert rc.theory(LASSO, method="fista").test_error == rc.theory(LASSO).test_error
