"""The theory of `Multiclass`, against simulation, `TwoClasses` and plain references."""

import re
from pathlib import Path

import numpy as np
import pytest
import riskcurve as rc
from scipy.integrate import quad
from scipy.special import log_ndtr
from scipy.stats import norm

from helpers.assertions import assert_theory_matches_simulation
from helpers.reference import make_custom_elastic_net


def make_means(class_count, feature_count, seed=0):
    rng = np.random.default_rng(seed)
    return 0.45 * rng.standard_normal((class_count, feature_count)) * (rng.random(feature_count) < 40 / feature_count)


UNEQUAL = rc.Multiclass(n_samples=400, means=make_means(4, 600), lam=15, proportions=[0.1, 0.2, 0.3, 0.4])
ERRORS = ["test_error", "train_error"]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"intercept": True, "means": UNEQUAL.means + 0.1},
        {"lam": 0, "n_samples": 400, "means": make_means(4, 150)},
        {"lam": 0, "n_samples": 300, "penalty": rc.L2()},
        {"means": make_means(12, 300), "proportions": None, "n_samples": 480, "lam": 10},
        {"means": 2 * make_means(6, 2), "proportions": None, "n_samples": 1200, "intercept": True},
    ],
    ids=["unequal", "intercept", "least squares", "interpolation", "twelve classes", "two features"],
)
def test_theory_matches_simulation(changes):
    model = UNEQUAL.replace(**changes)
    assert_theory_matches_simulation(model, [*ERRORS, "objective", "density", "l1_norm"])
    prediction, simulation = rc.theory(model), rc.simulate(model, trials=16)
    for name in ("confusion_matrix", "score_mean", "score_std"):
        difference = np.abs(getattr(prediction, name) - getattr(simulation, name))
        assert np.all(difference <= 4.5 * getattr(simulation.stderr, name) + 0.01), name
    assert prediction.coef_mean.shape == simulation.coef_std.shape == model.means.shape
    assert np.corrcoef(prediction.coef_mean.ravel(), simulation.coef_mean.ravel())[0, 1] > 0.8


@pytest.mark.parametrize("penalty", [rc.L1(), rc.L2(), rc.Bridge(1.5)])
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize(("n_samples", "lam"), [(101, 5), (101, 60), (101, np.inf), (50, 0), (80, 0), (200, 0)])
def test_two_classes_equal_the_binary_model(penalty, intercept, n_samples, lam):
    means = np.repeat([[0.1, 0, -0.3, 0], [0.4, 0, 0.2, 0]], 20, axis=1)
    fields = {"n_samples": n_samples, "means": means, "lam": lam, "intercept": intercept, "penalty": penalty}
    binary = rc.theory(rc.TwoClasses(balance=0.3, **fields))
    prediction = rc.theory(rc.Multiclass(proportions=[0.7, 0.3], **fields))
    for name, expected in binary.to_dict().items():
        value = getattr(prediction, name)
        value = value[1] if name.startswith("coef") else value[:, 1] if name.startswith("score") else value
        np.testing.assert_allclose(value, expected, rtol=1e-7, atol=1e-9, err_msg=name)


@pytest.mark.parametrize(("class_count", "separation"), [(3, 2), (3, 9), (8, 3), (8, 9), (30, 3)])
def test_error_of_symmetric_classes_matches_a_scalar_integral(class_count, separation):
    """With many samples and a heavy ridge, output l is along mean l, and the scores are exchangeable."""
    means = separation * np.eye(class_count)
    model = rc.Multiclass(n_samples=1e12, means=means, lam=1e14, intercept=True, penalty=rc.L2())

    def compute_error_density(z):
        return -norm.pdf(z) * np.expm1((class_count - 1) * log_ndtr(z + separation))

    expected, _ = quad(compute_error_density, -15, 10, epsabs=0)
    assert rc.theory(model).test_error == pytest.approx(expected, rel=2e-3)


def test_general_penalty_matches_the_closed_form():
    model = UNEQUAL.replace(means=np.repeat(make_means(4, 10), 30, axis=1) / 3, penalty=rc.ElasticNet(1, 0.5))
    custom = make_custom_elastic_net(1, 0.5, with_prox=True)
    expected = rc.theory(model).confusion_matrix
    np.testing.assert_allclose(rc.theory(model.replace(penalty=custom)).confusion_matrix, expected, atol=2e-5)


def test_error_is_smooth_in_lam():
    errors = rc.sweep(UNEQUAL, lam=np.linspace(15, 15.1, 8)).theory.test_error
    assert np.abs(np.diff(errors, 3)).max() < 1e-4 * np.abs(np.diff(errors)).min()


def test_order_of_the_classes_does_not_matter():
    order = [2, 0, 3, 1]
    permuted = rc.theory(UNEQUAL.replace(means=UNEQUAL.means[order], proportions=UNEQUAL.proportions[order]))
    expected = rc.theory(UNEQUAL).confusion_matrix[np.ix_(order, order)]
    np.testing.assert_allclose(permuted.confusion_matrix, expected, atol=1e-4)


@pytest.mark.parametrize(("intercept", "winner"), [(False, 3), (True, 2)])
@pytest.mark.parametrize("lam", [1e4, np.inf])
def test_empty_model_predicts_the_last_of_the_tied_classes(intercept, winner, lam):
    model = UNEQUAL.replace(proportions=[0.35, 0.1, 0.35, 0.2], lam=lam, intercept=intercept)
    for result in (rc.theory(model), rc.simulate(model, trials=2)):
        np.testing.assert_array_equal(result.confusion_matrix, np.eye(4)[[winner] * 4])
        assert (result.test_error, result.train_error) == pytest.approx([1 - model.proportions[winner]] * 2)


def test_theory_matches_simulation_when_some_outputs_are_empty():
    means = np.zeros((4, 200))
    means[0, :20] = means[1, 20:40] = 1
    model = rc.Multiclass(n_samples=400, means=means, lam=90, proportions=[0.4, 0.4, 0.1, 0.1], intercept=True)
    assert rc.theory(model).score_std[0, 3] < 0.01 * rc.theory(model).score_std[0, 0]
    assert_theory_matches_simulation(model, ERRORS)


def test_interpolation_threshold_gives_chance():
    prediction = rc.theory(UNEQUAL.replace(n_samples=600, lam=0, proportions=None))
    assert (prediction.test_error, prediction.train_error) == pytest.approx((0.75, 0), abs=1e-4)
    assert np.all(prediction.score_std == np.inf)


def test_result_does_not_depend_on_the_thread_count():
    np.testing.assert_equal(rc.theory(UNEQUAL, threads=1).to_dict(), rc.theory(UNEQUAL, threads=3).to_dict())


def test_planning_finds_the_best_lam_and_the_least_size():
    model = rc.Multiclass(n_samples=150, means=2.5 * np.eye(3, 300), lam=1)
    tuned = rc.optimize(model)
    errors = rc.sweep(tuned, lam=tuned.lam * np.array([0.99, 1, 1.01])).theory.test_error
    assert errors.argmin() == 1
    size = rc.sample_size(tuned.replace(lam=60), test_error=0.2)
    below, reached = rc.sweep(tuned.replace(lam=60), n_samples=[size - 1, size]).theory.test_error
    assert reached <= 0.2 < below


def make_rows(row_count, feature_count):
    """Return heavy-tailed, correlated rows of four unequal classes."""
    rng = np.random.default_rng(1)
    labels = rng.choice(4, row_count, p=[0.15, 0.2, 0.3, 0.35])
    noise = rng.standard_t(5, (row_count, feature_count)) + rng.standard_normal((row_count, 1))
    return noise + 2 * rng.standard_normal((4, feature_count))[labels] / feature_count**0.5, labels


@pytest.mark.parametrize(("row_count", "feature_count"), [(300, 400), (600, 60), (900, 10)])
def test_ridge_on_real_rows_matches_simulation(row_count, feature_count):
    model = rc.Multiclass.from_data(*make_rows(row_count, feature_count), 120, 30, penalty=rc.L2())
    prediction, simulation = rc.theory(model), rc.simulate(model, trials=100)
    for name in (*ERRORS, "confusion_matrix", "score_mean", "score_std"):
        np.testing.assert_allclose(getattr(prediction, name), getattr(simulation, name), atol=0.025, err_msg=name)
    assert prediction.test_error == pytest.approx(simulation.test_error, abs=0.01)


@pytest.mark.parametrize("lam", [10, np.inf])
def test_ridge_on_real_rows_of_two_classes_equals_the_binary_model(lam):
    X, labels = make_rows(200, 30)
    binary, prediction = (
        rc.theory(model_class.from_data(X, labels > 1, 80, lam, penalty=rc.L2()))
        for model_class in (rc.TwoClasses, rc.Multiclass)
    )
    for name in (*ERRORS, "objective", "l1_norm"):
        assert getattr(prediction, name) == pytest.approx(getattr(binary, name), rel=1e-7)


def test_coverage_is_as_documented():
    text = (Path(__file__).parents[2] / "docs/multiclass.md").read_text(encoding="utf-8").replace("`", "")
    rows = re.findall(r"^\| (.+?) \| (.+?) \| (yes|no) \| yes \|$", text, re.MULTILINE)
    models = {
        "Multiclass": rc.Multiclass(n_samples=240, means=np.repeat(np.eye(3, 10) / 2, 15, axis=1), lam=10),
        "Multiclass.from_data": rc.Multiclass.from_data(*make_rows(400, 30), 120, 10),
    }
    penalties = {
        "L1": rc.L1(),
        "L2": rc.L2(),
        "ElasticNet": rc.ElasticNet(1, 1),
        "Bridge": rc.Bridge(1.5),
        "CustomPenalty": make_custom_elastic_net(1, 1, with_prox=True),
    }
    cells = {(model, penalty): answer for model, names, answer in rows for penalty in names.split(", ")}
    assert cells.keys() == {(model, penalty) for model in models for penalty in penalties}
    for (model_name, penalty_name), has_theory in cells.items():
        model = models[model_name].replace(penalty=penalties[penalty_name])
        if has_theory == "yes":
            assert_theory_matches_simulation(model, ["test_error", "objective"], trials=10)
            continue
        assert rc.simulate(model, trials=2).test_error < 0.5
        with pytest.raises(NotImplementedError, match=r"L2\(\).*simulate"):
            rc.theory(model)
