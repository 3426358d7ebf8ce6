"""The Bayes error at the points of a sweep, for its plots."""

import dataclasses
from collections.abc import Sequence
from typing import Self

import numpy as np

from riskcurve._model.base import Model
from riskcurve._results.plot_series import Series, SweepAxes
from riskcurve._sweep.grid import FieldGrid, Grid
from riskcurve._theory.bayes import (
    BayesError,
    compute_bayes_error,
    describe_bayes_limitation,
    make_bayes_coverage_error,
)


@dataclasses.dataclass(frozen=True, eq=False)
class BayesSource:
    """What a curve needs to compute the Bayes error on request. It keeps no model that has none."""

    models: Sequence[Model]
    """The model whose fields the axes replace, or else the model at each point."""
    has_field_axes: bool
    limitation: str | None

    @classmethod
    def from_grid(cls, grid: Grid) -> Self:
        base_model = grid.get_base_model()
        models = grid.get_models() if base_model is None else [base_model]
        limitation = next(filter(None, map(describe_bayes_limitation, models)), None)
        return cls([] if limitation else models, base_model is not None, limitation)

    def __call__(self, axes: SweepAxes) -> Series:
        """Compute the fields of `BayesError`. Axes that are fields may have other values than the sweep had."""
        if self.limitation:
            raise make_bayes_coverage_error(self.limitation)
        models = FieldGrid(self.models[0], axes).get_models() if self.has_field_axes else self.models
        keys = [model._without_lam() for model in models]
        errors = {key: compute_bayes_error(key) for key in set(keys)}
        shape = tuple(map(len, axes.values()))
        names = (field.name for field in dataclasses.fields(BayesError))
        values = {name: np.reshape([getattr(errors[key], name) for key in keys], shape) for name in names}
        return Series(axes, values, None)
