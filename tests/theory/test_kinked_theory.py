"""Theory and simulation with the hinge and absolute losses."""

import numpy as np
import pytest
import riskcurve as rc

from helpers.assertions import assert_theory_matches_simulation
from helpers.kinked_reference import KINKED_LOSSES

METRICS = ["test_error", "train_error", "objective", "density"]
CLASS_MEANS = np.outer([1, -1], np.arange(100) < 10) / 4


def make_svm(n_features, lam, **fields):
    defaults = {"teacher": rc.Sparse(1), "link": "sign", "loss": rc.Hinge(), "penalty": rc.L2()}
    return rc.Classification(n_samples=300, n_features=n_features, lam=lam, **defaults | fields)


@pytest.mark.parametrize(("n_features", "lam", "expected"), [(150, 0.05, 0.185543), (400, 0.3, 0.292881)])
def test_support_vector_machine_has_the_reference_error(n_features, lam, expected):
    assert rc.theory(make_svm(n_features, lam), finite_size=False).test_error == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("n_features", [100, 300, 450])
@pytest.mark.parametrize("penalty", [rc.L1(), rc.L2()], ids=str)
def test_maximum_margin_classifier_matches_simulation(n_features, penalty):
    model = make_svm(n_features, 0, penalty=penalty)
    assert_theory_matches_simulation(model, ["test_error", "train_error", "l1_norm"], trials=8)


def test_logistic_loss_tends_to_the_maximum_margin_classifier_and_its_error_names_it():
    logistic = make_svm(450, 1e-25, loss=rc.Logistic())
    expected = rc.theory(make_svm(450, 0), finite_size=False).test_error
    # The difference falls like 1/log(1/lam), so squaring lam halves it.
    near, nearer = (rc.theory(logistic.replace(lam=lam), finite_size=False).test_error for lam in (1e-25, 1e-50))
    assert 2 * nearer - near == pytest.approx(expected, abs=1e-4)
    with pytest.raises(ValueError, match=r"separable.*Hinge\(\)"):
        rc.theory(logistic.replace(lam=0))


def test_median_regression_has_the_classical_variance_with_few_features():
    model = rc.Regression(n_samples=1e7, n_features=100, teacher=rc.Sparse(1), noise=1, lam=0, loss=rc.Absolute())
    assert rc.theory(model, finite_size=False).excess_risk == pytest.approx(np.pi / 2 * 1e-5, rel=1e-3)


@pytest.mark.parametrize("noise", [0, rc.Mixture([0.9, 0.1], [0, 0], [0, 4])], ids=["none", "outliers"])
def test_absolute_loss_recovers_the_teacher_exactly_at_a_positive_lam(noise):
    model = rc.Regression(
        n_samples=400, n_features=160, teacher=rc.Sparse(0.2), noise=noise, lam=0.3, loss=rc.Absolute()
    )
    assert rc.theory(model, finite_size=False).excess_risk == pytest.approx(0, abs=1e-12)
    assert_theory_matches_simulation(model, ["excess_risk", *METRICS])


@pytest.mark.parametrize("loss", KINKED_LOSSES, ids=str)
@pytest.mark.parametrize(
    ("penalty", "lam"), [(rc.L1(), 1), (rc.L2(), 100), (rc.Bridge(1.5), 20), (rc.L1(), 60)], ids=str
)
def test_unbalanced_classes_match_simulation_up_to_the_majority_classifier(loss, penalty, lam):
    model = rc.TwoClasses(
        n_samples=300, means=CLASS_MEANS, balance=0.35, intercept=True, lam=lam, penalty=penalty, loss=loss
    )
    assert_theory_matches_simulation(model, METRICS, trials=32)


def test_optimized_lam_is_the_best_of_a_sweep():
    model = make_svm(150, 1, link="logistic", teacher=rc.Sparse(0.1, 30), penalty=rc.L1())
    errors = rc.sweep(model, lam=np.geomspace(0.01, 10, 100)).theory.test_error
    assert rc.theory(rc.optimize(model, "lam")).test_error == pytest.approx(errors.min(), abs=1e-4)


def test_matrix_free_simulation_names_the_missing_gradient():
    with pytest.raises(NotImplementedError, match="continuous gradient"):
        rc.simulate(make_svm(5000, 0.1).replace(n_samples=5000), 1, method="matrix-free")


def test_interpolation_threshold_is_not_the_majority_classifier():
    model = rc.TwoClasses(n_samples=100, means=CLASS_MEANS, lam=0, balance=0.2, intercept=True, loss=rc.Absolute())
    assert rc.theory(model.replace(penalty=rc.L2())).test_error == 0.5
