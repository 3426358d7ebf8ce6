"""Validation of a `teacher` argument, and its conversion to a `Teacher`."""

from typing import Any

import numpy as np

from riskcurve._model.component import Component
from riskcurve._model.designs.base import Design
from riskcurve._model.teachers.base import Teacher
from riskcurve._model.teachers.distributions import Distribution, GroupedTeacher
from riskcurve._model.teachers.vector import VectorTeacher
from riskcurve._types import Array
from riskcurve._validation.alignment import check_alignment, get_labels
from riskcurve._validation.arrays import MAX_AMPLITUDE, make_read_only, validate_array
from riskcurve._validation.scalars import validate_instance


def wrap_teacher(teacher: Any) -> Teacher:
    """Return the validated `teacher` field of a model as a `Teacher`."""
    if isinstance(teacher, Teacher):
        return teacher
    return GroupedTeacher(teacher) if isinstance(teacher, tuple) else VectorTeacher(teacher)


def validate_teacher(teacher: Any, design: Design, n_features: float) -> Teacher | tuple[Distribution, ...] | Array:
    """Return a `teacher` argument as a model stores it. `design` is not a `GaussianSurrogate`."""
    if isinstance(teacher, Teacher):
        if not teacher._acts_on_features() and not design._accepts_latent_teacher():
            raise ValueError("a Latent teacher needs design=RandomFeatures(...)")
        return teacher
    if isinstance(teacher, list | tuple) and any(isinstance(item, Component) for item in teacher):
        if not design._accepts_grouped_teacher(len(teacher)):
            raise ValueError(f"a list of {len(teacher)} distributions as teacher needs a Diagonal with as many groups")
        return tuple(validate_instance(item, "each teacher", Distribution, "Sparse(0.1)") for item in teacher)  # type: ignore[type-abstract]
    if not np.iterable(teacher):
        raise TypeError(f"teacher must be a vector or, for example, Sparse(0.1), not {teacher!r}")
    check_alignment({"teacher.index": get_labels(teacher), "the features of design": design._feature_labels})
    coef = make_read_only(validate_array(teacher, "teacher", low=-MAX_AMPLITUDE, high=MAX_AMPLITUDE))
    if len(coef) != n_features:
        raise ValueError(f"teacher has {len(coef)} entries, but n_features is {n_features}")
    return coef
