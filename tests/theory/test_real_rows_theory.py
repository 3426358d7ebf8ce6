"""The theory of `from_data` models, against real fits that its own check does not use."""

import numpy as np
import pytest
import riskcurve as rc
from riskcurve._theory import rows
from scipy import sparse
from sklearn.datasets import load_breast_cancer

PENALTIES = [rc.L1(), rc.L2(), rc.ElasticNet(1, 1), rc.Bridge(1.5)]
DOCUMENTED_ACCURACY = 0.02


def make_regression_rows(row_count=400, feature_count=40):
    """Return heavy-tailed, correlated features with an offset, a constant column and a duplicate one."""
    generator = np.random.default_rng(0)
    X = generator.standard_t(5, (row_count, feature_count)) + generator.standard_normal((row_count, 1)) + 3
    X[:, -1] = X[:, 0]
    X[:, -2] = 7
    return X, X[:, :5].sum(axis=1) + generator.standard_normal(row_count)


def make_word_counts():
    """Return documents in which most words occur fewer than five times."""
    generator = np.random.default_rng(0)
    labels = np.arange(400) % 2
    rates = 3 / np.arange(1, 801) * np.where(np.arange(800) % 2 == labels[:, None], 1.4, 0.6)
    return generator.poisson(rates * generator.lognormal(0, 0.5, (400, 1))).astype(float), labels


def simulate_reference(model, trials=100):
    return rc.simulate(model, trials, seed=1, tol=1e-6)


@pytest.mark.parametrize("penalty", PENALTIES, ids=str)
@pytest.mark.parametrize(("n_samples", "intercept"), [(30, True), (120, False)])
def test_regression_metrics_match_fits(penalty, n_samples, intercept):
    model = rc.Regression.from_data(*make_regression_rows(), n_samples, 0.5, penalty=penalty, intercept=intercept)
    actual = rc.theory(model)
    for name, expected in simulate_reference(model).to_dict().items():
        assert getattr(actual, name) == pytest.approx(expected, rel=0.1), name


@pytest.mark.parametrize("shape", [(150, 300), (200, 60), (700, 20)], ids=["wide", "tall", "very tall"])
def test_ridge_class_metrics_match_fits(shape):
    labels = np.arange(shape[0]) % 3 == 0
    X = np.random.default_rng(0).standard_normal(shape) + 2 * labels[:, None] / np.sqrt(shape[1])
    model = rc.TwoClasses.from_data(X, labels, 60, 10, penalty=rc.L2())
    actual = rc.theory(model)
    expected = simulate_reference(model, 400)
    assert actual.stderr.test_error == 0
    assert actual.to_dict().keys() == expected.to_dict().keys()
    assert actual.test_error == pytest.approx(expected.test_error, abs=0.01)
    assert actual.train_error == pytest.approx(expected.train_error, abs=0.01)
    for name in ("objective", "l1_norm", "score_mean", "score_std", "coef_mean", "coef_std"):
        reference = getattr(expected, name)
        assert np.linalg.norm(getattr(actual, name) - reference) < 0.1 * np.linalg.norm(reference), name


@pytest.mark.parametrize("penalty", [rc.L1(), rc.L2()], ids=str)
def test_outlying_row_matches_fits(penalty):
    X, y = load_breast_cancer(return_X_y=True)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    X[7] *= 100
    model = rc.TwoClasses.from_data(X, y, 120, 1, penalty=penalty)
    assert rc.theory(model).test_error == pytest.approx(simulate_reference(model).test_error, abs=0.015)


@pytest.mark.parametrize("penalty", [rc.L1(), rc.L2()], ids=str)
def test_rare_words_match_fits_in_either_storage(penalty):
    X, labels = make_word_counts()
    model = rc.TwoClasses.from_data(sparse.csr_array(X), labels, 80, 1, penalty=penalty)
    actual = rc.theory(model)
    assert actual.test_error == pytest.approx(simulate_reference(model, 50).test_error, abs=DOCUMENTED_ACCURACY)
    dense = rc.theory(rc.TwoClasses.from_data(X, labels, 80, 1, penalty=penalty))
    assert dense.test_error == pytest.approx(actual.test_error, abs=0.005)


@pytest.mark.parametrize("n_samples", [90, 120, 150])
def test_ridge_near_the_rank_of_rare_features_matches_fits(n_samples):
    generator = np.random.default_rng(0)
    labels = np.arange(300) % 2
    X = generator.standard_normal((300, 160)) + 0.5 * labels[:, None]
    X *= generator.random(X.shape) < np.geomspace(1, 0.003, 160)
    model = rc.TwoClasses.from_data(X, labels, n_samples, 1e-3, penalty=rc.L2())
    assert rc.theory(model).test_error == pytest.approx(simulate_reference(model).test_error, abs=DOCUMENTED_ACCURACY)


@pytest.mark.parametrize("penalty", [rc.L1(), rc.L2()], ids=str)
def test_empty_model_predicts_the_larger_class(penalty):
    X = np.random.default_rng(0).standard_normal((200, 5))
    actual = rc.theory(rc.TwoClasses.from_data(X, np.arange(200) < 90, 40, np.inf, penalty=penalty))
    assert (actual.test_error, actual.train_error, actual.density) == pytest.approx((0.45, 0.45, 0))


def test_prediction_is_not_the_fits_and_does_not_depend_on_threads():
    model = rc.Regression.from_data(*make_regression_rows(), 100, 0.5)
    actual = rc.theory(model, draws=32, threads=1)
    assert actual.to_dict() == rc.theory(model, draws=32, threads=2).to_dict()
    assert actual.test_error != rc.simulate(model, 32).test_error


def test_prediction_that_fits_contradict_is_refused(monkeypatch):
    model = rc.Regression.from_data(*make_regression_rows(), 100, 0.5, penalty=rc.L2())
    predict = rows._core.predict_rows
    monkeypatch.setattr(rows._core, "predict_rows", lambda lam, **others: predict(lam=100 * lam, **others))
    with pytest.raises(NotImplementedError, match=r"real fits give .* further from it .*simulate"):
        rc.theory(model)


def test_sampled_theory_with_one_test_row_is_refused():
    with pytest.raises(NotImplementedError, match=r"one test row.*simulate"):
        rc.theory(rc.Regression.from_data(*make_regression_rows(), 399, 0.5))


def test_ridge_beyond_the_size_of_the_closed_form_takes_draws(monkeypatch):
    model = rc.Regression.from_data(*make_regression_rows(), 100, 0.5, penalty=rc.L2())
    expected = rc.theory(model)
    monkeypatch.setattr(rows, "_MAX_CLOSED_FORM_SIZE", 10)
    actual = rc.theory(model, draws=200)
    assert abs(actual.test_error - expected.test_error) < 4 * actual.stderr.test_error < 0.05 * expected.test_error
