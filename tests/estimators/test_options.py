"""Groups, splits, grids, standardization, storage and plots."""

import numpy as np
import pandas as pd
import pytest
import sklearn
from riskcurve.estimators import AutoLasso, AutoLassoClassifier
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, KFold, LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers.data import make_regression


def make_grouped_data():
    """Return noise, with each row repeated five times, and the names of the groups."""
    rng = np.random.default_rng(0)
    groups = np.repeat(np.arange(30), 5)
    return rng.standard_normal((30, 60))[groups], rng.standard_normal(30)[groups], groups.astype(str)


@pytest.mark.parametrize("cv", [None, 3, GroupKFold(4)])
def test_groups_are_held_out_together(cv):
    X, y, groups = make_grouped_data()
    assert AutoLasso().fit(X, y).test_error_ < 0.1 * y.var()
    assert AutoLasso(cv=cv).fit(X, y, groups=groups).test_error_ > 0.7 * y.var()


def test_groups_pass_through_a_pipeline():
    X, y, groups = make_grouped_data()
    expected = AutoLasso().fit(StandardScaler().fit_transform(X), y, groups=groups).test_error_
    pipeline = make_pipeline(StandardScaler(), AutoLasso())
    assert pipeline.fit(X, y, autolasso__groups=groups)[-1].test_error_ == expected
    with sklearn.config_context(enable_metadata_routing=True):
        assert pipeline.fit(X, y, groups=groups)[-1].test_error_ == expected


def test_splits_that_divide_a_group_are_refused():
    X, y, groups = make_grouped_data()
    with pytest.raises(ValueError, match="rows of one group"):
        AutoLasso(cv=list(KFold(4).split(X))).fit(X, y, groups=groups)


def test_given_alphas_are_the_grid():
    model = AutoLasso(alphas=[0.01, 1, 0.1]).fit(*make_regression(60, 10))
    assert model.alphas_.tolist() == [1, 0.1, 0.01]
    np.testing.assert_array_equal(model.coef_, model.coef_path_[model.mse_path_.argmin()])


@pytest.mark.parametrize("shape", [(40, 100), (200, 20)])
def test_zero_l1_ratio_is_ridge(shape):
    X, y = make_regression(*shape, density=1)
    model = AutoLasso(l1_ratio=0).fit(X, y)
    np.testing.assert_allclose(model.coef_, Ridge(model.alpha_ * len(y)).fit(X, y).coef_, atol=1e-6)
    assert model.alpha_ < model.alphas_[0]


def test_standardized_fit_does_not_depend_on_the_units():
    X, y = make_regression(80, 20)
    scales = np.geomspace(1e-4, 1e4, 20)
    expected = AutoLasso().fit(StandardScaler().fit_transform(X), y).coef_ / X.std(axis=0)
    np.testing.assert_allclose(AutoLasso(standardize=True).fit(X * scales, y).coef_ * scales, expected, atol=1e-5)


@pytest.mark.parametrize("estimator_class", [AutoLasso, AutoLassoClassifier])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(("shape", "threshold"), [((100, 200), 1), ((100, 200), 2), ((400, 10), 0)])
def test_sparse_fit_matches_dense_fit(estimator_class, standardize, shape, threshold):
    X = make_regression(*shape)[0]
    X = np.where(threshold < X, X, 0)
    y = X[:, :8] @ np.resize([1, -1], 8) + np.random.default_rng(1).normal(0, 0.3, len(X)) > 0
    weights = 1 + np.arange(len(y)) % 3
    actual, expected = (estimator_class(standardize=standardize).fit(x, y, weights) for x in (sparse.coo_array(X), X))
    assert actual.alpha_ == pytest.approx(expected.alpha_)
    np.testing.assert_allclose(actual.coef_, expected.coef_, atol=1e-3)


def test_single_precision_input_gives_single_precision_output():
    X, y = make_regression(60, 10)
    X = X.astype(np.float32)
    assert AutoLasso().fit(X, y).predict(X).dtype == np.float32
    assert AutoLassoClassifier().fit(X, y > 0).predict_proba(X).dtype == np.float32


def test_path_plot_keeps_feature_names_as_text():
    X, y = make_regression(60, 3, density=1)
    names = ["_private", r"$\cost$", "plain"]
    ax = AutoLasso().fit(pd.DataFrame(X, columns=names), y).plot_path()
    ax.figure.canvas.draw()
    assert {text.get_text() for text in ax.get_legend().get_texts()} == set(names)


@pytest.mark.parametrize("scale", [1e-90, 1e90])
def test_standard_error_follows_the_scale_of_the_labels(scale):
    X, y = make_regression(60, 10)
    expected = scale**2 * AutoLasso().fit(X, y).test_error_stderr_
    np.testing.assert_allclose(AutoLasso().fit(X, scale * y).test_error_stderr_, expected, rtol=1e-3)


@pytest.mark.parametrize("shape", [(40, 8), (30, 90)])
def test_ridge_holds_out_each_row_exactly(shape):
    X, y = make_regression(*shape)
    model = AutoLasso(l1_ratio=0).fit(X, y)
    expected = cross_val_predict(Ridge(len(y) * model.alpha_), X, y, cv=LeaveOneOut())
    np.testing.assert_allclose(model.held_out_scores_, expected, atol=1e-8)
