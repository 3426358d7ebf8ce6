"""A subclass of a component behaves as its parent or raises TypeError. It is never taken for another component."""

import dataclasses

import numpy as np
import pytest
import riskcurve as rc

from helpers.data import make_ar1_covariance, make_regression
from helpers.models import SMALL_LASSO
from helpers.reference import make_custom_elastic_net

FEATURES = rc.RandomFeatures("tanh", 40)
REGRESSION = SMALL_LASSO.replace(n_features=20, design=FEATURES)
CLASSIFICATION = rc.Classification(n_samples=60, n_features=20, teacher=rc.Sparse(0.5, 5), lam=0.1)
PENALTIES = [
    rc.L1(),
    rc.L2(),
    rc.ElasticNet(0.3, 0.6),
    rc.Bridge(1.5),
    make_custom_elastic_net(0.7, 0.2, with_prox=True),
]
DESIGNS = [
    rc.IID("uniform"),
    rc.Diagonal([4, 0.5]),
    rc.Covariance(make_ar1_covariance(20, 0.6)),
    FEATURES,
    rc.GaussianSurrogate(FEATURES, 0.5),
]
TEACHERS = [rc.Sparse(0.4, 3), rc.Mixture([0.8, 0.2], [0, 2], [0, 0.1]), rc.Latent(2)]
# Each case is a model, one of its fields, and a component for that field.
CASES = [
    *((CLASSIFICATION, "loss", loss) for loss in (rc.Squared(), rc.Huber(0.3), rc.Logistic())),
    *((REGRESSION, "penalty", penalty) for penalty in PENALTIES),
    *((REGRESSION, "design", design) for design in DESIGNS),
    *((REGRESSION, "teacher", teacher) for teacher in TEACHERS),
    (REGRESSION, "noise", rc.Mixture([0.9, 0.1], [0, 0], [0.1, 4])),
]
parametrize_cases = pytest.mark.parametrize(
    ("model", "field", "component"), CASES, ids=[f"{field}-{type(component).__name__}" for _, field, component in CASES]
)

X, Y = make_regression(30, 20)
CALLS = {
    "theory": lambda model: rc.theory(model, draws=8).test_error,
    "simulate": lambda model: rc.simulate(model, 2).samples.test_error,
    "sweep": lambda model: rc.sweep(model, lam=[0.1, 1], draws=8).theory.test_error,
}


def list_class_names(field):
    """Return a new class name and those of the field's components, since dispatch must not depend on the name."""
    return ["Derived", *(type(component).__name__ for _, other_field, component in CASES if other_field == field)]


def make_subclass_instance(component, class_name):
    subclass = type(class_name, (type(component),), {})
    return subclass(**{field.name: getattr(component, field.name) for field in dataclasses.fields(component)})


def list_abstract_bases(component):
    return [base for base in type(component).__mro__[1:] if base.__module__.startswith("riskcurve")]


def assert_same_result_or_type_error(call, component, class_name):
    expected = call(component)
    try:
        actual = call(make_subclass_instance(component, class_name))
    except TypeError as error:
        actual = error
    if isinstance(actual, TypeError):
        assert class_name in str(actual)
    else:
        np.testing.assert_array_equal(actual, expected)


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@parametrize_cases
def test_subclass_in_model_matches_parent_or_raises(model, field, component, call):
    for class_name in list_class_names(field):
        assert_same_result_or_type_error(lambda value: call(model.replace(**{field: value})), component, class_name)


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@parametrize_cases
def test_subclass_of_abstract_base_in_model_raises(model, field, component, call):
    bases = list_abstract_bases(component)
    assert bases
    for base in bases:
        with pytest.raises(TypeError):
            call(model.replace(**{field: type(type(component).__name__, (base,), {})()}))


@pytest.mark.parametrize(("field", "component"), [case[1:] for case in CASES if case[1] in ("loss", "penalty")])
def test_solve_dispatches_on_parent_class_or_raises(field, component):
    def solve_with(value):
        return rc.solve(X, np.sign(Y), 0.05, **{field: value}).coef

    for class_name in list_class_names(field):
        assert_same_result_or_type_error(solve_with, component, class_name)
    for base in list_abstract_bases(component):
        with pytest.raises(TypeError):
            solve_with(type(type(component).__name__, (base,), {})())
