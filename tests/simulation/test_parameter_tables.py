"""A sweep gives each point the theory of its own model, whether or not the core reads it from a parameter table."""

import numpy as np
import pytest
import riskcurve as rc
from riskcurve._model import fields
from riskcurve._sweep.grid import make_model_grid

from helpers.models import SMALL_LASSO

GROUPED = SMALL_LASSO.replace(design=rc.Diagonal([1, 4]), teacher=[rc.Sparse(0.2)] * 2)
DEEP = SMALL_LASSO.replace(design=rc.GaussianSurrogate(rc.RandomFeatures("tanh", 50, hidden=(80, 90))))
CLASSES = rc.TwoClasses(n_samples=50, means=np.eye(2, 30), lam=2, penalty=rc.ElasticNet(1, 1), loss=rc.Huber(1))
MODELS = {
    "huber": SMALL_LASSO.replace(teacher=rc.Sparse(0.2, 1, 0.01), penalty=rc.ElasticNet(1, 0.5), loss=rc.Huber(0.5)),
    "bridge": SMALL_LASSO.replace(penalty=rc.Bridge(2)),
    "grouped": GROUPED,
    "diagonal": GROUPED.replace(teacher=rc.Sparse(0.2)),
    "deep": DEEP,
    "latent": SMALL_LASSO.replace(design=rc.RandomFeatures("tanh", 50), teacher=rc.Latent()),
    "logistic": rc.Classification(n_samples=60, n_features=100, teacher=rc.Sparse(0.2, 5), lam=0.1),
    "classes": CLASSES,
}
CASES = [
    pytest.param(model, path, id=f"{name}-{'.'.join(path)}")
    for name, model in MODELS.items()
    for path in fields._iterate_numeric_paths(model)
]


@pytest.mark.parametrize(("model", "path"), CASES)
def test_sweep_of_each_numeric_field_matches_separate_calls(model, path):
    values = fields.get_value(model, path) * np.array([0.5, 0.8, 1])
    expected = [rc.theory(fields.replace_values(model, {path: value})).objective for value in values]
    np.testing.assert_allclose(rc.sweep(model, **{".".join(path): values}).theory.objective, expected, rtol=1e-7)


@pytest.mark.parametrize(
    ("model_name", "field", "is_tabulated"),
    [
        ("huber", "delta", True),
        ("huber", "l2", True),
        ("huber", "noise", True),
        ("grouped", "teacher.1.density", True),
        ("deep", "hidden.0", True),
        ("classes", "balance", True),
        ("bridge", "power", False),
        ("grouped", "variances.0", False),
    ],
)
def test_only_listed_fields_are_tabulated(model_name, field, is_tabulated):
    model = MODELS[model_name]
    grid = make_model_grid(model, {field: [fields.get_value(model, fields.find_path(model, field))]})
    assert (grid.get_tabulated_grid() is not None) == is_tabulated


def test_sweep_of_several_blocks_keeps_grid_order():
    noise = np.linspace(1, 2, 100)
    n_samples = np.arange(200, 300)
    curve = rc.sweep(SMALL_LASSO.replace(lam=0), noise=noise, n_samples=n_samples)
    np.testing.assert_allclose(curve.theory.test_error, np.outer(noise, n_samples / (n_samples - 100)), rtol=1e-9)
