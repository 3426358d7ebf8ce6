"""Every cell of the coverage table in docs/theory.md holds."""

import re
from pathlib import Path

import pytest
import riskcurve as rc

from helpers.assertions import assert_theory_matches_simulation
from helpers.models import DESIGNS, FEATURE_COUNT

TEACHERS = {
    "symmetric": rc.Sparse(0.2, 5),
    "asymmetric": rc.Mixture([0.8, 0.2], [0, 2], [0, 0.1]),
    "Latent": rc.Latent(),
}

MODEL_FACTORIES = {
    "Squared": lambda **parameters: rc.Regression(noise=0.2, **parameters),
    "Huber": lambda **parameters: rc.Regression(
        noise=rc.Mixture([0.9, 0.1], [0, 0], [0.1, 4]), loss=rc.Huber(0.5), **parameters
    ),
    "Absolute": lambda **parameters: rc.Regression(noise=0.2, loss=rc.Absolute(), **parameters),
    "Logistic": rc.Classification,
    "Hinge": lambda **parameters: rc.Classification(loss=rc.Hinge(), **parameters),
}


def read_coverage_table():
    text = (Path(__file__).parents[2] / "docs/theory.md").read_text(encoding="utf-8")
    rows = re.findall(
        r"^\| ([^|]+) \| ([^|]+) \|" + r" (limit|finite size) \|" * len(MODEL_FACTORIES) + "$",
        text.replace("`", ""),
        re.MULTILINE,
    )
    assert {design for design, *_ in rows} == set(DESIGNS)
    return [
        (design, teacher, loss, covered == "limit")
        for design, teachers, *cells in rows
        for teacher in teachers.split(", ")
        for loss, covered in zip(MODEL_FACTORIES, cells, strict=True)
    ]


@pytest.mark.parametrize(("design", "teacher", "loss", "has_limit"), read_coverage_table())
def test_model_has_theory_exactly_where_documented(design, teacher, loss, has_limit):
    make_model = MODEL_FACTORIES[loss]
    model = make_model(
        n_samples=500, n_features=FEATURE_COUNT, design=DESIGNS[design], teacher=TEACHERS[teacher], lam=0.1
    )
    assert_theory_matches_simulation(model, ["test_error", "train_error", "objective", "density"])
    if has_limit:
        assert not rc.theory(model, finite_size=False).finite_size
        return
    with pytest.raises(NotImplementedError, match=r"finite_size=True.*simulate"):
        rc.theory(model, finite_size=False)
