"""The estimators follow scikit-learn's conventions."""

import pickle

import numpy as np
import pandas as pd
import riskcurve as rc
from riskcurve.estimators import AutoLasso, AutoLassoClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from helpers.data import make_regression

EXPECTED_FAILURES = dict.fromkeys(
    [f"check_sample_weight_equivalence_on_{storage}_data" for storage in ("dense", "sparse")],
    "a weighted row is held out whole, and repeated rows one at a time",
)


@parametrize_with_checks(
    [AutoLasso(), AutoLassoClassifier(), AutoLasso(l1_ratio=0.5, one_standard_error=True)],
    expected_failed_checks=lambda _: EXPECTED_FAILURES,
)
def test_estimator_passes_scikit_learn_checks(estimator, check):
    check(estimator)


def test_refit_discards_previous_state():
    refitted = AutoLasso().fit(*make_regression(50, 30)).fit(*make_regression(40, 60, 1))
    np.testing.assert_array_equal(refitted.coef_, AutoLasso().fit(*make_regression(40, 60, 1)).coef_)


def test_grid_search_pipeline_keeps_feature_names():
    X, y = make_regression(80, 6)
    frame = pd.DataFrame(X, columns=list("abcdef"))
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), AutoLassoClassifier())
    search = pickle.loads(
        pickle.dumps(GridSearchCV(pipeline, {"autolassoclassifier__l1_ratio": [0.5, 1]}).fit(frame, y > 0))
    )
    assert search.best_estimator_[-1].feature_names_in_.tolist() == list("abcdef")
    assert search.score(frame, y > 0) > 0.75


def test_options_control_alpha_and_penalty_weights():
    X, y = make_regression(80, 30)
    default = AutoLasso().fit(X, y)
    one_standard_error = AutoLasso(one_standard_error=True).fit(X, y)
    assert one_standard_error.alpha_ > default.alpha_ == default.alphas_[default.mse_path_.argmin()]
    penalty_weight = np.r_[np.inf, np.ones(28), 0]
    weighted = AutoLasso(penalty_weight=penalty_weight).fit(X, y)
    np.testing.assert_allclose(
        weighted.coef_, rc.solve(X, y, weighted.alpha_, intercept=True, penalty_weight=penalty_weight).coef, atol=1e-10
    )
    np.testing.assert_array_equal(default.plot().lines[0].get_ydata(), default.mse_path_)
