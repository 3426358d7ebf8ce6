"""The axes and results of `sweep`."""

import pickle

import numpy as np
import pytest
import riskcurve as rc

from helpers.models import SMALL_LASSO

GROUPED_LASSO = SMALL_LASSO.replace(design=rc.Diagonal([4, 1]), teacher=[rc.Sparse(0.5), rc.Sparse(0.1)])
DEEP_HUBER = SMALL_LASSO.replace(
    design=rc.RandomFeatures("tanh", 50, (40,)), loss=rc.Huber(1), penalty=rc.ElasticNet(1, 1)
)
CLASSES = rc.TwoClasses(n_samples=60, means=np.outer([-1, 1], np.full(40, 0.2)), lam=3)


def test_grid_matches_single_calls():
    lams = [0, 1e-3, 0.1, np.inf]
    widths = [30, 60, 120]
    curve = rc.sweep(SMALL_LASSO, trials=3, seed=5, lam=lams, n_features=widths)
    assert curve.theory.test_error.shape == curve.simulation.stderr.test_error.shape == (4, 3)
    for i, j in np.ndindex(4, 3):
        model = SMALL_LASSO.replace(lam=lams[i], n_features=widths[j])
        assert curve.theory.test_error[i, j] == pytest.approx(rc.theory(model).test_error, rel=1e-8)
        np.testing.assert_allclose(
            curve.simulation.samples.test_error[i, j], rc.simulate(model, 3, 5).samples.test_error
        )


def test_grid_of_several_blocks_matches_single_calls():
    model = rc.TwoClasses(n_samples=60, means=np.outer([-1, 1], [0.5, 0.2, 0.2]), lam=3)
    lams = np.linspace(1, 5, 2100)
    curve = rc.sweep(model, n_samples=[60, 90], lam=lams)
    expected = rc.theory(model.replace(n_samples=90, lam=5))
    assert curve.finished.all()
    np.testing.assert_allclose(curve.theory.coef_mean[1, -1], expected.coef_mean)
    np.testing.assert_allclose(curve.theory.score_std[1, -1], expected.score_std)


@pytest.mark.parametrize(
    ("model", "axis", "value", "changes"),
    [
        (SMALL_LASSO, "density", 0.4, {"teacher": rc.Sparse(0.4)}),
        (SMALL_LASSO, "noise", 0.4, {"noise": 0.4}),
        (SMALL_LASSO.replace(penalty=rc.Bridge(1.5)), "power", 1, {"penalty": rc.L1()}),
        (GROUPED_LASSO, "teacher.1.density", 0.3, {"teacher": [rc.Sparse(0.5), rc.Sparse(0.3)]}),
        (GROUPED_LASSO, "design.variances.0", 9, {"design": rc.Diagonal([9, 1])}),
        (DEEP_HUBER, "n_inputs", 20, {"design": rc.RandomFeatures("tanh", 20, (40,))}),
        (DEEP_HUBER, "hidden.0", 20, {"design": rc.RandomFeatures("tanh", 50, (20,))}),
        (DEEP_HUBER, "delta", 0.2, {"loss": rc.Huber(0.2)}),
        (DEEP_HUBER, "l2", 0, {"penalty": rc.L1()}),
        (CLASSES, "balance", 0.2, {"balance": 0.2}),
        (CLASSES.replace(covariances=[np.eye(40)] * 2), "lam", 7, {"lam": 7}),
    ],
)
def test_any_numeric_field_is_an_axis(model, axis, value, changes):
    curve = rc.sweep(model, trials=2, **{axis: [value, value]})
    np.testing.assert_allclose(curve.theory.test_error, rc.theory(model.replace(**changes)).test_error, rtol=1e-8)
    np.testing.assert_allclose(
        curve.simulation.test_error, rc.simulate(model.replace(**changes), 2).test_error, rtol=1e-8
    )


def test_model_function_receives_axis_values():
    curve = rc.sweep(
        lambda n, name: SMALL_LASSO.replace(n_samples=n, n_features=2 * n, design=rc.IID(name)),
        2,
        n=[20, 40],
        name=["gaussian", "uniform"],
    )
    np.testing.assert_allclose(curve.theory.test_error, rc.theory(SMALL_LASSO.replace(n_samples=50)).test_error)
    assert list(curve.to_pandas()["name"]) == ["gaussian", "uniform"] * 2


@pytest.mark.parametrize(
    ("model", "axes", "message"),
    [
        (GROUPED_LASSO, {"density": [0.1]}, "ambiguous.*teacher.0.density"),
        (SMALL_LASSO, {"lamb": [0.1]}, "not a numeric field"),
        (SMALL_LASSO, {"lam": [0.1, np.nan, 1]}, "lam"),
        (SMALL_LASSO, {"density": [0.1, 2]}, "density"),
        (SMALL_LASSO, {"lam": []}, "lam"),
        (SMALL_LASSO, {"density": [0.1], "teacher.density": [0.1]}, "same field"),
        (SMALL_LASSO, {}, "axis"),
    ],
)
def test_invalid_axes_are_rejected(model, axes, message):
    with pytest.raises(ValueError, match=message):
        rc.sweep(model, **axes)


def test_model_without_theory_is_simulated():
    model = SMALL_LASSO.replace(design=rc.RandomFeatures("relu", 30), teacher=np.ones(100))
    curve = rc.sweep(model, 2, lam=[0.1, 1])
    assert len(curve.plot().containers) == 1
    with pytest.raises(NotImplementedError):
        _ = curve.theory


def test_results_convert_to_data_frame_text_and_html():
    curve = pickle.loads(pickle.dumps(rc.sweep(SMALL_LASSO, 2, density=[0.1, 0.2], lam=[0.1, 0.2, 0.3])))
    frame = curve.to_pandas()
    assert frame["density"].tolist() == [0.1] * 3 + [0.2] * 3
    np.testing.assert_array_equal(frame["theory_density"], curve.theory.density.ravel())
    assert "2 density x 3 lam" in repr(curve)
    assert "±" in repr(rc.simulate(SMALL_LASSO))
    assert "<th>score_mean</th>" in rc.theory(CLASSES)._repr_html_()
    assert "theory_score_std_positive" in rc.sweep(CLASSES, 2, lam=[1, 2]).to_pandas()
