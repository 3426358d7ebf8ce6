"""Theory at extreme values of lam and of the teacher's density."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.models import LASSO


@pytest.mark.parametrize("gamma", [1e-4, 0.5, 2, 1e4])
@pytest.mark.parametrize("loss", [rc.Squared(), rc.Huber(0.1)])
def test_zero_lam_is_limit_of_small_lam(gamma, loss):
    model = LASSO.replace(n_samples=1, n_features=gamma, loss=loss)
    limit, near_limit = (rc.theory(model.replace(lam=lam)).to_dict() for lam in (0, 1e-11))
    assert near_limit == pytest.approx(limit, rel=1e-6, abs=1e-9)


@pytest.mark.parametrize("lam", [1e3, np.inf])
def test_large_lam_gives_null_model(lam):
    actual = rc.theory(LASSO.replace(lam=lam))
    assert (actual.test_error, actual.train_error, actual.objective) == pytest.approx((0.14, 0.14, 0.07))
    assert (actual.density, actual.tpp, actual.fdp) == (0, 0, 0)
    actual = rc.theory(rc.Classification(n_samples=5, n_features=10, teacher=rc.Sparse(0.1), lam=lam))
    assert (actual.test_error, actual.objective) == pytest.approx((0.5, np.log(2)))
    classes = rc.TwoClasses(n_samples=100, means=np.outer([-1, 1], np.full(50, 0.1)), balance=0.9, lam=lam)
    assert rc.theory(classes).test_error == rc.theory(classes.replace(intercept=True)).test_error == pytest.approx(0.1)


def test_support_metrics_are_defined_for_zero_and_dense_teachers():
    zero_teacher, dense_teacher = (rc.theory(LASSO.replace(teacher=rc.Sparse(density))) for density in (0, 1))
    assert (zero_teacher.tpp, zero_teacher.fdp, dense_teacher.fdp) == (0, 1, 0)
    assert dense_teacher.tpp == pytest.approx(dense_teacher.density)
    assert rc.theory(LASSO.replace(teacher=rc.Sparse(0), noise=0)).test_error == 0


def test_separable_classes_at_zero_lam_are_rejected():
    # Without signal, n points in m dimensions are separable when m > n/2 (Cover).
    model = rc.Classification(n_samples=1, n_features=0.49, teacher=rc.Sparse(0), lam=0)
    assert rc.theory(model).test_error == pytest.approx(0.5)
    for separable in (
        model.replace(n_features=0.51),
        model.replace(n_features=0.01, teacher=rc.Sparse(1), link="sign"),
        rc.TwoClasses(n_samples=100, means=np.zeros((2, 60)), lam=0, loss=rc.Logistic()),
    ):
        with pytest.raises(ValueError, match="separable"):
            rc.theory(separable)
