"""A sweep validates every point, and a point that fails does not stop the others."""

import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
import riskcurve as rc

from helpers.models import SMALL_LASSO

LOGISTIC = rc.Classification(n_samples=500, n_features=50, teacher=rc.Sparse(1, 5), lam=0, penalty=rc.L2())
RELU = SMALL_LASSO.replace(design=rc.RandomFeatures("relu", 30), noise=rc.Mixture([1], [0], [0.1]))


@pytest.fixture(scope="module", params=[None, ThreadPoolExecutor, ProcessPoolExecutor])
def executor(request):
    if request.param is None:
        yield None
        return
    with request.param(2) as pool:
        yield pool


@pytest.mark.parametrize(
    ("model", "axes", "message"),
    [
        (SMALL_LASSO.replace(design=rc.Diagonal([1, 2])), {"n_features": [100, 101, 102]}, "n_features=101"),
        (
            SMALL_LASSO.replace(design=rc.GaussianSurrogate(rc.Diagonal([1, 2]))),
            {"n_features": [2, 3, 4]},
            "n_features=3",
        ),
        (SMALL_LASSO.replace(penalty=rc.ElasticNet(1, 1)), {"l1": [1, 0, 2], "l2": [1, 0, 2]}, "l1=0, l2=0"),
        (lambda n: SMALL_LASSO.replace(n_samples=n), {"n": [10, -1, 20]}, "n=-1"),
    ],
)
def test_invalid_point_is_rejected(model, axes, message):
    with pytest.raises(ValueError, match=message):
        rc.sweep(model, **axes)


@pytest.mark.parametrize("model", [LOGISTIC, lambda n_features: LOGISTIC.replace(n_features=n_features)])
def test_theory_failure_keeps_other_points(model):
    with pytest.raises(ValueError, match=r"2 of 4 points, first at n_features=300: .*separable") as raised:
        rc.sweep(model, n_features=[50, 300, 100, 250])
    curve = pickle.loads(pickle.dumps(raised.value)).curve
    assert curve.finished.tolist() == [True, False, True, False]
    expected = [rc.theory(LOGISTIC).test_error, np.nan, rc.theory(LOGISTIC.replace(n_features=100)).test_error, np.nan]
    np.testing.assert_allclose(curve.theory.test_error, expected)


def test_failure_at_every_point_has_empty_curve():
    with pytest.raises(ValueError, match="2 of 2 points") as raised:
        rc.sweep(LOGISTIC, n_features=[300, 400])
    assert raised.value.curve.to_pandas().empty


def test_failing_lam_keeps_rest_of_path(executor):
    model = LOGISTIC.replace(n_samples=60)
    with pytest.raises(ValueError, match=r"1 of 6 points, first at n_features=80, lam=0\.0: .*separable") as raised:
        rc.sweep(model, 3, n_features=[80, 2], lam=[0.1, 0, 1], executor=executor)
    curve = raised.value.curve
    assert curve.finished.tolist() == [[True, False, True], [True, True, True]]
    for index, lam in ((0, 0.1), (2, 1)):
        expected = rc.simulate(model.replace(n_features=80, lam=lam), 3).samples.test_error
        np.testing.assert_array_equal(curve.simulation.samples.test_error[0, index], expected)


def raise_at_odd_width(coef, teacher):
    if len(coef) % 2:
        raise rc.ConvergenceError("odd width", len(coef))
    return 0


def test_simulation_failure_keeps_type_and_attributes(executor):
    with pytest.raises(rc.ConvergenceError, match="first at n_features=41: odd width") as raised:
        rc.sweep(SMALL_LASSO, 2, n_features=[41, 20, 21, 40], statistics={"odd": raise_at_odd_width}, executor=executor)
    assert raised.value.reached == 41
    expected = rc.sweep(SMALL_LASSO, 2, n_features=[20, 40]).simulation.test_error
    np.testing.assert_array_equal(raised.value.curve.to_pandas()["simulation_test_error"], expected)


def test_error_without_message_names_point_in_note():
    with pytest.raises(KeyError, match="first at n_features=30") as raised:
        rc.sweep(SMALL_LASSO, 1, n_features=[20, 30], statistics={"lookup": lambda coef, teacher: {20: 0}[len(coef)]})
    assert raised.value.args == (30,)


@pytest.mark.parametrize(
    ("error_type", "options"),
    [
        (ValueError, {"lam": [0, 0.1], "method": "fista"}),
        (ValueError, {"n_samples": [20.5, 20]}),
        (MemoryError, {"n_samples": [2 * 10**9, 20], "n_features": [10_000]}),
    ],
)
def test_point_that_cannot_be_simulated_fails_alone(error_type, options):
    with pytest.raises(error_type, match="1 of 2 points") as raised:
        rc.sweep(SMALL_LASSO, 1, **options)
    assert raised.value.curve.finished.ravel().tolist() == [False, True]
    assert np.isfinite(raised.value.curve.theory.test_error).all()


def test_point_without_theory_is_simulated_and_plotted():
    axes = {"noise.means.0": [-1, 0, 1]}
    with pytest.raises(NotImplementedError, match=r"first at noise\.means\.0=-1: .*nonzero mean") as raised:
        rc.sweep(RELU, **axes)
    assert raised.value.curve.finished.tolist() == [False, True, False]
    curve = rc.sweep(RELU, 2, **axes)
    np.testing.assert_allclose(curve.theory.test_error, [np.nan, rc.theory(RELU).test_error, np.nan])
    assert np.isfinite(curve.simulation.test_error).all()
    np.testing.assert_array_equal(curve.plot().containers[0][0].get_ydata(), curve.simulation.test_error)


def test_interrupted_sweep_keeps_finished_points():
    def interrupt_at_large_width(coef, teacher):
        if len(coef) > 50:
            raise KeyboardInterrupt
        return 0

    with pytest.raises(KeyboardInterrupt) as raised:
        rc.sweep(SMALL_LASSO, 2, n_features=[20, 40, 80], statistics={"stop": interrupt_at_large_width})
    curve = raised.value.curve
    assert curve.finished.tolist() == [True, True, False]
    np.testing.assert_array_equal(
        curve.to_pandas()["simulation_test_error"], rc.sweep(SMALL_LASSO, 2, n_features=[20, 40]).simulation.test_error
    )
