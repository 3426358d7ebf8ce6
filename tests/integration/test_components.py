"""Components are hashed by content, convert themselves for the core, and never pickle what they cache."""

import copy
import pickle
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest
import riskcurve as rc
from riskcurve import _core
from riskcurve._model import component
from riskcurve._model.base import Model
from riskcurve._model.designs.base import Design
from riskcurve._model.losses import Loss
from riskcurve._model.penalties import Penalty
from riskcurve._model.teachers.distributions import Distribution

from helpers.models import SMALL_LASSO


@pytest.mark.parametrize(
    "make_component",
    [
        lambda scale: SMALL_LASSO.replace(teacher=np.r_[np.ones(99), scale]),
        lambda scale: rc.Covariance(np.diag([1, scale])),
        lambda scale: rc.TwoClasses(n_samples=10, means=[[0, 0], [1, scale]], lam=1),
        lambda scale: rc.RandomFeatures(lambda x: np.tanh(scale * x), 10),
    ],
    ids=["teacher", "covariance", "means", "function"],
)
def test_components_with_different_contents_have_different_hashes(make_component):
    components = [make_component(scale) for scale in range(1, 21)]
    assert len(set(map(hash, components))) == len(components)


def test_equal_arrays_have_equal_hashes():
    positive_zeros = SMALL_LASSO.replace(teacher=np.zeros(100))
    negative_zeros = SMALL_LASSO.replace(teacher=-np.zeros(100, np.float32))
    assert positive_zeros == negative_zeros
    assert hash(positive_zeros) == hash(negative_zeros)


def test_component_with_unhashable_function_is_hashable():
    @dataclass
    class ScaledTanh:
        scale: float

        def __call__(self, x):
            return np.tanh(self.scale * x)

    assert len({rc.RandomFeatures(ScaledTanh(scale), 10) for scale in (1, 1, 2)}) == 2


def test_sweep_over_teacher_vectors_makes_a_linear_number_of_comparisons(monkeypatch):
    comparison_count = 0

    def count_comparison(first, second, compare=component._values_equal):
        nonlocal comparison_count
        comparison_count += 1
        return compare(first, second)

    monkeypatch.setattr(component, "_values_equal", count_comparison)
    point_count = 200
    model = SMALL_LASSO.replace(n_samples=5, n_features=2)
    rc.sweep(lambda scale: model.replace(teacher=[1, scale]), trials=1, scale=range(point_count))
    assert 0 < comparison_count < 20 * point_count


def test_pickles_and_copies_omit_cached_values():
    model = SMALL_LASSO.replace(teacher=rc.Sparse(0.2), penalty=rc.ElasticNet(1, 2), loss=rc.Huber(0.5))
    expected_pickle = pickle.dumps(model)
    expected_error = rc.theory(model).test_error
    rc.simulate(model, trials=1)
    hash(model)
    assert model.loss._to_core() is model.loss._to_core()
    assert pickle.dumps(model) == expected_pickle
    assert rc.theory(pickle.loads(expected_pickle)).test_error == expected_error
    assert rc.theory(copy.deepcopy(model)).test_error == expected_error


def test_custom_penalty_reads_the_current_state_of_its_function():
    weights = [1.0]
    penalty = rc.CustomPenalty(lambda x: weights[0] * np.abs(x))
    for weights[0] in (1.0, 0.25):
        expected = rc.theory(SMALL_LASSO.replace(penalty=rc.ElasticNet(weights[0], 0))).density
        assert rc.theory(SMALL_LASSO.replace(penalty=penalty)).density == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("base_class", [Model, Design, Distribution, Loss, Penalty])
def test_direct_subclass_of_abstract_base_cannot_be_instantiated(base_class):
    with pytest.raises(TypeError, match="abstract"):
        type("Incomplete", (base_class,), {})()


def test_sampling_does_not_depend_on_the_simulation_package():
    code = """
import importlib.util, sys
sys.modules["riskcurve"] = importlib.util.module_from_spec(importlib.util.find_spec("riskcurve"))  # skips __init__
from riskcurve._model.supervised import Regression
print(Regression(n_samples=3, n_features=2, teacher=[1, 2], lam=0).sample().X.shape)
print([name for name in sys.modules if name.startswith("riskcurve._simulation")])
"""
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert output.splitlines() == ["(3, 2)", "[]"]


def test_mixture_table_rejects_arguments_of_unequal_lengths():
    with pytest.raises(ValueError, match="as many entries as weights"):
        _core.MixtureTable(weights=[0.5, 0.5], means=[0], variances=[1, 1], is_signal=[1, 1], feature_variances=[1, 1])
