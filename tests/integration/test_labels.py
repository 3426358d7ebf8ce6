"""Misaligned pandas labels, masked entries and missing labels raise an error that names the cause."""

import numpy as np
import pandas as pd
import pytest
import riskcurve as rc
from riskcurve.estimators import AutoLasso, AutoLassoClassifier

X = pd.DataFrame(np.random.default_rng(0).standard_normal((40, 3)), columns=["a", "b", "c"])
Y = np.sign(X["a"])
SAMPLE_WEIGHT = pd.Series(np.linspace(1, 2, 40))
FEATURE_VALUES = pd.Series([0.2, 0.3, 0.5], index=X.columns)
MEANS = X.groupby(Y).mean()
LASSO = rc.Regression(n_samples=20, n_features=3, teacher=rc.Sparse(0.5), lam=0.1)

# Each call applies `reorder` to one of its pandas arguments.
PAIRED_CALLS = {
    "solve y": lambda reorder: rc.solve(X, reorder(Y), 0.1),
    "solve sample_weight": lambda reorder: rc.solve(X.to_numpy(), Y, 0.1, sample_weight=reorder(SAMPLE_WEIGHT)),
    "solve penalty_weight": lambda reorder: rc.solve(X, Y, 0.1, penalty_weight=reorder(FEATURE_VALUES)),
    "from_data": lambda reorder: rc.TwoClasses.from_data(X, reorder(Y), 10, 1),
    "fit y": lambda reorder: AutoLasso().fit(X, reorder(Y)),
    "fit sample_weight": lambda reorder: AutoLassoClassifier().fit(X, Y, reorder(SAMPLE_WEIGHT)),
    "fit penalty_weight": lambda reorder: AutoLasso(penalty_weight=reorder(FEATURE_VALUES)).fit(X, Y),
    "regressor score": lambda reorder: AutoLasso().fit(X, Y).score(X, reorder(Y)),
    "classifier score": lambda reorder: AutoLassoClassifier().fit(X, Y).score(X, reorder(Y)),
    "random_features": lambda reorder: rc.random_features(X, reorder(X.T).T, "tanh"),
    "Covariance": lambda reorder: rc.Covariance(reorder(X.cov())),
    "Mixture": lambda reorder: rc.Mixture(FEATURE_VALUES, [0, 1, 2], reorder(FEATURE_VALUES)),
    "Diagonal": lambda reorder: rc.Diagonal(FEATURE_VALUES, reorder(FEATURE_VALUES)),
    "teacher, Covariance": lambda reorder: LASSO.replace(
        design=rc.Covariance(X.cov()), teacher=reorder(FEATURE_VALUES)
    ),
    "teacher, Diagonal": lambda reorder: LASSO.replace(design=rc.Diagonal(X.var()), teacher=reorder(FEATURE_VALUES)),
    "means": lambda reorder: rc.TwoClasses(n_samples=9, lam=1, means=[FEATURE_VALUES, reorder(-FEATURE_VALUES)]),
    "covariances": lambda reorder: rc.TwoClasses(
        n_samples=9, lam=1, means=reorder(MEANS.T).T, covariances=[X.cov()] * 2
    ),
}


@pytest.mark.parametrize("call", PAIRED_CALLS.values(), ids=PAIRED_CALLS)
def test_only_permuted_labels_are_rejected(call):
    call(lambda value: value)
    with pytest.raises(ValueError, match=r"same labels in different orders.*by position.*to_numpy"):
        call(lambda value: value.iloc[::-1])


@pytest.mark.parametrize(
    "index",
    [
        pd.Index(np.arange(40) // 2),
        pd.Index([*range(38), "last", None]),
        pd.MultiIndex.from_product([range(20), ["a", "b"]]),
        pd.date_range("2020", periods=40),
        pd.CategoricalIndex(list("abcd") * 10),
    ],
    ids=["duplicates", "mixed", "multi", "dates", "categorical"],
)
def test_alignment_with_any_index_type(index):
    with pytest.raises(ValueError, match=r"X\.index and y\.index"):
        rc.solve(X.set_axis(index), Y.set_axis(index[::-1]), 0.1)
    # Different labels say nothing about the order, so the rows are paired by position.
    np.testing.assert_array_equal(rc.solve(X.set_axis(index), Y, 0.1).coef, rc.solve(X, Y.to_numpy(), 0.1).coef)


CODES = [0, 1] * 19 + [0]
NAMES = ["a", "b"] * 19 + ["a"]

INCOMPLETE_LABELS = {
    "masked": np.ma.masked_array([*CODES, 1], np.arange(40) == 39),
    "list with masked": [*CODES, np.ma.masked],
    "None": [*CODES, None],
    "NaN": np.array([*CODES, np.nan]),
    "NaN as second class": ["a", np.nan] * 20,
    "Int64": pd.Series([*CODES, pd.NA], dtype="Int64"),
    "boolean": pd.Series([*CODES, pd.NA], dtype="boolean"),
    "string": pd.Series([*NAMES, pd.NA], dtype="string"),
    "StringDType": np.array([*NAMES, None], np.dtypes.StringDType(na_object=None)),
    "categorical": pd.Categorical([*NAMES, None]),
    "NaT": np.array(["2020", "NaT"] * 20, "datetime64[Y]"),
    "object NaT": [*CODES, pd.NaT],
}


@pytest.mark.parametrize("labels", INCOMPLETE_LABELS.values(), ids=INCOMPLETE_LABELS)
def test_missing_labels_are_rejected(labels):
    calls = [
        lambda: rc.solve(X, labels, 0.1),
        lambda: rc.TwoClasses.from_data(X, labels, 10, 1),
        lambda: AutoLasso().fit(X, labels),
        lambda: AutoLassoClassifier().fit(X, labels),
        lambda: AutoLassoClassifier().fit(X, Y).score(X, labels),
    ]
    for call in calls:
        with pytest.raises(ValueError, match=r"\by\b.*(masked|missing)"):
            call()


MASKED_X = np.ma.masked_greater(X.to_numpy(), 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: rc.solve(list(MASKED_X), Y, 0.1),
        lambda: AutoLasso().fit(MASKED_X, Y),
        lambda: AutoLasso().fit(X, Y, np.ma.masked_greater(SAMPLE_WEIGHT.to_numpy(), 1.5)),
        lambda: AutoLasso().fit(MASKED_X.data, Y).predict(MASKED_X),
        lambda: LASSO.replace(lam=np.ma.masked),
    ],
)
def test_masked_values_are_rejected(call):
    with pytest.raises(ValueError, match="masked entries"):
        call()


def test_complete_labels_of_any_type_are_accepted():
    expected = rc.TwoClasses.from_data(X, Y, 10, 1)
    for labels in (
        np.ma.masked_array(Y.to_numpy()),
        (Y > 0).astype("boolean"),
        pd.Categorical(Y.map({-1: "a", 1: "b"})),
    ):
        assert rc.TwoClasses.from_data(X, labels, 10, 1) == expected
