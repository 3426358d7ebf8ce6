"""The simulation of `Multiclass`, its sweeps and its arguments."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest
import riskcurve as rc
from matplotlib.figure import Figure
from scipy import sparse

MEANS = np.random.default_rng(0).standard_normal((5, 30)) / 3
MODEL = rc.Multiclass(n_samples=100, means=MEANS, lam=4, proportions=[0.1, 0.1, 0.2, 0.25, 0.35], intercept=True)
LABELS = np.resize(["pear", "apple", "fig", "fig"], 120)
ROWS = np.random.default_rng(1).poisson(0.3 + (np.unique(LABELS)[np.arange(12) % 3] == LABELS[:, None]))


@pytest.mark.parametrize("changes", [{}, {"lam": 25}, {"means": 3 * MEANS[:, :2]}], ids=["full", "empty", "singular"])
def test_trial_matches_separate_fits_and_sampled_test_rows(changes):
    model = MODEL.replace(**changes)
    data = model.sample(seed=3)
    assert np.bincount(data.y.astype(int)).tolist() == [10, 10, 20, 25, 35]
    fits = [rc.solve(data.X, np.where(data.y == k, 1, -1), model.alpha, intercept=True) for k in range(5)]
    coef, intercepts = np.array([fit.coef for fit in fits]), np.array([fit.intercept for fit in fits])

    def predict_classes(X):
        return 4 - (X @ coef.T + intercepts).round(9)[:, ::-1].argmax(axis=1)

    noise = np.random.default_rng(0).standard_normal((100_000, model.n_features))
    expected = [np.bincount(predict_classes(noise + mean), minlength=5) / len(noise) for mean in model.means]
    result = rc.simulate(model, trials=1, seed=3, statistics={"coef": lambda coef, teacher: coef})
    np.testing.assert_allclose(result.coef, coef, atol=1e-5)
    np.testing.assert_allclose(result.confusion_matrix, expected, atol=0.006)
    np.testing.assert_allclose(result.score_mean, model.means @ coef.T + intercepts, atol=1e-5)
    assert result.train_error == pytest.approx(np.mean(predict_classes(data.X) != data.y))


@pytest.mark.parametrize("lam", [3, np.inf])
@pytest.mark.parametrize("n_samples", [41, 43])
def test_two_classes_equal_the_binary_model(lam, n_samples):
    for make_model in (
        lambda model_class: model_class(n_samples=n_samples, means=MEANS[:2], lam=lam),
        lambda model_class: model_class.from_data(ROWS, LABELS == "fig", n_samples, lam),
    ):
        binary, result = (rc.simulate(make_model(cls), trials=3) for cls in (rc.TwoClasses, rc.Multiclass))
        for name in ("test_error", "train_error", "objective", "density", "l1_norm"):
            assert getattr(result, name) == pytest.approx(getattr(binary, name), rel=1e-9), name


def test_result_does_not_depend_on_threads_or_executor():
    expected = rc.simulate(MODEL, trials=4, threads=1).to_dict()
    np.testing.assert_equal(rc.simulate(MODEL, trials=4, threads=3).to_dict(), expected)
    with ProcessPoolExecutor(1) as executor:
        np.testing.assert_equal(rc.simulate(MODEL, trials=4, executor=executor).to_dict(), expected)


def test_from_data_takes_text_labels_data_frames_and_sparse_matrices():
    expected = rc.simulate(rc.Multiclass.from_data(ROWS, np.unique(LABELS, return_inverse=True)[1], 60, 3))
    assert expected.test_error < 0.3
    for X, y in [(pd.DataFrame(ROWS), pd.Series(LABELS)), (sparse.csr_array(ROWS), LABELS.tolist())]:
        model = rc.Multiclass.from_data(X, y, 60, 3)
        np.testing.assert_allclose(rc.simulate(model).score_mean, expected.score_mean, atol=1e-4)
        assert model.sample().X.shape == (60, 12)


def test_planning_on_real_rows_uses_fits():
    model = rc.Multiclass.from_data(ROWS, LABELS, 40, 1e3)
    tuned = rc.optimize(model)
    assert rc.simulate(tuned).test_error < 0.3 < rc.simulate(model).test_error
    assert 4 < rc.sample_size(tuned, test_error=0.3) <= 40


def test_sweep_has_a_confusion_matrix_at_each_point():
    curve = rc.sweep(MODEL, lam=[2, 4, 8], n_samples=[100, 140], trials=2)
    assert curve.theory.confusion_matrix.shape == curve.simulation.confusion_matrix.shape == (3, 2, 5, 5)
    np.testing.assert_allclose(curve.theory.confusion_matrix[1, 0], rc.theory(MODEL).confusion_matrix)
    np.testing.assert_allclose(curve.simulation.test_error[1, 0], rc.simulate(MODEL, 2).test_error, rtol=1e-4)
    assert curve.to_pandas()["theory_test_error"].tolist() == curve.theory.test_error.ravel().tolist()
    assert curve.plot(ax=Figure().add_subplot()).get_xlabel() == "lam"
    with pytest.raises(ValueError, match="metric must be one of"):
        curve.plot("confusion_matrix")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: MODEL.replace(means=MEANS[:1], proportions=None), "at least two classes"),
        (lambda: MODEL.replace(proportions=[0.5, 0.5]), "proportions"),
        (lambda: MODEL.replace(proportions=[0.3] * 5), "proportions must sum to 1"),
        (lambda: MODEL.replace(proportions=[0, 0.25, 0.25, 0.25, 0.25]), "strictly between"),
        (lambda: rc.simulate(MODEL.replace(n_samples=4)), "leaves a class without samples"),
        (lambda: rc.simulate(MODEL, method="matrix-free"), "does not cover Multiclass"),
        (lambda: rc.simulate(MODEL, method="auxiliary"), "auxiliary"),
        (lambda: rc.simulate(MODEL, method="ista", trace=True), "Multiclass"),
        (lambda: rc.optimize(MODEL, metric="confusion_matrix"), "metric"),
        (lambda: rc.Multiclass.from_data(ROWS, ["fig"] * 120, 60, 1), "at least two labels"),
        (lambda: rc.Multiclass.from_data(ROWS, np.arange(120), 60, 1), "each on at least 2 rows"),
        (lambda: rc.Multiclass.from_data(ROWS, LABELS, 119, 1), "no rows to test on"),
    ],
)
def test_bad_argument_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
