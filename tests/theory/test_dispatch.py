"""The selection of a theory, and its warm starts along a sweep."""

import numpy as np
import pytest
import riskcurve as rc
from riskcurve._model.component import component
from riskcurve._model.designs.base import Design

LASSO = rc.Regression(n_samples=60, n_features=40, teacher=rc.Sparse(0.2), noise=0.04, lam=0.1)
LOGISTIC = rc.Classification(n_samples=60, n_features=40, teacher=rc.Sparse(0.2, 20), lam=0.1)
CLASSES = rc.TwoClasses(n_samples=60, means=np.outer([-1, 1], np.arange(40) % 4 / 8), lam=1, balance=0.4)
LAMS = np.geomspace(0.02, 0.5, 6)


@component
class UnknownDesign(Design):
    """A design that selects no theory."""


# The sampler's abstract methods play no part in theory.
UnknownDesign.__abstractmethods__ = frozenset()


@pytest.mark.parametrize("design", [UnknownDesign(), rc.GaussianSurrogate(UnknownDesign())], ids=str)
@pytest.mark.parametrize("call", [rc.theory, rc.optimize, lambda model: rc.sweep(model, lam=LAMS)])
def test_unknown_design_is_rejected(design, call):
    with pytest.raises(NotImplementedError, match=r"does not cover .*UnknownDesign"):
        call(LASSO.replace(design=design))


@pytest.mark.parametrize("is_tabulated", [True, False])
@pytest.mark.parametrize(
    "model",
    [
        LASSO.replace(loss=rc.Huber(0.2)),
        LOGISTIC,
        LOGISTIC.replace(loss=rc.Huber(0.5), design=rc.RandomFeatures("tanh", 30)),
        CLASSES.replace(loss=rc.Logistic(), intercept=True),
    ],
)
def test_warm_started_sweep_matches_single_predictions(model, is_tabulated):
    lams = [*LAMS, np.inf, 1e-3]
    actual = rc.sweep(model if is_tabulated else model.replace, lam=lams).theory
    for index, lam in enumerate(lams):
        for name, expected in rc.theory(model.replace(lam=lam)).to_dict().items():
            np.testing.assert_allclose(getattr(actual, name)[index], expected, rtol=1e-7, atol=1e-9, err_msg=name)


@pytest.mark.parametrize(
    "model",
    [LOGISTIC.replace(design=rc.Covariance(0.1 + 0.9 * np.eye(40))), CLASSES.replace(covariances=[np.eye(40)] * 2)],
)
def test_warm_start_changes_a_monte_carlo_theory_by_less_than_its_standard_error(model):
    actual = rc.sweep(model, lam=LAMS, draws=40).theory
    for index, lam in enumerate(LAMS):
        expected = rc.theory(model.replace(lam=lam), draws=40)
        assert actual.test_error[index] == pytest.approx(expected.test_error, abs=expected.stderr.test_error)
